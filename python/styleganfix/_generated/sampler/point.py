# Generated from spec/sampler/point.py by `python -m opgen`. Do not edit.
"""The maths of one point along one axis: its pixel, its taps and their weights.

A point reads a few neighbouring pixels, its taps. Their weights are polynomials in the point's
offset within its pixel. Mode and padding live here and nowhere else.
"""

import torch
from torch import Tensor

from .sampling import Sampling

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


def tap_polynomials(g: Sampling) -> list[list[float]]:
    """The weights of the taps along one axis."""
    if g.mode in ["nearest", "bilinear"]:
        return NEAREST if g.mode == "nearest" else LINEAR
    return CUBIC if g.mode == "bicubic" else B_SPLINE


def axis_tap_count(g: Sampling) -> int:
    """The taps along one axis. As many derivatives of their weights are not zero."""
    return len(tap_polynomials(g))


def first_tap(g: Sampling) -> int:
    """The steps from a point's pixel to its first tap."""
    return -1 if axis_tap_count(g) == 4 else 0


def derived_polynomial(tap: int, order: int, g: Sampling) -> list[float]:
    """The coefficients of a derivative of a tap's weight, highest power first."""
    coefficients = tap_polynomials(g)[tap]
    derived: list[float] = []
    for power in range(order, len(coefficients)):
        factor = coefficients[power]
        for i in range(order):
            factor = factor * (power - i)
        derived = [factor, *derived]
    return derived


def tap_weight(offset: Tensor, tap: int, order: int, g: Sampling) -> Tensor:
    """A derivative of a tap's weight in the offset, by Horner's rule."""
    derived = derived_polynomial(tap, order, g)
    if len(derived) == 1:
        return (
            torch.full_like(offset, derived[0]) if order == 0 else offset.new_full([1], derived[0])
        )
    value = offset if derived[0] == 1.0 else offset * derived[0]
    for i in range(1, len(derived)):
        if derived[i] != 0.0:
            value = value + derived[i]
        if i < len(derived) - 1:
            value = value * offset
    return value


def pixel_scale(size: float, g: Sampling) -> float:
    """Pixels per unit of a grid coordinate."""
    return (size - 1) * 0.5 if g.align_corners else size * 0.5


def to_pixels(coordinate: Tensor, size: float, g: Sampling) -> Tensor:
    """A grid coordinate in pixels, rounded as stock rounds it."""
    shifted = coordinate + 1
    if g.align_corners:
        return shifted * pixel_scale(size, g)
    if g.rounds_once:
        return torch.add(shifted.new_full([1], -0.5), shifted, alpha=pixel_scale(size, g))
    return shifted * pixel_scale(size, g) - 0.5


def fold_inside(position: Tensor, size: float, g: Sampling) -> tuple[Tensor, Tensor]:
    """Bring positions inside the image, and give the slope of that map.

    As in stock, the slope is zero on the first and last pixel centres.
    """
    if g.padding_mode == "border":
        inside = position.clamp(0.0, size - 1)
        return inside, (inside * (size - 1 - inside)).sign()
    low = 0.0 if g.align_corners else -0.5
    # A lone pixel may have no span, and then any period serves.
    span = max(2 * pixel_scale(size, g), 1.0)
    shifted = position - low
    # The signed distance from the nearest image of the first edge.
    rest = torch.add(shifted, (shifted / (2 * span)).round(), alpha=-2 * span)
    inside = (rest.abs() + low).clamp(0.0, size - 1)
    return inside, (rest * inside * (size - 1 - inside)).sign()


def locate(coordinate: Tensor, size: float, g: Sampling) -> tuple[Tensor, Tensor, Tensor]:
    """A point's pixel, its offset from that, and the slope of the offset in the coordinate."""
    position = to_pixels(coordinate, size, g)
    slope = position.new_full([1], pixel_scale(size, g))
    if g.drops_infinite:
        position = position.clamp(-2.0, 2 * size + 1)
    # Padding moves the point itself, except in a cubic mode, where it moves each tap.
    if g.padding_mode != "zeros" and axis_tap_count(g) < 4:
        position, direction = fold_inside(position, size, g)
        slope = slope * direction
    pixel = position.round() if g.mode == "nearest" else position.floor()
    return pixel, position - pixel, slope


def padded_tap(position: Tensor, size: float, g: Sampling) -> Tensor:
    """Where a tap reads, given its point's pixel plus its step. That may be outside the image."""
    if g.padding_mode == "zeros":
        return position
    if axis_tap_count(g) == 4:
        position = fold_inside(position, size, g)[0]
    # As in stock, a point that is not a number spoils the first pixel's gradient.
    return position.nan_to_num(0.0)
