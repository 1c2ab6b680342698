# Generated from spec/conv_pieces.yaml by `python -m opgen`. Do not edit.
"""The "pieces" route: stock kernels on cache-sized bands of rows.

oneDNN copies each operand into a blocked layout. For a whole large tensor
those copies are fresh memory on every call. For a band they are reused.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from .. import _runtime as runtime
from .conv_direct import direct_conv, direct_conv_dw, direct_conv_dx
from .conv_geometry import Geometry, kernel_span


@dataclass(slots=True)
class Band:
    """Some samples, and some rows along the first spatial axis of their output."""

    sample: int
    samples: int
    row: int
    rows: int


def is_planar(x: Tensor) -> bool:
    """Whether stock is sure to treat a tensor as channels-first."""
    step = x.stride(1) * x.shape[1]
    return step == 0 or x.stride(-1) < step


def add_bias(y: Tensor, b: Tensor | None) -> Tensor:
    """Add a bias to each channel, in place."""
    if b is not None:
        y.add_(b.reshape([y.shape[1], *[1] * len(y.shape[2:])]))
    return y


def even_share(total: int, most: int) -> int:
    """The share of the fewest near-equal parts that are no larger than `most`."""
    parts = (total - 1) // max(most, 1) + 1
    return (total - 1) // parts + 1


def make_bands(batch: int, rows: int, most: int) -> list[Band]:
    """Cover a batch with bands of at most `most` rows in all."""
    samples = even_share(batch, most // rows)
    height = even_share(rows, most)
    bands: list[Band] = []
    for sample in range(0, batch, samples):
        for row in range(0, rows, height):
            bands.append(
                Band(
                    sample=sample,
                    samples=min(samples, batch - sample),
                    row=row,
                    rows=min(height, rows - row),
                )
            )
    return bands


def conv_bands(x: Tensor, y: Tensor, g: Geometry) -> list[Band]:
    """Bands of about one piece each."""
    rows = g.output_size[0]
    per_row = max(x.numel(), y.numel()) // (x.shape[0] * rows) + 1
    return make_bands(x.shape[0], rows, g.piece // per_row)


def band_of(y: Tensor, band: Band) -> Tensor:
    """A view of a band of the output."""
    return y.narrow(0, band.sample, band.samples).narrow(2, band.row, band.rows)


def band_geometry(band: Band, g: Geometry) -> Geometry:
    """The geometry of one band, whose input rows come with their padding."""
    rows = (band.rows - 1) * g.stride[0] + kernel_span(g.kernel_size, g.dilation)[0]
    return runtime.replace(
        Geometry,
        g,
        padding=[0, *g.padding[1:]],
        remainder=[0, *g.remainder[1:]],
        input_size=[rows, *g.input_size[1:]],
        output_size=[band.rows, *g.output_size[1:]],
    )


def overlap(whole: Tensor, part: Tensor, start: Sequence[int]) -> tuple[Tensor, Tensor]:
    """The views that coincide when `part` starts at pixel `start` of `whole`."""
    for i in range(len(start)):
        low = min(max(start[i], 0), whole.shape[2:][i])
        length = max(min(start[i] + part.shape[2:][i], whole.shape[2:][i]) - low, 0)
        whole = whole.narrow(2 + i, low, length)
        part = part.narrow(2 + i, low - start[i] if length > 0 else 0, length)
    return whole, part


def window(x: Tensor, start: Sequence[int], size: Sequence[int]) -> Tensor:
    """A copy of the pixels from `start` on, with zeros beyond the edges."""
    copy = x.new_zeros([x.shape[0], x.shape[1], *size])
    source, target = overlap(x, copy, start)
    target.copy_(source)
    return copy


def band_input(x: Tensor, band: Band, g: Geometry) -> Tensor:
    """The input rows that a band reads."""
    start = band.row * g.stride[0] - g.padding[0]
    samples = x.narrow(0, band.sample, band.samples)
    return window(samples, [start], band_geometry(band, g).input_size)


def pieces_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The convolution, band by band."""
    y = x.new_empty([x.shape[0], w.shape[0], *g.output_size])
    for band in conv_bands(x, y, g):
        if band.rows == g.output_size[0]:
            part = direct_conv(x.narrow(0, band.sample, band.samples), w, b, g)
        else:
            part = direct_conv(band_input(x, band, g), w, b, band_geometry(band, g))
        band_of(y, band).copy_(part)
    return y


def pieces_conv_dx(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The adjoint in the input. Neighbouring bands add into the rows that they share."""
    x = gy.new_empty([gy.shape[0], w.shape[1] * g.groups, *g.input_size])
    for band in conv_bands(x, gy, g):
        samples = x.narrow(0, band.sample, band.samples)
        if band.rows == g.output_size[0]:
            samples.copy_(direct_conv_dx(band_of(gy, band), w, b, g))
        else:
            if band.row == 0:
                add_bias(samples.zero_(), b)
            part = direct_conv_dx(band_of(gy, band), w, None, band_geometry(band, g))
            target, source = overlap(samples, part, [band.row * g.stride[0] - g.padding[0]])
            target.add_(source)
    return x


def pieces_conv_dw(x: Tensor, gy: Tensor, g: Geometry) -> Tensor:
    """The adjoint in the filter, summed over the bands."""
    w = x.new_zeros([gy.shape[1], x.shape[1] // g.groups, *g.kernel_size])
    for band in conv_bands(x, gy, g):
        if band.rows == g.output_size[0]:
            samples = x.narrow(0, band.sample, band.samples)
            w.add_(direct_conv_dw(samples, band_of(gy, band), g))
        else:
            w.add_(
                direct_conv_dw(band_input(x, band, g), band_of(gy, band), band_geometry(band, g))
            )
    return w
