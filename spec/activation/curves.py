"""Each activation's value and slope at one point."""

import torch
from torch import Tensor

# With these, SELU keeps a mean of 0 and a variance of 1.
SELU_SCALE = 1.0507009873554805
SELU_DEPTH = 1.6732632423543772


def curve(z: Tensor, act: str, alpha: float) -> Tensor:
    """An activation. No branch overflows, even where it is not taken."""
    if act == "linear":
        return z
    if act == "relu":
        return torch.where(z.le(0.0), 0.0, z)
    if act == "lrelu":
        return torch.where(z.gt(0.0), z, z * alpha)
    if act == "tanh":
        return z.tanh()
    if act == "sigmoid":
        return z.sigmoid()
    if act == "swish":
        return z * z.sigmoid()
    low = torch.where(z.gt(0.0), -z, z)
    if act == "softplus":
        return torch.where(z.gt(0.0), z, 0.0) + low.exp().log1p()
    if act == "elu":
        return torch.where(z.gt(0.0), z, low.expm1())
    return torch.where(z.gt(0.0), z, low.expm1() * SELU_DEPTH) * SELU_SCALE


def curve_slope(u: Tensor, act: str, alpha: float) -> Tensor:
    """An activation's slope where its value is `u`. For swish, `u` is its input."""
    one = torch.ones_like(u)
    if act == "linear":
        return one
    if act == "lrelu":
        return torch.where(u.gt(0.0), one, alpha)
    if act == "tanh":
        return one - u * u
    if act == "sigmoid":
        return u * (one - u)
    if act == "swish":
        return u.sigmoid() * (one + u * (-u).sigmoid())
    if act == "softplus":
        return -(-u).expm1()
    if act == "elu":
        return torch.where(u.gt(0.0), one, u + one)
    return torch.where(u.gt(0.0), one * SELU_SCALE, u + SELU_SCALE * SELU_DEPTH)


def response(z: Tensor, act: str, alpha: float, gain: float, clamps: bool, clamp: float) -> Tensor:
    """An activation with its gain and clamp."""
    y = curve(z, act, alpha) * gain
    return y.clamp(-clamp, clamp) if clamps else y


def within_clamp(
    v: Tensor,
    source: Tensor,
    is_folded: bool,
    act: str,
    alpha: float,
    gain: float,
    clamps: bool,
    clamp: float,
) -> Tensor:
    """`v`, or zero where `response` lies on its clamp. `source` is as for `gated`."""
    if not clamps:
        return v
    y = curve(source, act, alpha) * gain if is_folded else source
    return torch.where(y.abs().lt(clamp), v, 0.0)


def gated(
    v: Tensor,
    source: Tensor,
    is_folded: bool,
    act: str,
    alpha: float,
    gain: float,
    clamps: bool,
    clamp: float,
) -> Tensor:
    """`v` times the slope of `response`. `source` is its result, or if `is_folded` its input."""
    passed = within_clamp(v, source, is_folded, act, alpha, gain, clamps, clamp)
    if act == "relu":
        return torch.where(source.le(0.0), 0.0, passed * gain)
    return passed * curve_slope(source if is_folded else source / gain, act, alpha) * gain
