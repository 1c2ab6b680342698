# Generated from spec/conv_swapped.yaml by `python -m opgen`. Do not edit.
"""The "swapped" route: a filter's gradient as a forward convolution.

In 3-D, and for a single input channel, oneDNN's kernel for it may unfold the
input once for each tap. With batch and channels swapped, the output's gradient
is a filter for the forward kernel, which unfolds nothing.
"""

from __future__ import annotations

import math

from torch import Tensor

from .. import _runtime as runtime
from .conv_depthwise import WIDEST_FILTER
from .conv_direct import direct_conv
from .conv_geometry import Geometry, kernel_span
from .conv_pieces import make_bands
from .layout import LANES, window

# The swap copies each operand twice. In this many bands or more, that is less than stock.
SWAPPED_BANDS = 3

# Below this many unfolded values, the bands' calls cost more than the unfolding.
SWAPPED_UNFOLDED = 524288


def gains_from_swapping(batch: int, depth: int, filters: int, g: Geometry) -> bool:
    """Whether oneDNN would unfold enough to make the swap pay."""
    unfolds = len(g.stride) == 3 or (
        depth == 1
        and filters >= LANES
        and len(g.stride) == 2
        and g.output_size[-1] <= WIDEST_FILTER
    )
    taps = math.prod(g.kernel_size)
    return (
        unfolds
        and g.groups == 1
        and taps > 1
        and batch * depth * taps * math.prod(g.output_size) >= SWAPPED_UNFOLDED
    )


def swapped_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter, summed over bands of rows. Stride and dilation trade places."""
    inputs = x.transpose(0, 1)
    swapped = runtime.replace(
        Geometry, g, stride=g.dilation, dilation=g.stride, padding=[0] * len(x.shape[2:])
    )
    w = x.new_zeros([gy.shape[1], x.shape[1], *g.kernel_size])
    rows = g.output_size[0]
    count = max(SWAPPED_BANDS, max(x.numel(), gy.numel()) // g.piece)
    for band in make_bands(1, rows, (rows - 1) // count + 1):
        filters: Tensor = gy.narrow(2, band.row, band.rows).transpose(0, 1)
        start = [
            n - p
            for n, p in zip([band.row * g.stride[0], *[0] * (len(x.shape[2:]) - 1)], g.padding)
        ]
        reached = window(
            inputs,
            start,
            [
                (s - 1) * n + m
                for s, n, m in zip(
                    filters.shape[2:], g.stride, kernel_span(g.kernel_size, g.dilation)
                )
            ],
        )
        w.add_(direct_conv(reached, filters, None, swapped).transpose(0, 1))
    return w
