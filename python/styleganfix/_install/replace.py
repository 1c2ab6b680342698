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
    that, as for a closure, only the module's own name for it changes. TorchScript and `inspect`
    still read the old source.
    """
    old = getattr(module, name)
    kept = original(old)
    marks = {"__wrapped__": kept, "__prepare_scriptable__": lambda: kept}
    if not _is_plain(old):

        def renamed(*args: Any, **kwargs: Any) -> Any:
            return new(*args, **kwargs)

        vars(renamed).update(marks)
        renamed.__module__, renamed.__name__, renamed.__qualname__ = module.__name__, name, name
        setattr(module, name, renamed)
        return functools.partial(setattr, module, name, old)
    code, defaults, attributes = old.__code__, old.__kwdefaults__, old.__dict__
    old.__dict__ = {**attributes, **marks}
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
    copy.__kwdefaults__, copy.__annotations__ = function.__kwdefaults__, function.__annotations__
    vars(copy).update(vars(function))
    return copy


def own(module: ModuleType, name: str) -> Function | None:
    """A Python function that a module defines, and has not merely imported."""
    function = vars(module).get(name)
    body = definition(function)
    is_own = isinstance(body, FunctionType) and body.__module__ == module.__name__
    return original(function) if is_own else None


def definition(function: Any) -> Any:
    """The function that has the parameters: what a decorator holds, or a node's `forward`."""
    if isinstance(node := getattr(function, "__self__", None), type):
        return getattr(node, "forward", None)
    if isinstance(function, FunctionType):
        for held in inspect.getclosurevars(function).nonlocals.values():
            if isinstance(held, FunctionType) and held.__name__ == function.__name__:
                return held
    return function


def _is_plain(function: object) -> bool:
    return isinstance(function, FunctionType) and function.__closure__ is None


def _forward(*args: Any, _run: Function, **kwargs: Any) -> Any:
    return _run(*args, **kwargs)
