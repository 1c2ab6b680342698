"""Builds the R source tarball, and runs `R CMD check --as-cran` on it."""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from workbench import ROOT, run


def build(folder: Path) -> Path:
    """The tarball of a copy of the package, since the checkout's caches may change meanwhile.

    Without the backend the vignettes do not run their code here. The check runs it.
    """
    ignored = "|".join((ROOT / ".Rbuildignore").read_text().split())

    def left_out(parent: str, names: list[str]) -> list[str]:
        below = Path(parent).relative_to(ROOT)
        return [name for name in names if re.search(ignored, (below / name).as_posix())]

    shutil.copytree(ROOT, folder / "source", ignore=left_out)
    run("R", "CMD", "build", "source", cwd=folder, TORCH_HOME=str(folder))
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
            # Without luz, its vignette says that it was not run.
            "_R_CHECK_FORCE_SUGGESTS_": "false",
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a JSON file to write testthat's counts to")
    parser.add_argument("--backend", action="store_true", help="check with torch's backend too")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tarball = build(Path(folder))
        counts = check(tarball, with_backend=False)
        if options.backend:
            counts = check(tarball, with_backend=True)
    options.report.write_text(json.dumps(counts))


if __name__ == "__main__":
    main()
