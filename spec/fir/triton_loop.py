"""The two loops over a stencil. Each result sums only those taps that meet a pixel.

Both are written for one thread: a tensor holds one value for each thread of a program, and a tuple
is a set of registers. A thread makes a tile of results, which share the pixels that it loads.

Pairs are (y, x). `f` is read from `f_start` with signed strides, which is how it is reversed.
"""

import triton
import triton.language as tl

from styleganfix._triton import words

THREADS = tl.constexpr(128)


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
def own_tile(
    program: tl.tensor,
    tiles: tl.tensor,
    channels: tl.tensor,
    bands: tl.tensor,
    strips: tl.tensor,
    CHANNELS_LAST: tl.constexpr,
) -> tl.tuple:
    """Whether a thread has a tile, and its sample, channel, band of rows and strip of columns.

    Neighbouring threads take tiles that are neighbours in memory.
    """
    # Division is much cheaper in 32 bits, and without a sign.
    INDEX: tl.constexpr = tl.uint32 if tiles.dtype == tl.int32 else tl.uint64
    rest = program.to(INDEX) * THREADS + tl.arange(0, THREADS).to(INDEX)
    is_live = rest < tiles.to(INDEX)
    if CHANNELS_LAST:
        rest, channel = rest // channels.to(INDEX), rest % channels.to(INDEX)
    rest, strip = rest // strips.to(INDEX), rest % strips.to(INDEX)
    rest, band = rest // bands.to(INDEX), rest % bands.to(INDEX)
    if not CHANNELS_LAST:
        rest, channel = rest // channels.to(INDEX), rest % channels.to(INDEX)
    return is_live, rest.to(tl.int64), channel.to(tl.int64), band.to(tl.int32), strip.to(tl.int32)


@triton.jit
def is_within(index: tl.tensor, count: tl.tensor) -> tl.tensor:
    """Whether `0 <= index < count`, in one comparison."""
    return index.to(tl.uint32) < count.to(tl.uint32)


@triton.jit
def times(index: tl.tensor, stride: tl.tensor) -> tl.tensor:
    """An offset in memory, which can need 64 bits where both factors fit in 32."""
    return tl.cast(index, tl.int64) * stride


@triton.constexpr_function
def tap_between(pixel: int, result: int, up: int, down: int, taps: int) -> int:
    """The tap through which a tile's result reads one of the tile's pixels, or -1.

    A tile starts at a result that reads its first pixel through the tap `up - 1`.
    """
    tap = pixel * up - result * down + up - 1
    return tap if 0 <= tap < taps else -1


@triton.jit
def load_taps(f: tl.tensor, stride: tl.tensor, COUNT: tl.constexpr) -> tl.tuple:
    """A row of taps."""
    taps: tl.tuple = ()
    for k in tl.static_range(COUNT):
        taps += (tl.load(f + times(k, stride)),)
    return taps


@triton.jit
def load_rows(
    x: tl.tensor,
    row: tl.tensor,
    heights: tl.tuple,
    x_height: tl.tensor,
    x_width: tl.tensor,
    COUNT: tl.constexpr,
) -> tl.tuple:
    """Some rows of a strip, one after the other. A column outside the image has a height of 0."""
    pixels: tl.tuple = ()
    for i in tl.static_range(COUNT):
        for j in tl.static_range(len(heights)):
            place = x + times(i, x_height) + times(j, x_width)
            pixels += (tl.load(place, is_within(row + i, heights[j]), 0.0),)
    return pixels


@triton.jit
def plus_row(
    sums: tl.tuple, pixels: tl.tuple, taps: tl.tuple, UP: tl.constexpr, DOWN: tl.constexpr
) -> tl.tuple:
    """A row of sums, plus a row of pixels that is filtered with a row of taps."""
    added: tl.tuple = ()
    for n in tl.static_range(len(sums)):
        total = sums[n]
        for j in tl.static_range(len(pixels)):
            if tap_between(j, n, UP, DOWN, len(taps)) >= 0:
                total += pixels[j] * taps[tap_between(j, n, UP, DOWN, len(taps))]
        added += (total,)
    return added


@triton.jit
def plus_scaled(sums: tl.tuple, values: tl.tuple, factor: tl.tensor) -> tl.tuple:
    """Some sums, plus as many values times one factor."""
    added: tl.tuple = ()
    for n in tl.static_range(len(sums)):
        added += (sums[n] + values[n] * factor,)
    return added


@triton.jit
def repeated(value: tl.tensor, COUNT: tl.constexpr) -> tl.tuple:
    """A tuple of one value."""
    values: tl.tuple = ()
    for _ in tl.static_range(COUNT):
        values += (value,)
    return values


