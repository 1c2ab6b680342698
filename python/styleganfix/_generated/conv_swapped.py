# Generated from spec/conv_swapped.yaml by `python -m opgen`. Do not edit.
"""The "swapped" route: a 3-D filter's gradient as a forward convolution.

oneDNN's kernel for it may unfold the input once for each tap, 27 times for
the smallest cube. With batch and channels swapped, the output's gradient is
a filter for the forward kernel, which unfolds nothing.
"""

from __future__ import annotations

from torch import Tensor

from .. import _runtime as runtime
from .conv_direct import direct_conv
from .conv_geometry import Geometry
from .conv_pieces import band_geometry, make_bands
from .layout import overlap, window

# The swap copies each operand twice. In this many bands, that is less than stock copies.
SWAPPED_BANDS = 3


def swapped_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter, summed over bands of rows. Stride and dilation trade places."""
    inputs: Tensor = x.transpose(0, 1)
    w = x.new_zeros([gy.shape[1], x.shape[1], *g.kernel_size])
    rows = g.output_size[0]
    for band in make_bands(1, rows, (rows - 1) // SWAPPED_BANDS + 1):
        each = band_geometry(band, g)
        part = direct_conv(
            window(inputs, [band.row * g.stride[0] - g.padding[0]], each.input_size),
            gy.narrow(2, band.row, band.rows).transpose(0, 1),
            None,
            runtime.replace(Geometry, each, stride=g.dilation, dilation=g.stride),
        )
        target, source = overlap(w, part.transpose(0, 1), [0] * len(x.shape[2:]))
        target.add_(source)
    return w
