"""Each private torch call does what the package relies on."""

import re

import torch
from torch.autograd import forward_ad
from torch.func import functionalize, vmap

from styleganfix import _private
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


def test_autocast_queries():
    assert not _private.is_autocasting()
    with torch.autocast("cpu"):
        assert _private.is_autocasting()
        with _private.autocast_disabled():
            assert (torch.eye(2) @ torch.eye(2)).dtype == torch.float32


def test_engine_queries():
    a, b, seen = random(1), random(1), []
    y = a * b
    nodes = [node for node, _ in y.grad_fn.next_functions]
    y.register_hook(
        lambda _: seen.append(
            [_private.uses_every_gradient(), *map(_private.will_use_gradient, nodes)]
        )
    )
    torch.autograd.grad(y, a, retain_graph=True)
    y.backward()
    assert seen == [[False, True, False], [True, True, True]]


@needs_torchscript
def test_tracing_queries():
    def trace(function):
        return lambda x: torch.jit.trace(function, x, check_trace=False)

    assert seen_inside(trace, lambda _: _private.is_jit_tracing())
    assert seen_inside(trace, lambda x: _private.outside_jit_trace(lambda: type(x.shape[0]))) is int


def test_dispatch_queries():
    with kernel_calls():
        assert not _private.is_eager()
    assert _private.is_eager() and _private.has_exact_matmul()


def test_thread_flags_and_views():
    assert not _private.get_thread_flag("never set")
    _private.set_thread_flag("set", True)
    assert _private.get_thread_flag("set")
    odd = torch.arange(5)[1::2]
    assert _private.is_view(odd) and not _private.is_view(odd.detach())


def test_no_other_file_uses_private_torch_api():
    for path in (ROOT / "python/styleganfix").rglob("*.py"):
        if path.name != "_private.py":
            assert not re.search(r"torch[\w.]*\.(_[a-zA-Z]|ops\b)", path.read_text()), path
