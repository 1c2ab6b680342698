# Generated from spec/sampler_taps.yaml by `python -m opgen`. Do not edit.
"""Where each grid point reads, and with what weights.

Along one axis a point reads a few neighbouring pixels, its taps. Their
weights are polynomials in the point's offset within its pixel. A tap in
several axes has the product of these weights. Mode, padding and rank live
here and nowhere else.

A derivative of order k has rank ** k terms. Term t differentiates along the
grid coordinates that are the k digits of t in base rank.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

# Coordinates are clamped to this, so that no pixel position overflows.
FARTHEST = 1048576.0


@dataclass(slots=True)
class Sampling:
    """One call of the sampler. The codes are stock's numbers for the two modes.

    `stock` says whether stock's kernels serve for the value and first gradients,
    which split the channels into this many `shares`.
    `fused` says whether they find a pixel with a fused multiply-add, whose
    rounding decides the side of a point that lies on a pixel edge. `bounded`
    says that the grid is known to need no clamping. `sorts` says that the
    image's gradient is summed from taps sorted by pixel.
    """

    mode: str
    padding_mode: str
    mode_code: int
    padding_code: int
    align_corners: bool
    input_size: Sequence[int]
    output_size: Sequence[int]
    fused: bool
    stock: bool
    shares: int
    bounded: bool
    route: str
    sorts: bool
    piece: int


@dataclass(slots=True)
class Taps:
    """For each image axis, the positions of the taps, and their weights
    differentiated 0, 1, 2... times for as long as they are not zero.
    """

    positions: list[Tensor]
    weights: list[Tensor]


def finite_grid(grid: Tensor, g: Sampling) -> Tensor:
    """Read NaN as -1, and clamp what is huge or infinite."""
    return grid if g.bounded else grid.nan_to_num(-1.0).clamp(-FARTHEST, FARTHEST)


def tap_polynomials(mode: str) -> list[Sequence[float]]:
    """Each tap's weight as coefficients of the offset, lowest power first."""
    if mode == "nearest":
        return [[1.0]]
    if mode == "bilinear":
        return [[1.0, -1.0], [0.0, 1.0]]
    # Keys' cubic convolution with a = -3/4.
    return [
        [0.0, -0.75, 1.5, -0.75],
        [1.0, 0.0, -2.25, 1.25],
        [0.0, 0.75, 1.5, -1.25],
        [0.0, 0.0, -0.75, 0.75],
    ]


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
    if g.fused:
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
    # Padding moves the point itself, except in bicubic mode, where it moves each tap.
    if g.padding_mode != "zeros" and g.mode != "bicubic":
        position, direction = fold_inside(position, size, g)
        slope = slope * direction
    pixel = position.round() if g.mode == "nearest" else position.floor()
    offset = position - pixel
    polynomials = tap_polynomials(g.mode)
    count = len(polynomials)
    first = -1 if g.mode == "bicubic" else 0
    steps = torch.arange(first, first + count, dtype=pixel.dtype, device=pixel.device)
    positions = pixel + steps.reshape([count, 1])
    if g.padding_mode != "zeros" and g.mode == "bicubic":
        positions = fold_inside(positions, size, g)[0]
    parts: list[Tensor] = []
    for k in range(min(order + 1, count)):
        factor = slope if k <= 1 else slope.pow(k)
        for coefficients in polynomials:
            part = polynomial(coefficients, offset, k)
            parts.append(part if k == 0 else (part * factor).expand(offset.shape))
    shape = [coordinate.shape[0], len(parts) // count, count, coordinate.shape[2]]
    return positions, torch.cat(parts, 1).reshape(shape)


def find_taps(points: Tensor, order: int, g: Sampling) -> Taps:
    """The taps of some points, with derivatives up to `order`."""
    rank = len(g.input_size)
    coordinates = finite_grid(points, g).transpose(1, 2)
    positions: list[Tensor] = []
    weights: list[Tensor] = []
    for i in range(rank):
        # The grid lists the last image axis first.
        coordinate = coordinates.narrow(1, rank - 1 - i, 1)
        position, weight = axis_taps(coordinate, g.input_size[i], order, g)
        positions.append(position)
        weights.append(weight)
    return Taps(positions=positions, weights=weights)


def across_axes(per_axis: list[Tensor], multiply: bool) -> Tensor:
    """Multiply, or add, one value from each axis for every tap."""
    result = per_axis[0]
    for i in range(1, len(per_axis)):
        outer = result.unsqueeze(2)
        inner = per_axis[i].unsqueeze(1)
        pairs: Tensor = outer * inner if multiply else outer + inner
        result = pairs.reshape([pairs.shape[0], pairs.shape[1] * pairs.shape[2], pairs.shape[3]])
    return result


def term_orders(term: int, order: int, rank: int) -> Sequence[int]:
    """How often one term of a derivative differentiates along each image axis."""
    counts = [0] * rank
    for _ in range(order):
        i = rank - 1 - term % rank
        counts[i] = counts[i] + 1
        term = term // rank
    return counts


def term_factors(taps: Taps, term: int, order: int) -> list[Tensor]:
    """Each axis's factor of one term of a derivative. None of them if it is zero."""
    counts = term_orders(term, order, len(taps.weights))
    factors: list[Tensor] = []
    if all([c < taps.weights[0].shape[1] for c in counts]):
        for i in range(len(counts)):
            factors.append(taps.weights[i].select(1, counts[i]))
    return factors


def term_count(order: int, g: Sampling) -> int:
    """The number of terms in a derivative of this order."""
    return math.prod([len(g.input_size)] * order)


def mixed_weights(taps: Taps, mix: Tensor | None, order: int) -> Tensor:
    """The weight of every tap in a mix of the terms of one order."""
    plain = term_factors(taps, 0, 0)
    if mix is None:
        return across_axes(plain, True)
    total: Tensor | None = None
    shares = mix.unbind(1)
    for term in range(len(shares)):
        factors = term_factors(taps, term, order)
        if len(factors) > 0:
            factors[0] = factors[0] * shares[term].unsqueeze(1)
            weights = across_axes(factors, True)
            total = weights if total is None else total + weights
    return torch.zeros_like(across_axes(plain, True)) if total is None else total


def weighted_terms(taps: Taps, values: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `mixed_weights` in the mix, from one value for each tap."""
    # Each pass sums one axis's taps away, and appends an axis of its derivatives.
    for weights in taps.weights:
        rest = values.shape[1] // weights.shape[2]
        split = values.reshape(
            [values.shape[0], weights.shape[2], rest, 1, values.shape[2]]
        ).unbind(1)
        factors = weights.unsqueeze(1).unbind(3)
        total = split[0] * factors[0]
        for i in range(1, weights.shape[2]):
            total = total.addcmul(split[i], factors[i])
        values = total.reshape([values.shape[0], rest * weights.shape[1], values.shape[2]])
    derivatives = taps.weights[0].shape[1]
    terms: list[Tensor] = []
    for term in range(term_count(order, g)):
        counts = term_orders(term, order, len(taps.weights))
        place = 0
        for count in counts:
            place = place * derivatives + count
        if all([c < derivatives for c in counts]):
            terms.append(values.select(1, place))
        else:
            terms.append(values.new_zeros([values.shape[0], values.shape[2]]))
    return torch.stack(terms, 1)
