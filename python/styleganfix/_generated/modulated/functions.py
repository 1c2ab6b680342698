# Generated from spec/modulated/op.yaml by `python -m opgen`. Do not edit.

"""A convolution whose weight is scaled for each sample, and then normalised.

Scaling the weight by input channel is the same as scaling the image, and normalising it scales
the result. So all samples share one convolution, between two scalings by channel. A scaling is
bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
whose own gradients are scalings again.
"""

from collections.abc import Sequence
from typing import Any

from torch import Tensor
from torch.overrides import has_torch_function

from styleganfix._runtime import autocast, is_autocasting, overrides
from styleganfix._runtime.plans import remember

from ..common.arguments import read_flag
from ..common.checks import check_tensor
from ..fir.arguments import read_factors, read_margins
from ..resampled.apply import take_steps
from .factors import factors_for, finished
from .plan import Modulation, plan_modulation
from .primitives import (
    channel_scale,
)


def read_modulated_conv2d_key(
    x: Tensor,
    weight: Tensor,
    styles: Tensor,
    noise: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    resample_filter: Tensor | None,
    demodulate: Any,
    flip_weight: Any,
    input_gain: Tensor | None,
) -> tuple[Any, ...]:
    return (
        "read_modulated_conv2d",
        x.shape,
        x.dtype,
        x.device,
        weight.shape,
        weight.dtype,
        weight.device,
        styles.shape,
        styles.dtype,
        styles.device,
        None if noise is None else (noise.shape, noise.dtype, noise.device),
        tuple(up) if type(up) is list else up,
        tuple(down) if type(down) is list else down,
        tuple(padding) if type(padding) is list else padding,
        None
        if resample_filter is None
        else (resample_filter.shape, resample_filter.dtype, resample_filter.device),
        demodulate,
        flip_weight,
        None if input_gain is None else (input_gain.shape, input_gain.dtype, input_gain.device),
    )


@remember(read_modulated_conv2d_key)
def read_modulated_conv2d(
    x: Tensor,
    weight: Tensor,
    styles: Tensor,
    noise: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    resample_filter: Tensor | None,
    demodulate: Any,
    flip_weight: Any,
    input_gain: Tensor | None,
) -> tuple[bool, Modulation]:
    """Check the arguments of `modulated_conv2d`, and read those that it needs."""
    check_tensor(x, "x")
    check_tensor(weight, "weight")
    check_tensor(styles, "styles")
    if noise is not None:
        check_tensor(noise, "noise")
    up = read_factors(up, "up")
    down = read_factors(down, "down")
    padding = read_margins(padding, "padding")
    if resample_filter is not None:
        check_tensor(resample_filter, "resample_filter")
    demodulate = read_flag(demodulate, "demodulate")
    flip_weight = read_flag(flip_weight, "flip_weight")
    if input_gain is not None:
        check_tensor(input_gain, "input_gain")
    plan = plan_modulation(
        x, weight, styles, noise, up, down, padding, resample_filter, flip_weight, input_gain
    )
    return (demodulate, plan)


def run_modulated_conv2d(
    x: Tensor,
    weight: Tensor,
    styles: Tensor,
    noise: Tensor | None,
    up: Any,
    down: Any,
    padding: Any,
    resample_filter: Tensor | None,
    demodulate: Any,
    flip_weight: Any,
    input_gain: Tensor | None,
) -> Tensor:
    """Convolution with a style for each sample."""
    if is_autocasting(x):
        x = autocast(x)
    demodulate, plan = read_modulated_conv2d(
        x,
        weight,
        styles,
        noise,
        up,
        down,
        padding,
        resample_filter,
        demodulate,
        flip_weight,
        input_gain,
    )
    w, s, d = factors_for(x, weight, styles, input_gain, demodulate)
    y = take_steps(channel_scale(x, s, None), w, resample_filter, plan.steps)
    return finished(y, d, noise, plan.shares_noise)


def modulated_conv2d(
    x: Tensor,
    weight: Tensor,
    styles: Tensor,
    noise: Tensor | None = None,
    up: int | Sequence[int] = 1,
    down: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    resample_filter: Tensor | None = None,
    demodulate: bool = True,
    flip_weight: bool = True,
    input_gain: Tensor | None = None,
) -> Tensor:
    """Convolution with a style for each sample.

    The layer of StyleGAN2 and StyleGAN3, with derivatives of any order. For each sample, the
    weight's input channels are multiplied by the styles. To demodulate, each output channel's
    weights are then divided by the square root of their sum of squares plus 1e-8. No weight is
    built for each sample, but training saves three images: `x`, `x` scaled, and the
    convolution's result. The result has the dtype of `x`, or autocast's, and the other tensors
    may have any floating-point dtype. In float16, no intermediate value is larger than `x` or
    than the convolution with the finished weight.

    Args:
        x: Shape (batch, channels, height, width).
        weight: Shape (output channels, channels, height, width).
        styles: Shape (batch, channels).
        noise: Added to the result. Any shape that broadcasts to the result's, usually (height,
            width) or (batch, 1, height, width).
        up: The upsampling factor. One number, or (width, height).
        down: The downsampling factor. One number, or (width, height).
        padding: Zeros added around the upsampled image. One number, (width, height), or (left,
            right, top, bottom). A negative number crops.
        resample_filter: The low-pass filter for `up` and `down`, as `conv2d_resample` takes it.
        demodulate: If `True`, normalise the scaled weight.
        flip_weight: If `True`, correlate with `weight`, as `conv2d` does. If `False`, convolve.
        input_gain: A factor on `x` that demodulation does not undo. Any shape that broadcasts
            to (batch, channels).

    Returns:
        A tensor of shape (batch, output channels, new height, new width).

    Example::

        x = torch.randn(2, 3, 3, 4, requires_grad=True)
        weight = torch.randn(2, 3, 3, 3, requires_grad=True)
        styles = torch.randn(2, 3, requires_grad=True)
        noise = torch.randn(2, 1, 3, 4, requires_grad=True)
        y = styleganfix.modulated_conv2d(
            x=x, weight=weight, styles=styles, noise=noise, padding=1
        )
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, weight, styles, noise, resample_filter, input_gain)):
        args = (
            x,
            weight,
            styles,
            noise,
            up,
            down,
            padding,
            resample_filter,
            demodulate,
            flip_weight,
            input_gain,
        )
        return overrides.dispatch(modulated_conv2d, tensors, args, run_modulated_conv2d)
    return run_modulated_conv2d(
        x,
        weight,
        styles,
        noise,
        up,
        down,
        padding,
        resample_filter,
        demodulate,
        flip_weight,
        input_gain,
    )
