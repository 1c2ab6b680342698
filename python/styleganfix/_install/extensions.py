"""Stands in for the projects' CUDA extensions, so that their files load with no compiler.

A function that we leave alone may call an extension, so a stand-in offers the usual functions.
"""

import functools
import inspect
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import PurePath
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from .. import _generated as ops
from ..rosinality.fused_act import fused_leaky_relu
from . import gpu
from .replace import Function

# The extension's codes for its activations.
_LINEAR, _LEAKY = 1, 3


class _Thread(threading.local):
    is_building = False
    may_build = True


_thread = _Thread()


@contextmanager
def _setting(flag: str, value: bool) -> Iterator[None]:
    before = getattr(_thread, flag)
    setattr(_thread, flag, value)
    try:
        yield
    finally:
        setattr(_thread, flag, before)


no_building = functools.partial(_setting, "may_build", False)


def may_build() -> bool:
    return _thread.may_build


class Extension:
    """A stand-in with no function of its own. `build` makes the real extension, if one can be."""

    def __init__(self, name: str, build: Callable[[], Any] | None = None) -> None:
        self._name, self._build = name, build
        self._real: Any = None
        self._failure: Exception | None = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return functools.partial(self._call, name)

    def _call(self, name: str, *args: Any, **kwargs: Any) -> Any:
        """A function that we do not offer needs the real extension."""
        if not self._builds():
            text = f"`{name}` needs the extension `{self._name}`, which is not built."
            raise self._failure or ModuleNotFoundError(text, name=self._name)
        return getattr(self._real, name)(*args, **kwargs)

    def _builds(self) -> bool:
        if self._build and self._real is None and self._failure is None and may_build():
            try:
                with _setting("is_building", True):
                    self._real = self._build()
            except Exception as error:
                self._failure = error
        return self._real is not None

    def _is_faster(self, x: Tensor) -> bool:
        return gpu.lacks_kernels(x) and self._builds()


class BiasAct(Extension):
    """The extension of rosinality's `fused_act.py`."""

    def fused_bias_act(
        self, x: Tensor, b: Tensor, y: Tensor, act: int, grad: int, alpha: float, scale: float
    ) -> Any:
        """The activation if `grad` is 0. If it is 1, `x` times its slope where it gave `y`."""
        if act not in (_LINEAR, _LEAKY) or grad not in (0, 1) or self._is_faster(x):
            return self._call("fused_bias_act", x, b, y, act, grad, alpha, scale)
        slope = alpha if act == _LEAKY else 1.0
        if grad == 0 or act == _LINEAR:
            return fused_leaky_relu(x, b, slope, scale)
        x = fused_leaky_relu(x, b, 1.0, scale)
        return torch.where(y > 0, x, x * slope).contiguous()

    # mmcv's name for it.
    fused_bias_leakyrelu = fused_bias_act


class Resample(Extension):
    """The extension of rosinality's `upfirdn2d.py`."""

    def upfirdn2d(self, x: Tensor, f: Tensor, *settings: int) -> Any:
        """Resample images whose channels are on the last axis."""
        if self._is_faster(x):
            return self._call("upfirdn2d", x, f, *settings)
        up, down, padding = settings[:2], settings[2:4], settings[4:]
        return ops.upfirdn2d(x.movedim(3, 1), f, up, down, padding).movedim(1, 3).contiguous()


class SecondOrder(Extension):
    """The extension of cuda-gridsample-grad2."""

    def grad2_2d(self, ddx: Tensor, ddgrid: Tensor, *call: Any) -> tuple[Tensor, ...]:
        """The backward pass of the sampler's backward pass, for its gradient, image and grid."""
        gy, x, grid = leaves = [each.detach().requires_grad_() for each in call[:3]]
        with torch.enable_grad():
            y = ops.grid_sample(x, grid, "bilinear", ("zeros", "border")[call[3]], bool(call[4]))
            first = torch.autograd.grad(y, (x, grid), gy, create_graph=True)
            return torch.autograd.grad(first, leaves, (ddx, ddgrid), materialize_grads=True)

    grad2_3d = grad2_2d


def loader(build: Function, known: Mapping[tuple[str, ...], type[Extension]]) -> Function:
    """A function that builds extensions as `build` does, except those from `known` sources."""

    def load(*args: Any, **kwargs: Any) -> Any:
        call = inspect.signature(build).bind(*args, **kwargs).arguments
        sources = call.get("sources", ())
        paths = sources if isinstance(sources, list | tuple) else [sources]
        kind = known.get(tuple(sorted(PurePath(str(path)).name for path in paths)))
        if kind and call.get("is_python_module", True) and not _thread.is_building:
            return kind(str(next(iter(call.values()))), functools.partial(build, *args, **kwargs))
        if not may_build():
            raise RuntimeError("it builds an extension")
        return build(*args, **kwargs)

    return load


def is_compiled(value: object) -> bool:
    path = vars(value).get("__file__") if isinstance(value, ModuleType) else None
    return isinstance(path, str) and path.endswith(tuple(EXTENSION_SUFFIXES))


def builds(value: object) -> bool:
    """Whether this is a compiled extension, or a stand-in whose real one builds."""
    return value._builds() if isinstance(value, Extension) else is_compiled(value)


def holders(module: ModuleType, functions: str) -> list[str]:
    """The names by which a module's source calls an extension's functions, given as a pattern."""
    try:
        source = inspect.getsource(module)
    except (OSError, TypeError):
        return []
    return sorted(set(re.findall(rf"(?<![\w.])(\w+)\.(?:{functions})\(", source)))


def stand_in(
    module: ModuleType, kind: type[Extension], missing: ExitStack, compiled: ExitStack
) -> None:
    """Give a module stand-ins. Those for `missing` and `compiled` extensions are undone apart."""
    names = vars(module)
    for name in holders(module, "|".join(each for each in vars(kind) if each[0] != "_")):
        if name not in names:
            missing.callback(names.pop, name, None)
        elif names[name] is None or is_compiled(names[name]):
            stack = missing if names[name] is None else compiled
            stack.callback(names.__setitem__, name, names[name])
        else:
            continue
        names[name] = kind(name)
