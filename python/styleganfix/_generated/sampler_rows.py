# Generated from spec/sampler_rows.yaml by `python -m opgen`. Do not edit.
"""The sampler's "rows" route, on matrices with one row for each pixel or point.

A pixel's channels lie side by side, so a tap is one contiguous read, and a
weighted sum of taps is one call of `embedding_bag`.
"""

from __future__ import annotations

import torch
from torch import Tensor

from .layout import transposed
from .sampler_taps import Taps, across_axes, term_factors, term_orders

# A piece's points are a multiple of this, and are transposed in up to this many runs.
MOST_RUNS = 64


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


def row_picks(index: Tensor, pixels: int) -> Tensor:
    """The row of every tap of every point, where each sample has this many pixels."""
    starts = torch.arange(index.shape[0], device=index.device).reshape([-1, 1, 1]) * pixels
    return point_major(index if index.shape[0] == 1 else index + starts).reshape([-1])


def dot_rows(
    rows: Tensor, picks: Tensor, taps: Taps, partner: Tensor, dots: Tensor, order: int
) -> None:
    """Fill `dots` with the terms of the product of the sampled rows and `partner`."""
    ones = partner.new_full([partner.shape[-1]], 1.0)
    terms = dots.unbind(1)
    rank = len(taps.weights)
    for term in range(len(terms)):
        # Mixed derivatives repeat, and high ones vanish.
        twin = 0
        for other in range(term, -1, -1):
            if all(
                [
                    n == m
                    for n, m in zip(term_orders(other, order, rank), term_orders(term, order, rank))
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


def scatter_rows(values: Tensor, picks: Tensor, weights: Tensor, pixels: int) -> Tensor:
    """The adjoint of `weighted_rows`. With the taps sorted by pixel, it is such a sum too."""
    order = picks.int().argsort(stable=True)
    counts = picks.bincount(minlength=pixels)
    return torch.embedding_bag(
        values,
        order.div(weights.shape[1], rounding_mode="trunc"),
        counts.cumsum(-1) - counts,
        False,
        0,
        False,
        point_major(weights).take(order),
    )[0]


def pass_over_rows(
    table: Tensor | None,
    taps: Taps,
    index: Tensor,
    weights: Tensor | None,
    y: Tensor | None,
    gy: Tensor | None,
    dots: Tensor | None,
    order: int,
    sorts: bool,
    pixels: int,
) -> Tensor | None:
    """Fill `y` and `dots` for one piece. If it `sorts`, give its share of the image's gradient."""
    picks = row_picks(index, pixels)
    partner = point_major(gy) if gy is not None and (sorts or dots is not None) else None
    if table is not None:
        rows = table.transpose(1, 2).reshape([-1, table.shape[1]])
        if y is not None and weights is not None:
            write_points(y, weighted_rows(rows, picks, weights))
        if dots is not None and partner is not None:
            dot_rows(rows, picks, taps, partner, dots, order)
    if sorts and partner is not None and weights is not None:
        return scatter_rows(partner, picks, weights, index.shape[0] * pixels)
    return None
