"""Runs the CUDA tests, records the CUDA references and runs the GPU benchmark.

It needs only torch, NumPy, pytest, PyYAML and safetensors. Without a GPU, `--rehearse` takes
the same steps on the CPU, at small sizes, and writes nothing into the checkout.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from workbench import ROOT

TESTS = ["cases", "cuda", "wanted_gradients", "autograd_features", "sampler_edges"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rehearse", action="store_true")
    parser.add_argument(
        "--output", type=Path, help="a folder for the files, in place of their homes"
    )
    options = parser.parse_args()
    if not options.rehearse and not torch.cuda.is_available():
        parser.error("torch sees no CUDA device; --rehearse runs on the CPU")
    device, workloads = ("cpu", "smoke") if options.rehearse else ("cuda", "gpu")
    output = options.output or (Path(tempfile.mkdtemp()) if options.rehearse else None)
    to_output = ["--output", str(output.resolve())] if output else []

    # Each test's name holds its device.
    files = [f"tests/python/test_{name}.py" for name in TESTS]
    stages = {
        "tests": ["-m", "pytest", "-q", *files, "-k", f"{device} or cuda"],
        "references": ["tests/record_cuda.py", f"--device={device}", *to_output],
        "benchmark": [
            "benchmarks/run.py",
            f"--device={device}",
            f"--set={workloads}",
            "--seconds=0.4",
            *to_output,
        ],
    }
    outcomes = []
    for name, arguments in stages.items():
        start = time.perf_counter()
        code = subprocess.run([sys.executable, *arguments], cwd=ROOT).returncode
        outcomes.append((name, code, time.perf_counter() - start))
    for name, code, seconds in outcomes:
        print(f"{name} on {device}: {'FAILED' if code else 'done'} in {seconds:.0f} s")
    return int(any(code for _, code, _ in outcomes))


if __name__ == "__main__":
    sys.exit(main())
