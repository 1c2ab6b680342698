# Generated from spec/filtered/plan.py by `python -m opgen`. Do not edit.
"""What decides the values of a call of `filtered_lrelu`."""

from dataclasses import dataclass

from torch import Tensor

from styleganfix._runtime import Ints, replace

from ..activation.activation import Activation, check_bias, make_activation
from ..activation.checks import check_not_negative
from ..common.images import CHANNELS, SPACE
from ..fir.geometry import Resampling, adjoint, unchanged
from ..fir.plan import filter_taps, plan_axes

LONG_AXIS = 1073741824


@dataclass(slots=True, eq=False)
class Filtering:
    """A leaky ReLU between two resamplings. Its gain is in `first`. `clamp` applies if `clamps`."""

    first: Resampling
    second: Resampling
    slope: float
    clamps: bool
    clamp: float


def backwards(p: Filtering) -> Filtering:
    """The two resamplings that a gradient goes through."""
    return replace(p, first=adjoint(p.second), second=adjoint(p.first))


def halfway(p: Filtering) -> Filtering:
    """The same without the second resampling."""
    y = unchanged(p.first.y.out)
    x = unchanged(p.first.x.out)
    return replace(p, second=replace(p.second, y=y, x=x, gain=1.0))


def upsampled_pixels(p: Filtering) -> int:
    """The pixels of one upsampled plane."""
    return p.first.y.out * p.first.x.out


def has_short_axes(p: Filtering) -> bool:
    """Whether every place along an axis, in or near an image, is far from the end of 32 bits."""
    axes = [p.first.y, p.first.x, p.second.y, p.second.x]
    return all([a.size + a.out + abs(a.before) < LONG_AXIS for a in axes])


def activation_of(p: Filtering) -> Activation:
    """What comes between the resamplings."""
    return make_activation("lrelu", p.slope, 1.0, p.clamp if p.clamps else None, 0)


def plan_leak(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    up: Ints,
    down: Ints,
    padding: tuple[Ints, Ints],
    gain: float,
    slope: float,
    clamp: float | None,
    flip: bool,
) -> Filtering:
    """Check a call and describe it."""
    up_taps = filter_taps(fu, "fu", x)
    down_taps = filter_taps(fd, "fd", x)
    if b is not None:
        check_bias(b, x, CHANNELS)
    check_not_negative(slope, "slope")
    if clamp is not None:
        check_not_negative(clamp, "clamp")
    wide = plan_axes(x.shape[SPACE:], "fu", up_taps, up, [1, 1], padding)
    narrow = plan_axes([wide[0].out, wide[1].out], "fd", down_taps, [1, 1], down, ([0, 0], [0, 0]))
    first = Resampling(
        y=wide[0], x=wide[1], channels=x.shape[CHANNELS], flip=flip, gain=gain * up[0] * up[1]
    )
    return Filtering(
        first=first,
        second=replace(first, y=narrow[0], x=narrow[1], gain=1.0),
        slope=slope,
        clamps=clamp is not None,
        clamp=0.0 if clamp is None else clamp,
    )
