# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.

"""Resampling an image with a FIR filter.

Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
`fir` again. A separable filter stands for its outer product with itself.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.overrides import has_torch_function

from styleganfix._runtime import device_name, overrides, to_device, to_tensor
from styleganfix._runtime.plans import remember

from ..common.arguments import read_flag, read_number
from ..common.checks import check_tensor
from .arguments import read_device, read_factors, read_margins
from .checks import (
    check_taps,
)
from .exported import apply_fir
from .filters import filter_for, prepared, stays_separable
from .geometry import Resampling
from .plan import plan_centred, plan_resampling


def read_upfirdn2d_key(
    x: Tensor, f: Tensor | None, up: Any, down: Any, padding: Any, flip_filter: Any, gain: Any
) -> tuple[Any, ...]:
    return (
        "read_upfirdn2d",
        x.shape,
        x.dtype,
        x.device,
        None if f is None else (f.shape, f.dtype, f.device),
        tuple(up) if type(up) is list else up,
        tuple(down) if type(down) is list else down,
        tuple(padding) if type(padding) is list else padding,
        flip_filter,
        gain,
    )


@remember(read_upfirdn2d_key)
def read_upfirdn2d(
    x: Tensor, f: Tensor | None, up: Any, down: Any, padding: Any, flip_filter: Any, gain: Any
) -> Resampling:
    """Check the arguments of `upfirdn2d`, and read those that it needs."""
    check_tensor(x, "x")
    if f is not None:
        check_tensor(f, "f")
    up = read_factors(up, "up")
    down = read_factors(down, "down")
    padding = read_margins(padding, "padding")
    flip_filter = read_flag(flip_filter, "flip_filter")
    gain = read_number(gain, "gain")
    plan = plan_resampling(x, f, up, down, padding, flip_filter, gain)
    return plan


def run_upfirdn2d(
    x: Tensor, f: Tensor | None, up: Any, down: Any, padding: Any, flip_filter: Any, gain: Any
) -> Tensor:
    """Upsample, pad, filter and downsample an image."""
    plan = read_upfirdn2d(x, f, up, down, padding, flip_filter, gain)
    return apply_fir(x, filter_for(f, x), plan)


def upfirdn2d(
    x: Tensor,
    f: Tensor | None,
    up: int | Sequence[int] = 1,
    down: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    flip_filter: bool = False,
    gain: float = 1,
) -> Tensor:
    """Upsample, pad, filter and downsample an image.

    StyleGAN's `upfirdn2d`, with derivatives of any order through the image and the filter. It
    puts `up` - 1 zeros after each pixel, pads the image, convolves each channel with the
    filter, and keeps every `down`-th pixel. The image is saved for the backward pass only if
    the filter needs a gradient. Half precision is summed in float32. The result has the dtype
    and layout of `x`, under autocast too.

    Args:
        x: Shape (batch, channels, height, width).
        f: The filter. Shape (height, width), or (taps) for one that runs along both axes in
            turn. `None` means no filtering.
        up: The upsampling factor. One number, or (width, height).
        down: The downsampling factor. One number, or (width, height).
        padding: Zeros added around the upsampled image. One number, (width, height), or (left,
            right, top, bottom). A negative number crops.
        flip_filter: If `True`, correlate with the filter instead of convolving.
        gain: A factor on the result.

    Returns:
        A tensor of shape (batch, channels, new height, new width).

    Example::

        x = torch.randn(2, 2, 4, 5, requires_grad=True)
        f = torch.randn(4, 4, requires_grad=True)
        y = styleganfix.upfirdn2d(x=x, f=f, up=2, padding=[2, 1, 2, 1])
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, f)):
        args = (x, f, up, down, padding, flip_filter, gain)
        return overrides.dispatch(upfirdn2d, tensors, args, run_upfirdn2d)
    return run_upfirdn2d(x, f, up, down, padding, flip_filter, gain)


def read_filter2d_key(
    x: Tensor, f: Tensor | None, padding: Any, flip_filter: Any, gain: Any
) -> tuple[Any, ...]:
    return (
        "read_filter2d",
        x.shape,
        x.dtype,
        x.device,
        None if f is None else (f.shape, f.dtype, f.device),
        tuple(padding) if type(padding) is list else padding,
        flip_filter,
        gain,
    )


@remember(read_filter2d_key)
def read_filter2d(
    x: Tensor, f: Tensor | None, padding: Any, flip_filter: Any, gain: Any
) -> Resampling:
    """Check the arguments of `filter2d`, and read those that it needs."""
    check_tensor(x, "x")
    if f is not None:
        check_tensor(f, "f")
    padding = read_margins(padding, "padding")
    flip_filter = read_flag(flip_filter, "flip_filter")
    gain = read_number(gain, "gain")
    plan = plan_centred(x, f, [1, 1], [1, 1], padding, flip_filter, gain)
    return plan


