# Generated from spec/filtered/triton_tiles.py by `python -m opgen`. Do not edit.
"""Resampling a small tile that a thread holds in registers.

A row is a tuple with a tensor for each of its columns, and a tile is a tuple of rows. Each such
tensor has one value for each thread of a warp, and a thread's tile is to the left of the next
thread's. Every loop here is unrolled, so no product of a zero is ever made. Triton 3.5 takes a
record's field as such a loop's bound only inside `tl.constexpr`.
"""

from typing import NamedTuple

import triton
import triton.language as tl

LANES = tl.constexpr(32)


class Sweep(NamedTuple):
    """A resampling along an axis of a tile.

    Result `o` meets value `i` at tap `i * up - o * down + shift`.
    The tile has `own` values and makes `made` results, which `read` values from its first on.
    """

    up: int
    down: int
    taps: int
    shift: int
    own: int
    made: int
    read: int


class Stage(NamedTuple):
    """A resampling of a tile. Its filter has `rank` axes, or none if it is absent."""

    y: Sweep
    x: Sweep
    rank: int
    flip: bool


@triton.constexpr_function
def value_of(sweep: Sweep, result: int, tap: int, count: int) -> int:
    """Which of `count` values a result meets at a tap, or -1 for none."""
    # Triton 3.6's interpreter hands over a plain tuple.
    up, down, _, shift = sweep[:4]
    value, rest = divmod(result * down + tap - shift, up)
    return value if rest == 0 and 0 <= value < count else -1


@triton.jit
def zeros(ROWS: tl.constexpr, COLUMNS: tl.constexpr, DTYPE: tl.constexpr) -> tl.tuple:
    zero = tl.full((LANES,), 0, DTYPE)
    row: tl.tuple = ()
    for _ in tl.static_range(COLUMNS):
        row += (zero,)
    tile: tl.tuple = ()
    for _ in tl.static_range(ROWS):
        tile += (row,)
    return tile


@triton.jit
def row_of_taps(f: tl.tensor, TAPS: tl.constexpr, FLIP: tl.constexpr) -> tl.tuple:
    taps: tl.tuple = ()
    for tap in tl.static_range(TAPS):
        taps += (tl.load(f + (tap if FLIP else TAPS - 1 - tap)),)
    return taps


