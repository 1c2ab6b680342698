# Generated from spec/sampler_pieces.yaml by `python -m opgen`. Do not edit.
"""The sampler's CPU routes: one pass over cache-sized pieces of the grid.

A pass finds each piece's taps once, for up to three results. It reads from a
copy of the image with a border of zeros, so no tap needs a mask. The "planes"
route keeps that copy channels-first. The "rows" route stores each pixel's
channels side by side, so that a tap is one contiguous read.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from .layout import even_share, interleaved_window, transposed, window
from .sampler_direct import flat_pixels, flat_points
from .sampler_taps import (
    Sampling,
    Taps,
    across_axes,
    find_taps,
    mixed_weights,
    term_count,
    term_factors,
    term_orders,
    weighted_terms,
)

# A piece's points are a multiple of this, and are transposed in up to this many runs.
MOST_RUNS = 64


def some_samples(x: Tensor | None, first: int, count: int) -> Tensor | None:
    """A view of some samples of a tensor that may be absent."""
    return None if x is None else x.narrow(0, first, count)


def some_points(x: Tensor | None, first: int, count: int) -> Tensor | None:
    """A view of some points of a tensor that may be absent."""
    return None if x is None else flat_pixels(x).narrow(2, first, count)


def interior(x: Tensor, g: Sampling) -> Tensor:
    """A view of a bordered image without its border."""
    for i in range(len(g.input_size)):
        x = x.narrow(2 + i, 1, g.input_size[i])
    return x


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


def in_runs(x: Tensor) -> Tensor:
    """A view that splits each sample's points into equal runs, which threads can share."""
    runs = 1
    for count in [2, 4, 8, 16, 32, MOST_RUNS]:
        if x.shape[2] % count == 0 and x.shape[2] >= count * MOST_RUNS:
            runs = count
    return x.view([x.shape[0], x.shape[1], runs, -1]).transpose(1, 2)


def point_major(x: Tensor) -> Tensor:
    """A matrix with one row for each point of each sample."""
    runs = in_runs(x)
    return transposed(runs.reshape([-1, runs.shape[2], runs.shape[3]])).reshape([-1, x.shape[1]])


def write_points(y: Tensor, rows: Tensor) -> None:
    """The inverse of `point_major`, into `y`."""
    runs = in_runs(y)
    runs.copy_(transposed(rows.reshape([-1, runs.shape[3], runs.shape[2]])).reshape(runs.shape))


def weighted_rows(rows: Tensor, picks: Tensor, weights: Tensor) -> Tensor:
    """For each point, the weighted sum of the rows that its taps pick."""
    bags = torch.arange(0, picks.numel(), weights.shape[1], device=picks.device)
    return torch.embedding_bag(
        rows, picks, bags, False, 0, False, point_major(weights).reshape([-1])
    )[0]


def read_rows(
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
    """As `read_planes`, from a table that has each pixel's channels side by side."""
    rows = table.transpose(1, 2).reshape([-1, table.shape[1]])
    starts = torch.arange(index.shape[0], device=index.device).reshape([-1, 1, 1]) * table.shape[2]
    picks = point_major(index if index.shape[0] == 1 else index + starts).reshape([-1])
    if y is not None and weights is not None:
        write_points(y, weighted_rows(rows, picks, weights))
    if gy is not None and dots is not None:
        partner = point_major(gy)
        ones = partner.new_full([table.shape[1]], 1.0)
        terms = dots.unbind(1)
        rank = len(g.input_size)
        for term in range(len(terms)):
            # Mixed derivatives repeat, and high ones vanish.
            twin = 0
            for other in range(term, -1, -1):
                if all(
                    [
                        n == m
                        for n, m in zip(
                            term_orders(other, order, rank), term_orders(term, order, rank)
                        )
                    ]
                ):
                    twin = other
            factors = term_factors(taps, term, order)
            if len(factors) == 0:
                terms[term].zero_()
            elif twin < term:
                terms[term].copy_(terms[twin])
            else:
                products = weighted_rows(rows, picks, across_axes(factors, True)).mul_(partner)
                terms[term].copy_(products.matmul(ones).reshape([dots.shape[0], dots.shape[2]]))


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
    table = None if x is None else bordered(x, g)
    sums = (
        None
        if dx is None
        else dx.new_zeros([dx.shape[0], dx.shape[1], math.prod([i + 2 for i in g.input_size])])
    )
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
        if table is not None:
            y_part = some_points(y, first, count)
            dots_part = some_points(dots, first, count)
            if g.route == "rows":
                read_rows(table, taps, index, weights, y_part, values, dots_part, dot_order, g)
            else:
                read_planes(table, taps, index, weights, y_part, values, dots_part, dot_order, g)
        if sums is not None and values is not None and weights is not None:
            for i in range(index.shape[1]):
                share = values * weights.narrow(1, i, 1)
                sums.scatter_add_(2, index.narrow(1, i, 1).expand(values.shape), share)
    if dx is not None and sums is not None:
        dx.copy_(
            interior(sums.reshape([dx.shape[0], dx.shape[1], *[i + 2 for i in g.input_size]]), g)
        )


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
