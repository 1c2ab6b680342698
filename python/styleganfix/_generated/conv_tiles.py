# Generated from spec/conv_tiles.yaml by `python -m opgen`. Do not edit.
"""The tile transforms of the "winograd" route, and their adjoints.

With the channels last, a transform is a weighted sum of a few rows of numbers.
`embedding_bag` does that in one pass, from a table that serves many bands.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from .conv_pieces import Band
from .layout import fill_window, is_planar, new_interleaved, transposed, write_window


@dataclass(slots=True)
class Side:
    """How tiles cover a convolution's input or its output. For each axis, a
    matrix takes a tile's pixels to its factors of the products.
    """

    matrices: list[Tensor]
    step: Sequence[int]
    padding: Sequence[int]
    tiles: Sequence[int]


@dataclass(slots=True)
class Table:
    """A sparse matrix, as `embedding_bag` takes it."""

    picks: Tensor
    bags: Tensor
    weights: Tensor


def apply_table(table: Table, rows: Tensor) -> Tensor:
    """The product of a table and a matrix."""
    return torch.embedding_bag(rows, table.picks, table.bags, False, 0, False, table.weights)[0]


def make_table(
    targets: Tensor, sources: Tensor, weights: Tensor, length: int, lines: int, stride: int
) -> Table:
    """The table whose entries lie at `targets` and `sources`, for each of some lines.

    A line has `length` targets, and its sources begin `stride` after the last line's.
    """
    order = targets.reshape([-1]).argsort(stable=True)
    bags = torch.searchsorted(targets.take(order), torch.arange(length, device=order.device))
    line = torch.arange(lines, device=order.device).reshape([-1, 1])
    return Table(
        picks=(sources.take(order) + line * stride).reshape([-1]),
        bags=(bags + line * order.numel()).reshape([-1]),
        weights=weights.expand(targets.shape).take(order).repeat([lines]),
    )


def covered(side: Side, band: Band) -> Sequence[int]:
    """The pixels that a band's tiles cover along each axis."""
    spans = [side.matrices[0].shape[-1], side.matrices[1].shape[-1]]
    return [(n - 1) * s + m for n, s, m in zip([band.rows, side.tiles[1]], side.step, spans)]


def band_tables(side: Side, band: Band, adjoint: bool) -> list[Table]:
    """For each axis, a band's transform or its adjoint.

    The transform puts a tile's products side by side. The adjoint takes all
    tiles of one product after another, as a batch of matrix products gives them.
    """
    size = covered(side, band)
    tiles = [band.rows, side.tiles[1]]
    lines = [band.samples, band.samples * band.rows]
    strides = [size[0], len(side.matrices[0]) * size[1]]
    tables: list[Table] = []
    for i in range(2):
        matrix = side.matrices[i]
        entries = matrix.nonzero().unbind(-1)
        weights = matrix.masked_select(matrix != 0)
        tile = torch.arange(tiles[i], device=matrix.device).reshape([-1, 1])
        pixels = tile * side.step[i] + entries[1]
        if adjoint:
            products = entries[0] * (lines[i] * tiles[i]) + tile
            tables.append(make_table(pixels, products, weights, size[i], lines[i], tiles[i]))
        else:
            products = tile * len(matrix) + entries[0]
            tables.append(
                make_table(products, pixels, weights, tiles[i] * len(matrix), lines[i], strides[i])
            )
    return tables


def band_pixels(x: Tensor, side: Side, band: Band) -> Tensor:
    """The pixels that a band's tiles cover, as one row of numbers for each row of pixels."""
    size = covered(side, band)
    samples = x.narrow(0, band.sample, band.samples)
    start = [n - p for n, p in zip([band.row * side.step[0], 0], side.padding)]
    if is_planar(x):
        lines = x.new_zeros([band.samples, size[0], x.shape[1], size[1]])
        fill_window(lines.transpose(1, 2), samples, start)
        pixels = transposed(lines.reshape([-1, x.shape[1], size[1]]))
    else:
        zeros = new_interleaved(x, [band.samples, x.shape[1], *size]).zero_()
        pixels = fill_window(zeros, samples, start).movedim(1, -1)
    return pixels.reshape([band.samples * size[0], -1])


def spread_rows(x: Tensor, side: Side, band: Band, tables: list[Table]) -> Tensor:
    """A band transformed along its first axis, as a matrix of pixels by channels."""
    return apply_table(tables[0], band_pixels(x, side, band)).reshape([-1, x.shape[1]])


def spread_columns(
    rows: Tensor, product: int, side: Side, band: Band, tables: list[Table]
) -> Tensor:
    """For one product of the first axis, a matrix of tiles by channels for each of the second."""
    skipped = product * covered(side, band)[1]
    factors = apply_table(tables[1], rows.narrow(0, skipped, len(rows) - skipped))
    return factors.reshape([-1, len(side.matrices[1]), rows.shape[-1]]).transpose(0, 1)


def write_band(y: Tensor, pixels: Tensor, side: Side, band: Band) -> None:
    """The adjoint of `band_pixels`. Rows that the band before has written are added to."""
    size = covered(side, band)
    if is_planar(y):
        lines = transposed(pixels.reshape([-1, size[1], y.shape[1]]))
        part = lines.reshape([band.samples, size[0], y.shape[1], size[1]]).transpose(1, 2)
    else:
        part = pixels.reshape([band.samples, *size, y.shape[1]]).movedim(-1, 1)
    write_window(
        y.narrow(0, band.sample, band.samples),
        part,
        [n - p for n, p in zip([band.row * side.step[0], 0], side.padding)],
        size[0] - band.rows * side.step[0] if band.row > 0 else 0,
    )