@words.loop
def over_short_stencil(
    x: tl.tensor,
    f: tl.tensor,
    y: tl.tensor,
    gain: tl.float64,
    tiles: words.Size,
    channels: words.Size,
    bands: words.Size,
    strips: words.Size,
    steps: words.Size,
    f_start: words.Size,
    x_batch: words.Size,
    x_channel: words.Size,
    y_batch: words.Size,
    y_channel: words.Size,
    height: words.Size,
    out_height: words.Size,
    x_height: words.Size,
    y_height: words.Size,
    f_height: words.Size,
    top: words.Size,
    out_top: words.Size,
    width: words.Size,
    out_width: words.Size,
    x_width: words.Size,
    y_width: words.Size,
    f_width: words.Size,
    left: words.Size,
    out_left: words.Size,
    UP: tl.constexpr,
    DOWN: tl.constexpr,
    TAPS: tl.constexpr,
    IS_SEPARABLE: tl.constexpr,
    CHANNELS_LAST: tl.constexpr,
    COLUMNS: tl.constexpr,
) -> None:
    """Fill `y` with a filter that stays in registers. A missing filter is one tap of 1.

    A thread walks down a strip of `COLUMNS` results. Each step loads `DOWN[0]` rows of pixels, adds
    them to all the unfinished rows of results, and stores the `UP[0]` rows that this finishes.
    A band is `steps` of those. The first tile starts at the pixel (`top`, `left`), and at the
    result (`out_top`, `out_left`), which may lie before the first.
    """
    DTYPE: tl.constexpr = tl.float64 if x.dtype.element_ty == tl.float64 else tl.float32
    # The pixels in a row of the strip, and the rows of results that a step leaves unfinished.
    SPAN: tl.constexpr = ((COLUMNS - 1) * DOWN[1] + TAPS[1] - UP[1]) // UP[1] + 1
    LAG: tl.constexpr = (TAPS[0] - UP[0]) // DOWN[0]
    # Triton 3.5 takes no item of a tuple as the bound of a static loop.
    TAP_ROWS: tl.constexpr = 1 if IS_SEPARABLE else TAPS[0]
    NEW_ROWS: tl.constexpr = DOWN[0]

    is_live, sample, channel, band, strip = own_tile(
        tl.program_id(0), tiles, channels, bands, strips, CHANNELS_LAST
    )
    row, column = top + band * steps * DOWN[0], left + strip * (COLUMNS // UP[1] * DOWN[1])
    first_out, out_column = out_top + band * steps * UP[0], out_left + strip * COLUMNS
    x += sample * x_batch + channel * x_channel + times(row, x_height) + times(column, x_width)
    y += sample * y_batch + channel * y_channel + times(out_column, y_width)
    y += times(first_out - LAG, y_height)
    # The band has `kept` rows of results, and the next row to be finished is number `done`.
    skipped = tl.maximum(-first_out, 0)
    kept = tl.minimum(steps * UP[0], out_height - first_out) - skipped
    done = -LAG - skipped
    heights: tl.tuple = ()
    for j in tl.static_range(SPAN):
        heights += (tl.where(is_live & is_within(column + j, width), height, 0),)
    out_heights: tl.tuple = ()
    for n in tl.static_range(COLUMNS):
        out_heights += (tl.where(is_live & is_within(out_column + n, out_width), kept, 0),)

    taps: tl.tuple = ()
    for k in tl.static_range(TAP_ROWS):
        if f is None:
            taps += ((tl.full((), 1.0, DTYPE),),)
        else:
            taps += (load_taps(f + f_start + times(k, f_height), f_width, TAPS[1]),)
    scale = tl.full((), gain, DTYPE)
    zeros = repeated(tl.full((THREADS,), 0.0, DTYPE), COLUMNS)
    unfinished = repeated(zeros, LAG)
    loaded = load_rows(x, row, heights, x_height, x_width, DOWN[0])
    for _ in range(steps + (LAG + UP[0] - 1) // UP[0]):
        sums = unfinished + repeated(zeros, UP[0])
        rows: tl.tuple = ()
        for i in tl.static_range(NEW_ROWS):
            pixels: tl.tuple = ()
            for j in tl.static_range(SPAN):
                pixels += (loaded[i * SPAN + j].to(DTYPE),)
            rows += (plus_row(zeros, pixels, taps[0], UP[1], DOWN[1]) if IS_SEPARABLE else pixels,)
        # The next step's pixels arrive while this one is summed.
        x += times(DOWN[0], x_height)
        row += DOWN[0]
        loaded = load_rows(x, row, heights, x_height, x_width, DOWN[0])

        unfinished = ()
        for m in tl.static_range(LAG + UP[0]):
            line = sums[m]
            for i in tl.static_range(NEW_ROWS):
                if tap_between(i, m - LAG, UP[0], DOWN[0], TAPS[0]) >= 0:
                    if IS_SEPARABLE:
                        tap = taps[0][tap_between(i, m - LAG, UP[0], DOWN[0], TAPS[0])]
                        line = plus_scaled(line, rows[i], tap)
                    else:
                        tap_row = taps[tap_between(i, m - LAG, UP[0], DOWN[0], TAPS[0])]
                        line = plus_row(line, rows[i], tap_row, UP[1], DOWN[1])
            if m < UP[0]:
                for n in tl.static_range(COLUMNS):
                    is_kept = is_within(done, out_heights[n])
                    tl.store(y + times(n, y_width), line[n] * scale, is_kept)
                y += y_height
                done += 1
            else:
                unfinished += (line,)


@words.loop
def over_long_stencil(
    x: tl.tensor,
    f: tl.tensor,
    y: tl.tensor,
    gain: tl.float64,
    tiles: words.Size,
    channels: words.Size,
    bands: words.Size,
    strips: words.Size,
    f_start: words.Size,
    x_batch: words.Size,
    x_channel: words.Size,
    y_batch: words.Size,
    y_channel: words.Size,
    length: words.Size,
    out_length: words.Size,
    x_along: words.Size,
    y_along: words.Size,
    f_along: words.Size,
    taps_along: words.Size,
    whole_along: words.Size,
    rest_along: words.Size,
    breadth: words.Size,
    out_breadth: words.Size,
    x_across: words.Size,
    y_across: words.Size,
    f_across: words.Size,
    taps_across: words.Size,
    whole_across: words.Size,
    rest_across: words.Size,
    UP: tl.constexpr,
    DOWN: tl.constexpr,
    IS_UPRIGHT: tl.constexpr,
    CHANNELS_LAST: tl.constexpr,
    RUN: tl.constexpr,
) -> None:
    """Fill `y` with a filter of any size, so that a new size compiles nothing.

    Pairs here are (along, across), and along is down the image if it `IS_UPRIGHT`. Every `UP`-th
    result has the same taps, and a program takes one such phase. A thread makes a `RUN` of them.
    Their pixels are a window that moves on by one at every `DOWN`-th tap, which takes one load.
    """
    DTYPE: tl.constexpr = tl.float64 if x.dtype.element_ty == tl.float64 else tl.float32
    program, phase = tl.program_id(0) // (UP[0] * UP[1]), tl.program_id(0) % (UP[0] * UP[1])
    is_live, sample, channel, band, strip = own_tile(
        program, tiles, channels, bands, strips, CHANNELS_LAST
    )
    along, across = (band * RUN, strip) if IS_UPRIGHT else (strip * RUN, band)
    start, first_tap = first_reading(phase // UP[1], whole_along, rest_along, UP[0], DOWN[0])
    line, first_line = first_reading(phase % UP[1], whole_across, rest_across, UP[1], DOWN[1])
    start, line = start + along * DOWN[0], line + across * DOWN[1]
    x += sample * x_batch + channel * x_channel
    step = times(DOWN[0], x_along)

    sums = repeated(tl.full((THREADS,), 0.0, DTYPE), RUN)
    for tap_line in range(first_line, taps_across, UP[1]):
        own_length = tl.where(is_live & is_within(line, breadth), length, 0)
        for lead in range(1 if DOWN[0] == 1 else tl.minimum(DOWN[0], taps_along)):
            pixel = start + lead
            place = x + times(line, x_across) + times(pixel, x_along)
            window: tl.tuple = ()
            for _ in tl.static_range(RUN - 1):
                window += (tl.load(place, is_within(pixel, own_length), 0.0).to(DTYPE),)
                pixel += DOWN[0]
                place += step
            taps = f + f_start + times(tap_line, f_across)
            for tap in tl.range(
                first_tap + lead * UP[0], taps_along, UP[0] * DOWN[0], loop_unroll_factor=4
            ):
                moved = window + (tl.load(place, is_within(pixel, own_length), 0.0).to(DTYPE),)
                sums = plus_scaled(sums, moved, tl.load(taps + times(tap, f_along)))
                window = moved[1:]
                pixel += DOWN[0]
                place += step
        line += 1

    along, across = along * UP[0] + phase // UP[1], across * UP[1] + phase % UP[1]
    y += sample * y_batch + channel * y_channel + times(along, y_along) + times(across, y_across)
    left = tl.where(is_live & (across < out_breadth), out_length - along, 0)
    scale = tl.full((), gain, DTYPE)
    for n in tl.static_range(RUN):
        tl.store(y + times(n * UP[0], y_along), sums[n] * scale, n * UP[0] < left)
