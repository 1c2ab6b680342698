"""The ready launch that a plan keeps, and the binaries that its check runs."""

import contextlib
import sys
import weakref
from collections import namedtuple
from types import SimpleNamespace
from unittest import mock

import pytest
import torch
from torch.overrides import TorchFunctionMode

import styleganfix
from styleganfix import _triton, bias_act, filtered_lrelu, grid_sample, upfirdn2d
from styleganfix._triton import launches
from styleganfix._triton.recording import Recording
from support.fused import DEVICE, needs_triton, on_triton

STREAM = 7


class Binary:
    """Stands for a compiled kernel. Its launcher is Triton's own, down to the C function."""

    function = packed_metadata = None

    def __init__(self, scratch=0):
        from triton.backends.nvidia.driver import CudaLauncher

        class Launcher(CudaLauncher):
            def __getattr__(self, name):
                return object.__getattribute__(self, name) if name.startswith("_") else 0

        self.direct, self.public = [], []
        self.metadata = namedtuple("Metadata", "global_scratch_size")(scratch)
        self.run = object.__new__(Launcher)
        self.run.launch = lambda *args: self.direct.append(args)

    def __getitem__(self, grid):
        return lambda *args: self.public.append((grid, args))


@contextlib.contextmanager
def compiled_to(binary):
    """Take the path of a GPU, on which launches do nothing."""
    import triton

    active = SimpleNamespace(get_current_stream={0: STREAM}.get, get_current_device=int)
    ready = launches.Launch.ready
    with (
        on_triton(),
        mock.patch.object(launches.Launch, "ready", ready),
        mock.patch.object(launches, "compile_for", lambda *_: binary),
        mock.patch.object(triton.runtime, "driver", SimpleNamespace(active=active)),
    ):
        yield


def leaf(*shape):
    return torch.randn(shape, device=DEVICE, dtype=torch.float16, requires_grad=True)


def taps(*shape):
    return torch.randn(shape, device=DEVICE)


STEPS = {
    "bias_act": lambda: (bias_act, [leaf(2, 4, 8, 8), leaf(4)], [1, "lrelu", 0.2, 1.4, 256]),
    "upfirdn2d": lambda: (upfirdn2d, [leaf(2, 4, 8, 8), taps(4, 4)], [2, 1, [2, 1, 2, 1]]),
    "filtered_lrelu": lambda: (
        filtered_lrelu,
        [leaf(2, 4, 8, 8), taps(12), taps(12), leaf(4)],
        [2, 2, [9, 8, 9, 8]],
    ),
    "grid_sample": lambda: (grid_sample, [leaf(2, 4, 8, 8), taps(2, 3, 3, 2).requires_grad_()], []),
}


@needs_triton
@pytest.mark.parametrize("make", STEPS.values(), ids=STEPS)
def test_a_repeated_step_makes_few_python_calls(make):
    import triton

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(folders):
            calls.append(frame.f_code.co_name)

    def step():
        y = op(*tensors, *settings)
        torch.autograd.grad(y, [each for each in tensors if each.requires_grad], y.detach())

    (op, tensors, settings), binary, calls = make(), Binary(), []
    folders = *styleganfix.__path__, *triton.__path__
    with compiled_to(binary), torch.autograd.set_multithreading_enabled(False):
        step()
        sys.setprofile(note)
        try:
            step()
        finally:
            sys.setprofile(None)
    assert len(binary.direct) == 4 and not binary.public
    assert len(calls) <= 35, (len(calls), calls)


@needs_triton
def test_the_direct_launch_gets_what_tritons_own_launcher_would_give():
    binary = Binary()
    with compiled_to(binary):
        launches.private.direct_launch(binary, 3, 4, ("c", "d"))("a", "b")
        binary.run(3, 1, 1, STREAM, None, None, None, None, None, *"abcd")
    assert binary.direct[0] == binary.direct[1]


@needs_triton
@pytest.mark.parametrize("change", ["scratch", "launcher"])
def test_another_triton_takes_the_public_call(change):
    binary, x = Binary(scratch=16 * (change == "scratch")), leaf(2, 4).detach()
    if change == "launcher":
        del binary.run
    with compiled_to(binary):
        bias_act(x, act="relu")
    ((grid, args),) = binary.public
    assert grid == (1, 1, 1) and args[0] is x and "relu" in args and not binary.direct


