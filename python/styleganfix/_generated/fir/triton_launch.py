# Generated from spec/fir/triton_launch.py by `python -m opgen`. Do not edit.
"""The "triton" kernel: one launch of a loop over a stencil, or two for a long separable filter."""

import math
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton
from styleganfix._triton.words import known_if_one

from ..common.images import SPACE, is_channels_last
from .geometry import Axis, Resampling, unchanged
from .triton_loop import THREADS, over_long_stencil, over_short_stencil

# The registers that a thread may fill with taps, pixels and sums. Places take the rest of 128.
MOST_REGISTERS = 96
# A band's first steps finish no results, so bands are long if this many threads remain.
ENOUGH_THREADS = 2**18
FEWEST_STEPS, MOST_STEPS = 8, 32


def parts(total: int, size: int) -> int:
    """How many parts of a size cover a total."""
    return -(-total // size)


def start_of(a: Axis) -> tuple[int, int]:
    """Where the first result's stencil starts, in whole pixels and the steps beyond them."""
    return divmod(-a.before, a.up)


def first_tile(a: Axis) -> tuple[int, int]:
    """The pixel and the result at which tiles start, so that the padding changes no tile's taps."""
    result = next(n for n in range(0, -a.up, -1) if (n * a.down - a.before - 1) % a.up == 0)
    return (result * a.down - a.before - 1) // a.up + 1, result


def tap_order(f: Tensor | None, flip: bool) -> tuple[int, int, int]:
    """Where the first tap lies, and the strides from there along y and x."""
    if f is None:
        return 0, 0, 0
    strides = f.stride(0), f.stride(-1)
    last = sum((size - 1) * stride for size, stride in zip(f.shape, f.stride()))
    return (0, *strides) if flip else (last, -strides[0], -strides[1])


def strip_width(a: Axis) -> int:
    """The results side by side in a thread. More would share more, but scatter a warp's stores."""
    return max(a.up, 2)


def is_short(x: Tensor, f: Tensor | None, r: Resampling) -> bool:
    """Whether to compile a kernel for this size of filter, and keep its taps in registers."""
    is_separable = f is not None and f.ndim == 1
    if any(math.gcd(a.up, a.down) > 1 or a.taps < a.up for a in (r.y, r.x)):
        return False
    # A blur that fades during training has a new length again and again.
    if is_separable and r.y.up * r.y.down * r.x.up * r.x.down == 1:
        return False
    columns = strip_width(r.x)
    span = ((columns - 1) * r.x.down + r.x.taps) // r.x.up
    taps = r.x.taps * (1 if is_separable else r.y.taps)
    sums = ((r.y.taps - r.y.up) // r.y.down + r.y.up) * columns
    values = taps + sums + 2 * r.y.down * span
    return values * _triton.sum_dtype(x).itemsize // 4 + span <= MOST_REGISTERS


def new_result(x: Tensor, r: Resampling, dtype: torch.dtype, channels_last: bool) -> Tensor:
    """A dense image for a resampling to fill."""
    (batch, channels), height, width = x.shape[:SPACE], r.y.out, r.x.out
    inner = (1, width * channels, channels) if channels_last else (height * width, width, 1)
    # This takes half the host time of `torch.empty`.
    shape, strides = (batch, channels, height, width), (channels * height * width, *inner)
    return torch.empty_strided(shape, strides, dtype=dtype, device=x.device)


def short_pass(
    x: Tensor, f: Tensor | None, r: Resampling, dtype: torch.dtype, channels_last: bool
) -> Tensor:
    """Resample with a filter that `is_short`."""
    y = new_result(x, r, dtype, channels_last)
    batch, channels = x.shape[:SPACE]
    (top, out_top), (left, out_left) = first_tile(r.y), first_tile(r.x)
    strips = parts(r.x.out - out_left, strip_width(r.x))
    all_steps = parts(r.y.out - out_top, r.y.up)
    steps = all_steps * strips * batch * channels // ENOUGH_THREADS
    bands = parts(all_steps, min(max(steps, FEWEST_STEPS), MOST_STEPS))
    tiles = batch * channels * bands * strips
    f_start, f_height, f_width = tap_order(f, r.flip)
    widths = [n if channels_last else known_if_one(n) for n in (x.stride(3), y.stride(3))]
    _triton.launch(
        over_short_stencil,
        parts(tiles, THREADS.value),
        *(x, f, y, r.gain, tiles, channels, bands, strips, parts(all_steps, bands), f_start),
        *(*x.stride()[:SPACE], *y.stride()[:SPACE]),
        *(r.y.size, r.y.out, x.stride(2), y.stride(2), f_height, top, out_top),
        *(r.x.size, r.x.out, *widths, f_width, left, out_left),
        UP=(r.y.up, r.x.up),
        DOWN=(r.y.down, r.x.down),
        TAPS=(r.y.taps, r.x.taps),
        IS_SEPARABLE=f is not None and f.ndim == 1,
        CHANNELS_LAST=channels_last,
        COLUMNS=strip_width(r.x),
    )
    return y


def long_pass(
    x: Tensor, f: Tensor, r: Resampling, dtype: torch.dtype, channels_last: bool, is_upright: bool
) -> Tensor:
    """Resample with 2-D taps, in runs down the image if it `is_upright`, or else along its rows."""
    y = new_result(x, r, dtype, channels_last)
    batch, channels = x.shape[:SPACE]
    # A run along neighbours in memory scatters a warp's loads, so it is short.
    run = 8 if is_upright or channels_last else 4
    bands = parts(r.y.out, r.y.up * (run if is_upright else 1))
    strips = parts(r.x.out, r.x.up * (1 if is_upright else run))
    tiles = batch * channels * bands * strips
    f_start, f_height, f_width = tap_order(f, r.flip)
    widths = [n if channels_last else known_if_one(n) for n in (x.stride(3), y.stride(3))]
    rows = r.y.size, r.y.out, x.stride(2), y.stride(2), f_height, r.y.taps, *start_of(r.y)
    columns = r.x.size, r.x.out, *widths, f_width, r.x.taps, *start_of(r.x)
    along, across = (r.y, r.x) if is_upright else (r.x, r.y)
    _triton.launch(
        over_long_stencil,
        parts(tiles, THREADS.value) * r.y.up * r.x.up,
        *(x, f, y, r.gain, tiles, channels, bands, strips, f_start),
        *(*x.stride()[:SPACE], *y.stride()[:SPACE]),
        *((*rows, *columns) if is_upright else (*columns, *rows)),
        UP=(along.up, across.up),
        DOWN=(along.down, across.down),
        IS_UPRIGHT=is_upright,
        CHANNELS_LAST=channels_last,
        RUN=run,
    )
    return y


def fused_fir(x: Tensor, f: Tensor | None, r: Resampling, dtype: torch.dtype) -> Tensor:
    """The resampled image, in some dtype and in the layout of `x`."""
    channels_last = is_channels_last(x)
    if is_short(x, f, r):
        return short_pass(x, f, r, dtype, channels_last)
    wide = _triton.sum_dtype(x)
    if f is None:
        f = x.new_ones([1, 1], dtype=wide)
    if f.ndim == 2:
        return long_pass(x, f, r, dtype, channels_last, r.y.taps > 1)
    across = replace(r, y=unchanged(r.y.size), gain=1.0)
    x = long_pass(x, f.unsqueeze(0), across, wide, channels_last, False)
    down = replace(r, x=unchanged(r.x.out))
    return long_pass(x, f.unsqueeze(1), down, dtype, channels_last, True)


def tiny_axis(a: Axis, size: int) -> Axis:
    """A resampling of `size` pixels with the same factors and taps, which passes both edges."""
    before = (a.taps - 1) // 2 + 1
    out = (size * a.up + 2 * before - a.taps) // a.down + 1
    return replace(a, size=size, out=out, before=before)


def tiny_call(call: dict[str, Any]) -> dict[str, Any]:
    """The arguments to replace in a call for its check. An axis of one pixel stays one."""
    x, f, r = call["x"], call["f"], call["r"]
    shape = [min(size, most) for size, most in zip(x.shape, [2, 3, 11, 7])]
    axes = {"y": tiny_axis(r.y, shape[2]), "x": tiny_axis(r.x, shape[3])}
    return {
        "x": _triton.tiny_like(x, shape),
        "f": None if f is None else _triton.tiny_like(f, f.shape),
        "r": replace(r, **axes, channels=shape[1], gain=1.1),
    }
