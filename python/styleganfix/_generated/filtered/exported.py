# Generated from spec/filtered/exported.py by `python -m opgen`. Do not edit.
"""The filtered leaky ReLU as an exporter records it, for an image of any size."""

from torch import Tensor

from ..activation.bias import biased
from ..activation.curves import response
from ..common.images import CHANNELS, widened
from ..fir.exported import exported_fir
from ..fir.portable import laid_out_as
from .plan import Filtering


def exported_leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, p: Filtering
) -> Tensor:
    """The result."""
    z = exported_fir(biased(widened(x), b, CHANNELS), fu, p.first)
    h = response(z, "lrelu", p.slope, 1.0, p.clamps, p.clamp)
    return laid_out_as(exported_fir(h, fd, p.second), x)
