"""The words of the spec that Triton lacks, and what every loop shares.

Each treats NaN as torch does. Triton's interpreter has no device library, so there a word takes
a plainer form with the same value.
"""

import inspect
from collections.abc import Callable
from typing import Any

import triton
import triton.language as tl
from triton.language.extra import libdevice

IS_INTERPRETED = tl.constexpr(triton.knobs.runtime.interpret)


class Size(int):
    """A size or a stride. Triton would compile anew for those that are 1 or a multiple of 16."""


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
def add_product(x: tl.tensor, y: tl.tensor, factor: tl.tensor) -> tl.tensor:
    """`x + y * factor`, rounded once."""
    if IS_INTERPRETED:
        # Products of halves of the digits are exact, and their sum is what the product loses.
        wide, other = y.to(tl.float64), factor.to(tl.float64)
        product = wide * other
        high = (wide.to(tl.int64, bitcast=True) & -(2**27)).to(tl.float64, bitcast=True)
        lost = (high * other - product) + (wide - high) * other
        return (product + x + tl.where(lost == lost, lost, 0.0)).to(x.dtype)
    else:
        return tl.fma(y, factor, x)


@triton.jit
def clamp(x: tl.tensor, low: tl.tensor, high: tl.tensor) -> tl.tensor:
    return tl.where(x < low, low, tl.where(x > high, high, x))


@triton.jit
def fmod(x: tl.tensor, period: tl.tensor) -> tl.tensor:
    # Compiled, `%` is not exact.
    return x % period if IS_INTERPRETED else libdevice.fmod(x, period)


@triton.jit
def nan_to_num(x: tl.tensor, value: tl.constexpr) -> tl.tensor:
    return tl.where(x == x, x, value)


@triton.jit
def nearest(x: tl.tensor) -> tl.tensor:
    """The nearest whole number. A tie goes to the even one."""
    if IS_INTERPRETED:
        low = tl.floor(x)
        is_up = (x - low > 0.5) | ((x - low == 0.5) & (low % 2 != 0))
        return tl.where(is_up, low + 1, low)
    else:
        return libdevice.rint(x)


@triton.jit
def sign(x: tl.tensor) -> tl.tensor:
    return (x > 0).to(x.dtype) - (x < 0).to(x.dtype)
