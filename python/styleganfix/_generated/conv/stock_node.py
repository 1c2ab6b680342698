# Generated from spec/conv/stock_node.py by `python -m opgen`. Do not edit.
"""The "stock_node" row.

Where the stride leaves padded pixels over, stock's mixed derivatives in input and filter raise an
error: at order 3 if the layer is transposed, and at order 5 if not.
"""

import torch
from torch import Tensor

from styleganfix._runtime import can_hand_over, is_tracked, stock_conv

from ..common.images import edge_list
from .geometry import Geometry


def stock_has_every_order(x: Tensor, w: Tensor, g: Geometry) -> bool:
    """Whether the stride is even, or no derivative can be a mixed one."""
    return max(g.remainder) == 0 or not (is_tracked(x) and is_tracked(w))


def even_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """Stock's convolution. Unless ours can take over, an uneven stride is first made even."""
    padding = g.padding
    if not stock_has_every_order(x, w, g) and not can_hand_over():
        after = [p - r for p, r in zip(g.padding, g.remainder)]
        x = torch.nn.functional.pad(x, edge_list(g.padding, after))
        padding = [0] * len(g.stride)
    return stock_conv(x, w, b, g.stride, padding, g.dilation, g.transposed, g.remainder, g.groups)
