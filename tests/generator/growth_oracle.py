"""The oracle of the toy op. The test of a new op copies it to tests/reference/growth.py."""

import numpy as np

from .autodiff import Vector


def exp(x):
    return Vector(np.exp(x.value), [(x, lambda g: g * exp(x))])


def evaluate(call, args, inputs):
    rate = args.get("rate", -0.5) if call == "grow" else 0.25 if args["backwards"] else -0.25
    return inputs["amount"] * exp(inputs["time"] * rate), args["time"]["shape"]
