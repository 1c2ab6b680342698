# Generated from spec/conv_pieces.yaml by `python -m opgen`. Do not edit.
"""The "pieces" route: stock kernels on cache-sized bands of rows.

oneDNN copies each operand into a blocked layout. For a whole large tensor
those copies are fresh memory on every call. For a band they are reused.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from torch import Tensor

from .. import _runtime as runtime
from .conv_direct import direct_conv, direct_conv_dw, direct_conv_dx
from .conv_geometry import Geometry, kernel_span
from .layout import LANES, even_share, interleaved_window, window, write_window


@dataclass(slots=True)
class Band:
    """Some samples, and some rows along the first spatial axis of their output."""

    sample: int
    samples: int
    row: int
    rows: int


def runs_in_pieces(batch: int, w: Tensor, g: Geometry) -> bool:
    """Whether a convolution and its input's gradient run in bands. A large "swapped" one does."""
    if g.route == "swapped":
        return (
            batch * max(w.shape[1] * math.prod(g.input_size), w.shape[0] * math.prod(g.output_size))
            >= g.large
        )
    return g.route == "pieces"


def add_bias(y: Tensor, b: Tensor | None) -> Tensor:
    """Add a bias to each channel, in place."""
    if b is not None:
        y.add_(b.reshape([y.shape[1], *[1] * len(y.shape[2:])]))
    return y


def make_bands(batch: int, rows: int, most: int) -> list[Band]:
    """Cover a batch with bands of at most `most` rows in all. Bands of one shape are adjacent."""
    samples = even_share(batch, most // rows)
    height = even_share(rows, most)
    bands: list[Band] = []
    for row in range(0, rows, height):
        for sample in range(0, batch, samples):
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
    """The geometry of one band, whose input rows come with their padding.

    Its remainder reaches to where the next band starts, or to the end of the input.
    """
    span = kernel_span(g.kernel_size, g.dilation)[0]
    is_last = band.row + band.rows == g.output_size[0]
    remainder = g.remainder[0] if is_last else max(g.stride[0] - span, 0)
    return runtime.replace(
        Geometry,
        g,
        padding=[0, *g.padding[1:]],
        remainder=[remainder, *g.remainder[1:]],
        input_size=[(band.rows - 1) * g.stride[0] + span + remainder, *g.input_size[1:]],
        output_size=[band.rows, *g.output_size[1:]],
    )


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


def gains_from_interleaving(depth: int, filters: int, g: Geometry) -> bool:
    """Whether the input's gradient is faster from channels-last bands.

    With a stride, oneDNN's kernel for its blocked layout is the slower one.
    """
    wide = min(depth, filters) >= LANES
    return wide and g.groups == 1 and len(g.stride) > 1 and any([s > 1 for s in g.stride])


def pieces_conv_dx(gy: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """The adjoint in the input. Neighbouring bands add into the rows that they share."""
    x = gy.new_empty([gy.shape[0], w.shape[1] * g.groups, *g.input_size])
    shared = max(kernel_span(g.kernel_size, g.dilation)[0] - g.stride[0], 0)
    for band in conv_bands(x, gy, g):
        samples = x.narrow(0, band.sample, band.samples)
        rows = band_of(gy, band)
        if gains_from_interleaving(w.shape[1], w.shape[0], g):
            rows = interleaved_window(rows, [0], rows.shape[2:])
        if band.rows == g.output_size[0]:
            write_window(samples, direct_conv_dx(rows, w, None, g), [0], 0)
        else:
            write_window(
                samples,
                direct_conv_dx(rows, w, None, band_geometry(band, g)),
                [band.row * g.stride[0] - g.padding[0]],
                shared if band.row > 0 else 0,
            )
    return add_bias(x, b)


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
