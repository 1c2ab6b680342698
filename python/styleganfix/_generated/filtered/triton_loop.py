# Generated from spec/filtered/triton_loop.py by `python -m opgen`. Do not edit.
"""The loop over strips: resample, act on each point and resample again, all in registers.

A program walks down a strip of one plane, with a thread for each pair of upsampled columns. It
keeps the last few input rows, already upsampled across, and the sums of the results that are
still open. Threads trade values only to downsample a finished row across.
"""

import triton
import triton.language as tl

from styleganfix._triton import words

from ..fir.triton_loop import first_reading, tap_place
from .triton_maths import response, slope_code, through_codes


@triton.jit
def tap_value(
    f: tl.tensor, stride: tl.tensor, tap: tl.tensor, TAPS: tl.constexpr, FLIP: tl.constexpr
) -> tl.tensor:
    """A tap of a separable filter, or 0 past its end. A missing filter is one tap of 1."""
    if f is None:
        return (tap < TAPS).to(tl.float32)
    else:
        return tl.load(f + tap_place(tap, TAPS, FLIP) * stride, tap < TAPS, 0.0)


@words.loop
def over_strips(
    x: tl.tensor,
    b: tl.tensor,
    fu: tl.tensor,
    fd: tl.tensor,
    codes: tl.tensor,
    y: tl.tensor,
    up_gain: tl.float64,
    down_gain: tl.float64,
    slope: tl.float64,
    clamp: tl.float64,
    channels: words.Size,
    height: words.Size,
    width: words.Size,
    wide_height: words.Size,
    wide_width: words.Size,
    out_height: words.Size,
    out_width: words.Size,
    top_whole: words.Size,
    top_rest: words.Size,
    left_whole: words.Size,
    left_rest: words.Size,
    wide_top: words.Size,
    wide_left: words.Size,
    rows: words.Size,
    strips: words.Size,
    x_batch: words.Size,
    x_channel: words.Size,
    x_height: words.Size,
    x_width: words.Size,
    codes_batch: words.Size,
    codes_channel: words.Size,
    codes_height: words.Size,
    codes_width: words.Size,
    b_channel: words.Size,
    fu_tap: words.Size,
    fd_tap: words.Size,
    UP: tl.constexpr,
    DOWN: tl.constexpr,
    UP_TAPS: tl.constexpr,
    DOWN_TAPS: tl.constexpr,
    FLIP: tl.constexpr,
    IS_GATE: tl.constexpr,
    CLAMPS: tl.constexpr,
    BAND: tl.constexpr,
    COLUMNS: tl.constexpr,
    RESULTS: tl.constexpr,
) -> None:
    """Fill a contiguous `y`. A gate reads `codes`, and otherwise they are written if given.

    Pairs are (y, x). The first result's stencil starts at (`wide_top`, `wide_left`) in the
    upsampled image. A strip gives `RESULTS` columns from `COLUMNS` upsampled ones, and a program
    takes `BAND` of its `rows`.
    """
    DTYPE: tl.constexpr = tl.float64 if x.dtype.element_ty == tl.float64 else tl.float32
    KEPT: tl.constexpr = (UP_TAPS - 1) // UP[0] + 1
    READ: tl.constexpr = (UP_TAPS - 1) // UP[1] + 1
    OPEN: tl.constexpr = (DOWN_TAPS - 1) // DOWN[0] + 1
    PHASES: tl.constexpr = DOWN[0]
    TAP_BLOCK: tl.constexpr = triton.next_power_of_2(DOWN_TAPS)
    RESULT_BLOCK: tl.constexpr = triton.next_power_of_2(RESULTS)
    up_factor, down_factor = tl.full((), up_gain, DTYPE), tl.full((), down_gain, DTYPE)
    leak, limit = tl.full((), slope, DTYPE), tl.full((), clamp, DTYPE)

    program, bands = tl.program_id(0), (rows - 1) // BAND + 1
    left = program % strips * RESULTS
    top = program // strips % bands * BAND
    plane = (program // strips // bands).to(tl.int64)
    x += plane // channels * x_batch + plane % channels * x_channel
    if b is not None:
        bias = tl.load(b + plane % channels * b_channel).to(DTYPE)

    own = tl.arange(0, COLUMNS)
    column = left * DOWN[1] + wide_left + own
    has_column = (column >= 0) & (column < wide_width)
    pixel, first_tap = first_reading(tl.maximum(column, 0), left_whole, left_rest, UP[1], 1)
    x += pixel.to(tl.int64) * x_width
    up_weights: tl.tuple = ()
    for j in tl.static_range(READ):
        up_weights += (tap_value(fu, fu_tap, first_tap + j * UP[1], UP_TAPS, FLIP),)
    if codes is not None:
        codes += plane // channels * codes_batch + plane % channels * codes_channel
        codes += column.to(tl.int64) * codes_width

    pairs = tl.arange(0, TAP_BLOCK * RESULT_BLOCK)
    picks = tl.minimum(pairs % RESULT_BLOCK * DOWN[1] + pairs // RESULT_BLOCK, COLUMNS - 1)
    down_taps = tl.arange(0, TAP_BLOCK)[:, None]
    down_weights = tap_value(fd, fd_tap, down_taps, DOWN_TAPS, FLIP)
    result = tl.arange(0, RESULT_BLOCK)
    has_result = (result < RESULTS) & (left + result < out_width)
    y += plane * out_height * out_width + left + result

    zero = tl.full((COLUMNS,), 0.0, DTYPE)
    kept: tl.tuple = ()
    for _ in tl.static_range(KEPT):
        kept += (zero,)
    sums: tl.tuple = ()
    for _ in tl.static_range(OPEN):
        sums += (zero,)
    start = tl.maximum(top * DOWN[0] + wide_top, 0)
    unread = first_reading(start, top_whole, top_rest, UP[0], 1)[0]

    for step in range(top, tl.minimum(top + BAND, rows) + (OPEN - 1)):
        for phase in tl.static_range(PHASES):
            row = step * DOWN[0] + phase + wide_top
            is_inside = has_column & (row >= 0) & (row < wide_height)
            oldest, tap = first_reading(tl.maximum(row, 0), top_whole, top_rest, UP[0], 1)
            for line in range(unread, oldest + KEPT):
                has_line = (line >= 0) & (line < height)
                x_line = x + tl.cast(line, tl.int64) * x_height
                across = zero
                for j in tl.static_range(READ):
                    is_read = has_line & (pixel + j >= 0) & (pixel + j < width)
                    is_read &= first_tap + j * UP[1] < UP_TAPS
                    place = j * tl.cast(x_width, tl.int64)
                    value = tl.load(x_line + place, is_read, 0.0).to(DTYPE)
                    if b is not None:
                        value = tl.where(is_read, value + bias, 0.0)
                    across += value * up_weights[j]
                kept = kept[1:] + (across,)
            unread = oldest + KEPT

            z = zero
            for i in tl.static_range(KEPT):
                part = kept[i] * tap_value(fu, fu_tap, tap + i * UP[0], UP_TAPS, FLIP)
                z += part if i < KEPT - 1 else tl.where(tap + i * UP[0] < UP_TAPS, part, 0.0)
            z *= up_factor
            if IS_GATE:
                signs = tl.load(codes + tl.cast(row, tl.int64) * codes_height, is_inside, 0)
                h = through_codes(z, signs.to(DTYPE), leak)
            else:
                h = response(z, "lrelu", leak, 1.0, CLAMPS, limit)
                if codes is not None:
                    # Strips and bands overlap, but each code is written once.
                    is_own = is_inside & (own < RESULTS * DOWN[1]) & (step < top + BAND)
                    code = slope_code(z, h, CLAMPS, limit)
                    tl.store(codes + tl.cast(row, tl.int64) * codes_height, code, is_own)
            h = tl.where(is_inside, h, 0.0)

            # `sums[age]` belongs to the result whose stencil began that many steps ago.
            added: tl.tuple = ()
            for age in tl.static_range(OPEN):
                total = sums[age]
                if age * DOWN[0] + phase < DOWN_TAPS:
                    index = tl.full((), age * DOWN[0] + phase, tl.int32)
                    total += h * tap_value(fd, fd_tap, index, DOWN_TAPS, FLIP)
                added += (total,)
            sums = added

        done = step - (OPEN - 1)
        if (done >= top) & (done < out_height):
            met = tl.reshape(tl.gather(sums[OPEN - 1], picks, 0), (TAP_BLOCK, RESULT_BLOCK))
            finished = tl.sum(tl.where(down_taps < DOWN_TAPS, met * down_weights, 0.0), 0)
            tl.store(y + tl.cast(done, tl.int64) * out_width, finished * down_factor, has_result)
        sums = (zero,) + sums[: OPEN - 1]
