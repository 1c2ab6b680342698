"""The sampler's primitives on any device, one tap at a time.

Taps outside the image are selected away, never multiplied by zero, so a pixel that no point
reads cannot harm a result.
"""

import math

import torch
from torch import Tensor

from ..common.images import BATCH, CHANNELS, LAST, SPACE, flat_pixels
from .sampling import Sampling
from .taps import TAP, Taps, find_taps, mixed_weights, weighted_terms
from .terms import as_terms


def flat_points(grid: Tensor) -> Tensor:
    """A grid as (batch, coordinate, point)."""
    return flat_pixels(as_terms(grid))


def flat_or_none(x: Tensor | None) -> Tensor | None:
    """As `flat_pixels`, for a tensor that may be absent."""
    return None if x is None else flat_pixels(x)


def read_tap(pixels: Tensor, taps: Taps, tap: int) -> Tensor:
    """One tap's pixels in every channel, or zeros where it is outside."""
    index = taps.index.narrow(TAP, tap, 1).expand([-1, pixels.shape[CHANNELS], -1])
    return torch.where(taps.inside.narrow(TAP, tap, 1), pixels.gather(LAST, index), 0.0)


def portable_gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """A mix of the terms of one derivative of the sampled image."""
    taps = find_taps(flat_points(grid), order, g)
    weights = mixed_weights(taps, flat_or_none(mix), order).split(1, TAP)
    pixels = flat_pixels(x)
    y: Tensor = read_tap(pixels, taps, 0) * weights[0]
    for tap in range(1, len(weights)):
        y = y.addcmul(read_tap(pixels, taps, tap), weights[tap])
    return y.reshape([*x.shape[:SPACE], *g.output_size]).type_as(x)


def portable_scatter(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, in_place: bool, g: Sampling
) -> Tensor:
    """The adjoint of `portable_gather` in the image. Unless `in_place`, each tap copies that."""
    taps = find_taps(flat_points(grid), order, g)
    weights = mixed_weights(taps, flat_or_none(mix), order).split(1, TAP)
    values = flat_pixels(gy)
    x = gy.new_zeros([*gy.shape[:SPACE], math.prod(g.input_size)], dtype=grid.dtype)
    for index, inside, weight in zip(taps.index.split(1, TAP), taps.inside.split(1, TAP), weights):
        share = torch.where(inside, values * weight, 0.0)
        places = index.expand(values.shape)
        x = x.scatter_add_(LAST, places, share) if in_place else x.scatter_add(LAST, places, share)
    return x.reshape([*gy.shape[:SPACE], *g.input_size]).type_as(gy)


def portable_dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `portable_gather` in the mix."""
    taps = find_taps(flat_points(grid), order, g)
    pixels = flat_pixels(x)
    values = flat_pixels(gy).type_as(grid)
    count = taps.index.shape[TAP]
    products = [(read_tap(pixels, taps, tap) * values).sum(CHANNELS) for tap in range(count)]
    terms = weighted_terms(taps, torch.stack(products, TAP), order, g)
    return terms.reshape([x.shape[BATCH], terms.shape[TAP], *g.output_size])
