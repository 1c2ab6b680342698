"""Repeats a call that came to one stock op, without its checks and rules.

On a CPU those take longer than a twentieth of a small layer. The first call runs them all. A later
one that has the same key would reach the same verdict, so it goes straight to that op.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from torch import Tensor, is_grad_enabled
from torch.compiler import is_compiling

from . import kernels, notes, overrides
from .memo import frozen, keep
from .private import has_unusual_autograd
from .stock_node import leave_job
from .switch import weight_view

_Function = TypeVar("_Function", bound=Callable[..., Tensor])

# Stock's function and its arguments after the tensors, the place of a weight that needs a view,
# and the job of a hand-over.
Shortcut = tuple[Callable[..., Tensor], tuple[Any, ...], int | None, tuple[Any, ...] | None]


def with_shortcuts(
    key_of: Callable[..., tuple[Any, ...]], first: int, last: int
) -> Callable[[_Function], _Function]:
    """Decorate a function whose tensors are the arguments from `first` to before `last`."""

    def decorate(run: _Function) -> _Function:
        shortcuts: dict[object, Shortcut | None] = {}

        def learn(key: tuple[Any, ...], args: tuple[Any, ...]) -> Tensor:
            before, notes.thread.notes = notes.thread.notes, (seen := list[Any]())
            try:
                result = run(*args)
            finally:
                notes.thread.notes = before
            keep(shortcuts, key, _shortcut(seen, args[first:last], result))
            return result

        @functools.wraps(run)
        def call(*args: Any) -> Tensor:
            if is_compiling() or has_unusual_autograd() or kernels.choice != "auto":
                return run(*args)
            try:
                key = args[first].is_cpu and key_of(is_grad_enabled(), *args)
                try:
                    found = key and shortcuts.get(key, True)
                except TypeError:
                    found = shortcuts.get(key := frozen(key), True)
            except (AttributeError, RuntimeError, TypeError):
                found = None
            if not found:
                return run(*args)
            if found is True:
                return learn(key, args)
            function, settings, weight, job = found
            given = [*args[first:last], *settings]
            if weight is not None:
                given[weight] = weight_view(given[weight])
            if overrides.is_installed:
                result = overrides.reaching_stock(function, *given)
            else:
                result = function(*given)
            if job is not None:
                leave_job(result, job)
            return result

        return cast(_Function, call)

    return decorate


def _shortcut(notes: list[Any], tensors: tuple[Any, ...], result: Tensor) -> Shortcut | None:
    """The shortcut for a call, if stock's op took the caller's tensors and gave the result."""
    events = {name: details for name, *details in notes}
    if "stock" not in events or "unkeyed" in events or len(events) < len(notes):
        return None
    function, args, made, node = events["stock"]
    w, view = events.get("view", (None, None))
    weight = next((i for i, x in enumerate(args) if view is not None and x is view), None)
    given = [w if i == weight else x for i, x in enumerate(args[: len(tensors)])]
    if made is not result or node is not result.grad_fn or kernels.are_special(*tensors):
        return None
    if any(a is not b for a, b in zip(given, tensors, strict=True)):
        return None
    return function, args[len(tensors) :], weight, events.get("job", [None])[0]
