"""When the `triton` kernels stand aside, and what happens if they fail."""

import contextlib
import os
import subprocess
import sys
import threading
import warnings
from unittest import mock

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from styleganfix import _triton, bias_act, grid_sample
from styleganfix._runtime.plans import plans
from support.calls import arguments, every_op, kernel_calls, second_order
from support.fused import DEVICE, needs_triton, on_triton
from support.probe import kernels
from support.r import ROOT


def image_and_grid():
    shapes = (2, 2, 3, 4), (2, 2, 3, 2)
    return [
        torch.randn(shape, dtype=torch.float64, device=DEVICE).requires_grad_() for shape in shapes
    ]


def run_python(program, **variables):
    env = {key: each for key, each in os.environ.items() if key != "TRITON_INTERPRET"}
    env |= {"PYTHONPATH": str(ROOT / "python"), **variables}
    start = "import sys, torch, styleganfix\n"
    step = "styleganfix.grid_sample(torch.ones(1, 1, 2, 2), torch.zeros(1, 1, 1, 2))"
    command = [sys.executable, "-c", start + program.replace("STEP", step)]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True)


def test_triton_is_not_imported_for_a_cpu():
    assert run_python("STEP; print('triton' in sys.modules)").stdout == "False\n"


def test_naming_an_absent_triton_is_reported_once():
    program = "sys.modules['triton'] = None; print(STEP.item(), STEP.item())"
    done = run_python(program, STYLEGANFIX_KERNELS="triton", PYTHONWARNINGS="always")
    assert done.stdout == "1.0 1.0\n" and done.stderr.count("uses its other kernels") == 1


def test_an_absent_triton_is_no_fault_by_default():
    with mock.patch.dict(sys.modules, triton=None), kernels("auto"), warnings.catch_warnings():
        warnings.simplefilter("error")
        assert not _triton.runs_on.__wrapped__(torch.device("cuda"))


def cannot_build(*_, **__):
    raise RuntimeError("Failed to find C compiler")


def writing(value):
    def run(*args):
        for result in filter(torch.is_tensor, args[4:7]):
            result.fill_(value)

    return lambda _: run


@needs_triton
@pytest.mark.parametrize(
    ("run", "says"),
    [(cannot_build, "C compiler"), (writing(0), "was wrong"), (writing(torch.nan), "was wrong")],
)
def test_a_failure_is_reported_once_and_gives_the_right_result(run, says):
    args = image_and_grid()
    expected = second_order(grid_sample, args)
    with on_triton(checked=True), mock.patch.object(_triton.launches.Launch, "ready", run):
        with pytest.warns(RuntimeWarning, match=says) as caught:
            for _ in range(2):
                torch.testing.assert_close(second_order(grid_sample, args), expected)
                plans.clear()
    assert len(caught) == len({str(each.message) for each in caught}) > 1


@needs_triton
def test_a_failure_turns_off_only_that_kernel_and_is_not_built_again():
    def compile_for(variant, args):
        if dict(variant.constants).get("ACT") == "tanh":
            refused.append(variant)
            cannot_build()
        return usual(variant, args)

    x, usual, refused = torch.randn(2, 4, device=DEVICE), _triton.launches.compile_for, []
    with on_triton() as launches, mock.patch.object(_triton.launches, "compile_for", compile_for):
        with pytest.warns(RuntimeWarning, match="activate_on_triton"):
            for each in (x, x[:1]):
                torch.testing.assert_close(bias_act(each, act="tanh"), each.tanh())
        assert len(refused) == 1 and not launches
        assert torch.equal(bias_act(x, act="relu", gain=1), x.relu())
    assert len(launches) == 1


@needs_triton
def test_running_out_of_memory_is_not_tritons_fault():
    with on_triton(checked=True):
        with mock.patch.object(_triton, "check", side_effect=torch.cuda.OutOfMemoryError):
            with pytest.raises(torch.cuda.OutOfMemoryError):
                grid_sample(*image_and_grid())
        assert not _triton.failed and not _triton.reported


@needs_triton
@every_op
def test_only_first_use_checks_or_reads_a_value(ours, formula, shapes):
    args = [x.detach().to(DEVICE).requires_grad_() for x in arguments(shapes)]
    state = torch.get_rng_state()
    with on_triton(checked=True) as launches:
        second_order(ours, args)
        first = len(launches)
        with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
            found = second_order(ours, args)
    assert torch.equal(state, torch.get_rng_state())
    assert first == 0 or len(launches) - first < first
    assert not {"aten::item", "aten::equal"} & {event.name for event in profile.events()}
    torch.testing.assert_close(
        found, second_order(formula, [x.cpu() for x in args]), check_device=False
    )


