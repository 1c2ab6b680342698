# Generated from spec/fir/at_once.py by `python -m opgen`. Do not edit.
"""The "at_once" kernel: upsample and filter every pixel, then keep some."""

from torch import Tensor

from styleganfix._runtime import replace

from ..common.images import widened
from .geometry import Axis, Resampling
from .portable import HEIGHT, WIDTH, every, laid_out_as, resample


def undropped(a: Axis) -> Axis:
    """An axis with every result from its first to its last."""
    return replace(a, down=1, out=(a.out - 1) * a.down + 1)


def fir_at_once(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image."""
    y = resample(widened(x), f, replace(r, y=undropped(r.y), x=undropped(r.x)))
    return laid_out_as(every(every(y, HEIGHT, 0, r.y.down), WIDTH, 0, r.x.down), x)
