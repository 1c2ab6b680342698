"""Sets up Python and R, then runs the linters and every test side by side."""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from workbench import ROOT, python_with, run, set_up_backend, set_up_r

Command = list[str | Path]

OLDEST_TORCH = "torch==2.4.0"
PYTEST = ["-m", "pytest", "-q", "--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]
# Some kernels need two threads. An idle one must sleep, or it takes another process's core.
SHARING = {"OMP_NUM_THREADS": "2", "OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_NUM_THREADS": "1"}


def test_torch_versions() -> None:
    for name, torch in (("oldest", [OLDEST_TORCH]), ("newest", ["--upgrade", "torch"])):
        python = python_with(f".venv-{name}", *torch, "--editable", ".[test]")
        run(python, "-c", "import torch; print('torch', torch.__version__)")
        run(python, *PYTEST, "tests/python", cwd=ROOT, **SHARING)


def run_side_by_side(parts: dict[str, Command], folder: Path) -> list[str]:
    """Run some commands at once, and give the names of those that failed.

    The first shows its progress. Each other's output follows it, whole.
    """
    logs = {name: folder / f"{name}.log" for name in list(parts)[1:]}
    with contextlib.ExitStack() as stack:
        started = {}
        for name, command in parts.items():
            log = stack.enter_context(logs[name].open("wb")) if name in logs else None
            started[name] = subprocess.Popen(
                command, cwd=ROOT, env=os.environ | SHARING, stdout=log, stderr=subprocess.STDOUT
            )
            stack.enter_context(started[name])
    for name, log_path in logs.items():
        print("$", *parts[name], flush=True)
        sys.stdout.buffer.write(log_path.read_bytes())
    return [name for name, process in started.items() if process.returncode]


def pytest_counts(report: Path) -> tuple[Counter[str], Counter[str]]:
    """The tests that passed and were skipped, and the reasons for the skips."""
    skips = [case.find("skipped") for case in ElementTree.parse(report).iter("testcase")]
    reasons = Counter(skip.attrib["message"] for skip in skips if skip is not None)
    return Counter(passed=len(skips) - reasons.total(), skipped=reasons.total()), reasons


def run_all(python: Path, has_r: bool, has_backend: bool, folder: Path) -> list[str]:
    """Run every check, and give the summary. Stop the script if any failed."""
    report, r_report = folder / "pytest.xml", folder / "testthat.json"
    parts: dict[str, Command] = {"pytest": [python, *PYTEST, f"--junitxml={report}"]}
    for tool in ("opgen --check", "ruff check", "ruff format --check", "mypy"):
        parts[tool] = [python, "-m", *tool.split()]
    if has_r:
        parts["lintr"] = ["Rscript", "scripts/lint.R"]
        parts["R CMD check"] = [
            python,
            "scripts/check_r.py",
            r_report,
            *["--backend"] * has_backend,
        ]
    if failed := run_side_by_side(parts, folder):
        sys.exit(f"FAILED: {', '.join(failed)}")

    counts, reasons = pytest_counts(report)
    lines = [f"pytest skipped {count}: {reason}" for reason, count in reasons.items()]
    if has_r:
        found = json.loads(r_report.read_text())
        lines.append(
            f"testthat: {found['PASS']} expectations passed, {found['SKIP']} tests skipped"
        )
        counts["skipped"] += found["SKIP"]
    if not has_r:
        lines.append("NO R TEST RAN: neither R nor micromamba, mamba or conda is on PATH.")
    elif not has_backend:
        lines.append(
            "THE R TENSOR TESTS WERE SKIPPED: torch::install_torch() could not get the backend."
        )
    return [*lines, f"{counts['passed']} passed, 0 failed, {counts['skipped']} skipped"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--require-r", action="store_true", help="fail if any R test would be skipped"
    )
    parser.add_argument(
        "--torch-versions",
        action="store_true",
        help="run only the Python suite, on the oldest and the newest torch",
    )
    options = parser.parse_args()
    if options.torch_versions:
        return test_torch_versions()

    python = python_with(".venv", "--editable", ".[test]")
    has_r = set_up_r(python)
    has_backend = has_r and set_up_backend()
    if has_backend:
        os.environ["STYLEGANFIX_REQUIRE_R"] = "1"
    elif options.require_r or os.environ.get("STYLEGANFIX_REQUIRE_R"):
        sys.exit(
            "The R tests are required, but R or torch's native backend could not be installed."
        )

    with tempfile.TemporaryDirectory() as folder:
        print("", *run_all(python, has_r, has_backend, Path(folder)), sep="\n")


if __name__ == "__main__":
    main()
