"""Each private torch call does what the package relies on."""

import re
import subprocess
import sys

import pytest
import torch
from torch.autograd import forward_ad
from torch.func import functionalize, vmap

from styleganfix._runtime import private as _private
from styleganfix._runtime import switch as _switch
from support.calls import kernel_calls, needs_torchscript, random
from support.r import ROOT


def seen_inside(wrap, question):
    answers = []
    wrap(lambda x: (answers.append(question(x)), x)[1])(torch.zeros(2, 2))
    return answers[0]


def test_transform_queries():
    for question in (_private.is_wrapped, lambda _: _private.is_in_transform()):
        assert seen_inside(vmap, question) and not question(torch.zeros(1))
    assert [
        seen_inside(wrap, lambda _: _private.is_functionalizing()) for wrap in (functionalize, vmap)
    ] == [True, False]


def test_legacy_batches_are_recognised():
    x, seen = random(2), []
    y = x * 2
    y.register_hook(lambda grad: seen.append(_private.is_legacy_batched(grad)))
    torch.autograd.grad(y, x, torch.eye(2), is_grads_batched=True)
    assert seen == [True] and not _private.is_legacy_batched(x)


def test_forward_mode_queries():
    assert not _private.is_in_forward_mode()
    with forward_ad.dual_level():
        x = forward_ad.make_dual(torch.ones(1), torch.ones(1))
        with _private.forward_mode(False):
            y = x * 2
        assert _private.is_in_forward_mode() and forward_ad.unpack_dual(y).tangent is None


def test_primal_sees_through_vmap():
    x = torch.ones(2, 2)
    value, tangent = torch.func.jvp(vmap(_private.primal), (x,), (x,))
    assert value.equal(x) and not tangent.any()


def test_engine_queries():
    a, b, seen = random(1), random(1), []
    y = a * b

    def ask(_):
        used = _private.used_gradients(y.grad_fn, [True, True], None)
        seen.append([_private.current_task(), _private.uses_every_gradient(), *used])

    y.register_hook(ask)
    torch.autograd.grad(y, a, retain_graph=True)
    y.backward()
    assert seen[0][0] != seen[1][0]
    assert [each[1:] for each in seen] == [[False, True, False], [True, True, True]]


@needs_torchscript
def test_tracing_queries():
    def trace(function):
        return lambda x: torch.jit.trace(function, x, check_trace=False)

    assert seen_inside(trace, lambda _: _private.is_jit_tracing())
    assert seen_inside(trace, lambda x: _private.outside_jit_trace(lambda: type(x.shape[0]))) is int


def test_stocks_kernel_is_reached_past_one_of_ours():
    x, library = torch.ones(1, 1, 2), torch.library.Library("aten", "IMPL")
    for key in _private.DERIVATIVE_KEYS:
        library.impl("conv1d", _private.never_compiled(lambda x, w: x.sum() * 0), key)
    try:
        assert (torch.conv1d(x, x).item(), _private.stock_kernel("conv1d")(x, x).item()) == (0, 2)
    finally:
        _private.unregister(library)
    assert torch.conv1d(x, x).item() == 2


def test_a_kernel_can_be_asked_for_and_passed_over():
    x, has_kernel = torch.ones(1, 1, 2), _private.kernel_question("conv1d", _private.LAST_KEY)
    below = _private.kernel_below("conv1d", _private.LAST_KEY)
    library = torch.library.Library("aten", "IMPL")
    library.impl("conv1d", lambda *args: -below(*args), _private.LAST_KEY, with_keyset=True)
    try:
        with torch.inference_mode():
            assert has_kernel() and torch.conv1d(x.clone(), x.clone()).item() == -2
    finally:
        _private.unregister(library)
    assert not has_kernel()


def test_dispatch_queries():
    with kernel_calls():
        assert _private.has_dispatch_mode()
    assert not _private.has_dispatch_mode()


def test_a_subclasss_handler_turns_overrides_off():
    class Asking(torch.Tensor):
        pass

    seen = Asking.__torch_function__(_private.subclasses_can_override, (Asking,))
    assert _private.subclasses_can_override() and not seen


def test_hooks_are_seen():
    a = random(1)
    assert _private.hooks_of(a) == []
    a.register_hook(abs)
    assert _private.hooks_of(a) == [abs]


@pytest.mark.skipif(not _switch._HAS_STORE, reason="this torch cannot empty a thread's store")
def test_the_thread_store():
    _private.put_in_thread_store("key", True)
    assert _private.is_in_thread_store("key")
    _private.remove_from_thread_store("key")
    assert not _private.is_in_thread_store("key")


STEP = """
x, w = torch.ones(1, 1, 1, 1, requires_grad=True), torch.full((1, 1, 1, 1), 3.0, requires_grad=True)
with styleganfix.no_weight_gradients():
    (slope,) = torch.autograd.grad(styleganfix.conv2d(x, w).square().sum(), x, create_graph=True)
    styleganfix.conv2d(x, w).sum().backward()
print(w.grad, torch.autograd.grad(slope.sum(), w)[0].item())
"""


def without(names):
    """Run a step in a process where these names of `torch._C` are gone as we are imported."""
    program = f"""
import sys, torch
sys.path.insert(0, {str(ROOT / "python")!r})
gone = {{name: vars(torch._C).pop(name) for name in {names} if name in vars(torch._C)}}
import styleganfix
vars(torch._C).update(gone)
"""
    return subprocess.run([sys.executable, "-c", program + STEP], capture_output=True, text=True)


def test_losing_private_names_costs_only_speed():
    names = """_will_engine_execute_node
        _len_torch_dispatch_stack _remove_obj_from_tls
        _is_tracing _get_tracing_state"""
    done = without(names.split())
    assert done.stdout.split() == ["None", "12.0"], done.stderr


def test_losing_a_needed_name_is_explained():
    error = without(["_current_graph_task_id"]).stderr.splitlines()[-1]
    assert error.startswith("ImportError: styleganfix needs `torch._C._current_graph_task_id`")


def test_no_other_file_uses_private_torch_api():
    # A name in quotes is one that the reader of pickles compares, and never looks up.
    for path in (ROOT / "python/styleganfix").rglob("*.py"):
        if path.name != "private.py":
            assert not re.search(r"(?<!\")\btorch(\.\w+)*\.(_[a-zA-Z]|ops\b)", path.read_text()), (
                path
            )
