"""Each kernel of the kernel tables can be named, and then runs."""

import os
import subprocess
import sys

import pytest
import torch

import styleganfix
from reference import data
from support.calls import kernel_calls
from support.probe import kernels, kernels_run, probe
from support.r import ROOT

KERNELS = sorted(
    {(case["op"], kernel) for case in data.CASES.values() for kernel in case.get("kernels", ())}
)


@pytest.mark.parametrize(
    ("op", "kernel"), [*KERNELS, *{op: (op, "portable") for op, _ in KERNELS}.values()]
)
def test_naming_a_kernel_runs_each_of_its_entries_and_no_others(op, kernel):
    with kernels(kernel), kernels_run() as names:
        for case in data.CASES.values():
            if case["op"] == op:
                probe(case, "float32")
    module = sys.modules[f"styleganfix._generated.{op}.primitives"]
    own = {name for name in vars(module) if name.endswith(f"_on_{kernel}")}
    assert own and own <= names
    assert all(name.endswith((f"_on_{kernel}", "_on_portable")) for name in names)


@pytest.mark.parametrize(
    ("value", "says"), [("portable", "portable"), ("", "auto"), ("fast", "fast")]
)
def test_the_variable_is_read_on_import(value, says):
    program = "import styleganfix; print(styleganfix._runtime.kernels.choice)"
    env = os.environ | {"STYLEGANFIX_KERNELS": value, "PYTHONPATH": str(ROOT / "python")}
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    if value == "fast":
        assert '`STYLEGANFIX_KERNELS` must be one of ("auto", "portable", ' in done.stderr
    else:
        assert done.stdout.strip() == says


@pytest.mark.parametrize("where", ["meta", "another CPU"])
def test_a_blurs_input_gradient_stays_on_stocks_backward_kernel_off_x86(where, monkeypatch):
    device = "meta" if where == "meta" else "cpu"
    monkeypatch.setattr(styleganfix._runtime.kernels, "_HAS_X86_ONEDNN", where == "meta")
    x = torch.zeros(16, 3, 128, 128, device=device, requires_grad=True)
    y = styleganfix.conv2d(x, torch.ones(3, 1, 4, 4, device=device), groups=3).sum()
    with kernels_run() as names:
        torch.autograd.grad(y, x, retain_graph=True)
    with kernel_calls() as counts:
        torch.autograd.grad(y, x)
    assert names <= {"conv_dx_on_portable"} and counts["convolution_backward"] == 1
