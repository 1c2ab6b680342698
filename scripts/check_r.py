"""Builds the R source tarball, and runs `R CMD check --as-cran` on it."""

import re
import sys
import tempfile
from pathlib import Path

from workbench import ROOT, run


def build(folder: Path) -> Path:
    run("R", "CMD", "build", ROOT, cwd=folder)
    (tarball,) = folder.glob("*.tar.gz")
    return tarball


def check(tarball: Path, with_backend: bool) -> dict[str, int]:
    """Stop at any error or warning. Return testthat's counts of PASS, FAIL, SKIP and WARN."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # An empty repository keeps the check from looking packages up on the network.
        (folder / "src/contrib").mkdir(parents=True)
        (folder / "src/contrib/PACKAGES").touch()
        (folder / "profile").write_text(f'options(repos = c(CRAN = "{folder.as_uri()}"))\n')
        variables = {
            "R_PROFILE_USER": str(folder / "profile"),
            "_R_CHECK_CRAN_INCOMING_REMOTE_": "false",
            "_R_CHECK_SYSTEM_CLOCK_": "false",
            "_R_CHECK_TESTS_NLINES_": "0",
        }
        if not with_backend:
            variables |= {"TORCH_HOME": name, "STYLEGANFIX_REQUIRE_R": ""}
        run("R", "CMD", "check", "--as-cran", "--no-manual", tarball, cwd=folder, **variables)
        results = folder / "styleganfix.Rcheck"
        if re.search(r"Status:.*(WARNING|ERROR)", (results / "00check.log").read_text()):
            sys.exit("R CMD check gave a warning")
        report = (results / "tests/testthat.Rout").read_text(encoding="utf-8")
    return {key: int(count) for key, count in re.findall(r"(FAIL|WARN|SKIP|PASS) (\d+)", report)}
