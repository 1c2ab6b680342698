"""When each row of the kernel table can run, and when it pays."""

import math

from torch import Tensor

from styleganfix._runtime import dtype_of, has_x86_onednn

from ..common.images import BATCH, CHANNELS, LAST, SPACE, is_channels_last
from .depthwise import can_mirror
from .geometry import Geometry

# Below this many values, a row's extra calls cost more than it saves.
SMALL = 131072
# From this many values (32 MiB), oneDNN's copy of a tensor outgrows the cache and is mapped anew.
LARGE = 8388608
# Fewer channels than this leave even the narrowest vectors part empty.
FEW_CHANNELS = 8
# Up to this many taps in a row, oneDNN has a depthwise kernel for the filter's gradient.
NARROW_FILTER = 3


def is_depthwise(x: Tensor, g: Geometry) -> bool:
    """Whether a float32 layer on a CPU has one channel for each group, on both sides."""
    is_single = g.weight_shape[0] == g.groups and g.weight_shape[CHANNELS] == 1
    return is_single and g.input_shape[BATCH] > 0 and x.is_cpu and dtype_of(x) == "float32"


def is_planar_depthwise(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether it is depthwise, and stock's result would be channels-first."""
    return is_depthwise(x, g) and not is_channels_last(x) and not is_channels_last(w)


def depthwise_values(g: Geometry) -> int:
    """The values on the larger side of a depthwise layer that oneDNN runs, or else 0."""
    if g.weight_shape[CHANNELS] != 1 or g.weight_shape[0] != g.groups or not has_x86_onednn():
        return 0
    return max(math.prod(g.input_shape), math.prod(g.output_shape))


def planes_pay(adjoint: bool, g: Geometry) -> bool:
    """Whether stock leaves vectors part empty, outgrows the cache, or lacks the kernel."""
    values = depthwise_values(g)
    if values < SMALL:
        return False
    if len(g.stride) == 3:
        return can_mirror(g) if adjoint else g.groups < FEW_CHANNELS and max(g.stride) == 1
    return values >= LARGE or (g.groups < FEW_CHANNELS and g.input_shape[BATCH] > 1)


def tiles_pay(g: Geometry) -> bool:
    """Whether stock would unfold the input for the filter's gradient, by far more than tiles do."""
    if depthwise_values(g) < SMALL or len(g.stride) == 3 or max(g.dilation) > 1:
        return False
    taps = math.prod(g.weight_shape[SPACE:])
    is_wide = g.weight_shape[LAST] > NARROW_FILTER and taps > 2 * math.prod(g.stride)
    return is_wide and (g.groups >= FEW_CHANNELS or g.groups == 1 or taps > 16)


def gradients_pay(g: Geometry) -> bool:
    """Whether either gradient is better off on the "depthwise" row."""
    return tiles_pay(g) or planes_pay(not g.transposed, g)
