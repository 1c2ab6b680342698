# Generated from spec/conv/schedule.py by `python -m opgen`. Do not edit.
"""When each kernel of the table can run, and when it pays."""

import math

from torch import Tensor

from styleganfix._runtime import dtype_of, has_x86_onednn, is_tracked, needs_our_node

from ..common.costs import FEW_CHANNELS, NODE_VALUES, SMALL
from ..common.images import BATCH, CHANNELS, LAST, SPACE, is_channels_last
from .depthwise import LANES, can_mirror
from .geometry import Geometry

# Up to this many taps in a row, oneDNN has a depthwise kernel for the filter's gradient.
NARROW_FILTER = 3
# From this many groups, a call for each costs more than one of our slow nodes.
MANY_GROUPS = 32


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
    """Whether stock leaves vectors part empty, or lacks the kernel."""
    values = depthwise_values(g)
    if values < SMALL:
        return False
    if len(g.stride) == 3 and adjoint:
        # Fewer planes cannot be cut into pieces, and would take a third more memory than stock.
        return can_mirror(g) and g.input_shape[BATCH] * g.groups > 2 * LANES
    if len(g.stride) == 3:
        return g.groups < FEW_CHANNELS and max(g.stride) == 1
    return g.groups < FEW_CHANNELS and g.input_shape[BATCH] > 1


def tiles_pay(g: Geometry) -> bool:
    """Whether stock would unfold the input for the filter's gradient, by far more than tiles do."""
    if depthwise_values(g) < SMALL or len(g.stride) == 3 or max(g.dilation) > 1:
        return False
    taps = math.prod(g.weight_shape[SPACE:])
    is_wide = g.weight_shape[LAST] > NARROW_FILTER and taps > 2 * math.prod(g.stride)
    return is_wide and (g.groups >= FEW_CHANNELS or g.groups == 1 or taps > 16)


def gradients_pay(g: Geometry) -> bool:
    """Whether either gradient is better off on the "depthwise" kernel."""
    return tiles_pay(g) or planes_pay(not g.transposed, g)


def stock_has_every_order(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether the stride is even, or no derivative can be a mixed one.

    Where the stride leaves padded pixels over, stock's mixed derivatives in input and filter raise
    an error: at order 3 if the layer is transposed, and at order 5 if not.
    """
    return max(g.remainder) == 0 or not (is_tracked(x) and is_tracked(w))


def stock_node_serves(x: Tensor, w: Tensor, is_weight: bool, g: Geometry) -> bool:
    """Whether stock's node is right at every order, if need be on a padded input, and in blocks."""
    if not x.is_cpu or g.input_shape[BATCH] == 0 or (is_weight and needs_our_node(w)):
        return False
    return not g.transposed or stock_has_every_order(x, w, g)


def our_node_pays(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether even a slow node costs less than a padded copy, or than stock's second derivative.

    That makes a call for each group. A size decides only where both nodes save both tensors.
    """
    values = max(math.prod(g.input_shape), math.prod(g.output_shape))
    if g.groups >= MANY_GROUPS or (not stock_has_every_order(x, w, g) and values >= SMALL):
        return True
    is_single = g.weight_shape[CHANNELS] == 1 and g.groups > 1
    return is_single and (not is_tracked(w) or (is_tracked(x) and values >= NODE_VALUES))
