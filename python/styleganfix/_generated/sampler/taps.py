# Generated from spec/sampler/taps.py by `python -m opgen`. Do not edit.
"""Where each grid point reads, and with what weights.

Along one axis a point reads a few neighbouring pixels, its taps. Their weights are polynomials
in the point's offset within its pixel. A tap in several axes has the product of these weights.
Mode, padding and rank live here and nowhere else.

Unless a docstring says otherwise, a tensor here has the axes (batch, tap, point).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ..common.images import BATCH, LAST
from .sampling import Sampling
from .terms import term_count, term_orders

TAP = 1

# Each tap's weight as coefficients of the offset, lowest power first.
NEAREST = [[1.0]]
LINEAR = [[1.0, -1.0], [0.0, 1.0]]
# Keys' cubic convolution with a = -3/4.
CUBIC = [
    [0.0, -0.75, 1.5, -0.75],
    [1.0, 0.0, -2.25, 1.25],
    [0.0, 0.75, 1.5, -1.25],
    [0.0, 0.0, -0.75, 0.75],
]
# The uniform cubic B-spline.
B_SPLINE = [
    [1 / 6, -0.5, 0.5, -1 / 6],
    [2 / 3, 0.0, -1.0, 0.5],
    [1 / 6, 0.5, 0.5, -0.5],
    [0.0, 0.0, 0.0, 1 / 6],
]


@dataclass(slots=True)
class Taps:
    """The taps of some points.

    `index` is each tap's pixel in the flattened image, or the nearest one where it is not `inside`.
    For each image axis, `weights` has the axes (batch, derivative, tap, point). It holds the
    weights differentiated 0, 1, 2... times, for as long as they are not zero.
    """

    index: Tensor
    inside: Tensor
    weights: list[Tensor]


def tap_polynomials(g: Sampling) -> list[list[float]]:
    """The weights of the taps along one axis."""
    if g.mode in ["nearest", "bilinear"]:
        return NEAREST if g.mode == "nearest" else LINEAR
    return CUBIC if g.mode == "bicubic" else B_SPLINE


def tap_count(g: Sampling) -> int:
    """The taps of one point."""
    return math.prod([len(tap_polynomials(g))] * len(g.input_size))


def polynomial(coefficients: Sequence[float], t: Tensor, order: int) -> Tensor:
    """The derivative of this order of a polynomial, by Horner's rule."""
    derived: list[float] = []
    for power in range(order, len(coefficients)):
        factor = coefficients[power]
        for i in range(order):
            factor = factor * (power - i)
        derived = [factor, *derived]
    if len(derived) == 1:
        return torch.full_like(t, derived[0]) if order == 0 else t.new_full([1], derived[0])
    value = t if derived[0] == 1.0 else t * derived[0]
    for i in range(1, len(derived)):
        if derived[i] != 0.0:
            value = value + derived[i]
        if i < len(derived) - 1:
            value = value * t
    return value


def pixel_scale(size: int, g: Sampling) -> float:
    """Pixels per unit of a grid coordinate."""
    return (size - 1) / 2 if g.align_corners else size / 2


def to_pixels(coordinate: Tensor, size: int, g: Sampling) -> Tensor:
    """A grid coordinate in pixels, rounded as stock rounds it."""
    shifted = coordinate + 1
    if g.align_corners:
        return shifted * pixel_scale(size, g)
    if g.rounds_once:
        return torch.add(shifted.new_full([1], -0.5), shifted, alpha=pixel_scale(size, g))
    return shifted * pixel_scale(size, g) - 0.5


def fold_inside(position: Tensor, size: int, g: Sampling) -> tuple[Tensor, Tensor]:
    """Bring positions inside the image, and give the slope of that map.

    As in stock, the slope is zero on the first and last pixel centres.
    """
    low = 0.0 if g.align_corners else -0.5
    span = 2 * pixel_scale(size, g)
    if g.padding_mode == "border" or span == 0.0:
        inside = position.clamp(0, size - 1)
        return inside, (inside * (size - 1 - inside)).sign()
    shifted = position - low
    phase = shifted.abs().fmod(2 * span)
    inside = (torch.minimum(phase, 2 * span - phase) + low).clamp(0, size - 1)
    return inside, (inside * (size - 1 - inside)).sign() * (shifted * (span - phase)).sign()


