# Generated from spec/fir/schedule.py by `python -m opgen`. Do not edit.
"""When each kernel of the table can run, and when it pays."""

from torch import Tensor

from styleganfix._runtime import dtype_of, has_x86_onednn

from ..common.costs import FEW_CHANNELS, LARGE, SMALL
from ..common.images import BATCH
from .geometry import Resampling
from .portable import is_interleaved

# Below this many upsampled values, a convolution's call takes longer than one phase's sums.
PHASE_VALUES = 524288


def can_cut(x: Tensor) -> bool:
    """Whether a CPU has work to do."""
    return x.is_cpu and x.numel() > 0


def has_depthwise_kernel(x: Tensor) -> bool:
    """Whether stock convolves many planes at once. Otherwise it makes a call for each."""
    return has_x86_onednn() and dtype_of(x) != "float64"


def pieces_pay(x: Tensor) -> bool:
    """Whether stock would copy the image to the layout of its kernel."""
    return has_depthwise_kernel(x) and not is_interleaved(x)


def image_values(x: Tensor, r: Resampling) -> int:
    """The values of the image or of the result, whichever has more."""
    return x.shape[BATCH] * r.channels * max(r.y.size * r.x.size, r.y.out * r.x.out)


def turning_pays(x: Tensor, r: Resampling) -> bool:
    """Whether stock's own copy would be padded to whole vectors, or be too large for the cache."""
    values = image_values(x, r)
    return values >= (SMALL if r.channels < FEW_CHANNELS else LARGE) and pieces_pay(x)


def has_small_phases(x: Tensor, r: Resampling) -> bool:
    """Whether a call for each phase costs more than the pixels that are then dropped."""
    up = r.y.up * r.x.up
    down = r.y.down * r.x.down
    values = x.shape[BATCH] * r.channels * r.y.out * r.x.out * down
    return up > 1 and down > 1 and values < PHASE_VALUES
