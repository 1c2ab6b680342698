# Generated from spec/conv_winograd.yaml by `python -m opgen`. Do not edit.
"""The "winograd" route: 3x3 layers by the minimal filtering algorithm F(2x2, 3x3).

Along one axis, two outputs of a three-tap filter w take four products:

    m = [d0 - d2, d1 + d2, d2 - d1, d1 - d3]
        * [w0, (w0 + w1 + w2) / 2, (w0 - w1 + w2) / 2, w2]
    y = [m0 + m1 + m2, m1 - m2 - m3]

On both axes that is 16 products for each 2x2 tile in place of 36, and the
sum over channels makes them 16 matrix products. The only constants are ones
and halves, so no precision is lost. Larger tiles would lose some.
"""

from __future__ import annotations

import torch
from torch import Tensor

from .. import _private as private
from .. import _runtime as runtime
from .conv_geometry import Geometry
from .conv_pieces import Band, add_bias, make_bands, overlap, window


def filter_transform(like: Tensor) -> Tensor:
    """The 16 by 9 matrix that takes a filter to its factors of the products."""
    entries = [1.0, 0.0, 0.0, 0.5, 0.5, 0.5, 0.5, -0.5, 0.5, 0.0, 0.0, 1.0]
    one_axis = torch.tensor(entries, dtype=like.dtype, device=like.device).reshape([4, 3])
    return torch.kron(one_axis, one_axis)


def spread_input(x: Tensor, along: int) -> Tensor:
    """Transform each run of four pixels along an axis into a new leading axis."""
    d = x.unfold(along, 4, 2).unbind(-1)
    m = x.new_empty([4, *d[0].shape])
    torch.sub(d[0], d[2], out=m[0])
    torch.add(d[1], d[2], out=m[1])
    torch.sub(d[2], d[1], out=m[2])
    torch.sub(d[1], d[3], out=m[3])
    return m


def spread_output(gy: Tensor, along: int) -> Tensor:
    """The adjoint of `collect`, from pairs of pixels along an axis."""
    d = gy.unfold(along, 2, 2).unbind(-1)
    m = gy.new_empty([4, *d[0].shape])
    m[0].copy_(d[0])
    torch.neg(d[1], out=m[3])
    torch.sub(m[0], m[3], out=m[1])
    torch.add(m[0], m[3], out=m[2])
    return m


def collect(m: Tensor, along: int) -> Tensor:
    """Sum four products into two outputs along an axis, in place."""
    parts = m.unbind(along)
    parts[0].add_(parts[1]).add_(parts[2])
    parts[1].sub_(parts[2]).sub_(parts[3])
    return m.narrow(along, 0, 2)


def tile_bands(x: Tensor, filters: int, g: Geometry) -> list[Band]:
    """Bands of tile rows, long enough to fill a matrix product."""
    tiles = [(o + 1) // 2 for o in g.output_size]
    most = max(2 * g.piece // (16 * max(x.shape[1], filters)), g.piece // 4096)
    return make_bands(x.shape[0], tiles[0], most // tiles[1])


def input_tiles(x: Tensor, band: Band, g: Geometry) -> Tensor:
    """A band's factors of the products, as matrices of depth by tiles."""
    samples = x.narrow(0, band.sample, band.samples).transpose(0, 1)
    size = [2 * band.rows + 2, (g.output_size[1] + 1) // 2 * 2 + 2]
    pixels = window(samples, [2 * band.row - g.padding[0], -g.padding[1]], size)
    # The first transform's new axis moves the rows up by one.
    tiles = spread_input(spread_input(pixels, 3), 3)
    return tiles.reshape([16 * g.groups, x.shape[1] // g.groups, -1])


def filter_factors(w: Tensor, mirror: bool, g: Geometry) -> Tensor:
    """The filter's factors of the products, or those of its mirror image."""
    transform = filter_transform(w).flip([-1]) if mirror else filter_transform(w)
    factors = transform.matmul(w.reshape([-1, 9]).t())
    return factors.reshape([16 * g.groups, w.shape[0] // g.groups, w.shape[1]])


def filter_tiles(x: Tensor, factors: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The convolution with the filter that has these factors."""
    y: Tensor = x.new_empty([x.shape[0], factors.shape[1] * g.groups, *g.output_size])
    for band in tile_bands(x, y.shape[1], g):
        m = factors.bmm(input_tiles(x, band, g)).reshape(
            [4, 4, y.shape[1], band.samples, band.rows, -1]
        )
        tiles = collect(collect(m, 0), 1).transpose(2, 3)
        samples = y.narrow(0, band.sample, band.samples)
        for i in range(2):
            for j in range(2):
                pixels = private.slice_axis(
                    private.slice_axis(samples, 2, i, None, 2), 3, j, None, 2
                )
                target, source = overlap(pixels, tiles[i][j], [band.row, 0])
                target.copy_(source)
    return add_bias(y, b)


def winograd_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The convolution."""
    return filter_tiles(x, filter_factors(w, False, g), b, g)


def winograd_conv_dx(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The adjoint in the input, which is a convolution with the mirrored filter."""
    factors = filter_factors(w, True, g).transpose(1, 2)
    reverse = runtime.replace(
        Geometry,
        g,
        padding=[2 - p for p in g.padding],
        input_size=g.output_size,
        output_size=g.input_size,
    )
    return filter_tiles(gy, factors, b, reverse)


def winograd_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter, through the adjoints of the same three transforms."""
    depth = x.shape[1] // g.groups
    factors = x.new_zeros([16 * g.groups, gy.shape[1] // g.groups, depth])
    for band in tile_bands(x, gy.shape[1], g):
        samples = gy.narrow(0, band.sample, band.samples).transpose(0, 1)
        pixels = window(
            samples, [2 * band.row, 0], [2 * band.rows, (g.output_size[1] + 1) // 2 * 2]
        )
        m = spread_output(spread_output(pixels, 3), 3)
        factors.baddbmm_(
            m.reshape([16 * g.groups, gy.shape[1] // g.groups, -1]),
            input_tiles(x, band, g).transpose(1, 2),
        )
    w = factors.reshape([16, -1]).t().matmul(filter_transform(x))
    return w.reshape([gy.shape[1], depth, 3, 3])
