# Generated from spec/activation/stock_node.py by `python -m opgen`. Do not edit.
"""The "stock_node" row: a leaky ReLU in steps that stock autograd records."""

import torch
from torch import Tensor

from .activation import Activation
from .bias import biased

# Below this many values, a node that calls back into R costs more than the passes that it saves.
SLOW_NODE_VALUES = 524288


def stock_lrelu(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The activation. Unlike `clamp`, `hardtanh` has no slope on the limit itself."""
    y = torch.nn.functional.leaky_relu(biased(x, b, a.axis), a.alpha)
    y = y if a.gain == 1 else y * a.gain
    return torch.nn.functional.hardtanh(y, -a.clamp, a.clamp) if a.clamps else y
