"""The taps of a filter, as plain numbers. Frequencies here are in cycles per pixel.

Neither language has both Bessel functions. Each is a mean over half a turn of something smooth
and periodic, so the midpoint rule is exact to rounding once it has a few points for each wiggle.
"""

import math

SPARE_POINTS = 16


def half_turn(wiggles: float) -> list[float]:
    """Evenly spaced angles, enough for a function that varies so fast."""
    count = round(wiggles) + SPARE_POINTS
    return [math.pi * (i + 0.5) / count for i in range(count)]


def kaiser_shape(taps: int, width: float) -> float:
    """Kaiser's rule for the window's parameter, by way of the attenuation in decibels."""
    decibels = 2.285 * (taps - 1) * 2 * math.pi * width + 7.95
    if decibels > 50:
        return 0.1102 * (decibels - 8.7)
    over = max(decibels - 21, 0.0)
    shape: float = 0.5842 * over**0.4 + 0.07886 * over
    return shape


def kaiser_window(offsets: list[float], shape: float) -> list[float]:
    """The window at some offsets from its centre, up to a factor that keeps it finite."""
    reach = max(max(offsets), 0.5)
    levels = [shape * math.sqrt(1 - (t / reach) * (t / reach)) for t in offsets]
    peak = max(levels)
    cosines = [math.cos(a) for a in half_turn(5 * math.sqrt(shape))]
    window: list[float] = []
    for level in levels:
        window.append(sum([math.exp(level * cosine - peak) for cosine in cosines]))
    return window


def sinc(phase: float) -> float:
    """The ideal filter for a band."""
    return 1.0 if phase == 0 else math.sin(phase) / phase


def jinc(phase: float) -> float:
    """The ideal filter for a disc: the Bessel function J1, over its argument."""
    angles = half_turn(phase)
    terms = [math.cos(phase * math.cos(a)) * math.sin(a) * math.sin(a) for a in angles]
    return sum(terms) / len(angles)


def designed(taps: int, cutoff: float, width: float, radial: bool) -> list[float]:
    """All the taps, row by row."""
    offsets = [i - (taps - 1) / 2 for i in range(taps)]
    window = kaiser_window(offsets, kaiser_shape(taps, width))
    turn = 2 * math.pi * cutoff
    values: list[float] = []
    for y, weight in zip(offsets, window):
        if radial:
            for x, other in zip(offsets, window):
                values.append(weight * other * jinc(turn * math.sqrt(x * x + y * y)))
        else:
            values.append(weight * sinc(turn * y))
    total = sum(values)
    return [value / total for value in values]
