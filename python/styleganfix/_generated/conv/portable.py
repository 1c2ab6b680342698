# Generated from spec/conv/portable.py by `python -m opgen`. Do not edit.
"""The convolution and its adjoints, each as the kernel call that stock makes for it.

The backward kernel reads only the shape and layout of the tensor whose gradient it gives, so an
unfilled one stands in for that.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from styleganfix._runtime import Ints, convolution_backward

from ..common.images import CHANNELS, new_image
from .geometry import Geometry


def output_padding(transposed: bool, g: Geometry) -> Ints:
    """What stock's kernels take as the output padding."""
    return g.remainder if transposed else [0] * len(g.stride)


def portable_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The convolution."""
    extra = output_padding(g.transposed, g)
    return torch.convolution(
        x, w, b, g.stride, g.padding, g.dilation, g.transposed, extra, g.groups
    )


def stock_conv_grads(
    gy: Tensor, x: Tensor, w: Tensor, wanted: Sequence[bool], g: Geometry
) -> tuple[Tensor, Tensor, Tensor]:
    """The wanted gradients of input, filter and bias."""
    extra = output_padding(g.transposed, g)
    bias_shape = [g.output_shape[CHANNELS]]
    return convolution_backward(
        gy, x, w, bias_shape, g.stride, g.padding, g.dilation, g.transposed, extra, g.groups, wanted
    )


def portable_conv_dx(gy: Tensor, w: Tensor, x_last: bool, g: Geometry) -> Tensor:
    """The adjoint in the input."""
    x = new_image(gy, g.input_shape, x_last)
    return stock_conv_grads(gy, x, w, [True, False, False], g)[0]


def portable_conv_dw(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """The adjoint in the filter."""
    w = new_image(x, g.weight_shape, w_last)
    return stock_conv_grads(gy, x, w, [False, True, False], g)[1]


def joint_conv_grads(
    gy: Tensor, x: Tensor, w: Tensor, want_b: bool, g: Geometry
) -> tuple[Tensor, Tensor, Tensor | None]:
    """The gradients of input and filter, and of the bias if it is wanted."""
    dx, dw, db = stock_conv_grads(gy, x, w, [True, True, want_b], g)
    return dx, dw, db if want_b else None
