"""The expected results of a case, and their comparison with what a package gave.

A probe takes y from the call, and the loss sum(direction * y * y). It differentiates that, and
then each order's gradients summed with new directions. Results are keyed "y", "input 1" and so on.
"""

import importlib
import itertools

import numpy as np

from . import data
from .autodiff import Vector, gradients

# The largest error allowed, as a fraction of the largest expected value.
TOLERANCE = {"float64": 1e-12, "float32": 2e-5, "float16": 1e-2, "bfloat16": 6e-2}


def of(op):
    """An op's oracle: the file here that is named as its folder in the spec.

    It has `evaluate(call, args, inputs)`, and may have `is_exact(case, dtype)`, `is_smooth(case)`
    and `random_case(rng)`.
    """
    return importlib.import_module(f".{op}", __package__)


def expected(case, wanted=None):
    arrays = data.inputs(case)
    leaves = {name: Vector(array) for name, array in arrays.items()}
    y, shape = of(case["op"]).evaluate(case["call"], case["args"], leaves)
    results = {"y": y.value.reshape(shape)}
    wanted = list(leaves) if wanted is None else wanted
    loss = (y * y * data.direction(len(y), 0, 0)).sum()
    for order in range(1, data.ORDERS + 1):
        found = gradients(loss, [leaves[name] for name in wanted])
        loss = Vector([0.0])
        for position, (name, gradient) in enumerate(zip(wanted, found), 1):
            results[f"{name} {order}"] = gradient.value.reshape(arrays[name].shape)
            loss = loss + (gradient * data.direction(len(gradient), order, position)).sum()
    return results


def subsets(case):
    """Every choice of tensors that need a gradient, the empty one included."""
    names = data.tensor_names(case)
    return [list(c) for n in range(len(names) + 1) for c in itertools.combinations(names, n)]


def is_exact(case, dtype):
    """Whether every number on the way fits the dtype, so that nothing is rounded."""
    return getattr(of(case["op"]), "is_exact", lambda *_: False)(case, dtype)


def random_dtype(op, dtype):
    """A chain of ops rounds between them, which swamps a half-precision result that cancels."""
    is_chain = getattr(of(op), "IS_CHAIN", False)
    return "float32" if is_chain and dtype in ("float16", "bfloat16") else dtype


def is_smooth(case):
    """Whether the inputs stay clear of every kink, so that finite differences apply."""
    return getattr(of(case["op"]), "is_smooth", lambda _: True)(case)


def assert_same(found, wanted, dtype, exact=False):
    """A key ending in " last" is the same gradient, taken without building a graph."""
    assert {key.removesuffix(" last") for key in found} == {k.removesuffix(" last") for k in wanted}
    for key, value in found.items():
        target = wanted[key.removesuffix(" last")]
        assert value.shape == target.shape, key
        assert np.isfinite(value).all(), key
        scale = max(abs(target).max(initial=0), 1e-2)
        if key.startswith("b "):
            # This sums the gradient of `x`, whose rounded terms may cancel.
            terms = wanted.get(f"x {key.split()[1]}", target)
            scale = max(scale, np.linalg.norm(terms) / max(target.size, 1) ** 0.5)
        if dtype in ("float16", "bfloat16") and key.removesuffix(" last").endswith(" 3"):
            # Each order doubles the rounded steps behind a result.
            scale *= 2
        allowed = 0 if exact else TOLERANCE[dtype] * scale
        np.testing.assert_allclose(value, target, rtol=0, atol=allowed, err_msg=key)


def digests(case):
    """One weighted sum for each result, for the R tests that run without Python."""
    sums = {}
    for key, value in expected(case).items():
        sums[key] = float(f"{value.ravel() @ (data.scrambled(value.size, 99) / 65536):.12g}")
    return sums
