# Generated from spec/sampler/ by `python -m opgen`. Do not edit.
"""The maths of one point, as Triton."""

from dataclasses import dataclass
from typing import Any

import triton
import triton.language as tl

from styleganfix._triton import words
from styleganfix._triton.words import libdevice


@dataclass(frozen=True)
class Sampling:
    """The part of a `Sampling` that a kernel is compiled for."""

    mode: str
    padding_mode: str
    align_corners: bool
    rounds_once: bool
    drops_infinite: bool


@triton.constexpr_function
def tap_polynomials(g: Any) -> Any:
    """The weights of the taps along one axis."""
    if g.mode in ["nearest", "bilinear"]:
        return [[1.0]] if g.mode == "nearest" else [[1.0, -1.0], [0.0, 1.0]]
    return (
        [
            [0.0, -0.75, 1.5, -0.75],
            [1.0, 0.0, -2.25, 1.25],
            [0.0, 0.75, 1.5, -1.25],
            [0.0, 0.0, -0.75, 0.75],
        ]
        if g.mode == "bicubic"
        else [
            [1 / 6, -0.5, 0.5, -1 / 6],
            [2 / 3, 0.0, -1.0, 0.5],
            [1 / 6, 0.5, 0.5, -0.5],
            [0.0, 0.0, 0.0, 1 / 6],
        ]
    )


@triton.constexpr_function
def axis_tap_count(g: Any) -> Any:
    """The taps along one axis. As many derivatives of their weights are not zero."""
    return len(tap_polynomials(g))


@triton.constexpr_function
def first_tap(g: Any) -> Any:
    """The steps from a point's pixel to its first tap."""
    return -1 if axis_tap_count(g) == 4 else 0


@triton.constexpr_function
def derived_polynomial(tap: Any, order: Any, g: Any) -> Any:
    """The coefficients of a derivative of a tap's weight, highest power first."""
    coefficients = tap_polynomials(g)[tap]
    derived: list[float] = []
    for power in range(order, len(coefficients)):
        factor = coefficients[power]
        for i in range(order):
            factor = factor * (power - i)
        derived = [factor, *derived]
    return derived


@triton.jit
def tap_weight(offset: tl.tensor, tap: tl.constexpr, order: tl.constexpr, g: tl.constexpr) -> Any:
    """A derivative of a tap's weight in the offset, by Horner's rule."""
    derived: tl.constexpr = derived_polynomial(tap, order, g)
    if len(derived) == 1:
        return (
            tl.full(offset.shape, derived[0], offset.dtype)
            if order == 0
            else tl.full(offset.shape, derived[0], offset.dtype)
        )
    else:
        value = offset if derived[0] == 1.0 else offset * derived[0]
        for i in tl.static_range(1, len(derived)):
            if derived[i] != 0.0:
                value = value + derived[i]
            if i < len(derived) - 1:
                value = value * offset
        return value


@triton.jit
def pixel_scale(size: tl.tensor, g: tl.constexpr) -> Any:
    """Pixels per unit of a grid coordinate."""
    return (size - 1) * 0.5 if g.align_corners else size * 0.5


@triton.jit
def to_pixels(coordinate: tl.tensor, size: tl.tensor, g: tl.constexpr) -> Any:
    """A grid coordinate in pixels, rounded as stock rounds it."""
    shifted = coordinate + 1
    if g.align_corners:
        return shifted * pixel_scale(size, g)
    elif g.rounds_once:
        return libdevice.fma(
            shifted, pixel_scale(size, g), tl.full(shifted.shape, -0.5, shifted.dtype)
        )
    else:
        return shifted * pixel_scale(size, g) - 0.5


@triton.jit
def fold_inside(position: tl.tensor, size: tl.tensor, g: tl.constexpr) -> Any:
    """Bring positions inside the image, and give the slope of that map."""
    if g.padding_mode == "border":
        inside = words.clamp(position, 0.0, size - 1)
        return (inside, words.sign(inside * (size - 1 - inside)))
    else:
        low: tl.constexpr = 0.0 if g.align_corners else -0.5
        span = tl.maximum(2 * pixel_scale(size, g), 1.0)
        shifted = position - low
        rest = libdevice.fma(libdevice.rint(shifted / (2 * span)), -2 * span, shifted)
        inside = words.clamp(tl.abs(rest) + low, 0.0, size - 1)
        return (inside, words.sign(rest * inside * (size - 1 - inside)))


@triton.jit
def locate(coordinate: tl.tensor, size: tl.tensor, g: tl.constexpr) -> Any:
    """A point's pixel, its offset from that, and the slope of the offset in the coordinate."""
    position = to_pixels(coordinate, size, g)
    slope = tl.full(position.shape, pixel_scale(size, g), position.dtype)
    if g.drops_infinite:
        position = words.clamp(position, -2.0, 2 * size + 1)
    if g.padding_mode != "zeros" and axis_tap_count(g) < 4:
        position, direction = fold_inside(position, size, g)
        slope = slope * direction
    pixel = libdevice.rint(position) if g.mode == "nearest" else tl.floor(position)
    return (pixel, position - pixel, slope)


@triton.jit
def padded_tap(position: tl.tensor, size: tl.tensor, g: tl.constexpr) -> Any:
    """Where a tap reads, given its point's pixel plus its step. That may be outside the image."""
    if g.padding_mode == "zeros":
        return position
    else:
        if axis_tap_count(g) == 4:
            position = fold_inside(position, size, g)[0]
        return words.nan_to_num(position, 0.0)


@triton.constexpr_function
def term_orders(term: Any, order: Any, rank: Any) -> Any:
    """How often one term differentiates along each image axis. The grid lists the last first."""
    counts = [0] * rank
    for _ in range(order):
        i = rank - 1 - term % rank
        counts[i] = counts[i] + 1
        term = term // rank
    return counts
