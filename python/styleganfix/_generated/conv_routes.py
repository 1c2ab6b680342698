# Generated from spec/conv_routes.yaml by `python -m opgen`. Do not edit.
"""The rule that chooses a convolution's route."""

from __future__ import annotations

import math
from collections.abc import Sequence

from torch import Tensor

from .. import _runtime as runtime
from .conv_depthwise import suits_stock_depthwise
from .conv_geometry import Geometry

# Below this many activations, a route's extra calls cost more than it saves.
CONV_SMALL = 131072

# oneDNN copies the filter on each call, so a piece must be this many times its size.
FILTERS_PER_PIECE = 4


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
        return "direct" if suits_stock_depthwise(g) and activations < g.large else "depthwise"
    return "direct"


def with_route(like: Tensor, batch: int, weight_shape: Sequence[int], g: Geometry) -> Geometry:
    """The same geometry on its fastest route."""
    route = choose_conv_route(like, batch, weight_shape, g)
    piece = max(g.piece, FILTERS_PER_PIECE * math.prod(weight_shape))
    return runtime.replace(Geometry, g, route=route, piece=piece)
