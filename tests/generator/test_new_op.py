"""A new op takes its folder and its oracle, and then passes the suite in both languages."""

import os
import re
import shutil
import sys

import pytest

from opgen.__main__ import main
from support import r


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = r.copy_package(tmp_path_factory.mktemp("growth"))
    for name in ("tests", "examples", "benchmarks", "scripts"):
        shutil.copytree(r.ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(r.ROOT / "pyproject.toml", folder)
    shutil.copytree(r.ROOT / "tests/generator/growth", folder / "spec/growth")
    shutil.copy(r.ROOT / "tests/generator/growth_oracle.py", folder / "tests/reference/growth.py")
    assert main([str(folder)]) == 0
    return folder


def passed(checkout, *paths):
    """How many of the op's tests pass. An error in collecting any other test is a failure."""
    command = [sys.executable, "-m", "pytest", "-q", *paths, "-k", "grow or decay"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", os.fspath(checkout / "python"))
        return int(re.search(r"(\d+) passed", r.run(command, cwd=checkout))[1])


def test_its_cases_pass_in_python(checkout):
    assert passed(checkout, "tests/python/test_cases.py") >= 20


def test_its_cases_pass_in_r(r_backend, checkout):
    assert passed(checkout, "tests/parity/test_cases.py") >= 7


def test_the_rest_of_the_suite_still_collects(checkout):
    listed = r.run([sys.executable, "-m", "pytest", "-q", "--collect-only"], cwd=checkout)
    assert "grow_slowly" in listed and "sample2d_bilinear_zeros" in listed
