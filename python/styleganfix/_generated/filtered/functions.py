# Generated from spec/filtered/op.yaml by `python -m opgen`. Do not edit.

"""A leaky ReLU between an upsampling and a downsampling.

The activation is piecewise linear, so one code for each upsampled pixel holds its slope: 1
above zero, -1 at or below it, and 0 where it is clamped. Given the codes, the derivative is
linear: resample, multiply by the slopes, resample. That is `leak_gate`, and its adjoint is
itself with the two resamplings turned round. The image is saved only for a filter's gradient.
"""

from collections.abc import Sequence
from typing import Any

from torch import Tensor
from torch.overrides import has_torch_function

from styleganfix._runtime import is_exporting, is_tracked, is_watched, overrides
from styleganfix._runtime.plans import remember

from ..common.arguments import read_flag, read_number
from ..common.checks import check_tensor
from ..fir.arguments import read_factors, read_margins
from ..fir.filters import filter_for
from .checks import check_positive_gain
from .exported import exported_leak
from .plan import Filtering, plan_leak
from .primitives import (
    leak,
)


def read_filtered_lrelu_key(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    gain: Any,
    slope: Any,
    clamp: Any,
    flip_filter: Any,
) -> tuple[Any, ...]:
    return (
        "read_filtered_lrelu",
        x.shape,
        x.dtype,
        x.device,
        None if fu is None else (fu.shape, fu.dtype, fu.device),
        None if fd is None else (fd.shape, fd.dtype, fd.device),
        None if b is None else (b.shape, b.dtype, b.device),
        tuple(up) if type(up) is list else up,
        tuple(down) if type(down) is list else down,
        tuple(padding) if type(padding) is list else padding,
        gain,
        slope,
        clamp,
        flip_filter,
    )


@remember(read_filtered_lrelu_key)
def read_filtered_lrelu(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    gain: Any,
    slope: Any,
    clamp: Any,
    flip_filter: Any,
) -> Filtering:
    """Check the arguments of `filtered_lrelu`, and read those that it needs."""
    check_tensor(x, "x")
    if fu is not None:
        check_tensor(fu, "fu")
    if fd is not None:
        check_tensor(fd, "fd")
    if b is not None:
        check_tensor(b, "b")
    up = read_factors(up, "up")
    down = read_factors(down, "down")
    padding = read_margins(padding, "padding")
    gain = read_number(gain, "gain")
    slope = read_number(slope, "slope")
    clamp = None if clamp is None else read_number(clamp, "clamp")
    flip_filter = read_flag(flip_filter, "flip_filter")
    check_positive_gain(gain)
    plan = plan_leak(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
    return plan


def run_filtered_lrelu(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    gain: Any,
    slope: Any,
    clamp: Any,
    flip_filter: Any,
) -> Tensor:
    """A leaky ReLU on an upsampled image."""
    plan = read_filtered_lrelu(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
    coded = not is_watched(x, fu, fd, b) and is_tracked(x, fu, fd, b)
    b = None if b is None else b.type_as(x)
    if is_exporting():
        return exported_leak(x, filter_for(fu, x), filter_for(fd, x), b, plan)
    return leak(x, filter_for(fu, x), filter_for(fd, x), b, coded, plan)


def filtered_lrelu(
    x: Tensor,
    fu: Tensor | None = None,
    fd: Tensor | None = None,
    b: Tensor | None = None,
    up: int | Sequence[int] = 1,
    down: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    gain: float = 2**0.5,
    slope: float = 0.2,
    clamp: float | None = None,
    flip_filter: bool = False,
) -> Tensor:
    """A leaky ReLU on an upsampled image.

    StyleGAN3's `filtered_lrelu`, with derivatives of any order through the image, the bias and
    the filters. It adds the bias, upsamples as `upfirdn2d` does with a gain of `up` squared,
    applies a leaky ReLU, the gain and the clamp, and downsamples. With fixed filters it saves
    two bits for each upsampled pixel, and no image. Half precision is summed in float32. The
    result has the dtype and layout of `x`, under autocast too.

    Args:
        x: Shape (batch, channels, height, width).
        fu: The upsampling filter, as `upfirdn2d` takes it.
        fd: The downsampling filter, in the same way.
        b: One value for each channel, or `None`.
        up: The upsampling factor. One number, or (width, height).
        down: The downsampling factor. One number, or (width, height).
        padding: Zeros added around the upsampled image. One number, (width, height), or (left,
            right, top, bottom). A negative number crops.
        gain: A positive factor on the leaky ReLU.
        slope: The slope below zero. It must not be negative.
        clamp: The largest magnitude before downsampling, or `None` for no limit.
        flip_filter: If `True`, correlate with the filters instead of convolving.

    Returns:
        A tensor of shape (batch, channels, new height, new width).

    Example::

        x = torch.randn(2, 2, 3, 4, requires_grad=True)
        fu = torch.randn(4, requires_grad=True)
        fd = torch.randn(4, requires_grad=True)
        b = torch.randn(2, requires_grad=True)
        y = styleganfix.filtered_lrelu(
            x=x, fu=fu, fd=fd, b=b, up=2, down=2, padding=[3, 2, 3, 2], gain=0.25, clamp=0.6
        )
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, fu, fd, b)):
        args = (x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
        return overrides.dispatch(filtered_lrelu, tensors, args, run_filtered_lrelu)
    return run_filtered_lrelu(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
