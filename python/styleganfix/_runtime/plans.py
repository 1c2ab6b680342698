"""The cache of plans, and of what this build of torch does. R/plans.R is its twin."""

import contextlib
import functools
import numbers
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import torch
from torch import are_deterministic_algorithms_enabled, get_num_threads, is_grad_enabled
from torch.compiler import is_compiling

from . import kernels, private
from .private import has_dispatch_mode, is_in_transform, is_legacy_batched, is_wrapped

_Function = TypeVar("_Function", bound=Callable[..., Any])
_MOST_PLANS = 16384
_IMMUTABLE = (int, str, type(None), torch.dtype, torch.device, type, numbers.Number)

plans: dict[object, Any] = {}


def remember(key_of: Callable[..., tuple[Any, ...]]) -> Callable[[_Function], _Function]:
    """Remember a public function's checked arguments by the facts that `key_of` lists."""

    def decorate(read: _Function) -> _Function:
        @functools.wraps(read)
        def remembered(*args: Any) -> Any:
            if is_compiling():
                return read(*args)
            if private.is_jit_tracing():
                return private.outside_jit_trace(read, *args)
            try:
                key = key_of(*args)
            except AttributeError:
                return read(*args)
            try:
                return plans[key]
            except KeyError:
                pass
            except TypeError:
                key = _frozen(key)
            return _find(key, read, args, key)

        return cast(_Function, remembered)

    return decorate


def planned(make: Callable[..., Any], count: int, args: tuple[Any, ...]) -> Any:
    """What `make` decides for some arguments, of which the first `count` are tensors.

    The key holds all that the rules of a kernel table may ask. A record counts by its identity.
    """
    key: tuple[Any, ...] = (
        make,
        args[count:],
        kernels.choice,
        threading.get_ident() in kernels.portable_threads,
        is_grad_enabled(),
        is_in_transform(),
        private.forward_level() >= 0,
        has_dispatch_mode(),
        are_deterministic_algorithms_enabled(),
        get_num_threads(),
    )
    for x in args[:count]:
        if x is None:
            key += (None,)
        else:
            about = type(x), is_wrapped(x), is_legacy_batched(x), x.requires_grad
            key += about, x.shape, x.stride(), x.dtype, x.device
    try:
        return plans[key]
    except KeyError:
        pass
    except TypeError:
        key = _frozen(key)
    return _find(key, make, args, ())


def _find(key: Sequence[Any], make: Callable[..., Any], args: Any, given: object) -> Any:
    """Look again, or else make the plan, and keep it if `given` is fixed."""
    with contextlib.suppress(KeyError, TypeError):
        return plans[key]
    found = make(*args)
    if _cannot_change(given):
        if len(plans) >= _MOST_PLANS:
            plans.clear()
        # A symbolic size has no hash.
        with contextlib.suppress(TypeError):
            plans[key] = found
    return found


def _frozen(values: Sequence[Any]) -> tuple[Any, ...]:
    return tuple([_frozen(each) if type(each) in (list, tuple) else each for each in values])


def _cannot_change(value: object) -> bool:
    """A tensor is a key by its identity, and would find its old plan after a change in place."""
    if isinstance(value, list | tuple):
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
