# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.

"""The coefficients of the cubic B-spline through some samples.

Along one axis, the spline's value at sample i is (c[i - 1] + 4 c[i] + c[i + 1]) / 6, where the
padding says what c is beyond each end. `prefilter` solves that for c along every axis. It is
linear, and its adjoint solves the transposed system, so it differentiates into itself.
"""

from typing import Any

import torch
from torch import Tensor

from styleganfix._runtime import autograd, is_watched

from .solve import solve_axes


def prefilter_on_portable(x: Tensor, ends: str, transposed: bool) -> Tensor:
    """`prefilter` on any device, in ops that stock autograd can batch and differentiate."""
    return solve_axes(x, ends, transposed)


def prefilter_kernel(x: Tensor, ends: str, transposed: bool, in_graph: bool) -> Tensor:
    """The value of `prefilter`, from the first row of the table that applies."""
    return prefilter_on_portable(x, ends, transposed)


@autograd.with_eager_form
class PrefilterNode(torch.autograd.Function):
    """The graph node of `prefilter`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, ends: str, transposed: bool) -> Tensor:
        return autograd.run_kernel(prefilter_kernel, x, ends, transposed, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (_, ends, transposed) = inputs
        ctx.ends = ends
        ctx.transposed = transposed
        autograd.prepare(ctx)
        ctx.save_for_backward()

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        ends = ctx.ends
        transposed = ctx.transposed
        (want_x,) = autograd.wanted(ctx, 1)
        return (
            *autograd.without_autocast(prefilter_grads, grad, ends, transposed, want_x),
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        ends = ctx.ends
        transposed = ctx.transposed
        return autograd.sum_tangents(
            tangents, lambda tangent: prefilter_tangent_x(tangent, ends, transposed)
        )


def prefilter_node(x: Tensor, ends: str, transposed: bool) -> Tensor:
    """Run `prefilter`, with a graph node if one is needed."""
    return autograd.apply(PrefilterNode, prefilter_kernel, (x,), ends, transposed)


def prefilter(x: Tensor, ends: str, transposed: bool) -> Tensor:
    """Solves the spline's equations, or their transpose, along each spatial axis."""
    if is_watched(x):
        return prefilter_on_portable(x, ends, transposed)
    return prefilter_node(x, ends, transposed)


def prefilter_grads(
    grad: Tensor, ends: str, transposed: bool, want_x: bool
) -> tuple[Tensor | None]:
    """The wanted gradients of `prefilter`."""
    return (prefilter(grad, ends, not transposed) if want_x else None,)


def prefilter_tangent_x(tangent: Tensor, ends: str, transposed: bool) -> Tensor:
    """The term of the forward derivative of `prefilter` that `x` gives."""
    return prefilter(tangent, ends, transposed)
