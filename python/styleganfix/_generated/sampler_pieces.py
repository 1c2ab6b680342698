# Generated from spec/sampler_pieces.yaml by `python -m opgen`. Do not edit.
"""The sampler's CPU routes: one pass over cache-sized pieces of the grid.

A pass finds each piece's taps once, for up to three results. It reads from a
copy of the image with a border of zeros, so no tap needs a mask. The "planes"
route keeps that copy channels-first, and the "rows" route channels-last. The
"sparse" route has too few points to pay for a copy, and masks its taps.
"""

from __future__ import annotations

import math

from torch import Tensor

from .layout import even_share, interleaved_window, window, write_window
from .sampler_direct import clamped_index, flat_pixels, flat_points
from .sampler_planes import read_planes, scatter_planes
from .sampler_rows import MOST_RUNS, pass_over_rows
from .sampler_taps import Sampling, Taps, across_axes, find_taps, mixed_weights, term_count


def some_samples(x: Tensor | None, first: int, count: int) -> Tensor | None:
    """A view of some samples of a tensor that may be absent."""
    return None if x is None else x.narrow(0, first, count)


def some_points(x: Tensor | None, first: int, count: int) -> Tensor | None:
    """A view of some points of a tensor that may be absent."""
    return None if x is None else flat_pixels(x).narrow(2, first, count)


def image_table(x: Tensor, g: Sampling) -> Tensor:
    """What a route reads. For most, a copy of the image with a border of zeros."""
    start = [-1] * len(g.input_size)
    if g.route == "sparse":
        return flat_pixels(x)
    if g.route == "rows":
        return flat_pixels(interleaved_window(x, start, [i + 2 for i in g.input_size]))
    return flat_pixels(window(x, start, [i + 2 for i in g.input_size]))


def table_index(taps: Taps, g: Sampling) -> tuple[Tensor, Tensor | None]:
    """The pixel of every tap in the table, and which are outside if no border catches them."""
    if g.route == "sparse":
        index, inside = clamped_index(taps, g)
        return index, inside.logical_not()
    size = [i + 2 for i in g.input_size]
    offsets: list[Tensor] = []
    for i in range(len(size)):
        offset = taps.positions[i].clamp(-1, g.input_size[i]).long().add_(1)
        offsets.append(offset if i == len(size) - 1 else offset.mul_(math.prod(size[i + 1 :])))
    return across_axes(offsets, False), None


def pass_over_points(
    x: Tensor | None,
    gy: Tensor | None,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    dot_order: int,
    y: Tensor | None,
    dx: Tensor | None,
    dots: Tensor | None,
    g: Sampling,
) -> None:
    """`sample_pass` for samples whose bordered images fit in memory together."""
    points = flat_points(grid)
    pixels = math.prod([i + 2 for i in g.input_size])
    table = None if x is None else image_table(x, g)
    sums: Tensor | None = None
    if dx is not None and not g.sorts:
        sums = (
            flat_pixels(dx.zero_())
            if g.route == "sparse"
            else dx.new_zeros([dx.shape[0], dx.shape[1], pixels])
        )
    unit = min(MOST_RUNS, g.piece)
    step = unit * even_share((points.shape[1] - 1) // unit + 1, g.piece // unit)
    for first in range(0, points.shape[1], step):
        count = min(step, points.shape[1] - first)
        taps = find_taps(points.narrow(1, first, count), max(order, dot_order), g)
        index, outside = table_index(taps, g)
        weights = (
            None
            if y is None and dx is None
            else mixed_weights(taps, some_points(mix, first, count), order)
        )
        values = some_points(gy, first, count)
        y_part = some_points(y, first, count)
        dots_part = some_points(dots, first, count)
        if g.route == "rows" and (table is not None or g.sorts):
            sorts = g.sorts and dx is not None
            part = pass_over_rows(
                table, taps, index, weights, y_part, values, dots_part, dot_order, sorts, pixels
            )
            if part is not None:
                sums = part if sums is None else sums.add_(part)
        elif table is not None:
            read_planes(
                table, taps, index, outside, weights, y_part, values, dots_part, dot_order, g
            )
        if not g.sorts and sums is not None and values is not None and weights is not None:
            scatter_planes(sums, values, index, outside, weights, g)
    if dx is not None and sums is not None and g.route != "sparse":
        size = [i + 2 for i in g.input_size]
        if g.sorts:
            image = sums.reshape([dx.shape[0], *size, dx.shape[1]]).movedim(-1, 1)
        else:
            image = sums.reshape([dx.shape[0], dx.shape[1], *size])
        write_window(dx, image, [-1] * len(size), 0)


def sample_pass(
    x: Tensor | None,
    gy: Tensor | None,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    dot_order: int,
    y: Tensor | None,
    dx: Tensor | None,
    dots: Tensor | None,
    g: Sampling,
) -> None:
    """Fill those of `y`, `dx` and `dots` that are given.

    They get `gather` and `scatter` of `order`, and `dot` of `dot_order`.
    """
    copied = 0 if g.route == "sparse" else math.prod(g.input_size)
    step = even_share(grid.shape[0], g.piece // max(math.prod(g.output_size), copied))
    for first in range(0, grid.shape[0], step):
        count = min(step, grid.shape[0] - first)
        pass_over_points(
            some_samples(x, first, count),
            some_samples(gy, first, count),
            grid.narrow(0, first, count),
            some_samples(mix, first, count),
            order,
            dot_order,
            some_samples(y, first, count),
            some_samples(dx, first, count),
            some_samples(dots, first, count),
            g,
        )


def pieces_gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """`gather` in one pass."""
    y = x.new_empty([x.shape[0], x.shape[1], *g.output_size])
    sample_pass(x, None, grid, mix, order, 0, y, None, None, g)
    return y


def pieces_scatter(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """`scatter` in one pass."""
    dx = gy.new_empty([gy.shape[0], gy.shape[1], *g.input_size])
    sample_pass(None, gy, grid, mix, order, 0, None, dx, None, g)
    return dx


def pieces_dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """`dot` in one pass."""
    dots = x.new_empty([x.shape[0], term_count(order, g), *g.output_size])
    sample_pass(x, gy, grid, None, 0, order, None, None, dots, g)
    return dots
