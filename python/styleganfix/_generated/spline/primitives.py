# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.

"""The coefficients of the cubic B-spline through some samples.

Along one axis, the spline's value at sample i is (c[i - 1] + 4 c[i] + c[i + 1]) / 6, where the
padding says what c is beyond each end. `prefilter` solves that for c along every axis. It is
linear, and its adjoint solves the transposed system, so it differentiates into itself.
"""

from typing import Any

from torch import Tensor

from styleganfix._runtime import autograd, is_plain, is_watched, kernel_choice

from .solve import BUNDLE, solve_axes, solve_in_pieces


def prefilter_on_portable(x: Tensor, ends: str, transposed: bool) -> Tensor:
    """`prefilter` on any device, in ops that stock autograd can batch and differentiate."""
    return solve_axes(x, ends, transposed)


def prefilter_on_pieces(x: Tensor, ends: str, transposed: bool) -> Tensor:
    """On a CPU, bundles of lines that stay in cache. No whole temporary image is made."""
    return solve_in_pieces(x, ends, transposed)


def choose_prefilter(x: Tensor, ends: str, transposed: bool) -> Any:
    """The first kernel of `prefilter` that applies."""
    choice = kernel_choice(x)
    if (
        (x.numel() > 2 * BUNDLE if choice == "auto" else choice == "pieces")
        and is_plain(x)
        and x.is_cpu
        and (x.numel() > 0)
    ):
        return prefilter_on_pieces
    return prefilter_on_portable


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


# Runs `prefilter` by its plan, with a graph node if one is needed.
prefilter_node = autograd.Primitive(
    name="Prefilter",
    count=1,
    choose=choose_prefilter,
    grads=prefilter_grads,
    tangents=[prefilter_tangent_x],
    saved={},
)
