"""Each op as its definition reads, one stock call for each step. plain.R is its twin.

The names and arguments are styleganfix's, so this module can stand in as a network's `ops`.
"""

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

Sizes = int | Sequence[int]

conv2d = functional.conv2d
conv_transpose2d = functional.conv_transpose2d
grid_sample = functional.grid_sample

CURVES: dict[str, Callable[[Tensor], Tensor]] = {
    "linear": lambda x: x,
    "swish": functional.silu,
    **{name: getattr(torch, name) for name in ("relu", "tanh", "sigmoid", "selu")},
    **{name: getattr(functional, name) for name in ("elu", "softplus")},
}


def bias_act(
    x: Tensor,
    b: Tensor | None = None,
    dim: int = 1,
    act: str = "linear",
    alpha: float | None = None,
    gain: float | None = None,
    clamp: float | None = None,
) -> Tensor:
    if b is not None:
        x = x + b.to(x.dtype).view(-1, *[1] * (x.ndim - 1 - dim % x.ndim))
    if act == "lrelu":
        x = functional.leaky_relu(x, 0.2 if alpha is None else alpha)
    else:
        x = CURVES[act](x)
    if gain is None:
        gain = 2**0.5 if act in ("relu", "lrelu", "swish") else 1
    x = x if gain == 1 else x * gain
    return x if clamp is None else x.clamp(-clamp, clamp)


def _pair(value: Sizes) -> list[int]:
    return [value] * 2 if isinstance(value, int) else list(value)


def _sides(padding: Sizes) -> list[int]:
    sides = _pair(padding)
    return sides if len(sides) == 4 else [sides[0], sides[0], sides[1], sides[1]]


def setup_filter(f: Sequence[float], gain: float = 1) -> Tensor:
    taps = torch.tensor(f, dtype=torch.float32) / sum(f) * math.sqrt(gain)
    return taps if len(f) >= 8 else taps.outer(taps)


def upfirdn2d(
    x: Tensor,
    f: Tensor | None,
    up: Sizes = 1,
    down: Sizes = 1,
    padding: Sizes = 0,
    flip_filter: bool = False,
    gain: float = 1,
) -> Tensor:
    (up_x, up_y), (down_x, down_y), channels = _pair(up), _pair(down), x.shape[1]
    if (up_x, up_y) != (1, 1):
        cells = functional.pad(x[:, :, :, None, :, None], (0, up_x - 1, 0, 0, 0, up_y - 1))
        x = cells.flatten(4).flatten(2, 3)
    if any(_sides(padding)):
        x = functional.pad(x, _sides(padding))
    f = x.new_ones(1, 1) if f is None else f.to(x.dtype)
    for taps in [f * gain] if f.ndim == 2 else [f[None] * gain, f[:, None]]:
        weight = (taps if flip_filter else taps.flip(0, 1)).repeat(channels, 1, 1, 1)
        x = conv2d(x, weight, groups=channels)
    return x[:, :, ::down_y, ::down_x]


def _centred(
    x: Tensor, f: Tensor | None, up: Sizes, down: Sizes, padding: Sizes, flip: bool, gain: float
) -> Tensor:
    sides = _sides(padding)
    for i, taps in enumerate([1, 1] if f is None else [f.shape[-1], f.shape[0]]):
        first = (taps + _pair(up)[i] - _pair(down)[i]) // 2
        sides[2 * i] += first
        sides[2 * i + 1] += taps - _pair(down)[i] - first
        gain *= _pair(up)[i]
    return upfirdn2d(x, f, up, down, sides, flip, gain)


def filter2d(
    x: Tensor, f: Tensor | None, padding: Sizes = 0, flip_filter: bool = False, gain: float = 1
) -> Tensor:
    return _centred(x, f, 1, 1, padding, flip_filter, gain)


def upsample2d(
    x: Tensor,
    f: Tensor | None,
    up: Sizes = 2,
    padding: Sizes = 0,
    flip_filter: bool = False,
    gain: float = 1,
) -> Tensor:
    return _centred(x, f, up, 1, padding, flip_filter, gain)


def downsample2d(
    x: Tensor,
    f: Tensor | None,
    down: Sizes = 2,
    padding: Sizes = 0,
    flip_filter: bool = False,
    gain: float = 1,
) -> Tensor:
    return _centred(x, f, 1, down, padding, flip_filter, gain)


def filtered_lrelu(
    x: Tensor,
    fu: Tensor | None = None,
    fd: Tensor | None = None,
    b: Tensor | None = None,
    up: Sizes = 1,
    down: Sizes = 1,
    padding: Sizes = 0,
    gain: float = 2**0.5,
    slope: float = 0.2,
    clamp: float | None = None,
    flip_filter: bool = False,
) -> Tensor:
    x = upfirdn2d(bias_act(x, b), fu, up, 1, padding, flip_filter, math.prod(_pair(up)))
    x = bias_act(x, act="lrelu", alpha=slope, gain=gain, clamp=clamp)
    return upfirdn2d(x, fd, 1, down, 0, flip_filter)


def conv2d_resample(
    x: Tensor,
    w: Tensor,
    f: Tensor | None = None,
    up: int = 1,
    down: int = 1,
    padding: int = 0,
    flip_weight: bool = True,
) -> Tensor:
    """The convolution takes the stride, as in any StyleGAN. It goes up or down, but not both."""
    if flip_weight == (up > 1):
        w = w.flip(2, 3)
    if up > 1:
        x, crop = conv_transpose2d(x, w.transpose(0, 1), stride=up), w.shape[-1] - 1 - padding
        taps = 1 if f is None else f.shape[-1]
        edges = [(taps + up - 1) // 2 - crop, (taps + up) // 2 - 1 - crop]
        return upfirdn2d(x, f, padding=edges * 2, gain=up * up)
    if down > 1:
        spare = (1 if f is None else f.shape[-1]) - down
        edges = [padding + (spare + 1) // 2, padding + spare // 2]
        return conv2d(upfirdn2d(x, f, padding=edges * 2), w, stride=down)
    return conv2d(x, w, padding=padding)


def modulated_conv2d(
    x: Tensor,
    weight: Tensor,
    styles: Tensor,
    noise: Tensor | None = None,
    up: int = 1,
    down: int = 1,
    padding: int = 0,
    resample_filter: Tensor | None = None,
    demodulate: bool = True,
    flip_weight: bool = True,
) -> Tensor:
    x = x * styles[:, :, None, None]
    x = conv2d_resample(x, weight, resample_filter, up, down, padding, flip_weight)
    if demodulate:
        variance = functional.linear(styles.square(), weight.square().sum((2, 3)))
        x = x * (variance + 1e-8).rsqrt()[:, :, None, None]
    return x if noise is None else x + noise