@triton.jit
def row_in_pairs(f: tl.tensor, TAPS: tl.constexpr, FLIP: tl.constexpr) -> tl.tuple:
    """The same for float32, with one load for every two taps."""
    pairs = f.to(tl.pointer_type(tl.int64))
    taps: tl.tuple = ()
    for i in tl.static_range(TAPS // 2):
        pair = tl.load(pairs + i)
        first = pair.to(tl.int32).to(tl.float32, bitcast=True)
        second = (pair >> 32).to(tl.int32).to(tl.float32, bitcast=True)
        taps = taps + (first, second) if FLIP else (second, first) + taps
    return taps


@triton.jit
def held_taps(f: tl.tensor, STAGE: tl.constexpr, DTYPE: tl.constexpr) -> tl.tuple:
    """The taps that stay in registers. Those of a 2-D filter are too many, and are read again."""
    if STAGE.rank == 1:
        return row_of_taps(f, STAGE.x.taps, STAGE.flip)
    else:
        return (tl.full((), 1, DTYPE),)


@triton.jit
def extended(row: tl.tuple, X: tl.constexpr) -> tl.tuple:
    """A row, and the values to its right that its results read, from the next threads."""
    lane = tl.arange(0, LANES)
    for column in tl.static_range(tl.constexpr(X.own), tl.constexpr(X.read)):
        row += (tl.gather(row[column % X.own], (lane + column // X.own) % LANES, 0),)
    return row


@triton.jit
def add_across(sums: tl.tuple, row: tl.tuple, taps: tl.tuple, X: tl.constexpr) -> tl.tuple:
    """`sums` plus an extended row, resampled."""
    added: tl.tuple = ()
    for result in tl.static_range(tl.constexpr(X.made)):
        total = sums[result]
        for tap in tl.static_range(tl.constexpr(X.taps)):
            if value_of(X, result, tap, X.read) >= 0:
                total = tl.fma(row[value_of(X, result, tap, X.read)], taps[tap], total)
        added += (total,)
    return added


@triton.jit
def add_scaled(sums: tl.tuple, row: tl.tuple, factor: tl.tensor) -> tl.tuple:
    added: tl.tuple = ()
    for column in tl.static_range(len(row)):
        added += (tl.fma(row[column], factor, sums[column]),)
    return added


@triton.jit
def add_down(sums: tl.tuple, tile: tl.tuple, taps: tl.tuple, Y: tl.constexpr) -> tl.tuple:
    """`sums` plus a tile, resampled along its columns."""
    added: tl.tuple = ()
    for result in tl.static_range(len(sums)):
        total = sums[result]
        for tap in tl.static_range(tl.constexpr(Y.taps)):
            if value_of(Y, result, tap, len(tile)) >= 0:
                total = add_scaled(total, tile[value_of(Y, result, tap, len(tile))], taps[tap])
        added += (total,)
    return added


@triton.jit
def each_across(tile: tl.tuple, taps: tl.tuple, X: tl.constexpr) -> tl.tuple:
    """A tile, resampled along its rows."""
    nothing = zeros(1, X.made, tile[0][0].dtype)[0]
    made: tl.tuple = ()
    for row in tl.static_range(len(tile)):
        made += (add_across(nothing, extended(tile[row], X), taps, X),)
    return made


@triton.jit
def add_square(sums: tl.tuple, tile: tl.tuple, f: tl.tensor, STAGE: tl.constexpr) -> tl.tuple:
    """`sums` plus a tile under a 2-D filter, with one row of taps in registers at a time."""
    Y: tl.constexpr = STAGE.y
    X: tl.constexpr = STAGE.x
    # Taps a whole step apart meet the same rows, which need then be extended only once.
    for phase in tl.static_range(tl.constexpr(Y.down)):
        for tap in tl.static_range(phase, tl.constexpr(Y.taps), tl.constexpr(Y.down)):
            line = f + (tap if STAGE.flip else Y.taps - 1 - tap) * X.taps
            if X.taps % 2 == 0 and f.dtype.element_ty == tl.float32:
                taps = row_in_pairs(line, X.taps, STAGE.flip)
            else:
                taps = row_of_taps(line, X.taps, STAGE.flip)
            for result in tl.static_range(len(sums)):
                if value_of(Y, result, tap, len(tile)) >= 0:
                    row = extended(tile[value_of(Y, result, tap, len(tile))], X)
                    total = add_across(sums[result], row, taps, X)
                    sums = sums[:result] + (total,) + sums[result + 1 :]
    return sums


@triton.jit
def upsampled(tile: tl.tuple, f: tl.tensor, taps: tl.tuple, STAGE: tl.constexpr) -> tl.tuple:
    """The results of a tile that has all the rows that they read."""
    Y: tl.constexpr = STAGE.y
    X: tl.constexpr = STAGE.x
    DTYPE: tl.constexpr = tile[0][0].dtype
    if STAGE.rank == 2:
        return add_square(zeros(Y.made, X.made, DTYPE), tile, f, STAGE)
    else:
        tall = add_down(zeros(Y.made, X.own, DTYPE), tile, taps, Y)
        return each_across(tall, taps, X)


@triton.jit
def add_downsampled(
    sums: tl.tuple, tile: tl.tuple, f: tl.tensor, taps: tl.tuple, STAGE: tl.constexpr
) -> tl.tuple:
    """`sums` plus a tile's part in each of the results that read it."""
    Y: tl.constexpr = STAGE.y
    X: tl.constexpr = STAGE.x
    if STAGE.rank == 2:
        return add_square(sums, tile, f, STAGE)
    else:
        return add_down(sums, each_across(tile, taps, X), taps, Y)
