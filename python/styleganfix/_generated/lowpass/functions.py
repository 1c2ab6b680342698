# Generated from spec/lowpass/op.yaml by `python -m opgen`. Do not edit.

"""Low-pass filters by the window method.

The ideal filter for a band is a sinc, and for a disc of frequencies it is a jinc. Either is cut
to a few taps by a Kaiser window, whose shape follows from the width of the transition.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from styleganfix._runtime.plans import remember

from ..common.arguments import read_count, read_flag, read_number
from .checks import check_above_zero, check_in_band
from .design import designed


def read_lowpass_filter_key(
    taps: Any, cutoff: Any, width: Any, rate: Any, radial: Any
) -> tuple[Any, ...]:
    return ("read_lowpass_filter", taps, cutoff, width, rate, radial)


@remember(read_lowpass_filter_key)
def read_lowpass_filter(
    taps: Any, cutoff: Any, width: Any, rate: Any, radial: Any
) -> tuple[int, bool, Sequence[float]]:
    """Check the arguments of `lowpass_filter`, and read those that it needs."""
    taps = read_count(taps, "taps")
    cutoff = read_number(cutoff, "cutoff")
    width = read_number(width, "width")
    rate = read_number(rate, "rate")
    radial = read_flag(radial, "radial")
    check_above_zero(rate, "rate")
    check_above_zero(width, "width")
    check_above_zero(cutoff, "cutoff")
    check_in_band(cutoff, rate)
    plan = designed(taps, cutoff / rate, width / rate, radial)
    return (taps, radial, plan)


def run_lowpass_filter(taps: Any, cutoff: Any, width: Any, rate: Any, radial: Any) -> Tensor:
    """Design a low-pass filter."""
    taps, radial, plan = read_lowpass_filter(taps, cutoff, width, rate, radial)
    f = torch.tensor(plan, dtype=torch.float32)
    return f.reshape([taps, taps]) if radial else f


def lowpass_filter(
    taps: int, cutoff: float, width: float, rate: float, radial: bool = False
) -> Tensor:
    """Design a low-pass filter.

    StyleGAN3's filters, for `filtered_lrelu` and `upfirdn2d`. The taps sum to 1. The three
    frequencies share one unit, such as cycles per image.

    Args:
        taps: The length of the filter. One tap leaves an image as it is.
        cutoff: The frequency in the middle of the transition. At most half of `rate`.
        width: The width of the transition from passing to stopping.
        rate: The sampling rate of the image that is filtered.
        radial: If `True`, treat all directions alike. If `False`, give a separable filter.

    Returns:
        A float32 tensor of shape (taps), or (taps, taps) if `radial`.

    Example::

        print(styleganfix.lowpass_filter(taps=12, cutoff=2, width=12, rate=32))
    """
    return run_lowpass_filter(taps, cutoff, width, rate, radial)
