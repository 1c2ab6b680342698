# Generated from spec/fir/triton_loop.py by `python -m opgen`. Do not edit.
"""The loop over a stencil. Each result sums only those taps that meet a pixel."""

import triton
import triton.language as tl

from styleganfix._triton import words


@triton.jit
def first_reading(
    result: tl.tensor, whole: tl.tensor, rest: tl.tensor, UP: tl.constexpr, DOWN: tl.constexpr
) -> tl.tuple:
    """The first pixel that a result reads along an axis, and its tap. The next is `UP` taps on.

    The first result's stencil starts at `whole * UP + rest`, so nothing negative is divided.
    """
    start = result * DOWN + rest
    pixel = (start + (UP - 1)) // UP
    # With no upsampling, all results share their taps, and the compiler should know it.
    return pixel + whole, tl.full((), 0, tl.int32) if UP == 1 else pixel * UP - start


@triton.jit
def tap_place(tap: tl.tensor, TAPS: tl.constexpr, FLIP: tl.constexpr) -> tl.tensor:
    """Where a filter holds a tap."""
    return tl.cast(tap if FLIP else TAPS - 1 - tap, tl.int64)


@words.loop
def over_stencil(
    x: tl.tensor,
    f: tl.tensor,
    y: tl.tensor,
    gain: tl.float64,
    channels: words.Size,
    height: words.Size,
    width: words.Size,
    out_height: words.Size,
    out_width: words.Size,
    top_whole: words.Size,
    top_rest: words.Size,
    left_whole: words.Size,
    left_rest: words.Size,
    x_batch: words.Size,
    x_channel: words.Size,
    x_height: words.Size,
    x_width: words.Size,
    f_height: words.Size,
    f_width: words.Size,
    UP: tl.constexpr,
    DOWN: tl.constexpr,
    TAPS: tl.constexpr,
    FLIP: tl.constexpr,
    CHANNELS_LAST: tl.constexpr,
    PACK: tl.constexpr,
    PIXELS: tl.constexpr,
    CHANNELS: tl.constexpr,
) -> None:
    """Fill a dense `y`. Pairs are (y, x), and a missing filter is one tap of 1.

    A program takes a block of `PIXELS` and `CHANNELS`, whose second axis is the inner one in
    memory. `channels`, and the strides of `x` but the channels', come in units of `PACK`.
    """
    channels *= PACK
    pixels = out_height * out_width
    program = tl.program_id(0)
    groups, blocks = (channels - 1) // CHANNELS + 1, (pixels - 1) // PIXELS + 1
    first = program // groups % blocks * PIXELS
    sample = (program // groups // blocks).to(tl.int64)
    own = tl.expand_dims(tl.arange(0, PIXELS), 1 if CHANNELS_LAST else 0)
    channel = tl.expand_dims(tl.arange(0, CHANNELS), 0 if CHANNELS_LAST else 1)
    channel += (program % groups).to(tl.int64) * CHANNELS
    is_live = (own < pixels - first) & (channel < channels)
    row, column = (first + own) // out_width, (first + own) % out_width

    top, top_tap = first_reading(row, top_whole, top_rest, UP[0], DOWN[0])
    left, left_tap = first_reading(column, left_whole, left_rest, UP[1], DOWN[1])
    x += (sample * x_batch + left.to(tl.int64) * x_width) * PACK + channel * x_channel
    DTYPE: tl.constexpr = tl.float64 if x.dtype.element_ty == tl.float64 else tl.float32
    ROWS: tl.constexpr = (TAPS[0] - 1) // UP[0] + 1
    COLUMNS: tl.constexpr = (TAPS[1] - 1) // UP[1] + 1
    total = tl.full(is_live.shape, 0.0, DTYPE)
    for i in tl.range(ROWS, loop_unroll_factor=4 if COLUMNS <= 2 else 1):
        tap_y = top_tap + i * UP[0]
        has_row = (top + i >= 0) & (top + i < height) & (tap_y < TAPS[0])
        x_row = x + (top + i).to(tl.int64) * x_height * PACK
        for j in tl.range(COLUMNS, loop_unroll_factor=4):
            tap_x = left_tap + j * UP[1]
            has_pixel = has_row & (left + j >= 0) & (left + j < width) & (tap_x < TAPS[1])
            place = tl.cast(j, tl.int64) * x_width * PACK
            value = tl.load(x_row + place, is_live & has_pixel, 0.0).to(DTYPE)
            if f is not None:
                tap = tap_place(tap_y, TAPS[0], FLIP) * f_height
                tap = tap + tap_place(tap_x, TAPS[1], FLIP) * f_width
                value *= tl.load(f + tap, (tap_y < TAPS[0]) & (tap_x < TAPS[1]), 0.0)
            total += value
    if CHANNELS_LAST:
        y_place = (sample * pixels + first + own) * channels + channel
    else:
        y_place = (sample * channels + channel) * pixels + first + own
    tl.store(y + y_place, total * tl.full((), gain, DTYPE), is_live)
