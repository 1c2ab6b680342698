# Generated from spec/sampler/jobs.py by `python -m opgen`. Do not edit.
"""The work of one pass over the grid, which the "planes" and "rows" kernels carry out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from styleganfix._runtime import given, replace

from ..common.images import BATCH, CHANNELS, LAST, SPACE
from .portable import flat_or_none, flat_points
from .sampling import Sampling
from .terms import grid_gradient, term_count


@dataclass(slots=True, eq=False)
class Job:
    """What a pass reads, and those of its three results that are wanted. Space is flattened.

    `y` gets `gather` and `dx` gets `scatter`, both of `order`. `dots` gets `dot` of `dot_order`.
    """

    points: Tensor
    x: Tensor | None
    gy: Tensor | None
    mix: Tensor | None
    order: int
    dot_order: int
    y: Tensor | None
    dx: Tensor | None
    dots: Tensor | None


def make_job(
    x: Tensor | None,
    gy: Tensor | None,
    grid: Tensor,
    mix: Tensor | None,
    orders: tuple[int, int],
    wanted: Sequence[bool],
    g: Sampling,
) -> Job:
    """A job with room for the `wanted` of `dx`, `y` and `dots`."""
    points = flat_points(grid)
    planes = given(gy if x is None else x).shape[:SPACE]
    terms = [points.shape[BATCH], term_count(orders[1], g), points.shape[LAST]]
    return Job(
        points=points,
        x=flat_or_none(x),
        gy=flat_or_none(gy),
        mix=flat_or_none(mix),
        order=orders[0],
        dot_order=orders[1],
        dx=grid.new_empty([*planes, math.prod(g.input_size)]) if wanted[0] else None,
        y=grid.new_empty([*planes, points.shape[LAST]]) if wanted[1] else None,
        dots=grid.new_empty(terms) if wanted[2] else None,
    )


def gather_job(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Job:
    """The job of `gather`."""
    return make_job(x, None, grid, mix, (order, 0), [False, True, False], g)


def scatter_job(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Job:
    """The job of `scatter`."""
    return make_job(None, gy, grid, mix, (order, 0), [True, False, False], g)


def dot_job(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Job:
    """The job of `dot`."""
    return make_job(x, gy, grid, None, (0, order), [False, False, True], g)


def gather_grads_job(x: Tensor, gy: Tensor, grid: Tensor, g: Sampling) -> Job:
    """The job of both first gradients of the sampled image."""
    return make_job(x, gy, grid, None, (0, 1), [True, False, True], g)


def dot_grads_job(
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    grad: Tensor,
    order: int,
    wanted: Sequence[bool],
    g: Sampling,
) -> Job:
    """The job of the wanted gradients of `dot`."""
    return make_job(x, gy, grid, grad, (order, order + 1), wanted, g)


def gathered(job: Job, g: Sampling) -> Tensor:
    """A finished job's `y`."""
    return given(job.y).view([*given(job.y).shape[:SPACE], *g.output_size])


def scattered(job: Job, g: Sampling) -> Tensor:
    """A finished job's `dx`."""
    return given(job.dx).view([*given(job.dx).shape[:SPACE], *g.input_size])


def dotted(job: Job, g: Sampling) -> Tensor:
    """A finished job's `dots`."""
    return given(job.dots).view([*given(job.dots).shape[:SPACE], *g.output_size])


def gather_grads_of(job: Job, g: Sampling) -> tuple[Tensor, Tensor, Tensor | None]:
    """The gradients of `gather` from their finished job."""
    return scattered(job, g), grid_gradient(dotted(job, g), None), None


def dot_grads_of(
    job: Job, grad: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The gradients of `dot` from their finished job."""
    return (
        None if job.dx is None else scattered(job, g),
        None if job.y is None else gathered(job, g),
        None if job.dots is None else grid_gradient(dotted(job, g), grad),
    )


def part_of(x: Tensor | None, axis: int, first: int, count: int) -> Tensor | None:
    """A view of a stretch of a tensor that may be absent."""
    return None if x is None else x.narrow(axis, first, count)


def split_job(job: Job, axis: int, most: int) -> list[Job]:
    """Jobs on views of `most` samples or points at a time. Points share their sample's images."""
    total = job.points.shape[axis]
    if total <= most:
        return [job]
    parts: list[Job] = []
    for first in range(0, total, most):
        count = min(most, total - first)
        part = replace(
            job,
            points=job.points.narrow(axis, first, count),
            x=part_of(job.x, axis, first, count) if axis == BATCH else job.x,
            gy=part_of(job.gy, axis, first, count),
            mix=part_of(job.mix, axis, first, count),
            y=part_of(job.y, axis, first, count),
            dx=part_of(job.dx, axis, first, count) if axis == BATCH else job.dx,
            dots=part_of(job.dots, axis, first, count),
        )
        parts.append(part)
    return parts


def channel_count(job: Job) -> int:
    """The channels of a job's images."""
    return given(job.gy if job.x is None else job.x).shape[CHANNELS]
