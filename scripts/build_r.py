"""Builds the R source tarball into dist/, and with `--check` runs `R CMD check --as-cran`."""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

from workbench import ROOT, run


def build() -> Path:
    """CRAN wants the code in R/ and no trace of r/, so the build starts from a copy."""
    (ROOT / "dist").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "styleganfix")
        shutil.copytree(ROOT / "r", package / "R")
        for name in ("inst", "man", "tests/testthat", "vignettes"):
            shutil.copytree(ROOT / name, package / name)
        for name in ("DESCRIPTION", "LICENSE", "NAMESPACE", ".Rbuildignore", "tests/testthat.R"):
            shutil.copy(ROOT / name, package / name)
        run("R", "CMD", "build", package, cwd=Path(folder))
        (tarball,) = Path(folder).glob("*.tar.gz")
        return Path(shutil.copy(tarball, ROOT / "dist"))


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    wants_check = parser.parse_args().check
    path = build()
    if wants_check:
        print(check(path, with_backend=True))
    print(f"Wrote {path}")
