# Generated from spec/fir/geometry.py by `python -m opgen`. Do not edit.
"""What decides the values of a resampling.

Along an axis, result `o` is the sum over taps `k` of `w[k] * u[o * down + k - before]`. There
`u[i * up]` is pixel `i`, the rest of `u` is zero, and `w` is the filter, reversed unless `flip`.
"""

import math
from dataclasses import dataclass

from styleganfix._runtime import replace


@dataclass(slots=True, eq=False)
class Axis:
    """A resampling of `size` pixels to `out`.

    `after` is the caller's padding at the far end. Only an exporter reads it, in place of `out`,
    and an axis that is derived from another need not keep it true.
    """

    size: int
    out: int
    up: int
    down: int
    before: int
    after: int
    taps: int


@dataclass(slots=True, eq=False)
class Resampling:
    """A resampling of images of some `channels`, along their height `y` and their width `x`."""

    y: Axis
    x: Axis
    channels: int
    flip: bool
    gain: float


def within(n: int, low: int, high: int) -> int:
    """The nearest number in a range. Nested `min` and `max` would swell symbolic sizes."""
    return low if n < low else high if n > high else n


def unchanged(size: int) -> Axis:
    """An axis that one tap leaves as it is."""
    return Axis(size=size, out=size, up=1, down=1, before=0, after=0, taps=1)


def turned(a: Axis) -> Axis:
    """The adjoint along an axis, for the reversed filter."""
    return replace(a, size=a.out, out=a.size, up=a.down, down=a.up, before=a.taps - 1 - a.before)


def adjoint(r: Resampling) -> Resampling:
    """The resampling that takes the gradient of the result to that of the image."""
    return replace(r, y=turned(r.y), x=turned(r.x), flip=not r.flip)


def pixels_read(a: Axis) -> tuple[int, int]:
    """The first and the count of the pixels that reach a result. There is always one."""
    first = within(-(a.before // a.up), 0, a.size - 1)
    last = within((reach(a) - 1 - a.before) // a.up, first, a.size - 1)
    return first, last - first + 1


def from_pixels(a: Axis, first: int, count: int) -> Axis:
    """The same results from a stretch of the pixels."""
    return replace(a, size=count, before=a.before + first * a.up)


def to_results(a: Axis, first: int, count: int) -> Axis:
    """A stretch of the results."""
    return replace(a, out=count, before=a.before - first * a.down)


def period(a: Axis) -> int:
    """How many results it takes for the same taps to meet pixels again."""
    return a.up // math.gcd(a.up, a.down)


def phase(a: Axis, index: int) -> tuple[int, Axis]:
    """Every `period`-th result from `index` meets pixels with every `up`-th tap.

    This gives the first of those taps, and the resampling with no upsampling that they make.
    """
    start = index * a.down - a.before
    tap = -start % a.up
    return tap, replace(
        a,
        out=(a.out - index - 1) // period(a) + 1,
        up=1,
        down=a.down * period(a) // a.up,
        before=-((start + tap) // a.up),
        taps=(a.taps - tap - 1) // a.up + 1,
    )


def reach(a: Axis) -> int:
    """The span of all the results' taps."""
    return (a.out - 1) * a.down + a.taps
