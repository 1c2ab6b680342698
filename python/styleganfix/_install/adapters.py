"""Our ops under the signatures of projects that have no drop-in file."""

from typing import Any

import torch
from torch import Tensor

from .. import _generated as ops
from .._generated.common.images import widened
from .._generated.modulated.primitives import channel_scale
from .._runtime.kernels import is_tracing, is_tracked, is_watched
from ..nvidia.bias_act import bias_act


def leakyrelu_bias_act(
    x: Tensor,
    b: Tensor | None = None,
    dim: int = 1,
    act: str = "linear",
    alpha: float | None = None,
    gain: float | None = None,
    clamp: float | None = None,
    impl: str = "cuda",
) -> Tensor:
    return bias_act(x, b, dim, "lrelu" if act == "leakyrelu" else act, alpha, gain, clamp)


def bilinear(
    input: Tensor, grid: Tensor, padding_mode: str = "zeros", align_corners: bool = True
) -> Tensor:
    return ops.grid_sample(input, grid, "bilinear", padding_mode, bool(align_corners))


def stylegan2_conv(
    x: Tensor,
    weight: Tensor,
    styles: Tensor,
    noise: Tensor | None = None,
    up: int = 1,
    down: int = 1,
    padding: Any = 0,
    resample_filter: Tensor | None = None,
    demodulate: bool = True,
    flip_weight: bool = True,
    fused_modconv: bool = True,
) -> Tensor:
    """`fused_modconv` chooses a way to the same values, which makes a batch contiguous."""
    if fused_modconv and isinstance(x, Tensor) and not x.is_contiguous() and x.shape[0] > 1:
        x = x.contiguous()
    flags = bool(demodulate), bool(flip_weight)
    return ops.modulated_conv2d(
        x, weight, styles, noise, up, down, padding, resample_filter, *flags
    )


def stylegan3_conv(
    x: Tensor,
    w: Tensor,
    s: Tensor,
    demodulate: bool = True,
    padding: Any = 0,
    input_gain: Tensor | None = None,
) -> Tensor:
    """It adds its 1e-8 once both factors have a mean square of 1. `padding` is (y, x)."""
    x = x.contiguous()
    if demodulate:
        w = w / w.square().mean((1, 2, 3), keepdim=True).sqrt()
        s = s / s.square().mean().sqrt()
    padding = padding[::-1] if isinstance(padding, list | tuple) else padding
    return ops.modulated_conv2d(
        x, w, s, padding=padding, demodulate=bool(demodulate), input_gain=input_gain
    )


def saves_less(x: Tensor, w: Tensor, s: Tensor, *_: Any, **__: Any) -> bool:
    """Whether `stylegan3_conv` keeps no more for the backward pass than StyleGAN3's own layer.

    That keeps two weights for each sample. Ours keeps the scaled image and the unscaled result.
    """
    if is_tracing() or not is_tracked(x, w, s):
        return True
    images = (w.shape[0] + w.shape[1]) * x.shape[-2] * x.shape[-1] * x.element_size()
    return images <= w.numel() * (w.element_size() + x.element_size())


def fma(a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    """`a * b + c`. Networks use it to scale each plane and add noise, for which we have a node."""
    is_alike = all(type(x) is Tensor and (x.dtype, x.device) == (a.dtype, a.device) for x in (b, c))
    if is_alike and a.ndim == 4 and a.is_floating_point() and not is_watched(a):
        planes, pixels = (*a.shape[:2], 1, 1), a.shape[2:]
        if b.shape == planes and c.shape in (pixels, (len(a), 1, *pixels)):
            return channel_scale(a, widened(b.flatten(1)), widened(c))
    return torch.addcmul(c, a, b)
