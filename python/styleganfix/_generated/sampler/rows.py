# Generated from spec/sampler/rows.py by `python -m opgen`. Do not edit.
"""The "rows" kernel, on matrices with one row for each pixel or point.

A pixel's channels lie side by side, so a tap is one contiguous read, and a weighted sum of taps
is one call of `embedding_bag`. Taps outside the image go to a spare row of zeros.
"""

import math

import torch
from torch import Tensor

from styleganfix._runtime import given

from ..common.images import BATCH, CHANNELS, LAST, even_share, transposed
from .jobs import Job, channel_count, split_job
from .sampling import Sampling
from .taps import (
    TAP,
    Taps,
    across_axes,
    find_taps,
    mixed_weights,
    tap_count,
    term_factors,
    weighted_terms,
)
from .terms import term_orders

# The values that a piece gives, or twice its taps if those are more.
ROW_PIECE = 2097152
# A matrix is transposed in up to this many blocks, which threads can share.
BLOCKS = 64


def in_blocks(x: Tensor) -> Tensor:
    """A view of one sample's (1, channel, point) as (block, channel, point)."""
    blocks = 1
    for count in [2, 4, 8, 16, 32, BLOCKS]:
        if x.shape[LAST] % count == 0 and x.shape[LAST] >= count * BLOCKS:
            blocks = count
    return x.view([x.shape[CHANNELS], blocks, -1]).transpose(0, 1)


def as_rows(x: Tensor) -> Tensor:
    """One sample as a matrix with a row for each point or pixel."""
    return transposed(in_blocks(x)).reshape([-1, x.shape[CHANNELS]])


def write_rows(y: Tensor, rows: Tensor) -> None:
    """The inverse of `as_rows`, into `y`."""
    blocks = in_blocks(y)
    blocks.copy_(transposed(rows.reshape([blocks.shape[0], -1, blocks.shape[1]])))


def weighted_rows(table: Tensor, picks: Tensor, weights: Tensor) -> Tensor:
    """For each point, the weighted sum of the rows that its taps pick."""
    bags = torch.arange(0, picks.numel(), weights.shape[TAP], device=picks.device)
    return torch.embedding_bag(table, picks, bags, False, 0, False, as_rows(weights).view([-1]))[0]


def scatter_rows(values: Tensor, picks: Tensor, weights: Tensor, height: int) -> Tensor:
    """The adjoint of `weighted_rows`. With the taps sorted by pixel, it is such a sum too."""
    order = picks.int().argsort(stable=True)
    counts = picks.bincount(minlength=height)
    points = order.div(weights.shape[TAP], rounding_mode="trunc")
    bags = counts.cumsum(LAST) - counts
    shares = as_rows(weights).take(order)
    return torch.embedding_bag(values, points, bags, False, 0, False, shares)[0]


def linear_slopes(table: Tensor, picks: Tensor, taps: Taps, partner: Tensor, g: Sampling) -> Tensor:
    """Bilinear mode's first terms. As in stock, pixels are subtracted before they are weighted."""
    columns = picks.view([-1, tap_count(g)]).unbind(LAST)
    bags = torch.arange(0, 2 * partner.shape[0], 2, device=picks.device)
    signs = torch.arange(-1, 2, 2, dtype=table.dtype, device=table.device).repeat(
        [partner.shape[0]]
    )
    products = [partner.new_zeros([partner.shape[0]])]
    for column in columns[1:]:
        pairs = torch.stack([columns[0], column], LAST).view([-1])
        rises = torch.embedding_bag(table, pairs, bags, False, 0, False, signs)[0]
        products.append(rises.mul_(partner).sum(LAST))
    return weighted_terms(taps, torch.stack(products).unsqueeze(BATCH), 1, g)


def write_dots(job: Job, table: Tensor, picks: Tensor, taps: Taps, partner: Tensor) -> None:
    """Fill `dots` with the terms of the product of the sampled rows and `partner`."""
    terms = given(job.dots).select(BATCH, 0).unbind(0)
    seen: list[int] = []
    for term in range(len(terms)):
        # Mixed derivatives repeat, and high ones vanish.
        key = 0
        for count in term_orders(term, job.dot_order, len(taps.weights)):
            key = key * (job.dot_order + 1) + count
        factors = term_factors(taps, term, job.dot_order)
        if len(factors) == 0:
            terms[term].zero_()
        elif key in seen:
            terms[term].copy_(terms[seen.index(key)])
        else:
            weights = across_axes(factors)
            sampled = weighted_rows(table, picks, weights)
            if job.dot_order == 1:
                # Where the image is flat, this sum has the same rounding error, and so cancels it.
                firsts = picks.view([-1, weights.shape[TAP]]).narrow(LAST, 0, 1)
                firsts = firsts.expand([-1, weights.shape[TAP]]).reshape([-1])
                torch.add(sampled, weighted_rows(table, firsts, weights), alpha=-1, out=sampled)
            terms[term].copy_(sampled.mul_(partner).sum(LAST))
        seen.append(key)


def run_sample(job: Job, most: int, g: Sampling) -> None:
    """Carry out one sample's job, `most` points at a time."""
    pixels = math.prod(g.input_size)
    spare = BLOCKS - pixels % BLOCKS
    table = None if job.x is None else as_rows(torch.nn.functional.pad(job.x, [0, spare]))
    sums: Tensor | None = None
    for piece in split_job(job, LAST, most):
        taps = find_taps(piece.points, max(job.order, job.dot_order), g)
        picks = as_rows(torch.where(taps.inside, taps.index, pixels)).view([-1])
        partner = None if job.gy is None else as_rows(given(piece.gy))
        if job.dots is not None and job.dot_order == 1 and g.mode == "bilinear":
            given(piece.dots).copy_(linear_slopes(given(table), picks, taps, given(partner), g))
        elif job.dots is not None:
            write_dots(piece, given(table), picks, taps, given(partner))
        if job.y is not None or job.dx is not None:
            weights = mixed_weights(taps, piece.mix, job.order)
            if job.y is not None:
                write_rows(given(piece.y), weighted_rows(given(table), picks, weights))
            if job.dx is not None:
                part = scatter_rows(given(partner), picks, weights, pixels + spare)
                sums = part if sums is None else sums.add_(part)
    if job.dx is not None:
        write_rows(job.dx, given(sums).narrow(0, 0, pixels))


def points_per_piece(channels: int, g: Sampling) -> int:
    """How many points a piece has at most."""
    return ROW_PIECE // max(2 * tap_count(g), channels)


def on_rows(job: Job, g: Sampling) -> Job:
    """Carry out a job, sample by sample."""
    blocks = (job.points.shape[LAST] - 1) // BLOCKS + 1
    most = BLOCKS * even_share(blocks, points_per_piece(channel_count(job), g) // BLOCKS)
    for sample in split_job(job, BATCH, 1):
        run_sample(sample, most, g)
    return job
