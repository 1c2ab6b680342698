# Generated from spec/conv/stock_node.py by `python -m opgen`. Do not edit.
"""The "stock_node" kernel."""

import torch
from torch import Tensor

from styleganfix._runtime import stock_conv

from ..common.images import edge_list
from .geometry import Geometry
from .schedule import stock_has_every_order


def even_conv(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """Stock's convolution. An uneven stride is first made even."""
    padding = g.padding
    if not stock_has_every_order(x, w, g):
        after = [p - r for p, r in zip(g.padding, g.remainder)]
        # This identity saves `x`, so that editing that in place raises, as it does on our node.
        x = torch.nn.functional.leaky_relu(x, 1.0)
        x = torch.nn.functional.pad(x, edge_list(g.padding, after))
        padding = [0] * len(g.stride)
    return stock_conv(x, w, b, g.stride, padding, g.dilation, g.transposed, g.remainder, g.groups)
