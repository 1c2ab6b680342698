"""Sets up Python and R, then runs the linters and every test."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import check_r
from workbench import python_with, run, set_up_backend, set_up_r

OLDEST_TORCH = "torch==2.4.0"


def test_torch_versions() -> None:
    for name, torch in (("oldest", [OLDEST_TORCH]), ("newest", ["--upgrade", "torch"])):
        python = python_with(f".venv-{name}", *torch, "--editable", ".[test]")
        run(python, "-c", "import torch; print('torch', torch.__version__)")
        run(python, "-m", "pytest", "-q", "tests/python")


def run_pytest(python: Path) -> tuple[Counter[str], Counter[str]]:
    """The tests that passed and were skipped, and the reasons for the skips."""
    with tempfile.TemporaryDirectory() as folder:
        run(python, "-m", "pytest", "-q", f"--junitxml={folder}/report.xml")
        skips = [
            case.find("skipped")
            for case in ElementTree.parse(f"{folder}/report.xml").iter("testcase")
        ]
    reasons = Counter(skip.attrib["message"] for skip in skips if skip is not None)
    return Counter(passed=len(skips) - reasons.total(), skipped=reasons.total()), reasons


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

    for tool in ("opgen --check", "ruff check", "ruff format --check", "mypy"):
        run(python, "-m", *tool.split())
    if has_r:
        run("Rscript", "scripts/lint.R")
    counts, reasons = run_pytest(python)
    lines = [f"pytest skipped {count}: {reason}" for reason, count in reasons.items()]
    if has_r:
        with tempfile.TemporaryDirectory() as folder:
            tarball = check_r.build(Path(folder))
            found = check_r.check(tarball, with_backend=False)
            if has_backend:
                found = check_r.check(tarball, with_backend=True)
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
    print("", *lines, f"{counts['passed']} passed, 0 failed, {counts['skipped']} skipped", sep="\n")


if __name__ == "__main__":
    main()
