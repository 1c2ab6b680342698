# Generated from spec/sampler_pieces.yaml by `python -m opgen`. Do not edit.
"""The sampler's CPU routes: one pass over cache-sized pieces of the grid.

A pass finds each piece's taps once, for up to three results. It reads from a
copy of the image with a border of zeros, so no tap needs a mask. The "planes"
route keeps that copy channels-first, and the "rows" route channels-last.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from .layout import even_share, interleaved_window, window, write_window
from .sampler_direct import flat_pixels, flat_points
from .sampler_rows import MOST_RUNS, pass_over_rows
from .sampler_taps import (
    Sampling,
    Taps,
    across_axes,
    find_taps,
    mixed_weights,
    term_count,
    weighted_terms,
)


def some_samples(x: Tensor | None, first: int, count: int) -> Tensor | None:
    """A view of some samples of a tensor that may be absent."""
    return None if x is None else x.narrow(0, first, count)


def some_points(x: Tensor | None, first: int, count: int) -> Tensor | None:
    """A view of some points of a tensor that may be absent."""
    return None if x is None else flat_pixels(x).narrow(2, first, count)


def bordered(x: Tensor, g: Sampling) -> Tensor:
    """A copy of the image with a border of zeros, in the route's layout."""
    start = [-1] * len(g.input_size)
    if g.route == "rows":
        return flat_pixels(interleaved_window(x, start, [i + 2 for i in g.input_size]))
    return flat_pixels(window(x, start, [i + 2 for i in g.input_size]))


def bordered_index(taps: Taps, g: Sampling) -> Tensor:
    """The pixel of every tap in a bordered image. Taps outside fall on the border."""
    size = [i + 2 for i in g.input_size]
    offsets: list[Tensor] = []
    for i in range(len(size)):
        offset = taps.positions[i].clamp(-1, g.input_size[i]).long().add_(1)
        offsets.append(offset if i == len(size) - 1 else offset.mul_(math.prod(size[i + 1 :])))
    return across_axes(offsets, False)


def read_planes(
    table: Tensor,
    taps: Taps,
    index: Tensor,
    weights: Tensor | None,
    y: Tensor | None,
    gy: Tensor | None,
    dots: Tensor | None,
    order: int,
    g: Sampling,
) -> None:
    """Fill `y` with the weighted taps, and `dots` with the terms of their product with `gy`."""
    everywhere = index.reshape([index.shape[0], 1, -1]).expand([index.shape[0], table.shape[1], -1])
    values = table.gather(2, everywhere).reshape(
        [index.shape[0], table.shape[1], index.shape[1], -1]
    )
    if y is not None and weights is not None:
        shares = weights.split(1, 1)
        torch.mul(values.select(2, 0), shares[0], out=y)
        for i in range(1, index.shape[1]):
            y.addcmul_(values.select(2, i), shares[i])
    if gy is not None and dots is not None:
        factors = gy.split(1, 1)
        products = values.select(1, 0).mul_(factors[0])
        for i in range(1, table.shape[1]):
            products.addcmul_(values.select(1, i), factors[i])
        dots.copy_(weighted_terms(taps, products, order, g))


def scatter_planes(sums: Tensor, values: Tensor, index: Tensor, weights: Tensor) -> None:
    """Add each point's share to the pixels of its taps."""
    for i in range(index.shape[1]):
        share = values * weights.narrow(1, i, 1)
        sums.scatter_add_(2, index.narrow(1, i, 1).expand(values.shape), share)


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
    table = None if x is None else bordered(x, g)
    sums = None if dx is None or g.sorts else dx.new_zeros([dx.shape[0], dx.shape[1], pixels])
    unit = min(MOST_RUNS, g.piece)
    step = unit * even_share((points.shape[1] - 1) // unit + 1, g.piece // unit)
    for first in range(0, points.shape[1], step):
        count = min(step, points.shape[1] - first)
        taps = find_taps(points.narrow(1, first, count), max(order, dot_order), g)
        index = bordered_index(taps, g)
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
            read_planes(table, taps, index, weights, y_part, values, dots_part, dot_order, g)
        if not g.sorts and sums is not None and values is not None and weights is not None:
            scatter_planes(sums, values, index, weights)
    if dx is not None and sums is not None:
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
    step = even_share(
        grid.shape[0], g.piece // max(math.prod(g.output_size), math.prod(g.input_size))
    )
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
