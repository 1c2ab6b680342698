# Generated from spec/arguments.yaml by `python -m opgen`. Do not edit.
"""Readers that turn what a caller passed into checked values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from .. import _runtime as runtime


def check_tensor(value: Any, name: str) -> None:
    """Reject anything but a tensor."""
    if not runtime.is_tensor(value):
        raise runtime.ArgumentError(f"`{name}` must be a tensor, not {runtime.describe(value)}.")


def check_alike(x: Tensor, name: str, other: Tensor, other_name: str) -> None:
    """Reject a tensor whose device or dtype is not the other's."""
    check_device(x, name, other, other_name)
    if runtime.dtype_of(x) != runtime.dtype_of(other):
        raise runtime.ArgumentError(
            f"`{name}` has dtype {runtime.dtype_of(x)}, but `{other_name}` has dtype "
            f"{runtime.dtype_of(other)}."
        )


def check_device(x: Tensor, name: str, other: Tensor, other_name: str) -> None:
    """Reject a tensor that is not on the other's device."""
    if runtime.device_of(x) != runtime.device_of(other):
        raise runtime.ArgumentError(
            f"`{name}` is on device {runtime.device_of(x)}, but `{other_name}` is on "
            f"device {runtime.device_of(other)}."
        )


def check_choice(value: Any, name: str, choices: Sequence[str]) -> None:
    """Reject anything but one of the given strings."""
    if not (runtime.is_text(value) and value in choices):
        raise runtime.ArgumentError(
            f"`{name}` must be one of {runtime.listed(choices)}, not {runtime.describe(value)}."
        )


def read_flag(value: Any, name: str) -> bool:
    """Read a truth value, where nothing at all means false."""
    if value is None:
        return False
    if not runtime.is_flag(value):
        raise runtime.ArgumentError(
            f"`{name}` must be true or false, not {runtime.describe(value)}."
        )
    return runtime.to_flag(value)


def read_count(value: Any, name: str) -> int:
    """Read one positive whole number."""
    if not (runtime.is_whole(value) and runtime.to_int(value) >= 1):
        raise runtime.ArgumentError(
            f"`{name}` must be a whole number of at least 1, not {runtime.describe(value)}."
        )
    return runtime.to_int(value)


def read_per_axis(value: Any, name: str, rank: int, least: int) -> Sequence[int]:
    """Read one whole number for all spatial axes, or one for each."""
    if not (runtime.are_whole(value) and len(runtime.to_ints(value)) in [1, rank]):
        raise runtime.ArgumentError(
            f"`{name}` must be one whole number, or one for each of the {rank} spatial "
            f"axes, not {runtime.describe(value)}."
        )
    numbers = runtime.to_ints(value)
    if not all([n >= least for n in numbers]):
        raise runtime.ArgumentError(
            f"`{name}` must be at least {least}, not {runtime.describe(value)}."
        )
    return numbers if len(numbers) == rank else [numbers[0]] * rank


def read_shape(value: Any, name: str, axes: int) -> Sequence[int]:
    """Read the whole shape of a tensor."""
    if not (
        runtime.are_whole(value)
        and len(runtime.to_ints(value)) == axes
        and all([n >= 0 for n in runtime.to_ints(value)])
    ):
        raise runtime.ArgumentError(
            f"`{name}` must be a shape of {axes} whole numbers, not {runtime.describe(value)}."
        )
    return runtime.to_ints(value)
