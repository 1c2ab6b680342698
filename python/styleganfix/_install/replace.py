"""Replaces a module's function, under every name that it has been imported as."""

import functools
import inspect
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, TypeAlias

Function: TypeAlias = Callable[..., Any]


def replace(module: ModuleType, name: str, new: Function) -> Callable[[], None]:
    """Make a function run `new`, and return what undoes that.

    The function stays the same object and is given other code. Where Python does not allow
    that, as for a closure, only the module's own name for it changes.
    """
    old = getattr(module, name)
    if not _is_plain(old):
        setattr(module, name, new)
        return functools.partial(setattr, module, name, old)
    code, defaults, attributes = old.__code__, old.__kwdefaults__, old.__dict__
    old.__dict__ = {**attributes, "__signature__": inspect.signature(old)}
    old.__kwdefaults__ = {**(defaults or {}), "_run": new}
    old.__code__ = _forward.__code__

    def undo() -> None:
        old.__code__, old.__kwdefaults__, old.__dict__ = code, defaults, attributes

    return undo


def original(function: Any) -> Function:
    """A function that goes on doing what this one does now, after it is replaced."""
    if not _is_plain(function):
        kept: Function = function
        return kept
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _is_plain(function: object) -> bool:
    return isinstance(function, FunctionType) and function.__closure__ is None


def _forward(*args: Any, _run: Function, **kwargs: Any) -> Any:
    return _run(*args, **kwargs)
