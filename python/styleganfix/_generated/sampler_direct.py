# Generated from spec/sampler_direct.yaml by `python -m opgen`. Do not edit.
"""The sampler's primitives on any device, one tap at a time.

Taps outside the image are selected away, never multiplied by zero, so a
pixel that no point reads cannot harm a result.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from .sampler_taps import (
    Sampling,
    Taps,
    across_axes,
    find_taps,
    mixed_weights,
    term_count,
    weighted_terms,
)


def flat_pixels(x: Tensor) -> Tensor:
    """An image with its spatial axes merged."""
    return x.reshape([x.shape[0], x.shape[1], math.prod(x.shape[2:])])


def flat_or_none(x: Tensor | None) -> Tensor | None:
    """As `flat_pixels`, for a tensor that may be absent."""
    return None if x is None else flat_pixels(x)


def flat_points(grid: Tensor) -> Tensor:
    """A grid with its spatial axes merged."""
    return grid.reshape([grid.shape[0], math.prod(grid.shape[1:-1]), grid.shape[-1]])


def clamped_index(taps: Taps, g: Sampling) -> tuple[Tensor, Tensor]:
    """The nearest pixel of every tap, and whether the tap lies on it."""
    offsets: list[Tensor] = []
    inside: list[Tensor] = []
    for i in range(len(g.input_size)):
        clamped = taps.positions[i].clamp(0, g.input_size[i] - 1)
        offsets.append(
            clamped.long().clamp(0, g.input_size[i] - 1) * math.prod(g.input_size[i + 1 :])
        )
        inside.append(clamped.eq(taps.positions[i]))
    return across_axes(offsets, False), across_axes(inside, True)


def each_tap(taps: Taps, g: Sampling) -> tuple[list[Tensor], list[Tensor]]:
    """As `clamped_index`, for one tap at a time."""
    index, inside = clamped_index(taps, g)
    return index.split(1, 1), inside.split(1, 1)


def read_tap(pixels: Tensor, index: Tensor, inside: Tensor) -> Tensor:
    """One tap's pixels in every channel, or zeros where it is outside."""
    values = pixels.gather(2, index.expand([pixels.shape[0], pixels.shape[1], index.shape[2]]))
    return torch.where(inside, values, 0.0)


def direct_gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """A mix of the terms of one derivative of the sampled image."""
    taps = find_taps(flat_points(grid), order, g)
    index, inside = each_tap(taps, g)
    weights = mixed_weights(taps, flat_or_none(mix), order).split(1, 1)
    pixels = flat_pixels(x)
    y: Tensor = read_tap(pixels, index[0], inside[0]) * weights[0]
    for i in range(1, len(index)):
        y = y.addcmul(read_tap(pixels, index[i], inside[i]), weights[i])
    return y.reshape([x.shape[0], x.shape[1], *g.output_size])


def direct_scatter(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, in_place: bool, g: Sampling
) -> Tensor:
    """The adjoint of `direct_gather` in the image. Unless `in_place`, each tap copies the image."""
    taps = find_taps(flat_points(grid), order, g)
    index, inside = each_tap(taps, g)
    weights = mixed_weights(taps, flat_or_none(mix), order).split(1, 1)
    values = flat_pixels(gy)
    x = gy.new_zeros([gy.shape[0], gy.shape[1], math.prod(g.input_size)])
    for i in range(len(index)):
        share = torch.where(inside[i], values * weights[i], 0.0)
        places = index[i].expand(values.shape)
        x = x.scatter_add_(2, places, share) if in_place else x.scatter_add(2, places, share)
    return x.reshape([gy.shape[0], gy.shape[1], *g.input_size])


def direct_dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `direct_gather` in the mix."""
    taps = find_taps(flat_points(grid), order, g)
    index, inside = each_tap(taps, g)
    pixels = flat_pixels(x)
    values = flat_pixels(gy)
    products: list[Tensor] = []
    for i in range(len(index)):
        products.append((read_tap(pixels, index[i], inside[i]) * values).sum(1))
    terms = weighted_terms(taps, torch.stack(products, 1), order, g)
    return terms.reshape([x.shape[0], term_count(order, g), *g.output_size])
