# Generated from spec/conv_pointwise.yaml by `python -m opgen`. Do not edit.
"""The "pointwise" route: a 1x1 layer as matrix products.

A channels-first sample is already a matrix of channels by pixels, so nothing
has to change layout.
"""

from __future__ import annotations

import math

from torch import Tensor

from .conv_geometry import Geometry
from .conv_pieces import add_bias


def as_matrices(x: Tensor, g: Geometry) -> Tensor:
    """One matrix of channels by pixels for each sample and group."""
    return x.reshape(
        [x.shape[0], g.groups, x.shape[1] // g.groups, math.prod(x.shape[2:])]
    ).contiguous()


def filter_matrices(w: Tensor, g: Geometry) -> Tensor:
    """One matrix of filters by depth for each group."""
    return w.reshape([1, g.groups, w.shape[0] // g.groups, w.shape[1]])


def pointwise_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The convolution."""
    y = filter_matrices(w, g).matmul(as_matrices(x, g))
    return add_bias(y.reshape([x.shape[0], w.shape[0], *x.shape[2:]]), b)


def pointwise_conv_dx(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The adjoint in the input."""
    x = filter_matrices(w, g).transpose(2, 3).matmul(as_matrices(gy, g))
    return add_bias(x.reshape([gy.shape[0], w.shape[1] * g.groups, *gy.shape[2:]]), b)


def pointwise_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter."""
    pixels = as_matrices(x, g).transpose(2, 3)
    w = as_matrices(gy, g).matmul(pixels).sum(0)
    return w.reshape([gy.shape[1], x.shape[1] // g.groups, *g.kernel_size])
