# Generated from spec/conv/stock_node.py by `python -m opgen`. Do not edit.
"""The "stock_node" row.

Stock's node has every derivative only where the stride divides the padded input evenly. Otherwise
it raises at order 3 if it is transposed, and at order 5 if not.
"""

import torch
from torch import Tensor

from styleganfix._runtime import can_hand_over, stock_conv

from ..common.images import edge_list
from .geometry import Geometry


def is_even(g: Geometry) -> bool:
    """Whether the stride reaches the last padded pixel."""
    return max(g.remainder) == 0


def even_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """Stock's convolution. Unless ours can take over, it is given only the pixels that it reads."""
    padding = g.padding
    if not is_even(g) and not can_hand_over():
        after = [p - r for p, r in zip(g.padding, g.remainder)]
        x = torch.nn.functional.pad(x, edge_list(g.padding, after))
        padding = [0] * len(g.stride)
    return stock_conv(x, w, b, g.stride, padding, g.dilation, g.transposed, g.remainder, g.groups)
