"""The oracle of the FIR ops: a sum over each pair of a result and a tap that meets a pixel."""

import numpy as np

from . import data
from .activation import inverse
from .autodiff import Vector


def pair(value):
    """As (y, x)."""
    return np.broadcast_to(value, 2)[::-1]


def sides(padding):
    """The padding before and after, each as (y, x)."""
    if np.size(padding) < 4:
        return pair(padding), pair(padding)
    return pair(padding[0::2]), pair(padding[1::2])


def square(f, shape):
    if f is None:
        return Vector([1.0]), (1, 1)
    if len(shape) == 2:
        return f, shape
    rows, columns = np.indices((shape[0], shape[0]))
    return f.take(rows) * f.take(columns), rows.shape


def filter_of(name, args, inputs):
    return square(inputs.get(name), (args.get(name) or {}).get("shape"))


def resample(x, shape, f, taps, up, down, before, after, flip):
    size = np.array(shape[2:])
    out = (size * up + before + after - taps) // down + 1
    n, c, *places = np.indices((*shape[:2], *out, *taps))
    result, tap = np.stack(places[:2], -1), np.stack(places[2:], -1)
    pixel, between = np.divmod(result * down + tap - before, up)
    meets = ((between == 0) & (pixel >= 0) & (pixel < size)).all(-1)
    n, c, result, pixel = n[meets], c[meets], result[meets], pixel[meets]
    tap = tap[meets] if flip else np.array(taps) - 1 - tap[meets]
    plane = n * shape[1] + c
    terms = x.take((plane * size[0] + pixel[:, 0]) * size[1] + pixel[:, 1])
    terms = terms * f.take(tap[:, 0] * taps[1] + tap[:, 1])
    shape = [*shape[:2], *map(int, out)]
    return terms.put((plane * out[0] + result[:, 0]) * out[1] + result[:, 1], np.prod(shape)), shape


def setup_filter(args, f):
    shape = args["f"]["shape"]
    separable = args.get("separable", len(shape) == 1 and shape[0] >= 8)
    if not separable:
        f, shape = square(f, shape)
    if args.get("normalize", True):
        f = f * inverse(f.sum()).take(np.zeros(len(f)))
    if args.get("flip_filter"):
        f = f.take(np.arange(len(f))[::-1])
    return f * args.get("gain", 1) ** (len(shape) / 2), shape


def evaluate(call, args, inputs):
    if call == "setup_filter":
        return setup_filter(args, inputs["f"])
    f, taps = filter_of("f", args, inputs)
    up = pair(args.get("up", 2 if call == "upsample2d" else 1))
    down = pair(args.get("down", 2 if call == "downsample2d" else 1))
    before, after = sides(args.get("padding", 0))
    gain = args.get("gain", 1)
    if call != "upfirdn2d":
        # The filter's centre, or the place half a pixel after it, meets the centre of a cell.
        first = (taps + up - down) // 2
        before, after, gain = before + first, after + taps - down - first, gain * up.prod()
    geometry = up, down, before, after, args.get("flip_filter", False)
    y, shape = resample(inputs["x"], args["x"]["shape"], f, taps, *geometry)
    return y * gain, shape


def random_filter(rng, **more):
    shape = rng.choice([None, *[[rng.randint(1, 6)], [rng.randint(1, 5), rng.randint(1, 5)]] * 2])
    return shape and {"shape": shape, **more}


def span(f):
    return np.array([f["shape"][0], f["shape"][-1]] if f else [1, 1])


def random_factors(rng):
    return rng.choice([1, 1, 2, 2, 3, [rng.randint(1, 4), rng.randint(1, 4)]])


def random_padding(rng, size, least):
    """Padding, some of it negative, that brings an image of this size to at least `least`."""
    before, after = (np.array([rng.randint(-4, 6) for _ in range(2)]) for _ in range(2))
    after += np.maximum(least - size - before - after, 0)
    return [int(each) for each in (before[1], after[1], before[0], after[0])]


def random_case(rng):
    shape = [rng.randint(1, 2), rng.randint(1, 3), rng.randint(1, 6), rng.randint(1, 6)]
    f, up = random_filter(rng), random_factors(rng)
    return "upfirdn2d", {
        "x": data.random_tensor(rng, shape),
        "f": f,
        "up": up,
        "down": random_factors(rng),
        "padding": random_padding(rng, shape[2:] * pair(up), span(f)),
        "flip_filter": rng.random() < 0.5,
        "gain": rng.choice([1, 0.25, -0.3]) / 8,
    }
