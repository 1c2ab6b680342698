"""The filtered leaky ReLU and its gate on any device, on whole images."""

import torch
from torch import Tensor

from ..activation.bias import biased
from ..activation.curves import curve_slope, response
from ..common.images import BATCH, CHANNELS, SPACE, widened
from ..fir.portable import laid_out_as, resample
from .plan import Filtering


def no_codes(x: Tensor) -> Tensor:
    """What stands for codes that nothing will read."""
    return x.new_empty([0]).char()


def slope_code(z: Tensor, h: Tensor, clamps: bool, clamp: float) -> Tensor:
    """The code of a point that the activation took from `z` to `h`."""
    code = z.gt(0.0).char() * 2 - 1
    return code * h.abs().lt(clamp) if clamps else code


def through_codes(z: Tensor, signs: Tensor, slope: float) -> Tensor:
    """A point times the slope that its code holds, given in the dtype of `z`."""
    return torch.where(signs.eq(0.0), 0.0, z * curve_slope(signs, "lrelu", slope))


def portable_leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """The result, and the codes if they are wanted."""
    z = resample(biased(widened(x), b, CHANNELS), fu, p.first)
    h = response(z, "lrelu", p.slope, 1.0, p.clamps, p.clamp)
    codes = slope_code(z, h, p.clamps, p.clamp) if coded else no_codes(x)
    return laid_out_as(resample(h, fd, p.second), x), codes


def portable_leak_gate(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """`v` through the derivative."""
    z = resample(widened(v), fu, p.first)
    planes = codes.flatten(BATCH, CHANNELS).narrow(0, 0, v.shape[BATCH] * v.shape[CHANNELS])
    signs = planes.reshape([*v.shape[:SPACE], *codes.shape[SPACE:]]).type_as(z)
    return laid_out_as(resample(through_codes(z, signs, p.slope), fd, p.second), v)
