"""The loop over strips: resample, act on each point and resample again, all in registers.

A thread walks down a strip of a few upsampled columns, one tile at a step. It keeps the input
rows that the next tile reads, and the sums of the results that are still open. A program is one
warp, whose threads take neighbouring strips, one band of a plane after another.
"""

import triton
import triton.language as tl

from styleganfix._triton import words

from .triton_maths import response, slope_code, through_codes
from .triton_tiles import LANES, add_downsampled, held_taps, upsampled, zeros

# A word of four bytes has the codes of a square block of pixels, with a byte for each column.
BLOCK = tl.constexpr(4)
TOP_BITS = tl.constexpr(-(2**30))


@triton.jit
def is_within(place: tl.tensor, size: tl.tensor) -> tl.tensor:
    """Whether `0 <= place < size`, in one comparison."""
    return place.to(tl.uint32) < size.to(tl.uint32)


@triton.jit
def heights(left: tl.tensor, height: tl.tensor, width: tl.tensor, COUNT: tl.constexpr) -> tl.tuple:
    """The rows that each of some columns has, which is none outside the image."""
    found: tl.tuple = ()
    for column in tl.static_range(COUNT):
        found += (tl.where(is_within(left + column, width), height, 0),)
    return found


@triton.jit
def read_row(
    x: tl.tensor, row: tl.tensor, rows: tl.tuple, bias: tl.tensor, gain: tl.tensor
) -> tl.tuple:
    """Pixels from `x` on, with the bias and the gain. Each column has some `rows`."""
    found: tl.tuple = ()
    for column in tl.static_range(len(rows)):
        is_read = is_within(row, rows[column])
        value = tl.load(x + column, is_read, 0.0).to(gain.dtype)
        if bias is not None:
            value = tl.where(is_read, value + bias, value)
        found += (value * gain,)
    return found


@triton.jit
def activated(row: tl.tuple, slope: tl.tensor, CLAMPS: tl.constexpr, clamp: tl.tensor) -> tl.tuple:
    found: tl.tuple = ()
    for column in tl.static_range(len(row)):
        found += (response(row[column], "lrelu", slope, 1.0, CLAMPS, clamp),)
    return found


@triton.jit
def gated(row: tl.tuple, blocks: tl.tuple, ROW: tl.constexpr, slope: tl.tensor) -> tl.tuple:
    """A row times the slopes that a row of some blocks holds."""
    found: tl.tuple = ()
    for i in tl.static_range(len(blocks)):
        for column in tl.static_range(BLOCK):
            # At the top of a word, a code has its own sign.
            code = blocks[i] << (30 - 8 * column - 2 * ROW) & TOP_BITS
            found += (through_codes(row[BLOCK * i + column], code, slope),)
    return found


@triton.jit
def block_of(
    tile: tl.tuple, LEFT: tl.constexpr, CLAMPS: tl.constexpr, clamp: tl.tensor
) -> tl.tensor:
    """A block whose first rows have the codes of an activated tile, from some column on."""
    block = tl.full((LANES,), 0, tl.int32)
    for row in tl.static_range(len(tile)):
        for column in tl.static_range(BLOCK):
            code = slope_code(tile[row][LEFT + column], CLAMPS, clamp).to(tl.int32) & 3
            block |= code << (8 * column + 2 * row)
    return block


@triton.jit
def cropped(block: tl.tensor, rows: tl.tensor, columns: tl.tensor) -> tl.tensor:
    """A block with zeros past the rows and columns that are left of the image."""
    in_byte = 255 >> 2 * tl.maximum(-rows + BLOCK, 0)
    return block & in_byte * (0x01010101 >> 8 * tl.maximum(-columns + BLOCK, 0))


