"""Reaches R from the tests: as a command, or through rpy2 in a worker process."""

import functools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


def unavailable(reason):
    """Skip, or fail if STYLEGANFIX_REQUIRE_R is set."""
    (pytest.fail if os.environ.get("STYLEGANFIX_REQUIRE_R") else pytest.skip)(reason)


def need_r():
    if shutil.which("Rscript") is None:
        unavailable("R is not on PATH")


@functools.cache
def _has_backend():
    return (
        subprocess.run(["Rscript", "-e", "quit(status = !torch::torch_is_installed())"]).returncode
        == 0
    )


def need_backend():
    need_r()
    if not _has_backend():
        unavailable("torch for R has no native backend")


def environment(library):
    paths = [str(library), *filter(None, [os.environ.get("R_LIBS")])]
    return os.environ | {"R_LIBS": os.pathsep.join(paths)}


def run(command, library=None, cwd=ROOT):
    env = environment(library) if library else None
    done = subprocess.run(list(map(str, command)), env=env, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_package(target):
    """Copy what the R package and its generator need, as a fresh clone has it."""
    for name in ("R", "man", "inst", "spec", "python"):
        shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("DESCRIPTION", "NAMESPACE", "LICENSE", "NEWS.md"):
        shutil.copy(ROOT / name, target)
    return target


def install(source, library):
    library.mkdir(exist_ok=True)
    run(["R", "CMD", "INSTALL", f"--library={library}", "."], cwd=source)
    return library


class Worker:
    def __init__(self, library):
        python = os.environ.get("STYLEGANFIX_RPY2_PYTHON", sys.executable)
        script = Path(__file__).with_name("r_worker.py")
        self.process = subprocess.Popen(
            [python, "-I", script],
            env=environment(library) | {"RPY2_CFFI_MODE": "ABI"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.call("function() { library(torch); library(styleganfix); NULL }")
        for path in [
            *sorted((ROOT / "tests/testthat").glob("helper-*.R")),
            ROOT / "tests/parity/bridge.R",
        ]:
            self.call("function(path) { source(path); NULL }", str(path))

    def call(self, function, *arguments):
        """Call an R function, given as code, with strings and numbers."""
        print(json.dumps([function, arguments]), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, "the R worker died"
        answer = json.loads(line)
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def tensors(self, function, *arguments):
        """Call an R function that returns a named list of tensors."""
        found = self.call(f"function(...) export_tensors(({function})(...))", *arguments)
        return {key: np.array(x["values"]).reshape(x["shape"]) for key, x in found.items()}

    def can_run(self, case, dtype="float32"):
        function = "function(case, dtype) torch_can_run(read_cases(case), dtype)"
        return self.call(function, json.dumps(case), dtype)[0]

    def probe(self, case, dtype, wanted, device="cpu", kernels="auto"):
        request = {
            "case": case,
            "dtype": dtype,
            "device": device,
            "wanted": wanted,
            "kernels": kernels,
        }
        return self.tensors("probe_request", json.dumps(request))

    def close(self):
        self.process.communicate(timeout=60)
