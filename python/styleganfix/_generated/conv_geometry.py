# Generated from spec/conv_geometry.yaml by `python -m opgen`. Do not edit.
"""The geometry of a convolution, and the rule that chooses its route."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from .. import _runtime as runtime

# Below this many activations, a route's extra calls cost more than it saves.
CONV_SMALL = 131072

# Activations per piece. Temporaries this small stay in cache and are reused.
CONV_PIECE = 1048576

# oneDNN copies the filter on each call, so a piece must be this many times its size.
FILTERS_PER_PIECE = 4

# From this many activations (32 MiB), a temporary outgrows the cache and is mapped anew.
CONV_LARGE = 8388608

# From this many pixels, one sample fills a matrix product.
POINTWISE_PIXELS = 256

# Up to this many channels, a 1x1 layer waits on memory, not on arithmetic.
POINTWISE_DEPTH = 128

# From this many channels, the products saved outweigh the tile transforms.
WINOGRAD_DEPTH = 128

# From this many tiles, the products saved outweigh the filter transform.
WINOGRAD_TILES = 128


@dataclass(slots=True)
class Geometry:
    """An ordinary convolution, even where its adjoint is what runs.

    `padding` applies to both ends of an axis. `remainder` counts the trailing
    padded pixels that the stride never reaches. `is_weight` is false where a
    gradient, not the caller's weight, stands in the filter's place.
    """

    stride: Sequence[int]
    padding: Sequence[int]
    dilation: Sequence[int]
    groups: int
    input_size: Sequence[int]
    kernel_size: Sequence[int]
    output_size: Sequence[int]
    remainder: Sequence[int]
    route: str
    piece: int
    large: int
    is_weight: bool


def kernel_span(kernel_size: Sequence[int], dilation: Sequence[int]) -> Sequence[int]:
    """The pixels that a dilated kernel covers."""
    return [d * (k - 1) + 1 for d, k in zip(dilation, kernel_size)]


def make_geometry(
    input_size: Sequence[int],
    kernel_size: Sequence[int],
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> Geometry:
    """Describe the convolution of an input of this size, on the direct route."""
    room = [
        i + 2 * p - n for i, p, n in zip(input_size, padding, kernel_span(kernel_size, dilation))
    ]
    return Geometry(
        stride=stride,
        padding=padding,
        dilation=dilation,
        groups=groups,
        input_size=input_size,
        kernel_size=kernel_size,
        output_size=[r // s + 1 for r, s in zip(room, stride)],
        remainder=[r % s for r, s in zip(room, stride)],
        route="direct",
        piece=CONV_PIECE,
        large=CONV_LARGE,
        is_weight=True,
    )


def choose_conv_route(like: Tensor, batch: int, weight_shape: Sequence[int], g: Geometry) -> str:
    """Name the fastest way to run a convolution and its adjoints.

    Every route but "direct" works around a cost of oneDNN's float32 kernels.
    """
    if (
        runtime.is_tracing()
        or runtime.device_of(like) != "cpu"
        or runtime.dtype_of(like) != "float32"
    ):
        return "direct"
    depth = weight_shape[1]
    filters = weight_shape[0] // g.groups
    pixels = math.prod(g.output_size)
    activations = batch * g.groups * max(depth * math.prod(g.input_size), filters * pixels)
    if activations < CONV_SMALL or depth == 0 or not runtime.has_onednn():
        return "direct"
    if depth == 1 and filters == 1:
        return "depthwise"
    narrow = min(depth, filters)
    dense = all([s == 1 for s in g.stride]) and all([d == 1 for d in g.dilation])
    if dense and all([k == 1 for k in g.kernel_size]) and all([p == 0 for p in g.padding]):
        if pixels >= POINTWISE_PIXELS and narrow <= POINTWISE_DEPTH:
            return "pointwise"
    if (
        dense
        and len(g.stride) == 2
        and all([k == 3 for k in g.kernel_size])
        and all([p <= 2 for p in g.padding])
    ):
        if narrow >= WINOGRAD_DEPTH and batch * pixels >= 4 * WINOGRAD_TILES:
            return "winograd"
    if dense and len(g.stride) == 3 and g.groups == 1:
        return "swapped"
    return "pieces" if activations >= CONV_LARGE else "direct"


def with_route(like: Tensor, batch: int, weight_shape: Sequence[int], g: Geometry) -> Geometry:
    """The same geometry on its fastest route."""
    route = choose_conv_route(like, batch, weight_shape, g)
    piece = (
        max(g.piece, FILTERS_PER_PIECE * math.prod(weight_shape)) if route == "pieces" else g.piece
    )
    return runtime.replace(Geometry, g, route=route, piece=piece)
