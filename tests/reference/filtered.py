"""The oracle of `filtered_lrelu`: its steps, one after the other."""

import math

from . import data, fir
from .activation import biased, clamped, curve


def evaluate(call, args, inputs):
    shape, flip = args["x"]["shape"], args.get("flip_filter", False)
    up, down = fir.pair(args.get("up", 1)), fir.pair(args.get("down", 1))
    x = biased(inputs["x"], shape, inputs.get("b"), 1)
    fu, fd = (fir.filter_of(name, args, inputs) for name in ("fu", "fd"))
    z, shape = fir.resample(x, shape, *fu, up, 1, *fir.sides(args.get("padding", 0)), flip)
    h = curve(z * up.prod(), "lrelu", args.get("slope", 0.2)) * args.get("gain", math.sqrt(2))
    return fir.resample(clamped(h, args.get("clamp")), shape, *fd, 1, down, 0, 0, flip)


def is_smooth(case):
    return data.fills(case) != {"integers"}


def random_case(rng):
    """Every upsampled value is exact, so that each dtype finds it on the same side of a kink."""
    shape = [rng.randint(1, 2), rng.randint(1, 3), rng.randint(1, 5), rng.randint(1, 5)]
    fu, fd = (fir.random_filter(rng, fill="spread") for _ in range(2))
    up, least = fir.random_factors(rng), fir.span(fu) + fir.span(fd) - 1
    return "filtered_lrelu", {
        "x": data.random_tensor(rng, shape, fill="smooth"),
        "fu": fu,
        "fd": fd,
        "b": rng.choice([None, {"shape": [shape[1]], "fill": "spread"}]),
        "up": up,
        "down": fir.random_factors(rng),
        "padding": fir.random_padding(rng, shape[2:] * fir.pair(up), least),
        "gain": rng.choice([1, 2, 0.5]) / 16,
        "slope": rng.choice([0, 0.2, 1.5]),
        "clamp": rng.choice([None, 0.03, 0.3]),
        "flip_filter": rng.random() < 0.5,
    }
