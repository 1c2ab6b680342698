"""`install()` replaces only what computes the same, and a program that worked goes on working."""

import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest
import torch

import styleganfix
from support.calls import is_ours, needs_torchscript, random
from support.projects import builds as builds
from support.projects import folder as folder
from support.projects import fork
from support.r import ROOT

pytestmark = pytest.mark.usefixtures("our_nodes")
USUAL = "input, bias, negative_slope=0.2, scale=2**0.5"
DIFFERS, RAISES = "it computes something else", "it cannot run its example: "


def fused_act(folder, signature=USUAL, first="pass", result="y"):
    code = f"""
import torch
from definitions import leak
def fused_leaky_relu({signature}):
    {first}
    y = leak({signature.partition(",")[0]}, bias, negative_slope, scale)
    return {result}
"""
    return fork(folder, "fused_act", code).fused_leaky_relu


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ({"signature": USUAL + ", device='cpu'"}, "unknown signature"),
        ({"signature": USUAL.replace("input", "x")}, "unknown signature"),
        ({"signature": USUAL.replace("2**0.5", "1.0")}, "unknown signature"),
        ({"result": "y * 1.001"}, DIFFERS),
        ({"result": "y.clamp(-256, 256)"}, DIFFERS),
        ({"result": "y.double()"}, DIFFERS),
        ({"result": "y.numpy()"}, DIFFERS),
        ({"result": "input.copy_(y)"}, DIFFERS),
        ({"first": "negative_slope = 0.2"}, DIFFERS),
        ({"first": "scale = 2**0.5"}, DIFFERS),
        ({"result": "y if y.ndim != 3 else leak(input, bias, 0.2, scale, dim=2)"}, DIFFERS),
        ({"first": "input = input.cuda()"}, RAISES + "RuntimeError: it moves a tensor to a GPU"),
        ({"first": "bias = bias.to('cuda:1')"}, RAISES + "RuntimeError: it moves"),
        ({"first": "torch.ones(1, device=0)"}, RAISES + "RuntimeError: it moves"),
        ({"first": "input = input.astype('float32')"}, RAISES + "AttributeError"),
        ({"first": "ext.fused_bias_act()"}, RAISES + "NameError"),
        ({"first": "torch.utils.cpp_extension.load('mine', 'mine.cu')"}, RAISES + "RuntimeError"),
    ],
)
def test_what_is_not_shown_to_agree_is_left_and_named(edit, reason, folder, builds, capsys):
    styleganfix.install()
    function = fused_act(folder, **edit)
    assert function.__code__.co_name == "fused_leaky_relu" and builds == []
    assert "ext" not in function.__globals__
    assert f"in fork.fused_act, left fused_leaky_relu ({reason}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("parameters", "call", "is_same"),
    [
        ("up, down", "up, down", True),
        ("up, down", "up, down, 1", False),
        ("up, down", "down, up", False),
        ("up, down, padding=0, flip_filter=False", "up, down, padding", False),
        ("up, down, padding=0, flip_filter=False, gain=1", "up, down, padding, flip_filter", False),
    ],
)
def test_a_function_is_tried_on_the_parameters_that_it_has(parameters, call, is_same, folder):
    styleganfix.install()
    code = "from definitions import upfirdn\n"
    code += f"def upfirdn2d(x, f, {parameters}): return upfirdn(x, f, {call})"
    y = fork(folder, "upfirdn2d", code).upfirdn2d(random(1, 1, 5, 5), torch.ones(2, 2), 2, 1)
    assert is_ours(y) == is_same


@pytest.mark.parametrize("missing", ["", "ext = None"])
def test_a_function_that_wants_its_extension_is_tried_with_a_stand_in(missing, folder):
    styleganfix.install()
    code = f"""{missing}
def fused_leaky_relu({USUAL}):
    return ext.fused_bias_act(input, bias, bias[:0], 3, 0, negative_slope, scale) + 1
"""
    function, x, b = fork(folder, "fused_act", code).fused_leaky_relu, random(2, 3), random(3)
    torch.testing.assert_close(function(x, b), styleganfix.bias_act(x, b, act="lrelu") + 1)


def test_calls_that_only_the_project_takes_still_work(folder):
    styleganfix.install()
    function = fused_act(folder, first="input = torch.as_tensor(input)")
    x, b, scale = random(2, 3), random(3), random()
    calls = [(np.ones((2, 3)), b), (x[:, :1], b), (x.half(), b), (x, b, 0.2, scale)]
    found = [function(*args) for args in calls]
    assert is_ours(function(x, b))
    with pytest.raises(styleganfix.ArgumentError, match="`b`"):
        function(x, random(4))
    styleganfix.uninstall()
    torch.testing.assert_close(found, [function(*args) for args in calls])
    assert torch.autograd.grad(found[3].sum(), scale)


@needs_torchscript
@pytest.mark.filterwarnings("ignore:.*deprecated")
@pytest.mark.parametrize("decorator", ["", "@torch.jit.script"])
def test_a_pure_torch_file_still_scripts(decorator, folder):
    styleganfix.install()
    code = f"""
import torch
{decorator}
def fused_leaky_relu(input, bias, negative_slope: float = 0.2, scale: float = 2**0.5):
    y = (input.movedim(1, -1) + bias).movedim(-1, 1)
    return torch.nn.functional.leaky_relu(y, negative_slope) * scale

class Layer(torch.nn.Module):
    def forward(self, x, b):
        return fused_leaky_relu(x, b, scale=2.0)
"""
    module, args = fork(folder, "fused_act", code), (random(2, 3), random(3))
    assert is_ours(module.Layer()(*args)) == (not decorator)
    for each in (module.Layer(), module.fused_leaky_relu):
        torch.testing.assert_close(torch.jit.script(each)(*args), each(*args))


def test_the_callers_modes_do_not_change_the_verdict():
    styleganfix.install()
    with torch.device("meta"), torch.autocast("cpu"), torch.inference_mode():
        module = import_module("torch_utils.ops.filtered_lrelu")
    assert is_ours(module.filtered_lrelu(random(1, 1, 3, 3)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")
def test_a_process_can_fork_after_its_imports(folder):
    program = f"""
import os, signal, sys
sys.path += [{str(ROOT / "python")!r}, "nvidia_like", "rosinality_like"]
import torch, styleganfix
torch.set_num_threads(2)
styleganfix.install()
import op, non_leaking
from torch_utils.ops import conv2d_gradfix, filtered_lrelu, grid_sample_gradfix
assert torch.get_num_threads() == 2 and not torch.cuda.is_initialized()
if os.fork() == 0:
    signal.alarm(60)
    torch.ones(1000, 1000).exp()
    os._exit(0)
assert os.wait()[1] == 0
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True)
    assert done.returncode == 0 and b"left" not in done.stderr, done.stderr
