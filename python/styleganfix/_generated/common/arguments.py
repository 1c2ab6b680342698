# Generated from spec/common/arguments.py by `python -m opgen`. Do not edit.
"""Readers that turn what a caller passed into checked values."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from styleganfix._runtime import first_axis, to_flag, to_float, to_int

from .checks import (
    check_axis,
    check_choice,
    check_count,
    check_device,
    check_dtype,
    check_flag,
    check_number,
)


def read_flag(value: Any, name: str) -> bool:
    """Read a truth value."""
    check_flag(value, name)
    return to_flag(value)


def read_count(value: Any, name: str) -> int:
    """Read one positive whole number."""
    check_count(value, name)
    return to_int(value)


def read_number(value: Any, name: str) -> float:
    """Read one finite number."""
    check_number(value, name)
    return to_float(value)


def read_choice(value: Any, name: str, choices: Sequence[str]) -> str:
    """Read one of some strings."""
    check_choice(value, name, choices)
    return choices[choices.index(value)]


def read_axis(value: Any, name: str) -> int:
    """Read an axis as the caller's language counts it, and count it from 0 or from the end."""
    check_axis(value, name)
    axis = to_int(value)
    return axis if axis < 0 else axis - first_axis()


def check_alike(x: Tensor, name: str, other: Tensor, other_name: str) -> None:
    """Refuse a tensor whose device or dtype is not the other's."""
    check_device(x, name, other, other_name)
    check_dtype(x, name, other, other_name)