@words.loop
def over_strips(
    x: tl.tensor,
    b: tl.tensor,
    fu: tl.tensor,
    fd: tl.tensor,
    codes: tl.tensor,
    y: tl.tensor,
    gain: tl.float64,
    slope: tl.float64,
    clamp: tl.float64,
    writes_codes: words.Size,
    planes: words.Size,
    channels: words.Size,
    x_batch: words.Size,
    x_channel: words.Size,
    x_row: words.Size,
    b_channel: words.Size,
    height: words.Size,
    width: words.Size,
    wide_height: words.Size,
    wide_width: words.Size,
    out_height: words.Size,
    out_width: words.Size,
    top: words.Size,
    left: words.Size,
    wide_top: words.Size,
    wide_left: words.Size,
    out_top: words.Size,
    out_left: words.Size,
    bands: words.Size,
    band_steps: words.Size,
    strips: words.Size,
    FIRST: tl.constexpr,
    SECOND: tl.constexpr,
    OWNERS: tl.constexpr,
    IS_GATE: tl.constexpr,
    CLAMPS: tl.constexpr,
) -> None:
    """Fill a contiguous `y`. A gate reads `codes`, which are given as words.

    The first tile of a plane starts at `top` and `left` in `x`, and at the corners named alike in
    the upsampled image and in `y`. The first `OWNERS` threads of a warp store what they find. The
    others only lend them values, and the next warp takes their strips again.
    """
    DTYPE: tl.constexpr = tl.float64 if x.dtype.element_ty == tl.float64 else tl.float32
    ROWS: tl.constexpr = FIRST.y.made
    BLOCKS: tl.constexpr = FIRST.x.made // BLOCK.value
    KEPT: tl.constexpr = FIRST.y.read - FIRST.y.own
    DONE: tl.constexpr = ROWS // SECOND.y.down
    OPEN: tl.constexpr = SECOND.y.made - DONE
    factor, leak = tl.full((), gain, DTYPE), tl.full((), slope, DTYPE)
    limit = tl.full((), clamp, DTYPE)
    up_taps, down_taps = held_taps(fu, FIRST, DTYPE), held_taps(fd, SECOND, DTYPE)

    lane = tl.arange(0, LANES)
    job = tl.program_id(0).to(tl.int64) * OWNERS + lane
    strip, band = (job % strips).to(tl.int32), (job // strips % bands).to(tl.int32)
    plane = job // strips // bands
    is_live = plane < planes
    is_owner = is_live & (lane < OWNERS)

    row = top + band * band_steps * FIRST.y.own
    column = left + strip * FIRST.x.own
    rows = heights(column, tl.where(is_live, height, 0), width, FIRST.x.own)
    x += plane // channels * x_batch + plane % channels * x_channel
    x += row.to(tl.int64) * x_row + column
    bias = None if b is None else tl.load(b + plane % channels * b_channel).to(DTYPE)

    # Bands overlap by the steps that finish their results, but each code is written once.
    wide_row = wide_top + band * band_steps * ROWS
    wide_column = wide_left + strip * FIRST.x.made
    wide_end = tl.minimum(wide_row + band_steps * ROWS, wide_height)
    wide_end = tl.where((band == bands - 1) | IS_GATE, wide_height, wide_end)
    wide_end = tl.where(is_live if IS_GATE else is_owner & (writes_codes != 0), wide_end, 0)
    codes_row = tl.cdiv(wide_width, BLOCK)
    codes += (plane * tl.cdiv(wide_height, BLOCK) + wide_row // BLOCK) * codes_row
    codes += wide_column // BLOCK

    out_row = out_top + band * band_steps * DONE
    out_column = out_left + strip * SECOND.x.made
    out_first = tl.maximum(out_row, 0)
    out_count = tl.maximum(tl.minimum(out_row + band_steps * DONE, out_height) - out_first, 0)
    out_rows = heights(out_column, tl.where(is_owner, out_count, 0), out_width, SECOND.x.made)
    y += (plane * out_height + out_row - OPEN) * out_width + out_column
    out_row -= out_first + OPEN

    kept = zeros(KEPT, FIRST.x.own, DTYPE)
    if KEPT > 0:
        for _line in range(KEPT):
            kept = kept[1:] + (read_row(x, row, rows, bias, factor),)
            x, row = x + x_row, row + 1
    sums = zeros(OPEN, SECOND.x.made, DTYPE)
    blocks = zeros(1, BLOCKS, tl.int32)[0]

    for step in range(band_steps + (OPEN + DONE - 1) // DONE):
        tile = kept
        for _ in tl.static_range(tl.constexpr(FIRST.y.own)):
            tile += (read_row(x, row, rows, bias, factor),)
            x, row = x + x_row, row + 1
        kept = tile[FIRST.y.own :]
        z = upsampled(tile, fu, up_taps, FIRST)

        # The tile starts this many rows into its blocks.
        inset = step * ROWS % BLOCK.value
        has_blocks = is_within(wide_row, wide_end)
        h: tl.tuple = ()
        if IS_GATE:
            found: tl.tuple = ()
            for i in tl.static_range(BLOCKS):
                is_read = has_blocks & is_within(wide_column + BLOCK * i, wide_width)
                found += (tl.load(codes + i, is_read, 0) >> 2 * inset,)
            for i in tl.static_range(ROWS):
                h += (gated(z[i], found, i, leak),)
        else:
            for i in tl.static_range(ROWS):
                h += (activated(z[i], leak, CLAMPS, limit),)
            if writes_codes:
                filled: tl.tuple = ()
                for i in tl.static_range(BLOCKS):
                    filled += (blocks[i] | block_of(h, BLOCK * i, CLAMPS, limit) << 2 * inset,)
                blocks = filled
        if inset + ROWS == BLOCK:
            if not IS_GATE:
                for i in tl.static_range(BLOCKS):
                    columns = wide_width - wide_column - BLOCK * i
                    block = cropped(blocks[i], wide_height - wide_row, columns)
                    tl.store(codes + i, block, has_blocks & (columns > 0))
                blocks = zeros(1, BLOCKS, tl.int32)[0]
            codes, wide_row = codes + codes_row, wide_row + BLOCK

        totals = sums + zeros(DONE, SECOND.x.made, DTYPE)
        totals = add_downsampled(totals, h, fd, down_taps, SECOND)
        for i in tl.static_range(DONE):
            for j in tl.static_range(tl.constexpr(SECOND.x.made)):
                tl.store(y + j, totals[i][j], is_within(out_row, out_rows[j]))
            y, out_row = y + out_width, out_row + 1
        sums = totals[DONE:]
