"""What every generated `torch.autograd.Function` shares. R/autograd.R is its twin."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from torch import Tensor
from torch.autograd import Function
from torch.compiler import is_compiling

from . import _private
from ._runtime import is_ordinary, is_tracked

_T = TypeVar("_T")
_Function = TypeVar("_Function", bound=type[Function])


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
    function: Any, kernel: Callable[..., Tensor], tensors: tuple[Tensor | None, ...], *settings: Any
) -> Tensor:
    """Run a primitive, with a graph node if one is needed."""
    if not is_tracked(*tensors):
        return without_autocast(kernel, *tensors, *settings)
    for each in tensors:
        # `is_grads_batched` would drop our node, so stock autograd records the kernel instead.
        if each is not None and _private.is_legacy_batched(each):
            return without_autocast(kernel, *tensors, *settings)
    node = function if _private.is_in_transform() else function.eager
    result: Tensor = node.apply(*tensors, *settings)
    return result


def without_autocast(kernel: Callable[..., _T], *args: Any) -> _T:
    """Run a kernel in the dtypes that it is given, even in a backward pass under autocast."""
    if is_compiling() or not _private.is_autocasting():
        return kernel(*args)
    with _private.autocast_disabled():
        return kernel(*args)


def run_kernel(kernel: Callable[..., Tensor], *args: Any) -> Tensor:
    """Run a node's kernel. Torch forbids in-place edits of a node's output if it is a view."""
    output = without_autocast(kernel, *args)
    return output.detach() if _private.is_view(output) else output


def prepare(ctx: Any, *tensors: Tensor | None) -> Sequence[bool]:
    """Set a node up for both modes, and say which inputs to save tensors for."""
    ctx.set_materialize_grads(False)
    is_transformed = _private.is_in_transform()
    if is_transformed or _private.is_in_forward_mode():
        ctx.save_for_forward(*tensors)
    needs: Sequence[bool] = ctx.needs_input_grad
    # `vmap` has one record of batch axes for both modes, so both must save the same tensors.
    return [True] * len(needs) if is_transformed else needs


def wanted(ctx: Any, count: int) -> Sequence[bool]:
    """Which of the first inputs have a gradient that this backward pass will use."""
    needs: Sequence[bool] = ctx.needs_input_grad[:count]
    if is_compiling() or sum(needs) == 1 or _private.uses_every_gradient():
        return needs
    edges = ctx.next_functions
    return [need and _private.will_use_gradient(edges[i][0]) for i, need in enumerate(needs)]


def is_last_order(*tensors: Tensor | None) -> bool:
    """Whether nothing can differentiate what is computed from these tensors."""
    return not is_tracked(*tensors) and is_ordinary(*tensors)


def primals(ctx: Any) -> list[Any]:
    """The saved tensors without their tangents at this level, but with those of outer levels."""
    with _private.forward_mode(True):
        return [x if x is None else _private.primal(x) for x in ctx.saved_tensors]


def sum_tangents(tangents: Sequence[Tensor | None], *rules: Callable[[Tensor], Tensor]) -> Tensor:
    """Add each rule's value at its tangent."""
    # Torch turns forward mode off here, which would give an outer `jvp` silent zeros.
    with _private.forward_mode(True):
        terms = [rule(tangent) for rule, tangent in zip(rules, tangents) if tangent is not None]
        return sum(terms[1:], terms[0])
