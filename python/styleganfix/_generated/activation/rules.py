# Generated from spec/activation/rules.py by `python -m opgen`. Do not edit.
"""How an activation's slope changes, in ops that stock autograd differentiates further."""

from torch import Tensor

from styleganfix._runtime import replace

from .activation import Activation


def is_piecewise_linear(act: str) -> bool:
    """Whether an activation's slope is constant between its kinks."""
    return act in ["linear", "relu", "lrelu"]


def clamp_alone(a: Activation) -> Activation:
    """The activation whose slope is 1 inside the clamp, and 0 on it."""
    return replace(a, act="linear", gain=1.0, is_folded=False)


def slope_change(v: Tensor, source: Tensor, act: str, gain: float) -> Tensor:
    """`v` times the derivative of a smooth activation's slope in its source."""
    if act == "tanh":
        return (v * source).mul_(-2 / gain)
    if act == "sigmoid":
        return v * (source * (-2 / gain)).add_(1.0)
    if act == "softplus":
        return v * (source * (-1 / gain)).exp()
    if act == "swish":
        s = source.sigmoid()
        rest = (-s).add_(1.0)
        return v * (rest - s).mul_(source).add_(2.0).mul_(s).mul_(rest).mul_(gain)
    return v * source.lt(0.0)
