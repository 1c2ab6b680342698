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
from .layout import interleaved_window, write_window


@dataclass(slots=True)
class Side:
    """How tiles cover a convolution's input or its output. For each axis, a
    matrix takes a tile's pixels to its factors of the products. `at_once` rows
    of products are taken together.
    """

    matrices: list[Tensor]
    step: Sequence[int]
    padding: Sequence[int]
    tiles: Sequence[int]
    at_once: int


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


def tile_entries(side: Side, i: int, tiles: int) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The product, the tile, the pixel and the weight of each entry of one axis's transform."""
    matrix = side.matrices[i]
    entries = matrix.nonzero().unbind(-1)
    tile = torch.arange(tiles, device=matrix.device).reshape([-1, 1])
    return entries[0], tile, tile * side.step[i] + entries[1], matrix.masked_select(matrix != 0)


def row_table(side: Side, band: Band, adjoint: bool) -> Table:
    """A band's transform along its first axis, or the adjoint. A tile's products are adjacent."""
    product, tile, pixels, weights = tile_entries(side, 0, band.rows)
    products = tile * len(side.matrices[0]) + product
    count = band.rows * len(side.matrices[0])
    size = covered(side, band)[0]
    if adjoint:
        return make_table(pixels, products, weights, size, band.samples, count)
    return make_table(products, pixels, weights, count, band.samples, size)


def column_table(side: Side, band: Band, adjoint: bool) -> Table:
    """The same along the second axis, for the rows of products that are taken at once.

    The adjoint reads all tiles of one product after another, as `bmm` gives them.
    """
    column, tile, along, weights = tile_entries(side, 1, side.tiles[1])
    size = covered(side, band)[1]
    lines = band.samples * band.rows
    row = torch.arange(side.at_once, device=tile.device).reshape([-1, 1, 1])
    product = row * len(side.matrices[1]) + column
    pixels = row * size + along
    if adjoint:
        products = product * (lines * side.tiles[1]) + tile
        return make_table(pixels, products, weights, side.at_once * size, lines, side.tiles[1])
    count = side.at_once * len(side.matrices[1])
    stride = len(side.matrices[0]) * size
    return make_table(tile * count + product, pixels, weights, side.tiles[1] * count, lines, stride)


def band_tables(side: Side, band: Band, adjoint: bool) -> list[Table]:
    """The tables of both axes."""
    return [row_table(side, band, adjoint), column_table(side, band, adjoint)]


def spread_rows(x: Tensor, side: Side, band: Band, tables: list[Table]) -> Tensor:
    """A band transformed along its first axis, as a matrix of pixels by channels."""
    samples = x.narrow(0, band.sample, band.samples)
    pixels = interleaved_window(
        samples,
        [n - p for n, p in zip([band.row * side.step[0], 0], side.padding)],
        covered(side, band),
    )
    rows = pixels.movedim(1, -1).reshape([pixels.shape[0] * pixels.shape[2:][0], -1])
    return apply_table(tables[0], rows).reshape([-1, x.shape[1]])


def spread_columns(rows: Tensor, step: int, side: Side, band: Band, tables: list[Table]) -> Tensor:
    """For each product of one step, a matrix of tiles by channels."""
    skipped = step * side.at_once * covered(side, band)[1]
    factors = apply_table(tables[1], rows.narrow(0, skipped, rows.shape[0] - skipped))
    shape = [band.samples * band.rows * side.tiles[1], -1, rows.shape[-1]]
    return factors.reshape(shape).transpose(0, 1)


def write_band(y: Tensor, rows: Tensor, side: Side, band: Band, tables: list[Table]) -> None:
    """Collect a band along its first axis into `y`, adding into rows that the last one wrote."""
    size = covered(side, band)
    pixels = apply_table(tables[0], rows.reshape([-1, size[1] * y.shape[1]]))
    part = pixels.reshape([band.samples, *size, y.shape[1]]).movedim(-1, 1)
    write_window(
        y.narrow(0, band.sample, band.samples),
        part,
        [n - p for n, p in zip([band.row * side.step[0], 0], side.padding)],
        size[0] - band.rows * side.step[0] if band.row > 0 else 0,
    )
