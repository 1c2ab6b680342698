"""The words of the spec language that Python has to define. R/runtime.R is its twin."""

import functools
import numbers
from collections.abc import Callable
from typing import Any, TypeVar, cast

import torch
from torch import Tensor
from torch.compiler import is_compiling

from . import _private
from ._errors import ArgumentError as ArgumentError
from ._errors import describe as describe
from ._errors import listed as listed
from ._private import is_autocasting as is_autocasting
from ._switch import weight_gradients_disabled as weight_gradients_disabled

_T = TypeVar("_T")
_Plan = TypeVar("_Plan", bound=Callable[..., Any])
_MOST_PLANS = 4096
_ORDINARY = (Tensor, torch.nn.Parameter)
_HAS_ONEDNN: bool = torch.backends.mkldnn.is_available()


def is_tensor(value: object) -> bool:
    return isinstance(value, Tensor)


def is_text(value: object) -> bool:
    return isinstance(value, str)


def is_flag(value: object) -> bool:
    return isinstance(value, bool)


def to_flag(value: object) -> bool:
    return bool(value)


def is_whole(value: Any) -> bool:
    if isinstance(value, (int, torch.SymInt)):
        return True
    if isinstance(value, Tensor):
        return value.numel() == 1 and not value.is_floating_point()
    return isinstance(value, numbers.Real) and float(value).is_integer()


def to_int(value: Any) -> int:
    return cast(int, value) if isinstance(value, torch.SymInt) else int(value)


def _items(value: Any) -> list[Any]:
    is_sequence = isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) == 1
    return list(value) if is_sequence else [value]


def are_whole(value: object) -> bool:
    return all(is_whole(item) for item in _items(value))


def to_ints(value: object) -> list[int]:
    return [to_int(item) for item in _items(value)]


def are_pairs(value: object) -> bool:
    return isinstance(value, (list, tuple)) and all(
        are_whole(item) and len(_items(item)) in (1, 2) for item in value
    )


def to_pairs(value: Any) -> tuple[list[int], list[int]]:
    return [to_ints(item)[0] for item in value], [to_ints(item)[-1] for item in value]


def replace(kind: type[_T], record: _T, **changes: Any) -> _T:
    """As `dataclasses.replace`. Older compilers can trace it only if it is told the class."""
    fields = {name: getattr(record, name) for name in cast(Any, kind).__slots__}
    return kind(**{**fields, **changes})


def dtype_of(x: Tensor) -> str:
    return str(x.dtype)[len("torch.") :]


def device_of(x: Tensor) -> str:
    return str(x.device)


def has_onednn() -> bool:
    return _HAS_ONEDNN


def is_deterministic() -> bool:
    return torch.are_deterministic_algorithms_enabled()


def is_tracing() -> bool:
    """Whether a compiler or exporter is recording, and so should see stock ops."""
    return is_compiling() or _private.is_jit_tracing()


def is_tracked(*tensors: Tensor | None) -> bool:
    """Whether a derivative may be asked of an op on these tensors, and we can give it."""
    if is_compiling():
        return False
    if _private.is_in_transform():
        return not _private.is_functionalizing()
    if torch.is_grad_enabled():
        for each in tensors:
            if each is not None and each.requires_grad:
                return not _private.is_jit_tracing()
    return _private.is_in_forward_mode()


def is_ordinary(*tensors: Tensor | None) -> bool:
    """Whether a route may run. Routes write in place and rely on exact matrix products."""
    if is_tracing():
        return False
    for each in tensors:
        if each is not None and (
            type(each) not in _ORDINARY
            or _private.is_wrapped(each)
            or _private.is_legacy_batched(each)
        ):
            return False
    return _private.has_exact_matmul()


def is_within(x: Tensor, limit: float) -> bool:
    """Whether a cheap look shows every value to be within `limit`. Only a CPU's is cheap."""
    if not x.is_cpu or type(x) not in _ORDINARY or is_tracing() or _private.is_wrapped(x):
        return False
    return _private.is_eager() and torch.linalg.vector_norm(x.detach()).item() <= limit


def _follows_autocast(x: Tensor) -> bool:
    device = x.device.type
    return (
        x.is_floating_point()
        and x.dtype != torch.float64
        and device != "meta"
        and torch.is_autocast_enabled(device)
    )


def autocast(x: _T) -> _T:
    """Cast as autocast does for a convolution."""
    if isinstance(x, Tensor) and _follows_autocast(x):
        return cast(_T, x.to(torch.get_autocast_dtype(x.device.type)))
    return x


def autocast_wide(x: Tensor, other: Tensor) -> Tensor:
    """Cast as autocast does for the sampler: to float32 on a CPU, else to the wider dtype."""
    if is_tensor(x) and is_tensor(other) and _follows_autocast(x):
        return x.float() if x.device.type == "cpu" or other.dtype == torch.float32 else x
    return x


def memoize(key_of: Callable[..., tuple[Any, ...]]) -> Callable[[_Plan], _Plan]:
    """Remember plans by the facts that they depend on, which `key_of` lists."""

    def decorate(make_plan: _Plan) -> _Plan:
        plans: dict[object, object] = {}

        @functools.wraps(make_plan)
        def plan(*args: Any) -> Any:
            if is_compiling():
                return make_plan(*args)
            if _private.is_jit_tracing():
                return _private.outside_jit_trace(make_plan, *args)
            key = None
            try:
                key = key_of(*args)
                return plans[key]
            except (AttributeError, KeyError, TypeError):
                key = _hashable(key)
            if key is None:
                return make_plan(*args)
            found = plans.get(key)
            if found is None:
                if len(plans) >= _MOST_PLANS:
                    plans.clear()
                found = plans[key] = make_plan(*args)
            return found

        plan.forget = plans.clear  # type: ignore[attr-defined]
        return cast(_Plan, plan)

    return decorate


def _hashable(key: tuple[Any, ...] | None) -> tuple[Any, ...] | None:
    if key is None:
        return None
    key = tuple([tuple(part) if type(part) is list else part for part in key])
    try:
        hash(key)
    except TypeError:
        return None
    return key
