"""The "stock_node" kernel: the activation in steps that stock autograd records."""

import torch
from torch import Tensor

from styleganfix._runtime import has_slow_nodes

from .activation import Activation
from .bias import biased
from .rules import is_piecewise_linear
from .stepwise import SOFTPLUS_IS_LINEAR


def stock_steps_serve(a: Activation) -> bool:
    """Whether the clamp, if any, follows a slope that keeps a NaN. Stock's own may drop it."""
    return not a.clamps or a.act in ["tanh", "sigmoid", "softplus", "swish"]


def stock_steps_pay(x: Tensor, a: Activation) -> bool:
    """Whether there is too little to fuse. No size decides this, since the nodes save differently.

    Stock has one kernel for a smooth slope's change, where our rule takes several passes.
    """
    is_smooth = not is_piecewise_linear(a.act)
    return has_slow_nodes() or (x.is_cpu and is_smooth and (a.act == "swish" or not a.clamps))


def stock_curve(z: Tensor, a: Activation) -> Tensor:
    """The activation alone."""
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
    return torch.nn.functional.silu(z)


def stock_steps(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The result. Unlike `clamp`, `hardtanh` has no slope on the limit itself."""
    if is_piecewise_linear(a.act) and not a.is_folded:
        # The gain can go first, and then all steps write to one tensor, which is all that is saved.
        z = x * a.gain if b is None else biased(x, b, a.axis)
        z = z if b is None or a.gain == 1 else z.mul_(a.gain)
        if a.act == "relu":
            return torch.nn.functional.relu(z, True)
        return torch.nn.functional.leaky_relu(z, a.alpha, True)
    y = stock_curve(biased(x, b, a.axis), a)
    y = y if a.gain == 1 else y * a.gain
    return torch.nn.functional.hardtanh(y, -a.clamp, a.clamp) if a.clamps else y
