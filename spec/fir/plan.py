"""Checks the arguments of a resampling, and describes it. Pairs here are (y, x)."""

from torch import Tensor

from styleganfix._runtime import Ints, fixed

from ..common.checks import check_device, check_real
from ..common.images import CHANNELS, LAST, SPACE
from .checks import check_countable, check_filter_fits, check_filter_shape, check_planar
from .geometry import Axis, Resampling

# The pixels of one upsampled and padded channel must be countable in 32 bits.
MOST_PIXELS = 2147483647


def filter_taps(f: Tensor | None, name: str, x: Tensor) -> Ints:
    """Check an image and a filter for it, and give the filter's taps along each axis."""
    check_planar(x.shape)
    check_real(x, "x")
    if f is None:
        return [1, 1]
    check_filter_shape(f.shape, name)
    check_real(f, name)
    check_device(f, name, x, "x")
    return [fixed(f.shape[0]), fixed(f.shape[LAST])]


def plan_axes(
    size: Ints, name: str, taps: Ints, up: Ints, down: Ints, padding: tuple[Ints, Ints]
) -> list[Axis]:
    """The two axes of a resampling with the filter `name`."""
    before, after = padding
    spans = [n * u + max(p, 0) + max(q, 0) for n, u, p, q in zip(size, up, before, after)]
    check_countable(spans, MOST_PIXELS)
    padded = [n * u + p + q for n, u, p, q in zip(size, up, before, after)]
    check_filter_fits(name, taps, padded)
    axes: list[Axis] = []
    for n, span, k, u, d, p, q in zip(size, padded, taps, up, down, before, after):
        out = (span - k) // d + 1
        axes.append(Axis(size=n, out=out, up=u, down=d, before=p, after=q, taps=k))
    return axes


def plan_resampling(
    x: Tensor,
    f: Tensor | None,
    up: Ints,
    down: Ints,
    padding: tuple[Ints, Ints],
    flip: bool,
    gain: float,
) -> Resampling:
    """Describe a call of `upfirdn2d`."""
    taps = filter_taps(f, "f", x)
    axes = plan_axes(x.shape[SPACE:], "f", taps, up, down, padding)
    return Resampling(y=axes[0], x=axes[1], channels=x.shape[CHANNELS], flip=flip, gain=gain)


def plan_centred(
    x: Tensor,
    f: Tensor | None,
    up: Ints,
    down: Ints,
    padding: tuple[Ints, Ints],
    flip: bool,
    gain: float,
) -> Resampling:
    """Describe a call that scales the size by its factors, and keeps the centre and the mean."""
    taps = filter_taps(f, "f", x)
    before = [p + (k + u - d) // 2 for p, k, u, d in zip(padding[0], taps, up, down)]
    after = [q + (k - u - d + 1) // 2 for q, k, u, d in zip(padding[1], taps, up, down)]
    return plan_resampling(x, f, up, down, (before, after), flip, gain * up[0] * up[1])
