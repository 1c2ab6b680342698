# Generated from spec/sampler/triton_loop.py by `python -m opgen`. Do not edit.
"""The loop over taps. One pass over the grid gives any of `gather`, `scatter` and `dot`.

A program takes a block of points, finds their taps along each axis once, and then walks the
channels. Taps come in rows along the image's last axis. Tensors have the axes (point, channel).
"""

from typing import Any

import triton
import triton.language as tl

from styleganfix._triton import words

from .triton_maths import (
    axis_tap_count,
    first_tap,
    locate,
    padded_tap,
    tap_weight,
    term_orders,
)


@triton.constexpr_function
def order_along(axis: int, term: int, order: int, rank: int) -> Any:
    """How often a term differentiates along an axis of the image."""
    return term_orders(term, order, rank)[axis]


@triton.constexpr_function
def first_twin(term: int, order: int, rank: int, count: int) -> int:
    """The first term that equals this one, or -1 if it vanishes with `count` taps to an axis."""
    orders = term_orders(term, order, rank)
    twin = 0
    while term_orders(twin, order, rank) != orders:
        twin += 1
    return twin if max(orders) < count else -1


@triton.jit
def axis_taps(
    coordinate: tl.tensor, size: tl.tensor, ORDERS: tl.constexpr, G: tl.constexpr
) -> tl.tuple:
    """Each tap's pixel, or -1 outside the image, and `weights[derivative][tap]`."""
    extent = size.to(coordinate.dtype)
    pixel, offset, slope = locate(coordinate, extent, G)
    pixels: tl.tuple = ()
    for tap in tl.static_range(axis_tap_count(G)):
        position = padded_tap(pixel + (first_tap(G) + tap), extent, G)
        # Only a number in range may be converted, and a float32 `extent` may be rounded up.
        position = tl.where((position >= 0) & (position <= extent - 1), position, -1.0)
        pixels += (tl.minimum(position.to(size.dtype), size - 1),)
    weights: tl.tuple = ()
    for k in tl.static_range(ORDERS):
        derived: tl.tuple = ()
        for tap in tl.static_range(axis_tap_count(G)):
            weight = tap_weight(offset, tap, k, G)
            for _ in tl.static_range(k):
                weight *= slope
            derived += (weight,)
        weights += (derived,)
    return pixels, weights


@triton.jit
def pick(values: tl.tuple, index: tl.tensor) -> tl.tensor:
    """An item of a tuple, by an index that is known only when the kernel runs."""
    found = values[0]
    for i in tl.static_range(1, len(values)):
        found = values[i] if index == i else found
    return found


@triton.jit
def row_weight(
    outer: tl.tuple, term: tl.constexpr, ORDER: tl.constexpr, RANK: tl.constexpr
) -> tl.tensor:
    """A row's factor of one term, from its `outer[axis][derivative]`."""
    weight = outer[0][order_along(0, term, ORDER, RANK)]
    for axis in tl.static_range(1, RANK - 1):
        weight *= outer[axis][order_along(axis, term, ORDER, RANK)]
    return weight


