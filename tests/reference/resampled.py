"""The oracle of `conv2d_resample`: upsample, convolve and downsample, in that order."""

import numpy as np

from . import data, fir

IS_CHAIN = True


def correlate(x, shape, w, w_shape, groups, flip_weight):
    outputs, fan, *kernel = w_shape
    out = [n - k + 1 for n, k in zip(shape[2:], kernel)]
    result = [shape[0], outputs, *out]
    n, o, i, j, c, a, b = np.indices((*result, fan, *kernel)).reshape(7, -1)
    channel = o // (outputs // groups) * fan + c
    pixels = x.take(((n * shape[1] + channel) * shape[2] + i + a) * shape[3] + j + b)
    a, b = (a, b) if flip_weight else (kernel[0] - 1 - a, kernel[1] - 1 - b)
    terms = pixels * w.take(((o * fan + c) * kernel[0] + a) * kernel[1] + b)
    return terms.put(((n * outputs + o) * out[0] + i) * out[1] + j, np.prod(result)), result


def convolve(x, shape, w, w_shape, f, args, groups):
    up, down = fir.pair(args.get("up", 1)), fir.pair(args.get("down", 1))
    first, second = (f if each.max() > 1 else fir.square(None, None) for each in (up, down))
    before, after = fir.sides(args.get("padding", 0))
    # The margins are those of `upsample2d` and `downsample2d`, both taken at the start.
    lead = (first[1] + up - 1) // 2 + (second[1] - down + 1) // 2
    total = np.array(first[1]) - 1 + second[1] - down
    flip = args.get("flip_filter", False)
    x, shape = fir.resample(x, shape, *first, up, 1, before + lead, after + total - lead, flip)
    x, shape = correlate(x * up.prod(), shape, w, w_shape, groups, args.get("flip_weight", True))
    return fir.resample(x, shape, *second, 1, down, 0, 0, flip)


def evaluate(call, args, inputs):
    x, w = ((inputs[name], args[name]["shape"]) for name in "xw")
    return convolve(*x, *w, fir.filter_of("f", args, inputs), args, args.get("groups", 1))


def random_geometry(rng, size, kernel):
    up, down = fir.random_factors(rng), fir.random_factors(rng)
    padding = fir.random_padding(rng, size * fir.pair(up), kernel + fir.pair(down) - 1)
    return {"up": up, "down": down, "padding": padding, "flip_weight": rng.random() < 0.5}


def random_case(rng):
    groups, fan = rng.randint(1, 2), rng.randint(1, 2)
    size, kernel = ([rng.randint(1, most) for _ in range(2)] for most in (4, 3))
    return "conv2d_resample", {
        "x": data.random_tensor(rng, [rng.randint(1, 2), groups * fan, *size], fill="smooth"),
        "w": {"shape": [groups * rng.randint(1, 2), fan, *kernel], "fill": "smooth"},
        "f": fir.random_filter(rng, fill="smooth"),
        "groups": groups,
        "flip_filter": rng.random() < 0.5,
        **random_geometry(rng, size, kernel),
    }
