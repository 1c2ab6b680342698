# Generated from spec/conv/schedule.py by `python -m opgen`. Do not edit.
"""When each row of the kernel table can run, and when it pays."""

import math

from torch import Tensor

from styleganfix._runtime import (
    can_hand_over,
    dtype_of,
    expects_second_order,
    has_slow_nodes,
    has_x86_onednn,
    is_tracked,
)

from ..common.costs import FEW_CHANNELS, LARGE, NODE_VALUES, SMALL
from ..common.images import BATCH, CHANNELS, LAST, SPACE, is_channels_last, is_half
from .depthwise import LANES, can_mirror
from .geometry import Geometry

# Up to this many taps in a row, oneDNN has a depthwise kernel for the filter's gradient.
NARROW_FILTER = 3
# From this many groups, a call for each costs more than one of our nodes.
NODE_GROUPS = 8
# From this many, it also costs more than a general kernel for all of them at once.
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
    """Whether either gradient is better off on the "depthwise" row."""
    return tiles_pay(g) or planes_pay(not g.transposed, g)


def is_large(g: Geometry) -> bool:
    """Whether a pass over the larger image costs more than one of our nodes."""
    return max(math.prod(g.input_shape), math.prod(g.output_shape)) >= NODE_VALUES


def stock_has_every_order(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether the stride is even, or no derivative can be a mixed one.

    Where the stride leaves padded pixels over, stock's mixed derivatives in input and filter raise
    an error: at order 3 if the layer is transposed, and at order 5 if not.
    """
    return max(g.remainder) == 0 or not (is_tracked(x) and is_tracked(w))


def higher_orders_pay(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether our second derivative wins.

    Stock's copies both images, and makes the filter's gradient one group at a time, even for a
    fixed filter. Ours needs a kernel for that gradient, which oneDNN lacks for most groups.
    """
    if g.groups == 1:
        if g.input_shape[BATCH] == 1 or not is_large(g) or has_slow_nodes():
            return False
        # Stock's turns the batch into channels, which fill the vectors that a few would not.
        is_thin = max(g.weight_shape[:SPACE]) < LANES and math.prod(g.weight_shape[SPACE:]) == 1
        return not is_thin or is_channels_last(x)
    if has_slow_nodes() and not (is_large(g) or expects_second_order()):
        return False
    if not is_tracked(w):
        return g.groups >= NODE_GROUPS or g.weight_shape[CHANNELS] == 1 or is_large(g)
    is_narrow = g.weight_shape[LAST] <= NARROW_FILTER and len(g.stride) < 3
    if g.weight_shape[CHANNELS] == 1 and (is_narrow or (tiles_pay(g) and not is_half(x))):
        return g.groups >= NODE_GROUPS
    return g.groups >= MANY_GROUPS and not is_half(x)


def makes_even(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether to copy the input so that the stride is even, in place of a hand-over."""
    if stock_has_every_order(x, w, g) or g.transposed:
        return False
    if not can_hand_over():
        return True
    if not has_slow_nodes() or higher_orders_pay(x, w, g):
        return False
    # A hand-over calls back into R once in a plain step, and several times in a penalty.
    return math.prod(g.input_shape) < (NODE_VALUES if expects_second_order() else 2 * SMALL)


def first_order_pays(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether even a plain step gains from the "depthwise" row."""
    if g.weight_shape[CHANNELS] != 1 or not is_depthwise(x, g):
        return False
    if (planes_pay(True, g) or planes_pay(False, g)) and is_planar_depthwise(x, w, g):
        return is_large(g) or expects_second_order()
    # The tiles of a smaller image would take much more memory than stock does.
    return is_large(g) and tiles_pay(g) and is_tracked(w)


def stock_node_pays(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether our node would cost more than it is likely to save."""
    if first_order_pays(x, w, g):
        return False
    if (g.groups == 1 and stock_has_every_order(x, w, g)) or can_hand_over():
        return True
    # The choice then holds for every order. A fixed filter in many groups is the blur of a GAN.
    if g.groups >= NODE_GROUPS and (is_large(g) or not is_tracked(w)):
        if higher_orders_pay(x, w, g) and expects_second_order():
            return False
    # Making a stride even copies the input, which for a large one costs more than our node.
    return stock_has_every_order(x, w, g) or math.prod(g.input_shape) < LARGE
