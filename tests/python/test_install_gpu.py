"""Where Triton cannot run, `install()` keeps a project's own CUDA path. A CPU plays the GPU."""

from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from types import ModuleType, SimpleNamespace

import pytest
import torch
from torch.utils import cpp_extension

import styleganfix
from styleganfix._install import gpu as _gpu
from support.calls import random
from support.projects import builds as builds
from support.projects import folder as folder
from support.projects import fork

MARK = torch.tensor(7.0)


@pytest.fixture
def no_triton(monkeypatch):
    """Makes later calls look as if they were on a GPU without Triton."""
    return lambda: monkeypatch.setattr(_gpu, "lacks_kernels", lambda x: True)


@pytest.fixture
def compiler(monkeypatch):
    """The names of the extensions that were built. Each function of theirs gives `MARK`."""
    names = []

    def build(name, *args, **kwargs):
        names.append(name)
        return SimpleNamespace(run=lambda *_: MARK, fused_bias_act=lambda *_: MARK)

    monkeypatch.setattr(cpp_extension, "_jit_compile", build)
    return names


def calls():
    act = import_module("torch_utils.ops.bias_act").bias_act
    fused = import_module("op").fused_leaky_relu
    return lambda x: act(x, act="lrelu"), lambda x: fused(x, x.new_zeros(3))


def test_the_question_is_asked_of_a_cuda_tensors_device(monkeypatch):
    monkeypatch.setattr(_gpu._triton, "runs_on", lambda device: device == "new")
    cards = [SimpleNamespace(is_cuda=True, device=each) for each in ("old", "new")]
    assert [_gpu.lacks_kernels(x) for x in (*cards, torch.ones(1))] == [True, False, False]


def test_extensions_are_built_once_at_the_first_call_that_needs_them(no_triton, compiler, capsys):
    styleganfix.install()
    functions, x = calls(), random(2, 3)
    assert all(f(x).shape == x.shape for f in functions) and compiler == []
    no_triton()
    assert all(f(x).equal(MARK) for f in functions * 2)
    assert compiler == ["bias_act_plugin", "fused"]
    assert "full speed" not in capsys.readouterr().err


def test_what_an_extension_cannot_take_stays_ours(no_triton, compiler):
    styleganfix.install()
    functions, x = calls(), torch.randn(2, 3)
    no_triton()
    for f in functions:
        compiled = torch.compile(f, fullgraph=True, backend="eager")
        results = f(x.bfloat16()), torch.func.jvp(f, (x,), (x,))[1], compiled(x)
        assert all(y.shape == x.shape for y in results)
    assert compiler == []


def test_without_a_compiler_it_says_once_what_to_install(no_triton, builds, capsys):
    styleganfix.install()
    functions, x = calls(), random(2, 3)
    no_triton()
    for f in functions * 2:
        torch.testing.assert_close(f(x), styleganfix.bias_act(x, act="lrelu"))
    assert builds == ["bias_act_plugin", "fused"]
    assert capsys.readouterr().err.count("For full speed, install") == 1


@pytest.mark.parametrize("has_gpu_code", [True, False])
def test_an_installed_extension_is_kept_if_it_runs(has_gpu_code, folder, no_triton):
    def fused_bias_act(*args):
        assert has_gpu_code and _gpu.lacks_kernels(args[0])
        return MARK

    module = import_module("basicsr_like.ops.fused_act")
    module.fused_act_ext = extension = ModuleType("fused_act_ext")
    vars(extension).update(__file__="ext" + EXTENSION_SUFFIXES[0], fused_bias_act=fused_bias_act)
    styleganfix.install()
    assert module.fused_act_ext is extension
    assert module.fused_leaky_relu(random(2, 3), random(3)).shape == (2, 3)
    no_triton()
    assert module.fused_leaky_relu(random(2, 3), random(3)).equal(MARK) == has_gpu_code


def test_a_function_that_is_left_keeps_its_plugin(folder, compiler):
    styleganfix.install()
    code = (folder / "nvidia_like/torch_utils/ops/bias_act.py").read_text()
    module = fork(folder, "bias_act", code.replace('impl="cuda"', 'impl="cuda", extra=0'))
    assert compiler == [] and module.bias_act(random(2, 3)).equal(MARK)


@pytest.mark.parametrize("has_compiler", [True, False])
def test_a_layer_that_resamples_follows_the_projects_resampler(has_compiler, no_triton, request):
    if has_compiler:
        request.getfixturevalue("compiler")
    styleganfix.install()
    import_module("op")
    layer = import_module("training.networks_stylegan2").modulated_conv2d
    no_triton()
    y = layer(random(2, 3, 4, 5), random(2, 3, 3, 3), random(2, 3))
    assert y.grad_fn.name().startswith("Stack") == has_compiler
