"""Several results from one finding of the taps, on any device and in few launches."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from styleganfix._runtime import given

from ..common.images import BATCH, CHANNELS, LAST, SPACE, flat_pixels
from .portable import flat_or_none, flat_points
from .sampling import Sampling
from .taps import TAP, find_taps, mixed_weights, weighted_terms
from .terms import grid_gradient

# So many taps are read at once. A cubic mode has more, which would take too much memory.
TAPS_AT_ONCE = 8


def joint_pass(
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    wanted: Sequence[bool],
    g: Sampling,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The `wanted` of `scatter`, `gather` and the grid's gradient. Two at least are wanted."""
    taps = find_taps(flat_points(grid), order + 1 if wanted[2] else order, g)
    pixels = flat_pixels(x).type_as(grid)
    # From here on, tensors have the axes (batch, channel, tap, point).
    partner = flat_pixels(gy).type_as(grid).unsqueeze(SPACE)
    weights = mixed_weights(taps, flat_or_none(mix), order).unsqueeze(CHANNELS)
    outside = taps.inside.logical_not().unsqueeze(CHANNELS)
    dx = torch.zeros_like(pixels) if wanted[0] else None
    y: Tensor | None = None
    products: list[Tensor] = []
    for first in range(0, taps.index.shape[TAP], TAPS_AT_ONCE):
        count = min(TAPS_AT_ONCE, taps.index.shape[TAP] - first)
        weight = weights.narrow(SPACE, first, count)
        is_outside = outside.narrow(SPACE, first, count)
        shape = [*x.shape[:SPACE], count, math.prod(g.output_size)]
        places = taps.index.narrow(TAP, first, count).reshape([x.shape[BATCH], 1, count * shape[3]])
        places = places.expand([-1, x.shape[CHANNELS], -1])
        if dx is not None:
            shares = (partner * weight).masked_fill_(is_outside, 0.0)
            dx.scatter_add_(LAST, places, shares.reshape(places.shape))
        values = pixels.gather(LAST, places).reshape(shape).masked_fill_(is_outside, 0.0)
        if wanted[1]:
            part = (values * weight).sum(SPACE)
            y = part if y is None else y.add_(part)
        if wanted[2]:
            products.append(values.mul_(partner).sum(CHANNELS))
    dgrid: Tensor | None = None
    if wanted[2]:
        per_tap = products[0] if len(products) == 1 else torch.cat(products, TAP)
        terms = weighted_terms(taps, per_tap, order + 1, g)
        dgrid = grid_gradient(terms.reshape([*terms.shape[:SPACE], *g.output_size]), mix)
    return (
        given(dx).reshape(x.shape).type_as(x) if wanted[0] else None,
        given(y).reshape(gy.shape).type_as(gy) if wanted[1] else None,
        dgrid,
    )


def joint_gather_grads(
    x: Tensor, gy: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Both first gradients of the sampled image."""
    dx, _, dgrid = joint_pass(x, gy, grid, None, 0, [True, False, True], g)
    return dx, dgrid, None
