"""Routes an unmodified model's stock calls through our ops."""

import functools
import inspect
import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import torch
from torch.nn import functional

from .. import _generated as ops
from .._runtime.errors import ArgumentError, describe
from .._runtime.overrides import OURS, Redirect

_Function = TypeVar("_Function", bound=Callable[..., Any])
# The body of such a function runs after the call has returned, and so outside the block.
_RUNS_LATER = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction

OURS |= {
    functional.conv1d: ops.conv1d,
    functional.conv2d: ops.conv2d,
    functional.conv3d: ops.conv3d,
    functional.conv_transpose1d: ops.conv_transpose1d,
    functional.conv_transpose2d: ops.conv_transpose2d,
    functional.conv_transpose3d: ops.conv_transpose3d,
    functional.grid_sample: ops.grid_sample,
}


@overload
def patch() -> "Patch": ...
@overload
def patch(function: _Function, /) -> _Function: ...
def patch(function: Any = None, /) -> Any:
    """Run this thread's stock convolution and `grid_sample` calls on our ops, for a while.

    Use it in a `with` statement, or as a decorator with or without brackets. It covers modules
    and `torch.nn.functional` alike, and changes no attribute of torch.

    Calls inside a checkpoint, or under other saved-tensor hooks, stay stock. A checkpoint runs
    its code again after the block has ended, and both runs must save the same tensors.
    `install()` does reach those calls.
    """
    return Patch() if function is None else Patch()(function)


class Patch(Redirect):
    """What `patch()` returns: a context manager and a decorator."""

    is_used = False

    def applies(self) -> bool:
        return not _has_saved_tensor_hooks()

    def __enter__(self) -> "Patch":
        self.is_used = True
        super().__enter__()  # type: ignore[no-untyped-call]
        return self

    def __call__(self, function: _Function) -> _Function:
        self.is_used = True
        if not inspect.isroutine(function) or any(test(function) for test in _RUNS_LATER):
            raise ArgumentError(
                f"`patch` decorates a plain function or method, not {_kind(function)}. "
                "Put `with styleganfix.patch():` around the calls instead."
            )

        @functools.wraps(function)
        def patched(*args: Any, **kwargs: Any) -> Any:
            with Patch():
                return function(*args, **kwargs)

        return cast(_Function, patched)

    def __del__(self) -> None:
        if not self.is_used:
            warnings.warn(
                "`styleganfix.patch()` does nothing by itself. Write `with styleganfix.patch():`, "
                "or call `styleganfix.install()` to switch the whole process.",
                RuntimeWarning,
                stacklevel=2,
            )


def _kind(value: object) -> str:
    if inspect.isroutine(value):
        return "a generator or coroutine"
    return "a class" if isinstance(value, type) else describe(value)


def _has_saved_tensor_hooks() -> bool:
    try:
        with torch.autograd.graph.disable_saved_tensors_hooks("styleganfix.patch() is looking"):
            return False
    except RuntimeError:
        return True
