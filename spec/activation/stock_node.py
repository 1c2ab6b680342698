"""The "stock_node" row: the activation in steps that stock autograd records."""

import torch
from torch import Tensor

from styleganfix._runtime import has_slow_nodes, is_tracked

from ..common.costs import NODE_VALUES, SMALL
from .activation import Activation
from .bias import biased
from .rules import is_piecewise_linear
from .stepwise import SOFTPLUS_IS_LINEAR


def stock_steps_pay(x: Tensor, b: Tensor | None, a: Activation) -> bool:
    """Whether there is too little to fuse.

    Stock has one kernel for a smooth slope's change, where our rule takes several passes.
    """
    most = SMALL if a.clamps and not has_slow_nodes() else NODE_VALUES
    if (x.is_cpu or has_slow_nodes()) and x.numel() < most:
        return True
    if not x.is_cpu or not is_tracked(x, b):
        return False
    return a.act == "swish" or (not a.clamps and (a.gain == 1 or not is_piecewise_linear(a.act)))


def stock_curve(z: Tensor, a: Activation) -> Tensor:
    """The activation alone."""
    if a.act == "relu":
        return z.relu()
    if a.act == "lrelu":
        return torch.nn.functional.leaky_relu(z, a.alpha)
    if a.act == "tanh":
        return z.tanh()
    if a.act == "sigmoid":
        return z.sigmoid()
    if a.act == "elu":
        return torch.nn.functional.elu(z)
    if a.act == "selu":
        return torch.nn.functional.selu(z)
    if a.act == "softplus":
        return torch.nn.functional.softplus(z, 1.0, SOFTPLUS_IS_LINEAR)
    return torch.nn.functional.silu(z) if a.act == "swish" else z


def stock_steps(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The result. Unlike `clamp`, `hardtanh` has no slope on the limit itself."""
    y = stock_curve(biased(x, b, a.axis), a)
    y = y if a.gain == 1 else y * a.gain
    return torch.nn.functional.hardtanh(y, -a.clamp, a.clamp) if a.clamps else y
