"""Recognises the op functions of StyleGAN projects, and says what should run in their place.

Forks edit these files. So a function is recognised only if its file has the usual name, it has
the usual signature, and it gives our result on a small example.
"""

import inspect
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from .. import conv2d_gradfix, grid_sample_gradfix
from ..nvidia.bias_act import activation_funcs, bias_act
from ..nvidia.filtered_lrelu import filtered_lrelu
from ..nvidia.upfirdn2d import upfirdn2d
from ..rosinality.fused_act import fused_leaky_relu
from ..rosinality.upfirdn2d import upfirdn2d as rosinality_upfirdn2d
from .replace import Function, original

# For each file, our functions of the same name as its own.
FILES: dict[str, list[Function]] = {
    "bias_act": [bias_act],
    "conv2d_gradfix": [conv2d_gradfix.conv2d, conv2d_gradfix.conv_transpose2d],
    "filtered_lrelu": [filtered_lrelu],
    "fused_act": [fused_leaky_relu],
    "grid_sample_gradfix": [grid_sample_gradfix.grid_sample],
    "non_leaking": [grid_sample_gradfix.grid_sample],
    "upfirdn2d": [upfirdn2d, rosinality_upfirdn2d],
}


def _examples(ours: Function) -> list[tuple[Any, ...]]:
    x, f, b = _values(2, 3, 5, 4), _values(3, 2), _values(3)
    examples: dict[Function, list[tuple[Any, ...]]] = {
        bias_act: [(x, b, 1, "linear", None, 1.5, 1.0)],
        conv2d_gradfix.conv2d: [(x, _values(3, 3, 2, 2), b, 2, 1)],
        conv2d_gradfix.conv_transpose2d: [(x, _values(3, 3, 2, 2), b, 2, 1)],
        filtered_lrelu: [(x, b, f, b, 2, 2, [2, 1, 3, 2])],
        # Some forks move the bias of a 3-D input to its last axis.
        fused_leaky_relu: [(x, b), (_values(2, 3, 3), b)],
        grid_sample_gradfix.grid_sample: [(x, _values(2, 3, 3, 2))],
        upfirdn2d: [(x, f, 2, 1, [2, 1]), (x, b, 1, 2, 1)],
        rosinality_upfirdn2d: [(x, f, 2, 1, (2, 1))],
    }
    return examples[ours]


def _values(*shape: int) -> Tensor:
    """Irregular numbers that leave the random generator alone."""
    steps = torch.arange(1, math.prod(shape) + 1, dtype=torch.float32, device="cpu")
    return 1.2 * steps.square().sin().reshape(shape)


def replacements(module: ModuleType) -> dict[str, Function | str]:
    """For each op function of a module, what should run in its place, or why nothing should."""
    found: dict[str, Function | str] = {}
    candidates = FILES[module.__name__.rpartition(".")[2]]
    for name in dict.fromkeys(ours.__name__ for ours in candidates):
        if (theirs := _own(module, name)) is not None:
            found[name] = _replacement(theirs, [x for x in candidates if x.__name__ == name])
    if found and (block := _own(module, "no_weight_gradients")) is not None:
        is_usual = _takes_the_same(block, conv2d_gradfix.no_weight_gradients)
        found["no_weight_gradients"] = _with_our_block(block) if is_usual else "unknown signature"
    return found


def builds_plugin(module: ModuleType) -> bool:
    """Whether a module has NVIDIA's `_init()`, which builds an extension or answers no."""
    init = _own(module, "_init")
    return hasattr(module, "_plugin") and init is not None and _takes_the_same(init, lambda: None)


def _own(module: ModuleType, name: str) -> Function | None:
    """A function that a module defines, and has not merely imported."""
    function: Any = vars(module).get(name)
    home = getattr(getattr(function, "__self__", function), "__module__", None)
    return original(function) if callable(function) and home == module.__name__ else None


def _replacement(theirs: Function, candidates: list[Function]) -> Function | str:
    ours = next((each for each in candidates if _takes_the_same(theirs, each)), None)
    if ours is None:
        return "unknown signature"
    if any(_differs(theirs, ours, args) for args in _examples(ours)):
        return "it computes something else"
    return _with_their_activations(theirs) if ours is bias_act else ours


def _takes_the_same(theirs: Function, ours: Function) -> bool:
    """Whether ours takes every call of theirs, and fills in the same defaults."""
    if isinstance(node := getattr(theirs, "__self__", None), type):
        # The `apply` of an autograd function takes what its `forward` does, after the context.
        their_parameters = _parameters(getattr(node, "forward", theirs))[1:]
    else:
        their_parameters = _parameters(theirs)
    our_parameters = _parameters(ours)
    return len(their_parameters) <= len(our_parameters) and all(
        (their.name, their.kind) == (our.name, our.kind)
        and (
            their.default is their.empty
            or their.name == "impl"
            or _is_equal(their.default, our.default)
        )
        for their, our in zip(their_parameters, our_parameters)
    )


def _is_equal(a: object, b: object) -> bool:
    return isinstance(a, int | float | str | tuple | None) and a == b


def _parameters(function: Function) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _differs(theirs: Function, ours: Function, args: tuple[Any, ...]) -> bool:
    expected = ours(*args)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            found = theirs(*[x.clone() if isinstance(x, Tensor) else x for x in args])
    except Exception:
        # It cannot run here, so the signature is all that there is to go by.
        return False
    if not isinstance(found, Tensor) or found.shape != expected.shape:
        return True
    return not torch.allclose(found.to(expected), expected, atol=1e-2)


def _with_their_activations(theirs: Function) -> Function:
    """Our `bias_act`, but for the activations that a fork has added or changed."""
    x = _values(4, 8)
    usual = [act for act in activation_funcs if not _differs(theirs, bias_act, (x, None, 1, act))]

    def either(
        x: Tensor, b: Any = None, dim: int = 1, act: str = "linear", *a: Any, **k: Any
    ) -> Any:
        return (bias_act if act in usual else theirs)(x, b, dim, act, *a, **k)

    return either


def _with_our_block(theirs: Function) -> Function:
    """Both blocks at once, since a fork's own ops may read the variable that theirs sets."""

    @contextmanager
    def both(*args: Any, **kwargs: Any) -> Iterator[None]:
        with theirs(*args, **kwargs), conv2d_gradfix.no_weight_gradients(*args, **kwargs):
            yield

    return both
