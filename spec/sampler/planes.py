"""The "planes" kernel, which reads and adds one channel's plane at a time.

A tap outside the image has a weight of zero, so it needs a mask only if some value is not finite.
"""

import torch
from torch import Tensor

from styleganfix._runtime import given

from ..common.images import BATCH, CHANNELS, LAST, even_share, is_finite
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


def masked(values: Tensor, taps: Taps, is_clean: bool) -> Tensor:
    """Some (batch, channel, tap, point), with zeros outside the image unless all `is_clean`."""
    if is_clean:
        return values
    return values.masked_fill_(taps.inside.logical_not().unsqueeze(CHANNELS), 0.0)


def kept_inside(per_tap: Tensor, taps: Taps, g: Sampling) -> Tensor:
    """Zeros for the taps outside the image. Under other paddings, these have no weight anyway."""
    return per_tap * taps.inside if g.padding_mode == "zeros" else per_tap


def read_planes(x: Tensor, taps: Taps) -> Tensor:
    """The pixels of the taps as (batch, channel, tap, point)."""
    values = x.gather(LAST, in_every_channel(taps.index, x.shape[CHANNELS]))
    return values.view([*x.shape[:LAST], *taps.index.shape[TAP:]])


def write_weighted(y: Tensor, values: Tensor, weights: Tensor) -> None:
    """Fill `y` with the weighted sum of each point's taps."""
    shares = weights.split(1, TAP)
    taps = values.unbind(-2)
    torch.mul(taps[0], shares[0], out=y)
    for tap, share in zip(taps[1:], shares[1:]):
        y.addcmul_(tap, share)


def add_to_planes(dx: Tensor, gy: Tensor, taps: Taps, weights: Tensor, is_clean: bool) -> None:
    """Add each point's share to the pixels of its taps."""
    shares = masked(gy.unsqueeze(-2) * weights.unsqueeze(CHANNELS), taps, is_clean)
    places = in_every_channel(taps.index, dx.shape[CHANNELS])
    dx.scatter_add_(LAST, places, shares.reshape(places.shape))


def run_piece(job: Job, is_clean: bool, g: Sampling) -> None:
    """Carry out a job that is small enough to take at once."""
    taps = find_taps(job.points, max(job.order, job.dot_order), g)
    weights: Tensor | None = None
    if job.y is not None or job.dx is not None:
        weights = kept_inside(mixed_weights(taps, job.mix, job.order), taps, g)
    if job.dx is not None:
        add_to_planes(job.dx, given(job.gy), taps, given(weights), is_clean)
    if job.x is not None:
        values = masked(read_planes(job.x, taps), taps, is_clean)
        if job.y is not None:
            write_weighted(job.y, values, given(weights))
        if job.dots is not None:
            products = values.mul_(given(job.gy).unsqueeze(-2)).sum(CHANNELS)
            job.dots.copy_(weighted_terms(taps, kept_inside(products, taps, g), job.dot_order, g))


def on_planes(job: Job, g: Sampling) -> Job:
    """Carry out a job in pieces."""
    if job.dx is not None:
        job.dx.zero_()
    is_clean = is_finite(job.points) and is_finite(job.x)
    is_clean = is_clean and is_finite(job.gy) and is_finite(job.mix)
    most = PLANE_PIECE // (tap_count(g) * (channel_count(job) + TAP_CHANNELS))
    points = job.points.shape[LAST]
    for samples in split_job(job, BATCH, even_share(job.points.shape[BATCH], most // points)):
        for piece in split_job(samples, LAST, even_share(points, most)):
            run_piece(piece, is_clean, g)
    return job
