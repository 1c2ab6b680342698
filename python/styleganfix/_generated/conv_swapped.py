# Generated from spec/conv_swapped.yaml by `python -m opgen`. Do not edit.
"""The "swapped" route: a 3-D filter's gradient as a forward convolution.

oneDNN's kernel for it may unfold the input once for each tap, 27 times for
the smallest cube. With batch and channels swapped, the output's gradient is
a filter for the forward kernel, which unfolds nothing.
"""

from __future__ import annotations

from torch import Tensor

from .conv_direct import direct_conv
from .conv_geometry import Geometry


def swapped_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter, for stride and dilation 1."""
    w = direct_conv(x.transpose(0, 1), gy.transpose(0, 1), None, g)
    return w.transpose(0, 1).contiguous()
