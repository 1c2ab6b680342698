# Generated from spec/conv_depthwise.yaml by `python -m opgen`. Do not edit.
"""The "depthwise" route: every channel of every sample as a group of its own.

oneDNN's depthwise kernel is vectorised over groups. Folding the batch into
them fills the vectors when channels are few. It also turns the filter's
gradient, which has no good kernel, into a forward convolution of each input
plane with its own output gradient.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from .. import _runtime as runtime
from .conv_direct import direct_conv, direct_conv_dx
from .conv_geometry import Geometry, kernel_span
from .layout import LANES, even_share, is_planar, window

# oneDNN writes code for each tap of a filter's row, which for longer rows takes too long.
WIDEST_FILTER = 1024


def add_bias(y: Tensor, b: Tensor | None) -> Tensor:
    """Add a bias to each channel, in place."""
    if b is not None:
        y.add_(b.reshape([y.shape[1], *[1] * len(y.shape[2:])]))
    return y


def as_planes(x: Tensor) -> Tensor:
    """The batch as one sample of many channels."""
    return x.reshape([1, x.shape[0] * x.shape[1], *x.shape[2:]])


def planes_per_piece(planes: int, g: Geometry) -> int:
    """How many planes to run at a time, in whole vectors."""
    if planes * math.prod(g.input_size) <= 2 * g.piece:
        return planes
    return LANES * even_share(
        (planes - 1) // LANES + 1, g.piece // (LANES * math.prod(g.input_size))
    )


def suits_stock_depthwise(g: Geometry) -> bool:
    """Whether oneDNN has a good kernel for the filter's gradient, in whole vectors of channels."""
    plain = all([d == 1 for d in g.dilation]) and all(
        [p <= k // 2 for p, k in zip(g.padding, g.kernel_size)]
    )
    return plain and len(g.stride) < 3 and g.kernel_size[-1] <= 3 and g.groups % (LANES // 2) == 0


def gains_from_mirror(g: Geometry) -> bool:
    """Whether the input's gradient is faster as a convolution with the mirrored filter.

    In 3-D, oneDNN has a depthwise kernel for the forward direction alone.
    """
    fits = all([p < n for p, n in zip(g.padding, kernel_span(g.kernel_size, g.dilation))])
    return len(g.stride) == 3 and all([s == 1 for s in g.stride]) and fits


def gains_from_planes(x: Tensor, g: Geometry) -> bool:
    """Whether the channels leave vectors part empty, or the tensors outgrow the cache."""
    part_empty = x.shape[1] < LANES // 2 and x.shape[0] > 1
    return part_empty or x.shape[0] * x.shape[1] * math.prod(g.input_size) >= g.large


def gains_from_plane_filters(x: Tensor, g: Geometry) -> bool:
    """Whether the filter's gradient is faster as a forward convolution.

    In channels-last, oneDNN has a good kernel for it up to 3 taps wide.
    In 3-D, a stride would make the swapped filter's taps too sparse.
    """
    if g.output_size[-1] > WIDEST_FILTER or (len(g.stride) == 3 and any([s > 1 for s in g.stride])):
        return False
    return is_planar(x) or g.kernel_size[-1] > 3


def depthwise_piece(x: Tensor, w: Tensor, adjoint: bool, g: Geometry) -> Tensor:
    """The convolution of some planes, or its adjoint in the input."""
    each = runtime.replace(Geometry, g, groups=x.shape[1])
    if adjoint and gains_from_mirror(g):
        mirrored = w.reshape([x.shape[1], -1]).flip([-1]).reshape(w.shape)
        reach = [n - 1 for n in kernel_span(g.kernel_size, g.dilation)]
        return direct_conv(
            x,
            mirrored,
            None,
            runtime.replace(Geometry, each, padding=[r - p for r, p in zip(reach, g.padding)]),
        )
    return direct_conv_dx(x, w, None, each) if adjoint else direct_conv(x, w, None, each)


def depthwise_conv(x: Tensor, w: Tensor, b: Tensor | None, adjoint: bool, g: Geometry) -> Tensor:
    """The convolution, or its adjoint in the input."""
    size = g.input_size if adjoint else g.output_size
    planes = as_planes(x)
    filters = w.repeat([x.shape[0], *[1] * (w.ndim - 1)])
    step = planes_per_piece(planes.shape[1], g)
    if step >= planes.shape[1]:
        y = depthwise_piece(planes, filters, adjoint, g)
    else:
        y = x.new_empty([1, planes.shape[1], *size])
        for first in range(0, planes.shape[1], step):
            count = min(step, planes.shape[1] - first)
            y.narrow(1, first, count).copy_(
                depthwise_piece(
                    planes.narrow(1, first, count), filters.narrow(0, first, count), adjoint, g
                )
            )
    return add_bias(y.reshape([x.shape[0], x.shape[1], *size]).contiguous(), b)


def depthwise_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter. Stride and dilation trade places."""
    planes = as_planes(x)
    filters = gy.reshape([planes.shape[1], 1, *gy.shape[2:]])
    step = planes_per_piece(planes.shape[1], g)
    swapped = runtime.replace(Geometry, g, stride=g.dilation, dilation=g.stride)
    parts: list[Tensor] = []
    for first in range(0, planes.shape[1], step):
        count = min(step, planes.shape[1] - first)
        part = depthwise_piece(
            planes.narrow(1, first, count), filters.narrow(0, first, count), False, swapped
        )
        parts.append(window(part, [0] * len(x.shape[2:]), g.kernel_size))
    per_sample = torch.cat(parts, 1).reshape([x.shape[0], x.shape[1], 1, *g.kernel_size])
    return per_sample.sum(0)
