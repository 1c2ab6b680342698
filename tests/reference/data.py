"""The shared cases and the numbers that fill their tensors. helper-data.R has the same fills."""

import json
import math
import re
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parents[1] / "fixtures"
ALL_CASES = json.loads((FOLDER / "cases.json").read_text())
PASSING = {name: case for name, case in ALL_CASES.items() if "message" not in case}
ERRORS = {name: case for name, case in ALL_CASES.items() if "message" in case}
ORDERS = 3


def tensor_names(case):
    return [name for name, value in case["args"].items() if isinstance(value, dict)]


def covering(*traits, among=None):
    """A few cases that between them have every trait. Of equals, it takes the first."""
    cases = among or CASES
    left = {
        name: {each for trait in traits for each in trait(case)}
        for name, case in cases.items()
        if all(0 not in case["args"][each]["shape"] for each in tensor_names(case))
    }
    found = {}
    while new := left[(best := max(left, key=lambda name: len(left[name])))]:
        found[best] = cases[best]
        left = {name: own - new for name, own in left.items()}
    return found


def op_of(case):
    return [case["op"]]


def function_of(case):
    return [case["call"]]


def family_of(case):
    """The function, whatever its number of spatial axes."""
    return [re.sub(r"\d", "", case["call"])]


def choices_in(case):
    return [(case["op"], *pair) for pair in case["args"].items() if isinstance(pair[1], str)]


def arguments_in(case):
    return [(*family_of(case), name) for name in case["args"]]


# The cases that have something to differentiate, and the others, which give a float32 constant.
CASES = {name: case for name, case in PASSING.items() if tensor_names(case)}
CONSTANTS = {name: case for name, case in PASSING.items() if name not in CASES}
# Slow tests take a case of each function, or also one of each choice that an op offers.
EXAMPLES = covering(function_of)
TYPICAL = covering(function_of, choices_in)


def scrambled(count, seed):
    k = np.arange(count) + 131 * seed + 1000
    return ((k * k % 65521) * 7919 + 31 * k) % 65521


def small_integers(count, seed):
    return scrambled(count, seed) % 7 - 3.0


def real_shape(tensor):
    return tensor["shape"] + [2] * tensor.get("complex", False)


def fill(tensor, seed):
    shape = real_shape(tensor)
    count = math.prod(shape)
    h, i = scrambled(count, seed), np.arange(count)
    match tensor.get("fill", "integers"):
        case "integers":
            values = small_integers(count, seed)
        case "real":
            values = h / 16381 - 2
        case "spread":
            values = (h % 65 - 32) / 16
        case "smooth":
            values = (h % 80 * 2 - 79) / 64
        case "huge":
            odd = np.array([2**15, -(2**15), 2**12, -(2**10), 65])[i // 3 % 5]
            values = np.where(i % 3 == 0, odd, (h % 65 - 32) / 16)
        case "centre_or_outside":
            values = np.where(i // 2 % 2 == 0, (h % 9 - 4) / 16, i // 4 % 2 * 6 - 3)
        case "infinite_ends":
            pixels = math.prod(shape[2:])
            values = np.where((i + 1) % pixels < 2, np.inf, small_integers(count, seed))
        case "identity":
            centres = [(2 * k + 1) / n - 1 for k, n in zip(np.indices(shape[1:-1]), shape[1:-1])]
            values = np.broadcast_to(np.stack(centres[::-1], -1), shape)
    return np.array(values, dtype=np.float64).reshape(shape)


def inputs(case):
    return {name: fill(case["args"][name], i) for i, name in enumerate(tensor_names(case), 1)}


def direction(count, order, position):
    """The weights that turn one order's result into the scalar that the next differentiates."""
    return small_integers(count, 10 * (order + 1) + position) / (256 if order == 0 else 1)


def choices_for(case):
    """Each value of STYLEGANFIX_KERNELS that can change how this case runs."""
    return ["auto", "portable", *case.get("kernels", ())]


def fills(case):
    return {case["args"][name].get("fill", "integers") for name in tensor_names(case)}


def random_tensor(rng, shape, **more):
    layout = rng.choice([None, None, "channels_last", "gapped"]) if len(shape) > 2 else None
    return {"shape": shape, **more} | ({"layout": layout} if layout else {})
