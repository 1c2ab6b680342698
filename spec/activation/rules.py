"""How an activation's slope changes, in ops that stock autograd differentiates further."""

from torch import Tensor

from .activation import Activation


def slope_source(source: Tensor, a: Activation) -> Tensor:
    """What `gate` reads the slope from. Nothing flows back through one that is constant."""
    return source.detach() if a.act in ["linear", "relu", "lrelu"] else source


def slope_change(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`v` times the derivative of a smooth activation's slope in its source."""
    y = source
    if a.act == "tanh":
        change = (v * y).mul_(-2 / a.gain)
    elif a.act == "sigmoid":
        change = v.addcmul(v, y * (-2 / a.gain))
    elif a.act == "softplus":
        change = v * (y / -a.gain).exp()
    elif a.act == "swish":
        s = source.sigmoid()
        y = source * s
        change = v * (s * (1 - s)) * (source + 2 - y * 2).mul_(a.gain)
        y = y * a.gain if a.clamps else y
    else:
        change = v.masked_fill(y.gt(0.0), 0.0)
    return change.masked_fill(y.abs().ge(a.clamp), 0.0) if a.clamps else change