@needs_triton
def test_a_fading_blur_compiles_two_kernels():
    x = torch.randn(2, 3, 32, 32, device=DEVICE, requires_grad=True)
    with compiled_to(Binary()):
        for count in range(3, 62, 2):
            y = styleganfix.filter2d(x, taps(count))
            y.backward(torch.zeros_like(y))
        assert len(_triton.binaries) == 2


VIEWS = {
    "misaligned": lambda x: x.flatten()[1:97].view(2, 4, 3, 4),
    "gapped": lambda x: x[..., ::2],
    "cropped": lambda x: x[..., 1:-2],
    "expanded": lambda x: x[:1, :1, :1, :1].expand(x.shape),
    "channels-last": lambda x: x.contiguous(memory_format=torch.channels_last)[:, :-1],
    "one row": lambda x: x[:1, :, :1],
}
OPS = {
    "bias_act": lambda x: bias_act(x, x.new_ones(x.shape[1]), act="relu"),
    "upfirdn2d": lambda x: upfirdn2d(x, x.new_ones(2, 1)[:, :1], padding=1),
    "grid_sample": lambda x: grid_sample(x, x.new_zeros(len(x), 1, 2, 2), "nearest"),
}


@needs_triton
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
@pytest.mark.parametrize("op", OPS.values(), ids=OPS)
def test_the_check_runs_the_very_binary_of_the_call(op, view):
    def ready(self):
        used.append(self.variant if self.binary is None else self.binary)
        return usual(launches.Launch(self.variant, compiled[self.binary], self.programs))

    def compile_for(*launch):
        compiled[token := object()] = really_compile(*launch)
        return token

    x, used, compiled, really_compile = taps(2, 9, 5, 12), [], {}, launches.compile_for
    with on_triton(checked=True):
        usual = launches.Launch.ready
        with (
            mock.patch.object(launches.Launch, "ready", ready),
            mock.patch.object(launches, "compile_for", compile_for),
        ):
            found = op(view(x))
    torch.testing.assert_close(found, op(view(x).cpu()), check_device=False)
    assert used == [*compiled] * 2


@needs_triton
def test_a_kernel_that_its_check_does_not_reach_is_not_trusted():
    from styleganfix._generated.activation import triton_launch

    x = taps(2, 4)
    with (
        on_triton(checked=True) as done,
        mock.patch.object(triton_launch, "tiny_call", lambda _: {"x": x[:1, :3]}),
        pytest.warns(RuntimeWarning, match="did not reach"),
    ):
        torch.testing.assert_close(bias_act(x, act="tanh"), x.tanh())
    assert not done


@needs_triton
def test_one_plan_checks_a_kernel_for_each_alignment():
    memory = taps(20)
    with on_triton(checked=True) as done:
        for start in (0, 1, 4, 1):
            x = memory[start : start + 8]
            torch.testing.assert_close(bias_act(x, act="tanh"), x.tanh())
        assert len(_triton.passed) == 2 and len(done) == 6


def test_a_recording_replays_on_other_tensors_and_drops_what_is_spent():
    class Living(TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            counts.append(len(made))
            made.add(result := func(*args, **(kwargs or {})))
            return result

    def launcher(a, b, factor):
        total = torch.cat([a, b]).mul_(factor)
        total[0] = b[0]
        return torch.add(total, 1, out=torch.empty_like(total)).float(), None

    x, y, made, counts = torch.randn(3), torch.randn(3), weakref.WeakSet(), []
    replay = Recording(launcher, (x, x, 2), None).as_function()
    torch.testing.assert_close(replay(x, y, 2), launcher(x, y, 2))
    replay = Recording(lambda a: a.exp().log().exp().log().exp(), (x,), None).as_function()
    with Living():
        replay(x)
    assert counts == [0, 1, 1, 1, 1]
    with pytest.raises(LookupError, match="not given"):
        Recording(lambda a: a + y, (x,), None)
