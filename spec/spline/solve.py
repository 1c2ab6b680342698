"""The spline's equations, solved by cyclic reduction in a few passes over the image.

Filtering with [1, -4, 1] turns the equations' weights [1, 4, 1] into [1, -14, 1] on every second
sample. Each further pass doubles that distance and about squares the centre's weight, until the
neighbours are lost in rounding. A margin continues the samples past each end.

No product of matrices or convolution is used, because a GPU may round their inputs to 10 bits.
"""

import math

import torch
from torch import Tensor

from ..common.images import SPACE

# The centre's weight in each pass, where each neighbour's is 1. Float32 needs four of them.
CENTRES = [-4.0, 14.0, 194.0, 37634.0, 1416317954.0]
# The values that stay in cache beside their temporaries.
BUNDLE = 262144


def ends_for(padding_mode: str, align_corners: bool | None) -> str:
    """What the sampler reads one step past an end: "zero", the "last" value or that "before"."""
    if padding_mode == "zeros":
        return "zero"
    is_aligned: bool = False if align_corners is None else align_corners
    return "before" if padding_mode == "reflection" and is_aligned else "last"


def along(values: Tensor, axis: int, rank: int) -> Tensor:
    """A vector, shaped to broadcast along one axis."""
    return values.reshape([-1, *[1] * (rank - 1 - axis)])


def with_margins(x: Tensor, axis: int, reach: int, ends: str) -> Tensor:
    """The samples, reflected outwards at both ends. Across a zero they change sign."""
    size = x.shape[axis]
    # The mirrors stand this many half steps outside the end samples.
    gap = ["before", "last", "zero"].index(ends)
    span = max(size - 1 + gap, 1)
    # In half steps too: how far the margin's samples lie past a mirror, within one period.
    phase = torch.arange(2 - gap, 2 * reach + 2 - gap, 2, device=x.device).fmod(4 * span)
    inward = torch.minimum(phase, 4 * span - phase) - gap
    index = inward.div(2, rounding_mode="floor").clamp(0, size - 1)
    first = x.index_select(axis, index.flip([0]))
    last = x.index_select(axis, size - 1 - index)
    if ends == "zero":
        signs = (phase.sign() * (phase - 2 * span).sign()).type_as(x)
        first = first * along(signs.flip([0]), axis, x.ndim)
        last = last * along(signs, axis, x.ndim)
    return torch.cat([first, x, last], axis)


def reduced(x: Tensor, axis: int, ends: str) -> Tensor:
    """The solution along one axis."""
    centres = CENTRES if x.element_size() == 8 else CENTRES[:4]
    y = with_margins(x, axis, math.prod([2] * len(centres)) - 1, ends)
    step = 1
    for centre in centres:
        size = y.shape[axis] - 2 * step
        neighbours = y.narrow(axis, 0, size) + y.narrow(axis, 2 * step, size)
        # Each pass keeps a constant as it is.
        share = 1 / (centre + 2)
        y = neighbours.mul_(share).add_(y.narrow(axis, step, size), alpha=centre * share)
        step = 2 * step
    return y


def solve_axis(x: Tensor, axis: int, ends: str, transposed: bool) -> Tensor:
    """The solution of the equations along one axis, or of their transpose."""
    if not transposed or ends != "before":
        return reduced(x, axis, ends)
    # Only these equations are not symmetric. They are once the two at the ends are halved.
    places = torch.arange(x.shape[axis], device=x.device)
    is_end = torch.minimum(places, places.flip([0])).eq(0)
    halved = along(1 - is_end.type_as(x) / 2, axis, x.ndim)
    return reduced(x / halved, axis, ends) * halved


def widened(x: Tensor) -> Tensor:
    """Half precision is solved in float32."""
    return (x.float() if x.element_size() < 4 else x).contiguous()


def solve_axes(x: Tensor, ends: str, transposed: bool) -> Tensor:
    """The solution along every spatial axis."""
    y = widened(x)
    for axis in range(SPACE, x.ndim):
        y = solve_axis(y, axis, ends, transposed)
    return y.type_as(x)


def solve_in_pieces(x: Tensor, ends: str, transposed: bool) -> Tensor:
    """The same, with all passes along an axis made on one bundle of lines at a time."""
    source = widened(x)
    y = torch.empty_like(source)
    for axis in range(SPACE, x.ndim):
        shape = [math.prod(x.shape[:axis]), x.shape[axis], math.prod(x.shape[axis + 1 :])]
        lines = max(BUNDLE // shape[1], 1)
        rows = max(lines // shape[2], 1)
        for block, into in zip(source.view(shape).split(rows), y.view(shape).split(rows)):
            for bundle, place in zip(block.split(lines, 2), into.split(lines, 2)):
                place.copy_(solve_axis(bundle, 1, ends, transposed))
        source = y
    return y.type_as(x)