@triton.jit
def corner_values(
    x: tl.tensor, is_real: tl.tensor, pixels: tl.tuple, strides: tl.tuple, PACK: tl.constexpr
) -> tl.tuple:
    """The values at the corners of a point's cell, with the last axis counting fastest."""
    RANK: tl.constexpr = len(pixels)
    values: tl.tuple = ()
    for corner in tl.static_range(2**RANK):
        place, is_read = x, is_real
        for axis in tl.static_range(RANK):
            pixel = pixels[axis][corner // 2 ** (RANK - 1 - axis) % 2]
            place += pixel.to(tl.int64) * strides[axis] * PACK
            is_read &= pixel >= 0
        values += (words.widened(tl.load(place, is_read, 0.0)),)
    return values


@triton.jit
def linear_term(
    values: tl.tuple, weights: tl.tuple, term: tl.constexpr, ORDER: tl.constexpr
) -> tl.tensor:
    """One term from a cell's corners. Differences come first, so a flat cell has no slope at all.

    Each step takes the leading axis, whose two sides are the halves of `values`.
    """
    RANK: tl.constexpr = len(weights)
    for axis in tl.static_range(RANK):
        stepped: tl.tuple = ()
        for i in tl.static_range(len(values) // 2):
            if order_along(axis, term, ORDER, RANK) == 1:
                stepped += (values[i + len(values) // 2] - values[i],)
            else:
                # This moves the axis to the end.
                stepped += (values[i], values[i + len(values) // 2])
        values = stepped
    for axis in tl.static_range(RANK):
        if order_along(axis, term, ORDER, RANK) == 0:
            stepped = ()
            for i in tl.static_range(len(values) // 2):
                near, far = values[i], values[i + len(values) // 2]
                stepped += (near * weights[axis][0][0] + far * weights[axis][0][1],)
            values = stepped
    value = values[0]
    for axis in tl.static_range(RANK):
        if order_along(axis, term, ORDER, RANK) == 1:
            value *= weights[axis][1][1]
    return value


@words.loop
def over_taps(
    x: tl.tensor,
    gy: tl.tensor,
    grid: tl.tensor,
    mix: tl.tensor,
    y: tl.tensor,
    dx: tl.tensor,
    dots: tl.tensor,
    batch: words.Size,
    channels: words.Size,
    points: words.Size,
    depth: words.Size,
    height: words.Size,
    width: words.Size,
    x_batch: words.Size,
    x_channel: words.Size,
    x_depth: words.Size,
    x_height: words.Size,
    x_width: words.Size,
    gy_batch: words.Size,
    gy_channel: words.Size,
    gy_point: words.Size,
    grid_batch: words.Size,
    grid_point: words.Size,
    grid_axis: words.Size,
    mix_batch: words.Size,
    mix_term: words.Size,
    mix_point: words.Size,
    G: tl.constexpr,
    RANK: tl.constexpr,
    ORDER: tl.constexpr,
    CHANNELS_LAST: tl.constexpr,
    POINTS: tl.constexpr,
    CHANNELS: tl.constexpr,
    PACK: tl.constexpr,
    DOT_ORDER: tl.constexpr,
) -> None:
    """Fill those of `y`, `dx` and `dots` that are given. `dx` must hold zeros.

    `y` and `dx` are of `ORDER`, and `dots` is of `DOT_ORDER`, with its terms last. If there is a
    `mix`, that sums the leading terms. A program has `POINTS` points and takes `CHANNELS` at a
    time. `channels`, and the strides of `x` but the channels', come in units of `PACK`, which
    tells the compiler that it can move so many channels at once.
    """
    COUNT: tl.constexpr = axis_tap_count(G)
    HIGHEST: tl.constexpr = ORDER if dots is None else DOT_ORDER
    ORDERS: tl.constexpr = HIGHEST + 1 if HIGHEST < COUNT else COUNT
    LAST: tl.constexpr = RANK - 1
    # With two taps to an axis, a point reads its whole cell at once. Otherwise it goes row by row.
    READS_ROWS: tl.constexpr = x is not None and COUNT != 2
    ROWS: tl.constexpr = COUNT ** (RANK - 1) if READS_ROWS or dx is not None else 0

    program = tl.program_id(0)
    channels = tl.cast(channels, tl.int64) * PACK
    if CHANNELS > 1:
        blocks = ((points - 1) // POINTS + 1).to(tl.int32)
        sample = (program // blocks).to(tl.int64)
        point = (program % blocks).to(tl.int64) * POINTS + tl.arange(0, POINTS)[:, None]
        is_live = point < points
    else:
        flat = program.to(tl.int64) * POINTS + tl.arange(0, POINTS)[:, None]
        sample = flat // points
        point = flat % points
        is_live = sample < batch
    sizes = (depth, height, width) if RANK == 3 else (height, width)
    strides = (x_depth, x_height, x_width) if RANK == 3 else (x_height, x_width)

    pixels: tl.tuple = ()
    weights: tl.tuple = ()
    grid += sample * grid_batch + point * grid_point
    for axis in tl.static_range(RANK):
        place = grid + (LAST - axis) * tl.cast(grid_axis, tl.int64)
        taps = axis_taps(tl.load(place, is_live, 0.0), sizes[axis], ORDERS, G)
        pixels += (taps[0],)
        weights += (taps[1],)
    zero = tl.full((POINTS, CHANNELS), 0.0, grid.dtype.element_ty)

    shares: tl.tuple = ()
    if mix is not None:
        mix += sample * mix_batch + point * mix_point
        for term in tl.static_range(RANK**ORDER):
            shares += (tl.load(mix + term * tl.cast(mix_term, tl.int64), is_live, 0.0),)
    sums: tl.tuple = ()
    if dots is not None:
        for _ in tl.static_range(RANK**DOT_ORDER):
            sums += (zero,)

    for first in range(0, channels, CHANNELS):
        channel = (first + tl.arange(0, CHANNELS)[None, :]).to(tl.int64)
        is_real = is_live & (channel < channels)
        # The place of a plane in a result that has its channels first.
        plane = sample * channels + channel
        if gy is not None:
            gy_place = sample * gy_batch + point * gy_point + channel * gy_channel
            partner = words.widened(tl.load(gy + gy_place, is_real, 0.0))
        total = zero
        if x is not None and COUNT == 2:
            x_plane = x + sample * x_batch * PACK + channel * x_channel
            corners = corner_values(x_plane, is_real, pixels, strides, PACK)
            if y is not None:
                for term in tl.static_range(RANK**ORDER):
                    if first_twin(term, ORDER, RANK, COUNT) >= 0:
                        found = linear_term(corners, weights, term, ORDER)
                        total += found if mix is None else found * shares[term]
            if dots is not None:
                raised: tl.tuple = ()
                for term in tl.static_range(RANK**DOT_ORDER):
                    if first_twin(term, DOT_ORDER, RANK, COUNT) == term:
                        found = linear_term(corners, weights, term, DOT_ORDER)
                        raised += (sums[term] + found * partner,)
                    else:
                        raised += (sums[term],)
                sums = raised

        # Unrolled, a cubic mode's weights would not fit in the registers.
        for row in tl.range(ROWS, loop_unroll_factor=2 ** (RANK - 1) if COUNT == 2 else 1):
            is_inside = is_real
            x_row = sample * x_batch
            dx_row = sample * 0
            outer: tl.tuple = ()
            for axis in tl.static_range(LAST):
                step = row // COUNT ** (LAST - 1 - axis) % COUNT
                pixel = pick(pixels[axis], step)
                is_inside &= pixel >= 0
                x_row += pixel.to(tl.int64) * strides[axis]
                dx_row = (dx_row + pixel) * sizes[axis + 1]
                derived: tl.tuple = ()
                for k in tl.static_range(ORDERS):
                    derived += (pick(weights[axis][k], step),)
                outer += (derived,)

            # The row's share of each derivative along it, in `y` and `dx`.
            factors: tl.tuple = ()
            if (y is not None and READS_ROWS) or dx is not None:
                for k in tl.static_range(ORDER + 1 if ORDER < COUNT else COUNT):
                    factor = tl.full((POINTS, 1), 0.0, zero.dtype)
                    for term in tl.static_range(RANK**ORDER):
                        if first_twin(term, ORDER, RANK, COUNT) >= 0:
                            if order_along(LAST, term, ORDER, RANK) == k:
                                part = row_weight(outer, term, ORDER, RANK)
                                factor += part if mix is None else part * shares[term]
                    factors += (factor,)

            values: tl.tuple = ()
            for tap in tl.static_range(COUNT):
                column = pixels[LAST][tap].to(tl.int64)
                is_read = is_inside & (column >= 0)
                if READS_ROWS:
                    x_place = (x_row + column * x_width) * PACK + channel * x_channel
                    values += (words.widened(tl.load(x + x_place, is_read, 0.0)),)
                if (y is not None and READS_ROWS) or dx is not None:
                    weight = factors[0] * weights[LAST][0][tap]
                    for k in tl.static_range(1, len(factors)):
                        weight += factors[k] * weights[LAST][k][tap]
                if y is not None and READS_ROWS:
                    total += values[tap] * weight
                if dx is not None:
                    if CHANNELS_LAST:
                        dx_place = sample * depth * height * width + dx_row + column
                        dx_place = dx_place * channels + channel
                    else:
                        dx_place = plane * depth * height * width + dx_row + column
                    tl.atomic_add(dx + dx_place, partner * weight, is_read, sem="relaxed")

            if dots is not None and READS_ROWS:
                along: tl.tuple = ()
                for k in tl.static_range(ORDERS):
                    value = values[0] * weights[LAST][k][0]
                    for tap in tl.static_range(1, COUNT):
                        value += values[tap] * weights[LAST][k][tap]
                    along += (value * partner,)
                added: tl.tuple = ()
                for term in tl.static_range(RANK**DOT_ORDER):
                    value = sums[term]
                    if first_twin(term, DOT_ORDER, RANK, COUNT) == term:
                        part = row_weight(outer, term, DOT_ORDER, RANK)
                        value += along[order_along(LAST, term, DOT_ORDER, RANK)] * part
                    added += (value,)
                sums = added
        if y is not None:
            tl.store(y + plane * points + point, total, is_real)

    if dots is not None:
        TERMS: tl.constexpr = RANK**DOT_ORDER if mix is None else RANK
        dots += (sample * points + point) * TERMS
        for kept in tl.static_range(TERMS):
            result = zero
            for lead in tl.static_range(RANK**DOT_ORDER // TERMS):
                if first_twin(lead * TERMS + kept, DOT_ORDER, RANK, COUNT) >= 0:
                    twin = sums[first_twin(lead * TERMS + kept, DOT_ORDER, RANK, COUNT)]
                    result += twin if mix is None else twin * shares[lead]
            tl.store(dots + kept, tl.sum(result, 1, keep_dims=True), is_live)
