"""The "triton" row: one launch of the loop over a stencil, or two for a separable filter."""

import math
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton
from styleganfix._triton.words import known_if_one

from ..common.images import SPACE, is_channels_last
from .geometry import Axis, Resampling, unchanged
from .triton_loop import over_stencil

THREADS = 128
# The results of one thread. With channels last, they are neighbours that it moves at once.
PACK = 4
# A block has at most this many channels, where those lie side by side.
MOST_CHANNELS = 32


def start_of(a: Axis) -> tuple[int, int]:
    """Where the first result's stencil starts, in whole pixels and the steps beyond them."""
    return divmod(-a.before, a.up)


def one_pass(
    x: Tensor, f: Tensor | None, r: Resampling, dtype: torch.dtype, channels_last: bool
) -> Tensor:
    """Resample with 2-D taps."""
    batch, channels = x.shape[:SPACE]
    layout = torch.channels_last if channels_last else torch.contiguous_format
    shape = batch, channels, r.y.out, r.x.out
    y = torch.empty(shape, dtype=dtype, device=x.device, memory_format=layout)
    x_batch, x_channel, x_height, x_width = x.stride()
    is_packed = channels_last and x_channel == 1
    pack = math.gcd(PACK, channels, x_batch, x_height, x_width) if is_packed else 1
    group = min(1 << (channels - 1).bit_length(), MOST_CHANNELS if channels_last else PACK)
    block = THREADS * PACK // group
    _triton.launch(
        over_stencil,
        batch * -(-r.y.out * r.x.out // block) * -(-channels // group),
        *(x, f, y, r.gain, channels // pack, r.y.size, r.x.size, r.y.out, r.x.out),
        *(*start_of(r.y), *start_of(r.x), x_batch // pack),
        known_if_one(x_channel) if channels_last else x_channel,
        x_height // pack,
        x_width // pack if channels_last else known_if_one(x_width),
        *((0, 0) if f is None else f.stride()),
        UP=(r.y.up, r.x.up),
        DOWN=(r.y.down, r.x.down),
        TAPS=(r.y.taps, r.x.taps),
        FLIP=r.flip,
        CHANNELS_LAST=channels_last,
        PACK=pack,
        PIXELS=block,
        CHANNELS=group,
    )
    return y


def fused_fir(x: Tensor, f: Tensor | None, r: Resampling, dtype: torch.dtype) -> Tensor:
    """The resampled image, in some dtype and in the layout of `x`."""
    channels_last = is_channels_last(x)
    if f is not None and f.ndim == 1:
        across = replace(r, y=unchanged(r.y.size), gain=1.0)
        x = one_pass(x, f.unsqueeze(0), across, _triton.sum_dtype(x), channels_last)
        f, r = f.unsqueeze(1), replace(r, x=unchanged(r.x.out))
    return one_pass(x, f, r, dtype, channels_last)


def tiny_axis(a: Axis, size: int) -> Axis:
    """A resampling of `size` pixels with the same factors and taps, which reaches both edges."""
    before = (a.taps - 1) // 2 + 1
    out = (size * a.up + 2 * before - a.taps) // a.down + 1
    return replace(a, size=size, out=out, before=before)


def tiny_call(call: dict[str, Any]) -> dict[str, Any]:
    """The arguments to replace in a call for its check."""
    x, f, r = call["x"], call["f"], call["r"]
    channels = min(r.channels, MOST_CHANNELS + r.channels % PACK)
    return {
        "x": _triton.tiny_like(x, [2, channels, 5, 7]),
        "f": None if f is None else _triton.tiny_like(f, f.shape),
        "r": replace(r, y=tiny_axis(r.y, 5), x=tiny_axis(r.x, 7), channels=channels, gain=1.1),
    }
