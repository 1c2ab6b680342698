"""Records the shared cases' inputs, outputs and gradients to order 2 on a GPU."""

import argparse
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "python"))

from support import recording  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
parser.add_argument("--output", type=Path, default=recording.PATH.parent)
options = parser.parse_args()
print(f"wrote {recording.record(options.output / recording.PATH.name, options.device)}")
