# Generated from spec/resampled/steps.py by `python -m opgen`. Do not edit.
"""Checks a convolution with resampling, and puts its steps in order. Pairs here are (y, x)."""

from dataclasses import dataclass

from torch import Tensor

from styleganfix._runtime import Ints, fixed

from ..common.checks import check_device
from ..common.images import CHANNELS, SPACE
from ..fir.geometry import Resampling
from ..fir.plan import filter_taps, plan_axes
from .checks import check_layer_channels, check_layer_fits, check_layer_groups, check_layer_weight


@dataclass(slots=True, eq=False)
class Steps:
    """One convolution, with the resamplings before and after it. `size` is the result's."""

    before: list[Resampling]
    after: list[Resampling]
    resamples: bool
    flips: bool
    transposed: bool
    stride: Ints
    padding: Ints
    groups: int
    size: Ints


def resampling(
    size: Ints,
    channels: int,
    taps: Ints,
    up: Ints,
    down: Ints,
    padding: tuple[Ints, Ints],
    flip: bool,
    gain: float,
) -> Resampling:
    """Describe a step whose filter is known to fit."""
    axes = plan_axes(size, "f", taps, up, down, padding)
    return Resampling(y=axes[0], x=axes[1], channels=channels, flip=flip, gain=gain)


def plan_steps(
    x: Tensor,
    w: Tensor,
    w_name: str,
    f: Tensor | None,
    f_name: str,
    up: Ints,
    down: Ints,
    padding: tuple[Ints, Ints],
    groups: int,
    flip_weight: bool,
    flip: bool,
) -> Steps:
    """Describe a call, whose weight and filter have these names."""
    taps = filter_taps(f, f_name, x)
    check_layer_weight(w.shape, w_name)
    check_device(w, w_name, x, "x")
    check_layer_groups(w.shape[0], w_name, groups)
    check_layer_channels(x.shape[CHANNELS], w.shape[1] * groups, w_name, w.shape)
    size: Ints = x.shape[SPACE:]
    kernel = [fixed(k) for k in w.shape[SPACE:]]
    ones = [1, 1]
    zeros = [0, 0]
    rises = max(up) > 1
    falls = max(down) > 1

    # Each pass of the filter gets the margin that keeps the image centred.
    lead = padding[0]
    tail = padding[1]
    if rises:
        lead = [p + (k + u - 1) // 2 for p, k, u in zip(lead, taps, up)]
        tail = [q + (k - u) // 2 for q, k, u in zip(tail, taps, up)]
    if falls:
        lead = [p + (k - d + 1) // 2 for p, k, d in zip(lead, taps, down)]
        tail = [q + (k - d) // 2 for q, k, d in zip(tail, taps, down)]
    passes = (1 if rises else 0) + (1 if falls else 0)
    room = [n * u + p + q - passes * (k - 1) for n, u, p, q, k in zip(size, up, lead, tail, taps)]
    check_layer_fits(w_name, kernel, room)
    out = [(n - k) // d + 1 for n, k, d in zip(room, kernel, down)]

    is_point = max(kernel) == 1
    transposed = rises and not is_point
    before: list[Resampling] = []
    after: list[Resampling] = []
    stride: Ints = ones
    margin: Ints = zeros
    if rises:
        if transposed:
            # The convolution inserts the zeros, and leaves its whole reach for the filter to crop.
            stride = up
            size = [(n - 1) * u + k for n, u, k in zip(size, up, kernel)]
            lead = [p - k + 1 for p, k in zip(lead, kernel)]
            tail = [q - k + u for q, k, u in zip(tail, kernel, up)]
        rise = ones if transposed else up
        gain = float(up[0] * up[1])
        first = resampling(size, w.shape[0], taps, rise, ones, (lead, tail), flip, gain)
        after.append(first)
        if falls:
            size = [first.y.out, first.x.out]
            after.append(resampling(size, w.shape[0], taps, ones, down, (zeros, zeros), flip, 1.0))
    elif falls or any(p != q or p < 0 for p, q in zip(lead, tail)):
        fall = down if is_point else ones
        stride = ones if is_point else down
        taps = taps if falls else ones
        before.append(
            resampling(size, x.shape[CHANNELS], taps, ones, fall, (lead, tail), flip, 1.0)
        )
    else:
        margin = lead
    return Steps(
        before=before,
        after=after,
        resamples=passes > 0,
        flips=not is_point and flip_weight == transposed,
        transposed=transposed,
        stride=stride,
        padding=margin,
        groups=groups,
        size=out,
    )
