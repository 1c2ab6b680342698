"""Decides whether a project's function computes what ours does.

Forks edit these files, and other libraries use the same names. So a function has to have the
usual signature, and has to give our results on small examples. One that cannot run them is unknown.
"""

import inspect
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from . import extensions
from .ops import Example, Numbers, Op
from .replace import Function, definition


class CannotRun(Exception):
    """A function raised an error on an example."""


def takes_the_same(theirs: Function, ours: Function, renames: Mapping[str, str]) -> bool:
    """Whether ours takes every call of theirs, and fills in the same defaults."""
    their_parameters, our_parameters = parameters(theirs), parameters(ours)
    return len(their_parameters) <= len(our_parameters) and all(
        (renames.get(their.name, their.name), their.kind) == (our.name, our.kind)
        and (
            their.default is their.empty
            or our.name == "impl"
            or _is_equal(their.default, our.default)
        )
        for their, our in zip(their_parameters, our_parameters)
    )


def parameters(function: Function) -> list[inspect.Parameter]:
    found = list(inspect.signature(definition(function)).parameters.values())
    # The `apply` of an autograd function takes what its `forward` does, without the context.
    return found[1:] if isinstance(getattr(function, "__self__", None), type) else found


def _is_equal(a: object, b: object) -> bool:
    return isinstance(a, int | float | str | tuple | None) and a == b


def agrees(theirs: Function, op: Op, has_extension: bool) -> bool:
    """Whether it gives our results. Raises `CannotRun` if that cannot be told."""
    with _trial():
        if not all(_gives_ours(theirs, op.ours, each) for each in op.examples):
            return False
        extras = [*op.extras, *(() if has_extension else op.unless_extended)]
        return all(_verdict(theirs, op.ours, [each]) is not False for each in extras)


def usual_activations(theirs: Function, op: Op) -> frozenset[str]:
    """The activations that a fork has neither added nor changed."""
    with _trial():
        return frozenset(k for k, each in op.activations.items() if _verdict(theirs, op.ours, each))


def arguments(
    theirs: Function, ours: Function, example: Example, device: torch.device | str
) -> list[Any]:
    """An example, cut to their parameters, with our defaults where they have none."""
    pairs = list(zip(parameters(theirs), parameters(ours)))
    needed = [our.default for their, our in pairs[len(example) :] if their.default is their.empty]
    values = [*example[: len(pairs)], *needed]
    return [each.on(device) if isinstance(each, Numbers) else each for each in values]


def _verdict(theirs: Function, ours: Function, examples: Sequence[Example]) -> bool | None:
    try:
        return all(_gives_ours(theirs, ours, each) for each in examples)
    except CannotRun:
        return None


def _gives_ours(theirs: Function, ours: Function, example: Example) -> bool:
    args, untouched = (arguments(theirs, ours, example, "cpu") for _ in range(2))
    try:
        with _OnlyCpu():
            found = theirs(*args)
        expected = ours(*untouched)
    except Exception as error:
        raise CannotRun(f"{type(error).__name__}: {error}".splitlines()[0]) from None
    if not isinstance(found, Tensor) or not _is_close(found, expected):
        return False
    return all(x.equal(y) for x, y in zip(args, untouched) if isinstance(x, Tensor))


def _is_close(found: Tensor, expected: Tensor) -> bool:
    if (found.shape, found.dtype) != (expected.shape, expected.dtype):
        return False
    return bool((found - expected).abs().max() <= 1e-4 * expected.abs().max())


@contextmanager
def _trial() -> Iterator[None]:
    """Run examples unaffected by the caller's modes, and leave no trace.

    They run on one thread, because a process that has started OpenMP's pool hangs after a fork.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with (
            warnings.catch_warnings(),
            extensions.no_building(),
            torch.random.fork_rng(devices=[]),
            torch.device("cpu"),
            torch.autocast("cpu", enabled=False),
            torch.no_grad(),
        ):
            warnings.simplefilter("ignore")
            yield
    finally:
        torch.set_num_threads(threads)


class _OnlyCpu(TorchFunctionMode):
    """Stops a function that moves its tensors to a GPU, before that starts CUDA."""

    def __torch_function__(
        self, func: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        kwargs = kwargs or {}
        places = [kwargs.get("device"), *(args[1:2] if func is Tensor.to else ())]
        named = [torch.device(x) for x in places if isinstance(x, str | torch.device)]
        is_numbered = any(isinstance(x, int) for x in places)
        if func is Tensor.cuda or is_numbered or any(x.type != "cpu" for x in named):
            raise RuntimeError("it moves a tensor to a GPU")
        return func(*args, **kwargs)
