"""The sampler as a sum over taps, with each interpolation kernel a function of distance."""

import itertools
import math

import numpy as np

from .data import fills, random_tensor

CUBIC = ["bicubic", "bspline"]


def fold(p, size, padding, aligned):
    """Where padding moves a position, and the slope of that move."""
    slope = np.ones_like(p)
    if padding == "reflection":
        low, span = (0.0, size - 1) if aligned else (-0.5, size)
        turns, rest = np.divmod(p - low, span) if span else (p * 0, p * 0)
        slope = np.where(turns % 2 == 0, 1.0, -1.0)
        p = low + np.where(turns % 2 == 0, rest, span - rest)
    if padding != "zeros":
        slope = np.where((p > 0) & (p < size - 1), slope, 0.0)
        p = p.clip(0, size - 1)
    return p, slope


def moved(vector, value, slope):
    """A function of `vector` that has this value and slope here."""
    return (vector + -vector.value) * slope + value


def axis_taps(coordinate, size, mode, padding, aligned):
    """Each tap's pixels and weights along one axis."""
    p = (coordinate + 1.0) * ((size - 1) / 2) if aligned else (coordinate + 1.0) * (size / 2) + -0.5
    if mode not in CUBIC:
        p = moved(p, *fold(p.value, size, padding, aligned))
    if mode == "nearest":
        return [(np.rint(p.value), p * 0.0 + 1.0)]
    taps = []
    for step in (0, 1) if mode == "bilinear" else (-1, 0, 1, 2):
        pixel = np.floor(p.value) + step
        d = (p + -pixel) * (1.0 if step <= 0 else -1.0)
        if mode == "bilinear":
            taps.append((pixel, d * -1.0 + 1.0))
            continue
        if mode == "bicubic":
            near = (d * 1.25 + -2.25) * d * d + 1.0
            far = (((d + -5.0) * d + 8.0) * d + -4.0) * -0.75
        else:
            near = (d * 0.5 + -1.0) * d * d + 2 / 3
            far = (d + -2.0) * (d + -2.0) * (d + -2.0) * (-1 / 6)
        taps.append((fold(pixel, size, padding, aligned)[0], near if step in (0, 1) else far))
    return taps


def evaluate(call, args, inputs):
    (batch, channels, *size), points = args["input"]["shape"], args["grid"]["shape"][1:-1]
    rank, count = len(size), math.prod(points)
    settings = [
        args.get(key, default)
        for key, default in (
            ("mode", "bilinear"),
            ("padding_mode", "zeros"),
            ("align_corners", False),
        )
    ]
    per_axis = [
        axis_taps(inputs["grid"].take(np.arange(batch * count) * rank + rank - 1 - i), n, *settings)
        for i, n in enumerate(size)
    ]
    y = None
    for taps in itertools.product(*per_axis):
        inside = np.all([(p >= 0) & (p < n) for (p, _), n in zip(taps, size)], axis=0)
        point = np.repeat(np.flatnonzero(inside), channels)
        plane = point // max(count, 1) * channels + np.arange(len(point)) % channels
        pixel = np.ravel_multi_index([p[point].astype(int) for p, _ in taps], size)
        term = inputs["input"].take(plane * math.prod(size) + pixel)
        for _, weight in taps:
            term = term * weight.take(point)
        term = term.put(plane * count + point % max(count, 1), batch * channels * count)
        y = term if y is None else y + term
    return y, [batch, channels, *points]


def is_exact(case, dtype):
    is_cubic = case["args"].get("mode") in CUBIC
    return dtype == "float64" and not fills(case) & {"real", "smooth"} and not is_cubic


def is_smooth(case):
    return case["args"]["grid"].get("fill") == "smooth"


def random_case(rng):
    rank, batch = rng.randint(2, 3), rng.randint(1, 3)
    size, points = ([rng.randint(1, 5) for _ in range(rank)] for _ in range(2))
    args = {
        "input": random_tensor(rng, [batch, rng.choice([1, 3, 9, 16]), *size]),
        "grid": random_tensor(rng, [batch, *points, rank], fill=rng.choice(["spread", "smooth"])),
        "mode": rng.choice(["bilinear", "nearest", *CUBIC]),
        "padding_mode": rng.choice(["zeros", "border", "reflection"]),
        "align_corners": rng.random() < 0.5,
    }
    return "grid_sample", args
