"""The oracle of `modulated_conv2d`, as the paper defines it: one weight for each sample."""

import numpy as np

from . import data, fir, resampled
from .activation import exp, log
from .autodiff import Vector

IS_CHAIN = True


def spread(name, args, inputs, shape):
    values = inputs[name]
    return values.take(np.broadcast_to(np.arange(len(values)).reshape(args[name]["shape"]), shape))


def evaluate(call, args, inputs):
    batch, channels, *size = args["x"]["shape"]
    outputs, _, *kernel = args["weight"]["shape"]
    n, o, c, _, _ = np.indices((batch, outputs, channels, *kernel))
    w = spread("weight", args, inputs, n.shape) * inputs["styles"].take(n * channels + c)
    if args.get("demodulate", True):
        squares = (w * w).put(n * outputs + o, batch * outputs)
        w = w * exp(log(squares + 1e-8) * -0.5).take(n * outputs + o)
    if "input_gain" in inputs:
        w = w * spread("input_gain", args, inputs, (batch, channels)).take(n * channels + c)
    f = fir.filter_of("resample_filter", args, inputs)
    # Each sample is a group. An empty batch needs one all the same, for its shape.
    groups = max(batch, 1)
    w = w if batch else Vector(np.zeros(len(inputs["weight"])))
    x_shape = [min(batch, 1), groups * channels, *size]
    w_shape = [groups * outputs, channels, *kernel]
    y, shape = resampled.convolve(inputs["x"], x_shape, w, w_shape, f, args, groups)
    shape = [batch, outputs, *shape[2:]]
    return y + spread("noise", args, inputs, shape) if "noise" in inputs else y, shape


def random_case(rng):
    batch, channels = rng.randint(1, 2), rng.randint(3, 4)
    size, kernel = ([rng.randint(1, most) for _ in range(2)] for most in (4, 3))

    def maybe(*shapes):
        return rng.choice([None, {"shape": rng.choice(shapes), "fill": "smooth"}])

    return "modulated_conv2d", {
        "x": data.random_tensor(rng, [batch, channels, *size], fill="smooth"),
        "weight": {"shape": [rng.randint(1, 3), channels, *kernel], "fill": "smooth"},
        "styles": {"shape": [batch, channels], "fill": "smooth"},
        "noise": maybe([1], [batch, 1, 1, 1]),
        "input_gain": maybe([1], [channels], [batch, channels]),
        "demodulate": rng.random() < 0.7,
        **resampled.random_geometry(rng, size, kernel),
    }