def run_filter2d(x: Tensor, f: Tensor | None, padding: Any, flip_filter: Any, gain: Any) -> Tensor:
    """Filter an image and keep its size."""
    plan = read_filter2d(x, f, padding, flip_filter, gain)
    return apply_fir(x, filter_for(f, x), plan)


def filter2d(
    x: Tensor,
    f: Tensor | None,
    padding: int | Sequence[int] = 0,
    flip_filter: bool = False,
    gain: float = 1,
) -> Tensor:
    """Filter an image and keep its size.

    Calls `upfirdn2d` with the padding that keeps the size.

    Args:
        x: Shape (batch, channels, height, width).
        f: The filter. Shape (height, width), or (taps) for one that runs along both axes in
            turn. `None` means no filtering.
        padding: Further padding, as `upfirdn2d` takes it.
        flip_filter: If `True`, correlate with the filter instead of convolving.
        gain: A factor on the result.

    Returns:
        A tensor of shape (batch, channels, new height, new width).

    Example::

        x = torch.randn(2, 2, 4, 5, requires_grad=True)
        f = torch.randn(4, 3, requires_grad=True)
        y = styleganfix.filter2d(x=x, f=f)
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, f)):
        args = (x, f, padding, flip_filter, gain)
        return overrides.dispatch(filter2d, tensors, args, run_filter2d)
    return run_filter2d(x, f, padding, flip_filter, gain)


def read_upsample2d_key(
    x: Tensor, f: Tensor | None, up: Any, padding: Any, flip_filter: Any, gain: Any
) -> tuple[Any, ...]:
    return (
        "read_upsample2d",
        x.shape,
        x.dtype,
        x.device,
        None if f is None else (f.shape, f.dtype, f.device),
        tuple(up) if type(up) is list else up,
        tuple(padding) if type(padding) is list else padding,
        flip_filter,
        gain,
    )


@remember(read_upsample2d_key)
def read_upsample2d(
    x: Tensor, f: Tensor | None, up: Any, padding: Any, flip_filter: Any, gain: Any
) -> Resampling:
    """Check the arguments of `upsample2d`, and read those that it needs."""
    check_tensor(x, "x")
    if f is not None:
        check_tensor(f, "f")
    up = read_factors(up, "up")
    padding = read_margins(padding, "padding")
    flip_filter = read_flag(flip_filter, "flip_filter")
    gain = read_number(gain, "gain")
    plan = plan_centred(x, f, up, [1, 1], padding, flip_filter, gain)
    return plan


def run_upsample2d(
    x: Tensor, f: Tensor | None, up: Any, padding: Any, flip_filter: Any, gain: Any
) -> Tensor:
    """Upsample an image with a filter."""
    plan = read_upsample2d(x, f, up, padding, flip_filter, gain)
    return apply_fir(x, filter_for(f, x), plan)


def upsample2d(
    x: Tensor,
    f: Tensor | None,
    up: int | Sequence[int] = 2,
    padding: int | Sequence[int] = 0,
    flip_filter: bool = False,
    gain: float = 1,
) -> Tensor:
    """Upsample an image with a filter.

    Calls `upfirdn2d` with the padding that multiplies the size by `up`, and the gain that makes
    up for the inserted zeros.

    Args:
        x: Shape (batch, channels, height, width).
        f: The filter. Shape (height, width), or (taps) for one that runs along both axes in
            turn. `None` means no filtering.
        up: The factor. One number, or (width, height).
        padding: Further padding, as `upfirdn2d` takes it.
        flip_filter: If `True`, correlate with the filter instead of convolving.
        gain: A factor on the result.

    Returns:
        A tensor of shape (batch, channels, new height, new width).

    Example::

        x = torch.randn(2, 2, 4, 5, requires_grad=True)
        f = torch.randn(4, 4, requires_grad=True)
        y = styleganfix.upsample2d(x=x, f=f)
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, f)):
        args = (x, f, up, padding, flip_filter, gain)
        return overrides.dispatch(upsample2d, tensors, args, run_upsample2d)
    return run_upsample2d(x, f, up, padding, flip_filter, gain)


def read_downsample2d_key(
    x: Tensor, f: Tensor | None, down: Any, padding: Any, flip_filter: Any, gain: Any
) -> tuple[Any, ...]:
    return (
        "read_downsample2d",
        x.shape,
        x.dtype,
        x.device,
        None if f is None else (f.shape, f.dtype, f.device),
        tuple(down) if type(down) is list else down,
        tuple(padding) if type(padding) is list else padding,
        flip_filter,
        gain,
    )


