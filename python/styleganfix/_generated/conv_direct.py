# Generated from spec/conv_direct.yaml by `python -m opgen`. Do not edit.
"""The convolution and its adjoints, each as one call of a stock kernel."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from .. import _private as private
from .conv_geometry import Geometry


def direct_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The convolution."""
    return torch.convolution(
        x, w, b, g.stride, g.padding, g.dilation, False, [0] * len(g.stride), g.groups
    )


def direct_conv_dx(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The adjoint in the input."""
    return torch.convolution(gy, w, b, g.stride, g.padding, g.dilation, True, g.remainder, g.groups)


def direct_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter."""
    # The kernel reads only the shape of this filter.
    w = x.new_empty([gy.shape[1], x.shape[1] // g.groups, *g.kernel_size])
    return stock_conv_grads(gy, x, w, False, [False, True, False], g)[1]


def stock_conv_grads(
    grad: Tensor, x: Tensor, w: Tensor, transposed: bool, wanted: Sequence[bool], g: Geometry
) -> tuple[Tensor, Tensor, Tensor]:
    """The wanted gradients of input, filter and bias, from one kernel call."""
    extra = g.remainder if transposed else [0] * len(g.stride)
    return private.convolution_backward(
        grad,
        x,
        w,
        [grad.shape[1]],
        g.stride,
        g.padding,
        g.dilation,
        transposed,
        extra,
        g.groups,
        wanted,
    )


def joint_conv_grads(
    grad: Tensor, x: Tensor, w: Tensor, transposed: bool, want_b: bool, g: Geometry
) -> tuple[Tensor, Tensor, Tensor | None]:
    """The gradients of input and filter, and of the bias if it is wanted."""
    dx, dw, db = stock_conv_grads(grad, x, w, transposed, [True, True, want_b], g)
    return dx, dw, db if want_b else None
