"""A new op takes its folder and its oracle, and then passes the suite in both languages."""

import os
import re
import shutil
import subprocess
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


def run_tests(checkout, *paths):
    """The verdict on each of the op's tests. An error in collecting any other is a failure."""
    command = [sys.executable, "-m", "pytest", "-q", "-rA", *paths, "-k", "grow or decay"]
    env = os.environ | {"PYTHONPATH": os.fspath(checkout / "python")}
    done = subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return re.findall(r"(?m)^(PASSED|FAILED|ERROR) \S+::(\S+)", done.stdout)


def test_its_cases_pass_in_python(checkout):
    verdicts = run_tests(checkout, "tests/python")
    assert {verdict for verdict, _ in verdicts} == {"PASSED"}, verdicts
    for topic in ("oracle", "forward_mode", "vmap", "compiles", "exports"):
        assert any(topic in name for _, name in verdicts), topic


def test_its_cases_pass_in_r(r_backend, checkout):
    verdicts = run_tests(checkout, "tests/parity/test_cases.py")
    assert len(verdicts) >= 9 and {verdict for verdict, _ in verdicts} == {"PASSED"}, verdicts


def test_a_tangent_rule_that_is_wrong_by_a_factor_fails(checkout, tmp_path):
    copy = shutil.copytree(checkout, tmp_path / "copy")
    path = copy / "spec/growth/op.yaml"
    path.write_text(path.read_text().replace("result * tangent", "result * tangent * 1.01"))
    assert main([str(copy)]) == 0
    verdicts = run_tests(copy, "tests/python/test_transforms.py")
    assert ("FAILED", "test_forward_mode_in_each_argument_alone[grow]") in verdicts
