# Generated from spec/conv_winograd.yaml by `python -m opgen`. Do not edit.
"""The "winograd" route: wide 2-D layers by minimal filtering on both axes.

A 2x2 tile of a 3x3 layer takes 16 products in place of 36, and the sum over
channels makes each a matrix product. A large filter is transformed one row of
products at a time, so that its factors stay in cache.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from .. import _runtime as runtime
from .conv_geometry import Geometry
from .conv_minimal import TILE, axis_scheme, product_count
from .conv_pieces import Band, add_bias, make_bands
from .conv_tiles import (
    Side,
    Table,
    apply_table,
    band_tables,
    spread_columns,
    spread_rows,
    write_band,
)
from .layout import is_planar, new_interleaved, transposed

# Transforming a value waits on memory for as long as this many multiply-adds take.
TRANSFORM_COST = 62

# Making the tables for a call takes as long as this many multiply-adds.
SETUP_COST = 120000000

# Wider tiles count as this wide, so that a band has enough to fill a matrix product.
TILE_VALUES = 4096


def gains_from_tiles(batch: int, depth: int, filters: int, g: Geometry) -> bool:
    """Whether the products that are saved outweigh the transforms."""
    if (
        len(g.stride) != 2
        or any([d > 1 for d in g.dilation])
        or any([k < s for k, s in zip(g.kernel_size, g.stride)])
    ):
        return False
    tiles = batch * math.prod([(o - 1) // TILE + 1 for o in g.output_size])
    transformed = tiles * (depth + filters) + depth * filters
    work = product_count(g) * (tiles * depth * filters + TRANSFORM_COST * transformed)
    direct = batch * math.prod(g.output_size) * math.prod(g.kernel_size) * depth * filters
    return SETUP_COST < (direct - work) * g.groups


def tile_sides(like: Tensor, pairs: int, g: Geometry) -> tuple[Side, Side, list[Tensor]]:
    """The tilings of the input and the output, and the filter's transform for each step."""
    rows = axis_scheme(like, 0, g)
    columns = axis_scheme(like, 1, g)
    inputs = Side(
        matrices=[rows.spread, columns.spread],
        step=[TILE * s for s in g.stride],
        padding=g.padding,
        tiles=[(o - 1) // TILE + 1 for o in g.output_size],
        at_once=len(rows.blend) if pairs * product_count(g) <= g.piece else 1,
    )
    outputs = runtime.replace(
        Side, inputs, matrices=[rows.collect, columns.collect], step=[TILE, TILE], padding=[0, 0]
    )
    blend = torch.kron(rows.blend.contiguous(), columns.blend.contiguous())
    return inputs, outputs, blend.split(inputs.at_once * len(columns.blend))


def tile_bands(x: Tensor, y: Tensor, side: Side, g: Geometry) -> list[Band]:
    """Bands of tile rows, whose pixels, or factors for one step, fill about one piece."""
    pixels = max(x.numel(), y.numel()) // (x.shape[0] * math.prod(side.tiles))
    factors = side.at_once * len(side.matrices[1]) * max(x.shape[1], y.shape[1])
    most = g.piece // min(max(pixels, factors) // g.groups, TILE_VALUES)
    return make_bands(x.shape[0], side.tiles[0], most // side.tiles[1])


def is_new_shape(bands: list[Band], i: int) -> bool:
    """Whether a band cannot use the tables of the one before."""
    return i == 0 or bands[i].rows != bands[i - 1].rows or bands[i].samples != bands[i - 1].samples


def filter_band(
    x: Tensor,
    w: Tensor,
    adjoint: bool,
    blends: list[Tensor],
    source: Side,
    band: Band,
    spreading: list[Table],
    collecting: list[Table],
) -> list[Tensor]:
    """Each step's products, collected along the second axis. `w` is taps by filters by depth."""
    rows = spread_rows(x, source, band, spreading)
    channels = w.shape[2] if adjoint else w.shape[1]
    parts: list[Tensor] = []
    for i in range(len(blends)):
        part = apply_table(
            collecting[1],
            spread_columns(rows, i, source, band, spreading)
            .bmm(filter_factors(w, blends[i], adjoint))
            .reshape([-1, channels]),
        )
        parts.append(part.reshape([band.samples * band.rows, -1]))
    return parts


def joined(parts: list[Tensor]) -> Tensor:
    """The steps' results side by side."""
    return parts[0] if len(parts) == 1 else torch.cat(parts, -1)


def filter_factors(w: Tensor, blend: Tensor, adjoint: bool) -> Tensor:
    """The filter's factors for one step, as matrices of source by target channels."""
    factors = blend.matmul(w.reshape([w.shape[0], -1])).reshape([-1, w.shape[1], w.shape[2]])
    return factors if adjoint else factors.transpose(1, 2)


def winograd_conv(x: Tensor, w: Tensor, b: Tensor | None, adjoint: bool, g: Geometry) -> Tensor:
    """The convolution, or its adjoint in the input."""
    inputs, outputs, blends = tile_sides(x, w.shape[0] * w.shape[1] // g.groups, g)
    source = outputs if adjoint else inputs
    target = inputs if adjoint else outputs
    shape = (
        [x.shape[0], w.shape[1] * g.groups, *g.input_size]
        if adjoint
        else [x.shape[0], w.shape[0], *g.output_size]
    )
    y: Tensor = x.new_empty(shape) if is_planar(x) else new_interleaved(x, shape)
    taps = transposed(w.reshape([g.groups, -1, math.prod(w.shape[2:])])).reshape(
        [g.groups, -1, w.shape[0] // g.groups, w.shape[1]]
    )
    sources = x.chunk(g.groups, 1)
    targets = y.chunk(g.groups, 1)
    bands = tile_bands(x, y, source, g)
    spreading: list[Table] = []
    collecting: list[Table] = []
    for i in range(len(bands)):
        if is_new_shape(bands, i):
            spreading = band_tables(source, bands[i], False)
            collecting = band_tables(target, bands[i], True)
        for group in range(g.groups):
            write_band(
                targets[group],
                joined(
                    filter_band(
                        sources[group],
                        taps[group],
                        adjoint,
                        blends,
                        source,
                        bands[i],
                        spreading,
                        collecting,
                    )
                ),
                target,
                bands[i],
                collecting,
            )
    return add_bias(y, b)


def add_band_gradient(
    dw: Tensor,
    x: Tensor,
    gy: Tensor,
    blends: list[Tensor],
    inputs: Side,
    outputs: Side,
    band: Band,
    x_tables: list[Table],
    gy_tables: list[Table],
) -> None:
    """Add a band's share to a filter's gradient, which is taps by filters and depth."""
    x_rows = spread_rows(x, inputs, band, x_tables)
    gy_rows = spread_rows(gy, outputs, band, gy_tables)
    for i in range(len(blends)):
        factors = spread_columns(gy_rows, i, outputs, band, gy_tables).transpose(1, 2)
        dw.addmm_(
            blends[i].t(),
            factors.bmm(spread_columns(x_rows, i, inputs, band, x_tables)).reshape(
                [len(factors), -1]
            ),
        )


def winograd_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter."""
    inputs, outputs, blends = tile_sides(x, x.shape[1] * gy.shape[1] // (g.groups * g.groups), g)
    shape = [gy.shape[1], x.shape[1] // g.groups, *g.kernel_size]
    dw = x.new_zeros([g.groups, math.prod(g.kernel_size), shape[0] * shape[1] // g.groups])
    x_groups = x.chunk(g.groups, 1)
    gy_groups = gy.chunk(g.groups, 1)
    bands = tile_bands(x, gy, inputs, g)
    x_tables: list[Table] = []
    gy_tables: list[Table] = []
    for i in range(len(bands)):
        if is_new_shape(bands, i):
            x_tables = band_tables(inputs, bands[i], False)
            gy_tables = band_tables(outputs, bands[i], False)
        for group in range(g.groups):
            add_band_gradient(
                dw[group],
                x_groups[group],
                gy_groups[group],
                blends,
                inputs,
                outputs,
                bands[i],
                x_tables,
                gy_tables,
            )
    return transposed(dw).reshape(shape)
