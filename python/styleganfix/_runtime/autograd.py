"""What every generated `torch.autograd.Function` shares. R/autograd.R is its twin."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import torch
from torch import Tensor
from torch.autograd import Function

from . import private, switch
from .kernels import is_tracked

_T = TypeVar("_T")
_Function = TypeVar("_Function", bound=type[Function])


class _Known(threading.local):
    values: dict[object, Tensor | None] = {}


_known = _Known()


def with_eager_form(function: _Function) -> _Function:
    """Give a node the form of `forward` that takes `ctx`, for use outside `torch.func`.

    That needs `setup_context`, but torch then inspects the signature on every call, which
    costs more than a small convolution.
    """
    node: Any = function

    def forward(ctx: Any, *inputs: Any) -> Any:
        output = node.forward(*inputs)
        node.setup_context(ctx, inputs, output)
        return output

    methods = {"forward": forward, "backward": node.backward, "jvp": node.jvp}
    statics = {name: staticmethod(method) for name, method in methods.items()}
    node.eager = type(function.__name__, (Function,), statics)
    return function


def apply(
    function: Any, kernel: Callable[..., _T], tensors: tuple[Tensor | None, ...], *settings: Any
) -> _T:
    """Run a primitive, with a graph node if one is needed. The kernel is told whether one is."""
    if not is_tracked(*tensors):
        return run_kernel(kernel, *tensors, *settings, False)
    for each in tensors:
        # `is_grads_batched` would drop our node, so stock autograd records the kernel instead.
        if each is not None and private.is_legacy_batched(each):
            return without_autocast(kernel, *tensors, *settings, True)
    node = function if private.is_in_transform() else function.eager
    result: _T = node.apply(*tensors, *settings)
    return result


def without_autocast(kernel: Callable[..., _T], *args: Any) -> _T:
    """Run a kernel in the dtypes that it is given, even in a backward pass under autocast."""
    if not private.is_autocasting():
        return kernel(*args)
    with private.autocast_disabled():
        return kernel(*args)


def run_kernel(kernel: Callable[..., _T], *args: Any) -> _T:
    """Run a node's kernel. Torch forbids in-place edits of a node's output if it is a view."""
    if (known := _known.values.get(kernel)) is not None:
        return cast(_T, known.detach())
    output = without_autocast(kernel, *args)
    return cast(_T, tuple(map(_own, output)) if isinstance(output, tuple) else _own(output))


def _own(output: Any) -> Any:
    return output.detach() if private.is_view(output) else output


def prepare(
    ctx: Any, *tensors: Tensor | None, skipped: dict[int, bool] | None = None
) -> Sequence[bool]:
    """Set a node up for both modes, and say which inputs to save tensors for."""
    ctx.set_materialize_grads(False)
    is_transformed = private.is_in_transform()
    if is_transformed or private.is_in_forward_mode():
        ctx.save_for_forward(*tensors)
    needs: Sequence[bool] = ctx.needs_input_grad
    if skipped:
        needs = [need and not skipped.get(i) for i, need in enumerate(needs)]
    # `vmap` has one record of batch axes for both modes, so both must save the same tensors.
    return [True] * len(needs) if is_transformed else needs


def mark_weight(ctx: Any, position: int | None) -> None:
    """Say which input a no-weight-gradients block applies to."""
    # A transform would turn a gradient that is absent into zeros.
    if not private.is_in_transform():
        ctx.weight_position = position


def wanted(ctx: Any, count: int) -> Sequence[bool]:
    """Which of the first inputs have a gradient that this backward pass will use."""
    needs = list(ctx.needs_input_grad[:count])
    if sum(needs) > 1 and not torch.compiler.is_compiling() and not private.uses_every_gradient():
        nodes = (node for node, _ in ctx.next_functions if node is not None)
        needs = [need and private.will_use_gradient(next(nodes)) for need in needs]
    weight = getattr(ctx, "weight_position", None)
    if weight is not None and needs[weight]:
        needs[weight] = not switch.skips_weight(ctx.next_functions[weight][0])
    return needs


def follows_graph(ctx: Any) -> bool:
    """Whether this backward pass through a node, or an earlier one, built a graph."""
    ctx.has_graph = torch.is_grad_enabled() or getattr(ctx, "has_graph", False)
    return bool(ctx.has_graph)


def primals(ctx: Any) -> list[Any]:
    """The saved tensors without their tangents at this level, but with those of outer levels."""
    with private.forward_mode(True):
        return [x if x is None else private.primal(x) for x in ctx.saved_tensors]


def sum_tangents(
    tangents: Sequence[Tensor | None], *rules: Callable[[Tensor], Tensor] | None
) -> Tensor:
    """Add each rule's value at its tangent."""
    # Torch turns forward mode off here, which would give an outer `jvp` silent zeros.
    with private.forward_mode(True):
        terms = [
            rule(tangent) for rule, tangent in zip(rules, tangents) if rule and tangent is not None
        ]
        return sum(terms[1:], terms[0])


@contextmanager
def knowing(kernels: Sequence[object], values: Sequence[Tensor | None]) -> Iterator[None]:
    """Take these values as the results of these kernels."""
    is_batched = any(x is not None and private.is_legacy_batched(x) for x in values)
    _known.values = {} if is_batched or private.is_in_transform() else dict(zip(kernels, values))
    try:
        yield
    finally:
        _known.values = {}
