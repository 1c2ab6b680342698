"""`python -m tests.reference` records the oracle's results for testthat."""

import json

from . import data, oracle

lines = [f'"{name}": {json.dumps(oracle.digests(case))}' for name, case in data.PASSING.items()]
(data.FOLDER / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