def axis_taps(coordinate: Tensor, size: int, order: int, g: Sampling) -> tuple[Tensor, Tensor]:
    """The positions and weights along one axis, with derivatives up to `order`."""
    position = to_pixels(coordinate, size, g)
    slope = position.new_full([1], pixel_scale(size, g))
    polynomials = tap_polynomials(g)
    count = len(polynomials)
    # Padding moves the point itself, except in a cubic mode, where it moves each tap.
    if g.padding_mode != "zeros" and count < 4:
        position, direction = fold_inside(position, size, g)
        slope = slope * direction
    pixel = position.round() if count == 1 else position.floor()
    offset = position - pixel
    first = -1 if count == 4 else 0
    steps = torch.arange(first, first + count, dtype=pixel.dtype, device=pixel.device)
    positions = pixel + steps.reshape([count, 1])
    if g.padding_mode != "zeros":
        # As in stock, a point that is not a number spoils the first pixel's gradient.
        positions = fold_inside(positions, size, g)[0] if count == 4 else positions
        positions = positions.nan_to_num(0.0)
    parts: list[Tensor] = []
    for k in range(min(order + 1, count)):
        factor = slope if k <= 1 else slope.pow(k)
        for coefficients in polynomials:
            part = polynomial(coefficients, offset, k)
            parts.append(part if k == 0 else (part * factor).expand(offset.shape))
    shape = [offset.shape[BATCH], len(parts) // count, count, offset.shape[LAST]]
    return positions, torch.cat(parts, TAP).reshape(shape)


def across_axes(per_axis: list[Tensor], multiply: bool) -> Tensor:
    """Multiply, or add, one value from each axis for every tap."""
    result = per_axis[0]
    for values in per_axis[1:]:
        outer = result.unsqueeze(TAP + 1)
        pairs = outer * values.unsqueeze(TAP) if multiply else outer + values.unsqueeze(TAP)
        count = result.shape[TAP] * values.shape[TAP]
        result = pairs.reshape([pairs.shape[BATCH], count, pairs.shape[LAST]])
    return result


def find_taps(points: Tensor, order: int, g: Sampling) -> Taps:
    """The taps of points (batch, coordinate, point), with derivatives up to `order`."""
    rank = len(g.input_size)
    offsets: list[Tensor] = []
    inside: list[Tensor] = []
    weights: list[Tensor] = []
    for i in range(rank):
        size = g.input_size[i]
        positions, weight = axis_taps(points.narrow(TAP, rank - 1 - i, 1), size, order, g)
        clamped = positions.clamp(0, size - 1)
        offset = clamped.long().clamp(0, size - 1)
        offsets.append(offset if i == rank - 1 else offset * math.prod(g.input_size[i + 1 :]))
        inside.append(clamped.eq(positions))
        weights.append(weight)
    return Taps(
        index=across_axes(offsets, False), inside=across_axes(inside, True), weights=weights
    )


def term_factors(taps: Taps, term: int, order: int) -> list[Tensor]:
    """Each axis's factor of one term of a derivative. There are none if the term is zero."""
    counts = term_orders(term, order, len(taps.weights))
    if max(counts) >= taps.weights[0].shape[1]:
        return []
    return [weights.select(1, count) for weights, count in zip(taps.weights, counts)]


def mixed_weights(taps: Taps, mix: Tensor | None, order: int) -> Tensor:
    """The weight of every tap in a mix of the terms of one order."""
    if mix is None:
        return across_axes(term_factors(taps, 0, 0), True)
    total: Tensor | None = None
    shares = mix.split(1, TAP)
    for term in range(len(shares)):
        factors = term_factors(taps, term, order)
        if len(factors) > 0:
            weights = across_axes([factors[0] * shares[term], *factors[1:]], True)
            total = weights if total is None else total + weights
    return mix.new_zeros(taps.index.shape) if total is None else total


def weighted_terms(taps: Taps, values: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `mixed_weights` in the mix, from one value for each tap."""
    batch = values.shape[BATCH]
    points = values.shape[LAST]
    derivatives = taps.weights[0].shape[1]
    count = taps.weights[0].shape[2]
    # Each pass sums one axis's taps away, and appends an axis of its derivatives.
    for weights in taps.weights:
        rest = values.shape[TAP] // count
        split = values.reshape([batch, count, rest, 1, points]).unbind(TAP)
        factors = weights.unsqueeze(TAP).unbind(-2)
        total = split[0] * factors[0]
        for i in range(1, count):
            total = total.addcmul(split[i], factors[i])
        values = total.reshape([batch, rest * derivatives, points])
    terms: list[Tensor] = []
    for term in range(term_count(order, g)):
        counts = term_orders(term, order, len(taps.weights))
        place = 0
        for each in counts:
            place = place * derivatives + each
        is_zero = max(counts) >= derivatives
        terms.append(values.new_zeros([batch, points]) if is_zero else values.select(TAP, place))
    return torch.stack(terms, TAP)
