# Generated from spec/conv_minimal.yaml by `python -m opgen`. Do not edit.
"""Minimal filtering along one axis: a tile of outputs from few products.

A product of two polynomials is fixed by its values at as many points as it has
coefficients. The adjoint of that scheme gives 2 outputs of an n-tap filter
from n + 1 products in place of 2n:

    y = collect' ((spread x) * (blend w))

At the points -1, 0, 1 and infinity, the only constants are ones and halves, so
no precision is lost. More points would lose some, so a filter is split into
runs of up to three taps. The taps of a run lie one stride apart.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from .conv_geometry import Geometry

# The outputs of a tile along each axis.
TILE = 2

# The most taps in a run.
LONGEST_RUN = 3


@dataclass(slots=True)
class Scheme:
    """One row for each product, over a tile's inputs, the filter's taps and a tile's outputs."""

    spread: Tensor
    blend: Tensor
    collect: Tensor


def run_starts(taps: int, stride: int) -> Sequence[int]:
    """The first tap of each run."""
    starts: list[int] = []
    for tap in range(taps):
        if tap // stride % LONGEST_RUN == 0:
            starts = [*starts, tap]
    return starts


def product_count(g: Geometry) -> int:
    """The products for one tile and one pair of channels."""
    count = 1
    for i in range(len(g.stride)):
        count = count * (
            g.kernel_size[i] + (TILE - 1) * len(run_starts(g.kernel_size[i], g.stride[i]))
        )
    return count


def with_roots(roots: Sequence[float]) -> Sequence[float]:
    """The coefficients of the monic polynomial with these roots, lowest power first."""
    coefficients = [1.0]
    for root in roots:
        coefficients = [n - root * m for n, m in zip([0.0, *coefficients], [*coefficients, 0.0])]
    return coefficients


def powers(first: float, ratio: float, count: int) -> Sequence[float]:
    """A geometric series."""
    series = [first]
    for _ in range(count - 1):
        series = [*series, series[-1] * ratio]
    return series


def spaced(values: Sequence[float], first: int, step: int, length: int) -> Sequence[float]:
    """A list of zeros that holds `values` from `first` on, `step` apart."""
    row = [0.0] * length
    for i in range(len(values)):
        row[first + i * step] = values[i]
    return row


def run_product(
    product: int, taps: int
) -> tuple[Sequence[float], Sequence[float], Sequence[float]]:
    """One product's weights on the inputs, the taps and the outputs of a run."""
    if taps == 1:
        output = spaced([1.0], product, 1, TILE)
        return output, [1.0], output
    # The last product is the one at infinity.
    points = [-1.0, 0.0, 1.0][LONGEST_RUN - taps :]
    if product == len(points):
        return (
            with_roots(points),
            spaced([1.0], taps - 1, 1, taps),
            spaced([1.0], TILE - 1, 1, TILE),
        )
    point = points[product]
    others: list[float] = []
    scale = 1.0
    for other in points:
        if other != point:
            others = [*others, other]
            scale = scale / (point - other)
    return with_roots(others), powers(scale, point, taps), powers(1.0, point, TILE)


def axis_scheme(like: Tensor, i: int, g: Geometry) -> Scheme:
    """The scheme along one axis. A tile's inputs include the remainder, with no weight."""
    taps = g.kernel_size[i]
    stride = g.stride[i]
    inputs = (TILE - 1) * stride + taps + g.remainder[i]
    rows: list[list[float]] = []
    for first in run_starts(taps, stride):
        count = min((taps - 1 - first) // stride + 1, LONGEST_RUN)
        for product in range(count + TILE - 1):
            spread, blend, collect = run_product(product, count)
            rows.append(
                [
                    *spaced(spread, first, stride, inputs),
                    *spaced(blend, first, stride, taps),
                    *collect,
                ]
            )
    parts = torch.tensor(rows, dtype=like.dtype, device=like.device).split([inputs, taps, TILE], -1)
    return Scheme(spread=parts[0], blend=parts[1], collect=parts[2])
