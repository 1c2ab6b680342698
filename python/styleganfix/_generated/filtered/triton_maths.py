# Generated from spec/filtered/ by `python -m opgen`. Do not edit.
"""The maths of one point, as Triton."""

from typing import Any

import triton
import triton.language as tl

from styleganfix._triton import words
from styleganfix._triton.words import libdevice


@triton.jit
def curve(z: tl.tensor, act: tl.constexpr, alpha: tl.tensor) -> Any:
    """An activation. No branch overflows, even where it is not taken."""
    if act == "linear":
        return z
    elif act == "relu":
        return tl.where(z <= 0.0, 0.0, z)
    elif act == "lrelu":
        return tl.where(z > 0.0, z, z * alpha)
    elif act == "tanh":
        return libdevice.tanh(z)
    elif act == "sigmoid":
        return words.sigmoid(z)
    elif act == "swish":
        return z * words.sigmoid(z)
    else:
        low = tl.where(z > 0.0, -z, z)
        if act == "softplus":
            return tl.where(z > 0.0, z, 0.0) + libdevice.log1p(libdevice.exp(low))
        elif act == "elu":
            return tl.where(z > 0.0, z, libdevice.expm1(low))
        else:
            return (
                tl.where(z > 0.0, z, libdevice.expm1(low) * 1.6732632423543772) * 1.0507009873554805
            )


@triton.jit
def response(
    z: tl.tensor,
    act: tl.constexpr,
    alpha: tl.tensor,
    gain: tl.tensor,
    clamps: tl.constexpr,
    clamp: tl.tensor,
) -> Any:
    """An activation with its gain and clamp."""
    y = curve(z, act, alpha) * gain
    return words.clamp(y, -clamp, clamp) if clamps else y


@triton.jit
def slope_code(h: tl.tensor, clamps: tl.constexpr, clamp: tl.tensor) -> Any:
    """The code of a point that the activation took to `h`."""
    code = (h > 0.0).to(tl.int8) * 2 - 1
    return code * (tl.abs(h) < clamp) if clamps else code


@triton.jit
def through_codes(z: tl.tensor, codes: tl.tensor, slope: tl.tensor) -> Any:
    """A point times the slope that its code holds."""
    return tl.where(codes == 0, 0.0, tl.where(codes < 0, z * slope, z))
