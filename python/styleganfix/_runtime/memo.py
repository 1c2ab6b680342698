"""Remembers what a call's arguments decide, and what this build of torch does."""

import contextlib
import functools
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import torch
from torch.compiler import is_compiling

from . import private

_Function = TypeVar("_Function", bound=Callable[..., Any])
_MOST_PLANS = 4096
_IMMUTABLE = (int, float, bool, str, type(None), type, torch.dtype, torch.device)


def remember(key_of: Callable[..., tuple[Any, ...]]) -> Callable[[_Function], _Function]:
    """Remember plans by the facts that they depend on, which `key_of` lists."""

    def decorate(make_plan: _Function) -> _Function:
        plans: dict[object, object] = {}

        @functools.wraps(make_plan)
        def plan(*args: Any) -> Any:
            if is_compiling():
                return make_plan(*args)
            if private.is_jit_tracing():
                return private.outside_jit_trace(make_plan, *args)
            try:
                key = key_of(*args)
            except AttributeError:
                return make_plan(*args)
            try:
                return plans[key]
            except KeyError:
                pass
            except TypeError:
                key = frozen(key)
                with contextlib.suppress(KeyError, TypeError):
                    return plans[key]
            found = make_plan(*args)
            keep(plans, key, found)
            return found

        return cast(_Function, plan)

    return decorate


def keep(memo: dict[object, Any], key: object, value: object) -> None:
    if _cannot_change(key):
        if len(memo) >= _MOST_PLANS:
            memo.clear()
        memo[key] = value


def frozen(values: Sequence[Any]) -> tuple[Any, ...]:
    return tuple([frozen(each) if type(each) is list else each for each in values])


def _cannot_change(value: object) -> bool:
    """A tensor is a key by its identity, and would find its old plan after a change in place."""
    if isinstance(value, tuple):
        return all(map(_cannot_change, value))
    return isinstance(value, _IMMUTABLE)


def probe(question: Callable[..., bool]) -> Callable[..., bool]:
    """Ask once, on a new thread, where no mode, transform or tracer of the caller's applies."""
    answers: dict[object, bool] = {}

    @functools.wraps(question)
    def answer(*args: Any) -> bool:
        # A compiler sees stock ops, for which the answer does not matter.
        if is_compiling():
            return False
        if args not in answers:
            thread = threading.Thread(target=lambda: answers.update({args: question(*args)}))
            thread.start()
            thread.join()
        return answers[args]

    return answer
