"""The words of the spec that Triton lacks, and what every loop shares. Each keeps torch's NaNs."""

import inspect
from collections.abc import Callable
from typing import Any

import triton
import triton.language as tl

from .launches import Size as Size


class _InterpretedLibrary:
    """Triton's interpreter has no device library. NumPy has the same functions."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        import numpy as np

        def fma(x: Any, y: Any, z: Any) -> Any:
            return (x.astype(np.longdouble) * y + z).astype(x.dtype)

        def call(*args: Any) -> Any:
            function = fma if name == "fma" else getattr(np, name)
            handle = args[0].handle.clone()
            handle.data = function(*[each.handle.data for each in args])
            return tl.tensor(handle, args[0].type)

        return call


if triton.knobs.runtime.interpret:
    libdevice: Any = _InterpretedLibrary()
else:
    from triton.language.extra import libdevice  # type: ignore[no-redef]


def loop(function: Callable[..., None]) -> Any:
    """Make a kernel that is compiled once for all values of its `Size` arguments."""
    args = inspect.signature(function).parameters.values()
    return triton.jit(function, do_not_specialize=[e.name for e in args if e.annotation is Size])


def known_if_one(stride: int) -> Any:
    """A stride, from which the compiler can tell that neighbours lie side by side."""
    return tl.constexpr(1) if stride == 1 else stride


@triton.jit
def widened(x: tl.tensor) -> tl.tensor:
    return x if x.dtype == tl.float64 else x.to(tl.float32)


@triton.jit
def clamp(x: tl.tensor, low: tl.tensor, high: tl.tensor) -> tl.tensor:
    if x.dtype == tl.float64:
        return tl.where(x < low, low, tl.where(x > high, high, x))
    else:
        return tl.clamp(x, low, high, tl.PropagateNan.ALL)


@triton.jit
def nan_to_num(x: tl.tensor, value: tl.constexpr) -> tl.tensor:
    return tl.where(x == x, x, value)


@triton.jit
def sigmoid(x: tl.tensor) -> tl.tensor:
    return 1 / (1 + libdevice.exp(-x))


@triton.jit
def sign(x: tl.tensor) -> tl.tensor:
    return (x > 0).to(x.dtype) - (x < 0).to(x.dtype)
