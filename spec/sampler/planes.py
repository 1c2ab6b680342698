"""The "planes" row, which reads and adds one channel's plane at a time."""

import torch
from torch import Tensor

from styleganfix._runtime import given

from ..common.images import BATCH, CHANNELS, LAST, even_share
from .jobs import Job, channel_count, split_job
from .sampling import Sampling
from .taps import TAP, Taps, find_taps, mixed_weights, tap_count, weighted_terms

# The values that a piece reads. Its temporaries then stay in cache.
PLANE_PIECE = 2097152
# The taps themselves take as much room as this many channels.
TAP_CHANNELS = 2


def in_every_channel(index: Tensor, channels: int) -> Tensor:
    """All taps of all points in one list, for each channel."""
    return index.reshape([index.shape[BATCH], 1, -1]).expand([-1, channels, -1])


def read_planes(x: Tensor, taps: Taps, outside: Tensor) -> Tensor:
    """The pixels of the taps as (batch, channel, tap, point), with zeros outside the image."""
    values = x.gather(LAST, in_every_channel(taps.index, x.shape[CHANNELS]))
    return values.view([*x.shape[:LAST], *taps.index.shape[TAP:]]).masked_fill_(outside, 0.0)


def write_weighted(y: Tensor, values: Tensor, weights: Tensor) -> None:
    """Fill `y` with the weighted sum of each point's taps."""
    shares = weights.split(1, TAP)
    taps = values.unbind(-2)
    torch.mul(taps[0], shares[0], out=y)
    for tap, share in zip(taps[1:], shares[1:]):
        y.addcmul_(tap, share)


def add_to_planes(dx: Tensor, gy: Tensor, taps: Taps, outside: Tensor, weights: Tensor) -> None:
    """Add each point's share to the pixels of its taps."""
    shares = (gy.unsqueeze(-2) * weights.unsqueeze(CHANNELS)).masked_fill_(outside, 0.0)
    places = in_every_channel(taps.index, dx.shape[CHANNELS])
    dx.scatter_add_(LAST, places, shares.reshape(places.shape))


def run_piece(job: Job, g: Sampling) -> None:
    """Carry out a job that is small enough to take at once."""
    taps = find_taps(job.points, max(job.order, job.dot_order), g)
    outside = taps.inside.logical_not().unsqueeze(CHANNELS)
    weights = None if job.y is None and job.dx is None else mixed_weights(taps, job.mix, job.order)
    if job.dx is not None:
        add_to_planes(job.dx, given(job.gy), taps, outside, given(weights))
    if job.x is not None:
        values = read_planes(job.x, taps, outside)
        if job.y is not None:
            write_weighted(job.y, values, given(weights))
        if job.dots is not None:
            products = values.mul_(given(job.gy).unsqueeze(-2)).sum(CHANNELS)
            job.dots.copy_(weighted_terms(taps, products, job.dot_order, g))


def on_planes(job: Job, g: Sampling) -> Job:
    """Carry out a job in pieces."""
    if job.dx is not None:
        job.dx.zero_()
    most = PLANE_PIECE // (tap_count(g) * (channel_count(job) + TAP_CHANNELS))
    points = job.points.shape[LAST]
    for samples in split_job(job, BATCH, even_share(job.points.shape[BATCH], most // points)):
        for piece in split_job(samples, LAST, even_share(points, most)):
            run_piece(piece, g)
    return job
