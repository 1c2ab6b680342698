# Generated from spec/sampler/taps.py by `python -m opgen`. Do not edit.
"""Where each grid point reads, and with what weights.

`point.py` gives the taps along one axis. A tap in several axes has the product of their weights.

Unless a docstring says otherwise, a tensor here has the axes (batch, tap, point).
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from styleganfix._runtime import surely

from ..common.images import BATCH, LAST
from .point import axis_tap_count, first_tap, locate, padded_tap, tap_weight
from .sampling import Sampling
from .terms import term_count, term_orders

TAP = 1
# Past this, float32 skips whole numbers.
WHOLE_FLOATS = 16777216


@dataclass(slots=True, eq=False)
class Taps:
    """The taps of some points.

    `index` is each tap's pixel in the flattened image, or the nearest one where it is not `inside`.
    For each image axis, `weights` has the axes (batch, derivative, tap, point). It holds the
    weights differentiated 0, 1, 2... times, for as long as they are not zero.
    """

    index: Tensor
    inside: Tensor
    weights: list[Tensor]


def tap_count(g: Sampling) -> int:
    """The taps of one point."""
    return math.prod([axis_tap_count(g)] * len(g.input_size))


def axis_taps(coordinate: Tensor, size: int, order: int, g: Sampling) -> tuple[Tensor, Tensor]:
    """The positions and weights along one axis, with derivatives up to `order`."""
    pixel, offset, slope = locate(coordinate, size * 1.0, g)
    count = axis_tap_count(g)
    steps = torch.arange(first_tap(g), first_tap(g) + count, dtype=pixel.dtype, device=pixel.device)
    positions = padded_tap(pixel + steps.reshape([count, 1]), size * 1.0, g)
    parts: list[Tensor] = []
    for k in range(min(order + 1, count)):
        factor = slope if k <= 1 else slope.pow(k)
        for tap in range(count):
            part = tap_weight(offset, tap, k, g)
            parts.append(part if k == 0 else (part * factor).expand(offset.shape))
    shape = [offset.shape[BATCH], len(parts) // count, count, offset.shape[LAST]]
    return positions, torch.cat(parts, TAP).reshape(shape)


def tap_by_tap(pairs: Tensor) -> Tensor:
    """Two axes of taps as one."""
    count = pairs.shape[TAP] * pairs.shape[TAP + 1]
    return pairs.reshape([pairs.shape[BATCH], count, pairs.shape[LAST]])


def across_axes(per_axis: list[Tensor]) -> Tensor:
    """Multiply one value from each axis for every tap."""
    result = per_axis[0]
    for values in per_axis[1:]:
        result = tap_by_tap(result.unsqueeze(TAP + 1) * values.unsqueeze(TAP))
    return result


def find_taps(points: Tensor, order: int, g: Sampling) -> Taps:
    """The taps of points (batch, coordinate, point), with derivatives up to `order`."""
    rank = len(g.input_size)
    index = points
    inside: list[Tensor] = []
    weights: list[Tensor] = []
    for i in range(rank):
        size = g.input_size[i]
        positions, weight = axis_taps(points.narrow(TAP, rank - 1 - i, 1), size, order, g)
        clamped = positions.clamp(0, size - 1)
        # Under other paddings, a position is always a number.
        offset = (clamped.nan_to_num(0.0) if g.padding_mode == "zeros" else clamped).long()
        if not surely(size <= WHOLE_FLOATS):
            offset = offset.clamp(0, size - 1)
        if i == 0:
            index = offset
        else:
            index = tap_by_tap(
                torch.add(offset.unsqueeze(TAP), index.unsqueeze(TAP + 1), alpha=size)
            )
        inside.append(clamped.eq(positions))
        weights.append(weight)
    return Taps(index=index, inside=across_axes(inside), weights=weights)


def term_factors(taps: Taps, term: int, order: int) -> list[Tensor]:
    """Each axis's factor of one term of a derivative. There are none if the term is zero."""
    counts = term_orders(term, order, len(taps.weights))
    if max(counts) >= taps.weights[0].shape[1]:
        return []
    return [weights.select(1, count) for weights, count in zip(taps.weights, counts)]


def mixed_weights(taps: Taps, mix: Tensor | None, order: int) -> Tensor:
    """The weight of every tap in a mix of the terms of one order."""
    if mix is None:
        return across_axes(term_factors(taps, 0, 0))
    total: Tensor | None = None
    shares = mix.split(1, TAP)
    for term in range(len(shares)):
        factors = term_factors(taps, term, order)
        if len(factors) > 0:
            outer = across_axes([factors[0] * shares[term], *factors[1:LAST]]).unsqueeze(TAP + 1)
            inner = factors[LAST].unsqueeze(TAP)
            total = outer * inner if total is None else total.addcmul(outer, inner)
    return mix.new_zeros(taps.index.shape) if total is None else tap_by_tap(total)


def weighted_terms(taps: Taps, values: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `mixed_weights` in the mix, from one value for each tap."""
    batch = values.shape[BATCH]
    points = values.shape[LAST]
    highest = taps.weights[0].shape[1] - 1
    # An axis takes at least the derivatives that the others cannot.
    lowest = min(max(order - highest * (len(taps.weights) - 1), 0), highest)
    derivatives = highest - lowest + 1
    count = taps.weights[0].shape[2]
    # A derivative's weights sum to zero, so this changes nothing but keeps a flat slope exactly 0.
    values = values - values.narrow(TAP, 0, 1)
    # Each pass sums one axis's taps away, and appends an axis of its derivatives.
    for weights in taps.weights:
        rest = values.shape[TAP] // count
        split = values.reshape([batch, count, rest, 1, points]).unbind(TAP)
        factors = weights.narrow(1, lowest, derivatives).unsqueeze(TAP).unbind(-2)
        total = split[0] * factors[0]
        for i in range(1, count):
            total = total.addcmul(split[i], factors[i])
        values = total.reshape([batch, rest * derivatives, points])
    terms: list[Tensor] = []
    for term in range(term_count(order, g)):
        counts = term_orders(term, order, len(taps.weights))
        place = 0
        for each in counts:
            place = place * derivatives + each - lowest
        is_zero = max(counts) > highest
        terms.append(values.new_zeros([batch, points]) if is_zero else values.select(TAP, place))
    return torch.stack(terms, TAP)
