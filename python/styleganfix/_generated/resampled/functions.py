# Generated from spec/resampled/op.yaml by `python -m opgen`. Do not edit.

"""A convolution between an upsampling and a downsampling.

Insert zeros, pad, filter, convolve, filter again, and keep every so many pixels. Filters and
convolutions commute, so the convolution can take the stride itself, and never meets an inserted
zero or makes a dropped pixel. It is made of other ops, and has their derivatives.
"""

from collections.abc import Sequence
from typing import Any

from torch import Tensor
from torch.overrides import has_torch_function

from styleganfix._runtime import autocast, is_autocasting, overrides
from styleganfix._runtime.plans import remember

from ..common.arguments import check_alike, read_count, read_flag
from ..common.checks import check_tensor
from ..fir.arguments import read_factors, read_margins
from .apply import take_steps
from .steps import Steps, plan_steps


def read_conv2d_resample_key(
    x: Tensor,
    w: Tensor,
    f: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    groups: Any,
    flip_weight: Any,
    flip_filter: Any,
) -> tuple[Any, ...]:
    return (
        "read_conv2d_resample",
        x.shape,
        x.dtype,
        x.device,
        w.shape,
        w.dtype,
        w.device,
        None if f is None else (f.shape, f.dtype, f.device),
        tuple(up) if type(up) is list else up,
        tuple(down) if type(down) is list else down,
        tuple(padding) if type(padding) is list else padding,
        groups,
        flip_weight,
        flip_filter,
    )


@remember(read_conv2d_resample_key)
def read_conv2d_resample(
    x: Tensor,
    w: Tensor,
    f: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    groups: Any,
    flip_weight: Any,
    flip_filter: Any,
) -> Steps:
    """Check the arguments of `conv2d_resample`, and read those that it needs."""
    check_tensor(x, "x")
    check_tensor(w, "w")
    if f is not None:
        check_tensor(f, "f")
    up = read_factors(up, "up")
    down = read_factors(down, "down")
    padding = read_margins(padding, "padding")
    groups = read_count(groups, "groups")
    flip_weight = read_flag(flip_weight, "flip_weight")
    flip_filter = read_flag(flip_filter, "flip_filter")
    check_alike(w, "w", x, "x")
    plan = plan_steps(x, w, "w", f, "f", up, down, padding, groups, flip_weight, flip_filter)
    return plan


def run_conv2d_resample(
    x: Tensor,
    w: Tensor,
    f: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    groups: Any,
    flip_weight: Any,
    flip_filter: Any,
) -> Tensor:
    """Convolution with upsampling or downsampling."""
    if is_autocasting(x):
        x = autocast(x)
        w = autocast(w)
    plan = read_conv2d_resample(x, w, f, up, down, padding, groups, flip_weight, flip_filter)
    return take_steps(x, w, f, plan)


def conv2d_resample(
    x: Tensor,
    w: Tensor,
    f: Tensor | None = None,
    up: int | Sequence[int] = 1,
    down: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    groups: int = 1,
    flip_weight: bool = True,
    flip_filter: bool = False,
) -> Tensor:
    """Convolution with upsampling or downsampling.

    StyleGAN's `conv2d_resample`, with derivatives of any order. It upsamples as `upsample2d`
    does, pads, convolves, and downsamples as `downsample2d` does. The image is padded only
    once, so nothing is cut off between the steps.

    Args:
        x: Shape (batch, channels, height, width).
        w: Shape (output channels, channels / groups, height, width).
        f: The low-pass filter, as `setup_filter` gives it. `None` means no filtering. It is not
            used if `up` and `down` are 1.
        up: The upsampling factor. One number, or (width, height).
        down: The downsampling factor. One number, or (width, height).
        padding: Zeros added around the upsampled image. One number, (width, height), or (left,
            right, top, bottom). A negative number crops.
        groups: The number of independent blocks of channels.
        flip_weight: If `True`, correlate with `w`, as `conv2d` does. If `False`, convolve.
        flip_filter: If `True`, correlate with the filter instead of convolving.

    Returns:
        A tensor of shape (batch, output channels, new height, new width).

    Example::

        x = torch.randn(2, 2, 3, 4, requires_grad=True)
        w = torch.randn(3, 2, 3, 3, requires_grad=True)
        f = torch.randn(4, 4, requires_grad=True)
        y = styleganfix.conv2d_resample(x=x, w=w, f=f, up=2, padding=1, flip_weight=False)
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, w, f)):
        args = (x, w, f, up, down, padding, groups, flip_weight, flip_filter)
        return overrides.dispatch(conv2d_resample, tensors, args, run_conv2d_resample)
    return run_conv2d_resample(x, w, f, up, down, padding, groups, flip_weight, flip_filter)
