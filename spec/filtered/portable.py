"""The filtered leaky ReLU and its gate on any device, on whole images."""

from torch import Tensor

from ..activation.bias import biased
from ..activation.curves import response
from ..common.images import CHANNELS, widened
from ..fir.portable import laid_out_as, resample
from .codes import no_codes, packed, planes_of, slope_code, through_codes, unpacked
from .plan import Filtering


def portable_leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """The result, and the codes if they are wanted."""
    z = resample(biased(widened(x), b, CHANNELS), fu, p.first)
    h = response(z, "lrelu", p.slope, 1.0, p.clamps, p.clamp)
    codes = packed(slope_code(h, p.clamps, p.clamp)) if coded else no_codes(x)
    return laid_out_as(resample(h, fd, p.second), x), codes


def portable_leak_gate(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """`v` through the derivative."""
    z = resample(widened(v), fu, p.first)
    signs = unpacked(planes_of(codes, v), p.first.y.out, p.first.x.out)
    return laid_out_as(resample(through_codes(z, signs, p.slope), fd, p.second), v)
