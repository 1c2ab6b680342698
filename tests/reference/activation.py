"""The oracle of `bias_act`, from the definition of each activation."""

import math

import numpy as np

from . import data
from .autodiff import Vector

ACTS = ["linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu", "softplus", "swish"]
SELU = 1.0507009873554804934193349852946, 1.6732632423543772848170429916717


def exp(x):
    return Vector(np.exp(x.value), [(x, lambda g: g * exp(x))])


def inverse(x):
    return Vector(1 / x.value, [(x, lambda g: g * inverse(x) * inverse(x) * -1)])


def log(x):
    return Vector(np.log(x.value), [(x, lambda g: g * inverse(x))])


def sigmoid(x):
    return inverse(exp(x * -1) + 1)


def curve(z, act, alpha):
    above = z.value > 0
    match act:
        case "linear":
            return z
        case "relu" | "lrelu":
            return z * np.where(above, 1, alpha if act == "lrelu" else 0)
        case "tanh":
            return sigmoid(z * 2) * 2 + -1
        case "sigmoid":
            return sigmoid(z)
        case "elu" | "selu":
            scale, depth = SELU if act == "selu" else (1, 1)
            return (z * above + (exp(z) + -1) * (depth * ~above)) * scale
        case "softplus":
            return log(exp(z) + 1)
    return z * sigmoid(z)


def clamped(y, limit):
    if limit is None:
        return y
    inside = abs(y.value) < limit
    return y * inside + np.sign(y.value) * limit * ~inside


def biased(x, shape, b, axis):
    return x if b is None else x + b.take(np.indices(shape)[axis])


def before_clamp(args, inputs):
    act = args.get("act", "linear")
    gain = args.get("gain", math.sqrt(2) if act in ("relu", "lrelu", "swish") else 1)
    z = biased(inputs["x"], args["x"]["shape"], inputs.get("b"), args.get("dim", 1))
    return z, curve(z, act, args.get("alpha", 0.2)) * gain


def evaluate(call, args, inputs):
    return clamped(before_clamp(args, inputs)[1], args.get("clamp")), args["x"]["shape"]


def distance_to_kinks(args):
    inputs = {name: Vector(x) for name, x in data.inputs({"args": args}).items()}
    z, y = before_clamp(args, inputs)
    to_clamp = abs(abs(y.value) / args.get("clamp", np.inf) - 1)
    return min(abs(z.value).min(initial=1), to_clamp.min(initial=1))


def is_smooth(case):
    return distance_to_kinks(case["args"]) > 1e-4


def random_case(rng):
    shape = [rng.randint(1, 4) for _ in range(rng.randint(1, 5))]
    args = {"x": data.random_tensor(rng, shape, fill="smooth"), "act": rng.choice(ACTS)}
    if rng.random() < 0.7:
        dim = rng.randrange(-len(shape), len(shape))
        args |= {"b": {"shape": [shape[dim]], "fill": "spread"}, "dim": dim}
    options = {"alpha": [0, 0.3, 1.5, -0.25], "gain": [1, 0.6, 2, -1.5], "clamp": [0.4, 0.9, 1.7]}
    args |= {name: rng.choice(values) for name, values in options.items() if rng.random() < 0.6}
    # Half precision may round a result onto the clamp, where it has no slope.
    if distance_to_kinks(args) < 0.015:
        args.pop("clamp", None)
    return "bias_act", args
