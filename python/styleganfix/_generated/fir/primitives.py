# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.

"""Resampling an image with a FIR filter.

Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
`fir` again. A separable filter stands for its outer product with itself.
"""

from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import autograd, given, is_plain, is_watched, kernel_choice, node_choice

from ..conv.functions import conv2d, conv_transpose2d
from .at_once import fir_at_once
from .filters import filter_gradient, filter_tangent
from .geometry import Resampling, adjoint
from .pieces import fir_in_pieces
from .portable import portable_fir, portable_fir_df
from .schedule import can_cut, convolving_pays, has_small_phases, turning_pays
from .stock_node import as_weights, is_one_convolution, margins


def fir_on_portable(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """`fir` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_fir(x, f, r)


def fir_on_at_once(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """A small image that is both upsampled and downsampled, in one call and not one per phase."""
    return fir_at_once(x, f, r)


def fir_on_pieces(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """On a CPU, pieces that stay in cache, with their planes side by side in the vectors."""
    return fir_in_pieces(x, f, r)


def fir_on_triton(x: Tensor, f: Tensor | None, r: Resampling, in_graph: bool) -> Tensor:
    """One launch on a GPU, or two for a long separable filter. It skips the inserted zeros."""
    from .triton_launch import fused_fir

    return fused_fir(x, f, r, x.dtype)


def fir_kernel(x: Tensor, f: Tensor | None, r: Resampling, in_graph: bool) -> Tensor:
    """The value of `fir`, from the first row of the table that applies."""
    if triton.takes(x, f):
        fused = triton.attempt(fir_on_triton, fir_kernel, x, f, r, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(x, f)
    if (
        (has_small_phases(x, r) if choice == "auto" else choice == "at_once")
        and is_plain(x, f)
        and x.is_cpu
    ):
        return fir_on_at_once(x, f, r)
    if (
        (f is not None and turning_pays(x, r) if choice == "auto" else choice == "pieces")
        and is_plain(x, f)
        and can_cut(x)
    ):
        return fir_on_pieces(x, f, r)
    return fir_on_portable(x, f, r)


@autograd.with_eager_form
class FirNode(torch.autograd.Function):
    """The graph node of `fir`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
        return autograd.run_kernel(fir_kernel, x, f, r, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, f, r) = inputs
        ctx.r = r
        needs = autograd.prepare(ctx, x, f)
        ctx.save_for_backward(x if needs[1] else None, f)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        (x, f) = ctx.saved_tensors
        r = ctx.r
        (want_x, want_f) = autograd.wanted(ctx, 2)
        return (*autograd.without_autocast(fir_grads, grad, x, f, r, want_x, want_f), None)

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, f) = autograd.primals(ctx)
        r = ctx.r
        return autograd.sum_tangents(
            tangents,
            lambda tangent: fir_tangent_x(tangent, f, r),
            lambda tangent: fir_tangent_f(tangent, x, f, r),
        )


def fir_node(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """Run `fir`, with a graph node if one is needed."""
    return autograd.apply(FirNode, fir_kernel, (x, f), r)


def fir_on_stock_node(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """One convolution on stock's own graph node, where ours would cost more than the image."""
    return (
        conv2d(
            x,
            as_weights(f, not r.flip, r),
            None,
            [r.y.down, r.x.down],
            margins(r),
            1,
            r.channels,
            "zeros",
        )
        if r.y.up * r.x.up == 1
        else conv_transpose2d(
            x, as_weights(f, r.flip, r), None, [r.y.up, r.x.up], margins(r), 0, r.channels, 1, None
        )
    )


def fir(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image. `f` is 2-D, separable or absent, and float32 if `x` is narrower."""
    if is_watched(x, f):
        return fir_on_portable(x, f, r)
    choice = node_choice()
    if (
        convolving_pays(x, r) if choice == "auto" else choice == "stock_node"
    ) and is_one_convolution(x, f, r):
        return fir_on_stock_node(x, f, r)
    return fir_node(x, f, r)


def fir_grads(
    grad: Tensor, x: Tensor, f: Tensor | None, r: Resampling, want_x: bool, want_f: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `fir`."""
    return (
        fir(grad, f, adjoint(r)) if want_x else None,
        filter_gradient(fir_df(x, grad, r), given(f)) if want_f else None,
    )


def fir_tangent_f(tangent: Tensor, x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The term of the forward derivative of `fir` that `f` gives."""
    return fir(x, filter_tangent(tangent, given(f)), r)


def fir_tangent_x(tangent: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The term of the forward derivative of `fir` that `x` gives."""
    return fir(tangent, f, r)


def fir_df_on_portable(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """`fir_df` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_fir_df(x, gy, r)


def fir_df_kernel(x: Tensor, gy: Tensor, r: Resampling, in_graph: bool) -> Tensor:
    """The value of `fir_df`, from the first row of the table that applies."""
    return fir_df_on_portable(x, gy, r)


@autograd.with_eager_form
class FirDfNode(torch.autograd.Function):
    """The graph node of `fir_df`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
        return autograd.run_kernel(fir_df_kernel, x, gy, r, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, gy, r) = inputs
        ctx.r = r
        needs = autograd.prepare(ctx, x, gy)
        ctx.save_for_backward(x if needs[1] else None, gy if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        (x, gy) = ctx.saved_tensors
        r = ctx.r
        (want_x, want_gy) = autograd.wanted(ctx, 2)
        return (*autograd.without_autocast(fir_df_grads, grad, x, gy, r, want_x, want_gy), None)

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, gy) = autograd.primals(ctx)
        r = ctx.r
        return autograd.sum_tangents(
            tangents,
            lambda tangent: fir_df_tangent_x(tangent, gy, r),
            lambda tangent: fir_df_tangent_gy(tangent, x, r),
        )


def fir_df_node(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """Run `fir_df`, with a graph node if one is needed."""
    return autograd.apply(FirDfNode, fir_df_kernel, (x, gy), r)


def fir_df(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """The adjoint of `fir` in a 2-D filter."""
    if is_watched(x, gy):
        return fir_df_on_portable(x, gy, r)
    return fir_df_node(x, gy, r)


def fir_df_grads(
    grad: Tensor, x: Tensor, gy: Tensor, r: Resampling, want_x: bool, want_gy: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `fir_df`."""
    return (fir(gy, grad, adjoint(r)) if want_x else None, fir(x, grad, r) if want_gy else None)


def fir_df_tangent_x(tangent: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """The term of the forward derivative of `fir_df` that `x` gives."""
    return fir_df(tangent, gy, r)


def fir_df_tangent_gy(tangent: Tensor, x: Tensor, r: Resampling) -> Tensor:
    """The term of the forward derivative of `fir_df` that `gy` gives."""
    return fir_df(x, tangent, r)
