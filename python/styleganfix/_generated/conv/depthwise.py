# Generated from spec/conv/depthwise.py by `python -m opgen`. Do not edit.
"""The "depthwise" kernel: every channel of every sample as a group of its own.

oneDNN's depthwise kernel is vectorised over groups, so folding the batch into them fills the
vectors when channels are few. The filter's gradient has no such kernel past three taps. It is a
forward convolution of each tile of the input with its own tile of the output's gradient.
"""

import math

import torch
from torch import Tensor

from styleganfix._runtime import Ints

from ..common.images import (
    BATCH,
    CHANNELS,
    LAST,
    SPACE,
    edge_list,
    even_share,
    is_channels_last,
    new_image,
)
from .geometry import Geometry, kernel_span
from .portable import output_padding, portable_conv_dw, stock_conv_grads

# The float32 values in the widest vector register.
LANES = 16
# Values per piece. Temporaries this small stay in cache and are reused.
PIECE = 1048576
# Tiles are copied in about this many pieces at least, so that they add little to the peak memory.
PIECES = 10
# The side of a tile in 1, 2 and 3 dimensions. The kernel adds a tile's products one after the
# other, and more than 64 of them would lose precision.
TILE_SIDES = [64, 8, 4]


def can_mirror(g: Geometry) -> bool:
    """Whether the adjoint is an ordinary convolution with the mirrored filter."""
    span = kernel_span(g.weight_shape[SPACE:], g.dilation)
    return all(s == 1 and p < k for s, p, k in zip(g.stride, g.padding, span))


def convolve_planes(planes: Tensor, filters: Tensor, adjoint: bool, g: Geometry) -> Tensor:
    """The ordinary convolution of one sample, or its adjoint."""
    padding = g.padding
    count = filters.shape[0]
    # In 3-D, oneDNN has a depthwise kernel for the forward direction alone.
    if adjoint and len(g.stride) == 3 and can_mirror(g):
        span = kernel_span(g.weight_shape[SPACE:], g.dilation)
        padding = [k - 1 - p for k, p in zip(span, g.padding)]
        filters = filters.reshape([count, -1]).flip([LAST]).reshape(filters.shape)
        adjoint = False
    extra = output_padding(adjoint, g)
    return torch.convolution(
        planes, filters, None, g.stride, padding, g.dilation, adjoint, extra, count
    )


def depthwise_conv(x: Tensor, w: Tensor, b: Tensor | None, adjoint: bool, g: Geometry) -> Tensor:
    """The ordinary convolution or its adjoint, in pieces of whole vectors."""
    shape = g.output_shape if adjoint == g.transposed else g.input_shape
    count = shape[BATCH] * shape[CHANNELS]
    planes = x.reshape([1, count, *x.shape[SPACE:]])
    filters = w.repeat([shape[BATCH], *[1] * (w.ndim - 1)])
    pixels = max(math.prod(shape[SPACE:]), math.prod(x.shape[SPACE:]))
    # Stock's 3-D adjoint copies nothing, so pieces of that must add little to the peak memory.
    piece = min(PIECE, count * pixels // 4) if adjoint and len(g.stride) == 3 else PIECE
    step = LANES * even_share((count - 1) // LANES + 1, piece // (LANES * pixels))
    if count <= 2 * step:
        y = convolve_planes(planes, filters, adjoint, g).contiguous()
    else:
        y = x.new_empty([1, count, *shape[SPACE:]])
        for first in range(0, count, step):
            size = min(step, count - first)
            part = planes.narrow(CHANNELS, first, size)
            part = convolve_planes(part, filters.narrow(0, first, size), adjoint, g)
            y.narrow(CHANNELS, first, size).copy_(part)
    y = y.view(shape)
    return y if b is None else y.add_(b.reshape([-1, *[1] * len(g.stride)]))


def tiles_of(planes: Tensor, before: Ints, size: Ints, step: Ints, counts: Ints) -> Tensor:
    """Copies of `counts` windows along each axis, which start `before` the planes do."""
    ends = [(n - 1) * s + k for n, s, k in zip(counts, step, size)]
    edges = edge_list(before, [end - n - p for end, n, p in zip(ends, planes.shape[1:], before)])
    if len(edges) > 0:
        planes = torch.nn.functional.pad(planes, edges)
    for i in range(len(size)):
        planes = planes.unfold(1 + i, size[i], step[i])
    return planes.reshape([-1, *size]).contiguous()


def sum_over_tiles(wide: Tensor, narrow: Tensor, g: Geometry) -> Tensor:
    """For each plane, the filter's gradient. Stride and dilation trade places."""
    rank = len(g.stride)
    tile = [even_share(n, TILE_SIDES[rank - 1]) for n in narrow.shape[1:]]
    counts = [(n - 1) // t + 1 for n, t in zip(narrow.shape[1:], tile)]
    step = [t * s for t, s in zip(tile, g.stride)]
    span = kernel_span(g.weight_shape[SPACE:], g.dilation)
    reach = [t - s + k for t, s, k in zip(step, g.stride, span)]
    none = [0] * rank
    piece = min(PIECE, max(PIECE // PIECES, wide.numel() // PIECES))
    most = even_share(wide.shape[0], piece // (math.prod(counts) * math.prod(reach)))
    sums: list[Tensor] = []
    for inputs, gradients in zip(wide.split(most), narrow.split(most)):
        tiles = tiles_of(inputs, g.padding, reach, step, counts).unsqueeze(BATCH)
        filters = tiles_of(gradients, none, tile, tile, counts).unsqueeze(CHANNELS)
        groups = filters.shape[0]
        parts = torch.convolution(
            tiles, filters, None, g.dilation, none, g.stride, False, none, groups
        )
        sums.append(parts.reshape([inputs.shape[0], math.prod(counts), -1]).sum(1))
    return torch.cat(sums)


def depthwise_conv_dw(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """The adjoint in the filter."""
    inputs = x.reshape([-1, *x.shape[SPACE:]])
    gradients = gy.reshape([-1, *gy.shape[SPACE:]])
    sums = (
        sum_over_tiles(gradients, inputs, g)
        if g.transposed
        else sum_over_tiles(inputs, gradients, g)
    )
    dw = sums.reshape([-1, *g.weight_shape]).sum(BATCH)
    # The zeros that fill a tile would spread a NaN or an infinity further than stock does.
    if not bool(dw.isfinite().all()):
        return portable_conv_dw(x, gy, w_last, g)
    return new_image(dw, g.weight_shape, w_last or is_channels_last(x)).copy_(dw)


def depthwise_conv_grads(
    gy: Tensor, x: Tensor, w: Tensor, w_last: bool, want_b: bool, g: Geometry
) -> tuple[Tensor, Tensor, Tensor | None]:
    """All gradients. The filter's comes first, so that its tiles are gone before the input's."""
    dw = depthwise_conv_dw(x, gy, w_last, g)
    db = gy.sum([BATCH, *range(SPACE, gy.ndim)]) if want_b else None
    return stock_conv_grads(gy, x, w, [True, False, False], g)[0], dw, db