@remember(read_downsample2d_key)
def read_downsample2d(
    x: Tensor, f: Tensor | None, down: Any, padding: Any, flip_filter: Any, gain: Any
) -> Resampling:
    """Check the arguments of `downsample2d`, and read those that it needs."""
    check_tensor(x, "x")
    if f is not None:
        check_tensor(f, "f")
    down = read_factors(down, "down")
    padding = read_margins(padding, "padding")
    flip_filter = read_flag(flip_filter, "flip_filter")
    gain = read_number(gain, "gain")
    plan = plan_centred(x, f, [1, 1], down, padding, flip_filter, gain)
    return plan


def run_downsample2d(
    x: Tensor, f: Tensor | None, down: Any, padding: Any, flip_filter: Any, gain: Any
) -> Tensor:
    """Downsample an image with a filter."""
    plan = read_downsample2d(x, f, down, padding, flip_filter, gain)
    return apply_fir(x, filter_for(f, x), plan)


def downsample2d(
    x: Tensor,
    f: Tensor | None,
    down: int | Sequence[int] = 2,
    padding: int | Sequence[int] = 0,
    flip_filter: bool = False,
    gain: float = 1,
) -> Tensor:
    """Downsample an image with a filter.

    Calls `upfirdn2d` with the padding that divides the size by `down`.

    Args:
        x: Shape (batch, channels, height, width).
        f: The filter. Shape (height, width), or (taps) for one that runs along both axes in
            turn. `None` means no filtering.
        down: The factor. One number, or (width, height).
        padding: Further padding, as `upfirdn2d` takes it.
        flip_filter: If `True`, correlate with the filter instead of convolving.
        gain: A factor on the result.

    Returns:
        A tensor of shape (batch, channels, new height, new width).

    Example::

        x = torch.randn(2, 2, 4, 6, requires_grad=True)
        f = torch.randn(4, 4, requires_grad=True)
        y = styleganfix.downsample2d(x=x, f=f)
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, f)):
        args = (x, f, down, padding, flip_filter, gain)
        return overrides.dispatch(downsample2d, tensors, args, run_downsample2d)
    return run_downsample2d(x, f, down, padding, flip_filter, gain)


def read_setup_filter_key(
    f: Tensor, device: Any, normalize: Any, flip_filter: Any, gain: Any, separable: Any
) -> tuple[Any, ...]:
    return (
        "read_setup_filter",
        f.shape,
        f.dtype,
        f.device,
        device,
        normalize,
        flip_filter,
        gain,
        separable,
    )


@remember(read_setup_filter_key)
def read_setup_filter(
    f: Tensor, device: Any, normalize: Any, flip_filter: Any, gain: Any, separable: Any
) -> tuple[str | None, bool, bool, float, bool]:
    """Check the arguments of `setup_filter`, and read those that it needs."""
    check_taps(f, "f")
    device = None if device is None else read_device(device, "device")
    normalize = read_flag(normalize, "normalize")
    flip_filter = read_flag(flip_filter, "flip_filter")
    gain = read_number(gain, "gain")
    separable = None if separable is None else read_flag(separable, "separable")
    plan = stays_separable(f, separable, gain)
    return (device, normalize, flip_filter, gain, plan)


def run_setup_filter(
    f: Any, device: Any, normalize: Any, flip_filter: Any, gain: Any, separable: Any
) -> Tensor:
    """Prepare a filter for resampling."""
    f = to_tensor(1 if f is None else f)
    device = device_name(device)
    device, normalize, flip_filter, gain, plan = read_setup_filter(
        f, device, normalize, flip_filter, gain, separable
    )
    return to_device(prepared(f, plan, normalize, flip_filter, gain), device)


def setup_filter(
    f: Any,
    device: str | torch.device | None = None,
    normalize: bool = True,
    flip_filter: bool = False,
    gain: float = 1,
    separable: bool | None = None,
) -> Tensor:
    """Prepare a filter for resampling.

    Turns some weights, or taps, into a filter for `upfirdn2d` and its relatives. A floating-
    point tensor keeps its dtype and its gradients. Anything else becomes float32.

    Args:
        f: A number, a vector or a matrix of taps, as a tensor or not. `None` means 1.
        device: Where the result goes. `None` leaves a tensor where it is, and means the CPU
            otherwise.
        normalize: If `True`, scale the taps to a sum of 1.
        flip_filter: If `True`, reverse the taps.
        gain: A factor on every image that is filtered.
        separable: If `True`, a vector stays one. If `False`, it becomes its outer product with
            itself. `None` keeps a vector of 8 or more taps.

    Returns:
        A tensor of shape (taps) or (height, width).

    Example::

        f = torch.randn(4, requires_grad=True)
        y = styleganfix.setup_filter(f=f)
        (slope,) = torch.autograd.grad(y.square().sum(), f, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, f.grad.norm())
    """
    if has_torch_function(tensors := (f,)):
        args = (f, device, normalize, flip_filter, gain, separable)
        return overrides.dispatch(setup_filter, tensors, args, run_setup_filter)
    return run_setup_filter(f, device, normalize, flip_filter, gain, separable)
