"""What decides the values of a call of `bias_act`."""

import math
from dataclasses import dataclass

from torch import Tensor

from styleganfix._runtime import dtype_of, surely

from ..common.checks import check_device, check_real
from ..common.images import is_half
from .checks import check_bias_axis, check_bias_length, check_not_negative


@dataclass(slots=True, eq=False)
class Activation:
    """One call of `bias_act`, whose bias runs along `axis`.

    `gain` is positive, and `sign` is that of the caller's. `clamp` applies if `clamps`.
    An activation `is_folded` if its slope is read from its input: where two inputs with different
    slopes give one result, or where callers edit the result in place.
    """

    act: str
    alpha: float
    gain: float
    sign: float
    clamps: bool
    clamp: float
    axis: int
    is_folded: bool


def check_bias(b: Tensor, x: Tensor, axis: int) -> None:
    """Refuse a bias that does not fit an axis of `x`."""
    check_real(b, "b")
    check_device(b, "b", x, "x")
    check_bias_axis(axis, x.shape)
    check_bias_length(b.shape, x.shape[axis])


def as_stored(limit: float, x: Tensor) -> float:
    """A limit as a half-precision tensor holds it, so that a clamped result equals it."""
    if not is_half(x) or not surely(limit > 0):
        return limit
    power = math.floor(math.log2(limit))
    if dtype_of(x) == "bfloat16":
        return round(limit / 2.0 ** (power - 7)) * 2.0 ** (power - 7)
    step = 2.0 ** (max(power, -14) - 10)
    return min(round(limit / step) * step, 65504.0)


def make_activation(
    act: str, alpha: float, gain: float, clamp: float | None, axis: int
) -> Activation:
    """Describe an activation whose defaults have been filled in."""
    is_zero = surely(gain == 0)
    # Where a compiler cannot tell the sign, it stays in `gain`. The portable kernel allows that.
    sign = -1.0 if surely(gain < 0) else 1.0
    return Activation(
        act=act,
        alpha=alpha,
        gain=1.0 if is_zero else gain * sign,
        sign=0.0 if is_zero else sign,
        clamps=clamp is not None,
        clamp=0.0 if clamp is None else clamp,
        axis=axis,
        is_folded=act in ["swish", "linear"] or (act == "lrelu" and surely(alpha < 0)),
    )


def plan_activation(
    x: Tensor,
    b: Tensor | None,
    dim: int,
    act: str,
    alpha: float | None,
    gain: float | None,
    clamp: float | None,
) -> Activation:
    """Check a call and describe it."""
    if b is not None:
        check_bias(b, x, dim)
    if clamp is not None:
        check_not_negative(clamp, "clamp")
    usual_gain = math.sqrt(2.0) if act in ["relu", "lrelu", "swish"] else 1.0
    return make_activation(
        act,
        0.2 if alpha is None else alpha,
        usual_gain if gain is None else gain,
        None if clamp is None else as_stored(clamp, x),
        0 if b is None else dim % x.ndim,
    )