@needs_triton
def test_a_kernel_that_is_first_needed_in_a_capture_waits():
    args = image_and_grid()
    with on_triton(checked=True) as launches:
        with mock.patch.object(_triton, "is_capturing", lambda _: True):
            captured = grid_sample(*args)
        assert not launches
        torch.testing.assert_close(grid_sample(*args), captured)
        with mock.patch.object(_triton, "is_capturing", lambda _: True):
            grid_sample(*args)
    assert len(launches) == 3


@needs_triton
def test_threads_that_meet_a_new_kernel_together_check_it_once():
    args, barrier = image_and_grid(), threading.Barrier(2)
    check = mock.Mock(side_effect=lambda *given: given[-1])

    def meet(_):
        barrier.wait(30)
        return False

    with on_triton(checked=True), contextlib.ExitStack() as stack:
        # The interpreter is not safe for threads.
        ready = stack.enter_context(mock.patch.object(_triton.launches.Launch, "ready"))
        stack.enter_context(mock.patch.multiple(_triton, is_capturing=meet, check=check))
        threads = [threading.Thread(target=grid_sample, args=args) for _ in range(2)]
        for action in (threading.Thread.start, threading.Thread.join):
            list(map(action, threads))
    assert check.call_count == 1 and ready.return_value.call_count == 2


@needs_triton
def test_deterministic_mode_gets_no_atomics():
    torch.use_deterministic_algorithms(True)
    try:
        with on_triton() as launches:
            second_order(grid_sample, image_and_grid())
    finally:
        torch.use_deterministic_algorithms(False)
    assert {each.entry for each in launches} == {"gather_on_triton", "dot_on_triton"}


class Subclass(torch.Tensor):
    pass


class Mode(TorchDispatchMode):
    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        return func(*args, **(kwargs or {}))


def under_a_mode(x, grid):
    with Mode():
        return grid_sample(x, grid)


WATCHED = {
    "vmap": lambda x, grid: torch.vmap(grid_sample)(x[None], grid[None])[0],
    "subclass": lambda x, grid: grid_sample(x.as_subclass(Subclass), grid).as_subclass(
        torch.Tensor
    ),
    "mode": under_a_mode,
    "compile": torch.compile(grid_sample, backend="eager", fullgraph=True),
    "negated view": lambda x, grid: grid_sample(torch.complex(x, -x).conj().imag, grid),
    "empty": lambda x, grid: grid_sample(x[:0], grid[:0]),
}


@needs_triton
@pytest.mark.parametrize("function", WATCHED.values(), ids=WATCHED)
def test_what_a_kernel_cannot_read_takes_other_kernels(function):
    args = image_and_grid()
    with on_triton() as launches:
        found = function(*args)
    torch.testing.assert_close(found, grid_sample(*args)[: len(found)])
    assert not launches


@needs_triton
def test_transforms_and_forward_mode_stay_right():
    x, grid = (each.detach() for each in image_and_grid())

    def derivatives():
        hessian = torch.func.hessian(lambda points: grid_sample(x, points).square().sum())(grid)
        with torch.autograd.forward_ad.dual_level():
            y = grid_sample(x, torch.autograd.forward_ad.make_dual(grid, grid))
            return hessian, torch.autograd.forward_ad.unpack_dual(y).tangent

    with on_triton():
        found = derivatives()
    torch.testing.assert_close(found, derivatives())


def test_without_triton_a_joint_pass_finds_its_taps_once():
    x, grid = (each.detach().to("meta").requires_grad_() for each in image_and_grid())
    with (
        mock.patch("styleganfix._runtime.private.has_dispatch_mode", bool),
        kernels("auto"),
        kernel_calls() as counts,
    ):
        (slope,) = torch.autograd.grad(grid_sample(x, grid).sum(), grid, create_graph=True)
        first = set(counts)
        slope.sum().backward()
    assert counts["floor"] == 2
    passes = {"grid_sampler_2d", "grid_sampler_2d_backward", "sum", "ones_like"}
    assert first - {"expand", "permute", "detach"} == passes
