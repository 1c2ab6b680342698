# Generated from spec/conv_primitives.yaml by `python -m opgen`. Do not edit.
"""The three convolution primitives.

A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and
gy. Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The
derivative of any one of them is made of the other two, so every order runs
on first-order kernels.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .. import _autograd as autograd
from .. import _runtime as runtime
from .conv_depthwise import (
    depthwise_conv,
    depthwise_conv_dw,
    gains_from_mirror,
    gains_from_plane_filters,
    gains_from_planes,
)
from .conv_direct import direct_conv, direct_conv_dw, direct_conv_dx, joint_conv_grads
from .conv_geometry import Geometry
from .layout import is_planar


def sum_per_channel(grad: Tensor) -> Tensor:
    """The adjoint of adding a bias."""
    pixels = grad.reshape([grad.shape[0], grad.shape[1], math.prod(grad.shape[2:])])
    return pixels.sum([0, 2])


def fill_channels(b: Tensor, batch: int, size: Sequence[int]) -> Tensor:
    """A bias at every pixel of an image."""
    return b.reshape([*b.shape, *[1] * len(size)]).expand([batch, *b.shape, *size])


def conv_kernel(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The value of `conv`, on the route that its arguments choose."""
    if (
        g.route == "depthwise"
        and gains_from_planes(x, g)
        and is_planar(x)
        and is_planar(w)
        and runtime.is_ordinary(x, w, b)
    ):
        return depthwise_conv(x, w, b, False, g)
    return direct_conv(x, w, b, g)


def conv_joint(
    grad: Tensor, x: Tensor, w: Tensor, g: Geometry, want_b: bool
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The gradients of `conv` together, where no graph is being built."""
    return joint_conv_grads(grad, x, w, False, want_b, g)


@autograd.with_eager_form
class Conv(torch.autograd.Function):
    """The graph node of `conv`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
        return autograd.run_kernel(conv_kernel, x, w, b, g)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        x, w, _, ctx.g = inputs
        needs = autograd.prepare(ctx, x, w)
        ctx.save_for_backward(x if needs[1] else None, w if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 4
        x, w = ctx.saved_tensors
        g = ctx.g
        want_x, want_w, want_b = autograd.wanted(ctx, 3)
        want_w = want_w and not (g.is_weight and runtime.weight_gradients_disabled())
        if want_x and want_w and g.route == "direct" and autograd.is_last_order(grad, x, w):
            return (
                *autograd.without_autocast(conv_joint, grad, x, w, g, want_b),
                None,
            )
        return (
            conv_dx(grad, w, None, g) if want_x else None,
            conv_dw(x, grad, g) if want_w else None,
            sum_per_channel(grad) if want_b else None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        x, w = autograd.primals(ctx)
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: conv(tangent, w, None, g),
            lambda tangent: conv(x, tangent, None, runtime.replace(Geometry, g, is_weight=False)),
            lambda tangent: fill_channels(tangent, x.shape[0], g.output_size),
        )


def conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The convolution of `x` with `w`, plus a bias."""
    return autograd.apply(Conv, conv_kernel, (x, w, b), g)


def conv_dx_kernel(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The value of `conv_dx`, on the route that its arguments choose."""
    if (
        g.route == "depthwise"
        and (gains_from_planes(gy, g) or gains_from_mirror(g))
        and is_planar(gy)
        and is_planar(w)
        and runtime.is_ordinary(gy, w, b)
    ):
        return depthwise_conv(gy, w, b, True, g)
    return direct_conv_dx(gy, w, b, g)


def conv_dx_joint(
    grad: Tensor, gy: Tensor, w: Tensor, g: Geometry, want_b: bool
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The gradients of `conv_dx` together, where no graph is being built."""
    return joint_conv_grads(grad, gy, w, True, want_b, g)


@autograd.with_eager_form
class ConvDx(torch.autograd.Function):
    """The graph node of `conv_dx`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
        return autograd.run_kernel(conv_dx_kernel, gy, w, b, g)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        gy, w, _, ctx.g = inputs
        needs = autograd.prepare(ctx, gy, w)
        ctx.save_for_backward(gy if needs[1] else None, w if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 4
        gy, w = ctx.saved_tensors
        g = ctx.g
        want_gy, want_w, want_b = autograd.wanted(ctx, 3)
        want_w = want_w and not (g.is_weight and runtime.weight_gradients_disabled())
        if want_gy and want_w and g.route == "direct" and autograd.is_last_order(grad, gy, w):
            return (
                *autograd.without_autocast(conv_dx_joint, grad, gy, w, g, want_b),
                None,
            )
        return (
            conv(grad, w, None, g) if want_gy else None,
            conv_dw(grad, gy, g) if want_w else None,
            sum_per_channel(grad) if want_b else None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        gy, w = autograd.primals(ctx)
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: conv_dx(tangent, w, None, g),
            lambda tangent: conv_dx(
                gy, tangent, None, runtime.replace(Geometry, g, is_weight=False)
            ),
            lambda tangent: fill_channels(tangent, gy.shape[0], g.input_size),
        )


def conv_dx(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The adjoint of `conv` in its input, plus a bias. It is the transposed convolution."""
    return autograd.apply(ConvDx, conv_dx_kernel, (gy, w, b), g)


def conv_dw_kernel(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The value of `conv_dw`, on the route that its arguments choose."""
    if g.route == "depthwise" and gains_from_plane_filters(x, g) and runtime.is_ordinary(x, gy):
        return depthwise_conv_dw(x, gy, g)
    return direct_conv_dw(x, gy, g)


@autograd.with_eager_form
class ConvDw(torch.autograd.Function):
    """The graph node of `conv_dw`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
        return autograd.run_kernel(conv_dw_kernel, x, gy, g)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        x, gy, ctx.g = inputs
        needs = autograd.prepare(ctx, x, gy)
        ctx.save_for_backward(x if needs[1] else None, gy if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        x, gy = ctx.saved_tensors
        g = ctx.g
        want_x, want_gy = autograd.wanted(ctx, 2)
        return (
            conv_dx(gy, grad, None, runtime.replace(Geometry, g, is_weight=False))
            if want_x
            else None,
            conv(x, grad, None, runtime.replace(Geometry, g, is_weight=False)) if want_gy else None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        x, gy = autograd.primals(ctx)
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: conv_dw(tangent, gy, g),
            lambda tangent: conv_dw(x, tangent, g),
        )


def conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint of `conv` in its filter."""
    return autograd.apply(ConvDw, conv_dw_kernel, (x, gy), g)
