# Generated from spec/common/op.yaml by `python -m opgen`. Do not edit.

"""The papers, argument types and checks that any op can use."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from styleganfix._runtime import (
    describe,
    device_of,
    dtype_of,
    first_axis,
    is_flag,
    is_number,
    is_tensor,
    is_text,
    is_whole,
    refuse,
    to_int,
)


def check_tensor(value: Any, name: str) -> None:
    """Refuse what fails the check `tensor`."""
    if not is_tensor(value):
        refuse("`", name, "` must be a tensor, not ", describe(value), ".")


def check_flag(value: Any, name: str) -> None:
    """Refuse what fails the check `flag`."""
    if not is_flag(value):
        refuse("`", name, "` must be true or false, not ", describe(value), ".")


def check_count(value: Any, name: str) -> None:
    """Refuse what fails the check `count`."""
    if not (is_whole(value) and to_int(value) >= 1):
        refuse("`", name, "` must be a whole number of at least 1, not ", describe(value), ".")


def check_number(value: Any, name: str) -> None:
    """Refuse what fails the check `number`."""
    if not is_number(value):
        refuse("`", name, "` must be a finite number, not ", describe(value), ".")


def check_choice(value: Any, name: str, choices: Sequence[str]) -> None:
    """Refuse what fails the check `choice`."""
    if not (is_text(value) and value in choices):
        refuse("`", name, "` must be one of ", choices, ", not ", describe(value), ".")


def check_axis(value: Any, name: str) -> None:
    """Refuse what fails the check `axis`."""
    if not (is_whole(value) and (to_int(value) < 0 or to_int(value) >= first_axis())):
        refuse("`", name, "` must be the number of an axis, not ", describe(value), ".")


def check_dtype(x: Tensor, name: str, other: Tensor, other_name: str) -> None:
    """Refuse what fails the check `dtype`."""
    if dtype_of(x) != dtype_of(other):
        refuse(
            "`",
            name,
            "` has dtype ",
            dtype_of(x),
            ", but `",
            other_name,
            "` has dtype ",
            dtype_of(other),
            ".",
        )


def check_device(x: Tensor, name: str, other: Tensor, other_name: str) -> None:
    """Refuse what fails the check `device`."""
    if device_of(x) != device_of(other):
        refuse(
            "`",
            name,
            "` is on device ",
            device_of(x),
            ", but `",
            other_name,
            "` is on device ",
            device_of(other),
            ".",
        )


def check_real(x: Tensor, name: str) -> None:
    """Refuse what fails the check `real`."""
    if dtype_of(x) not in ["float16", "bfloat16", "float32", "float64"]:
        refuse(
            "`",
            name,
            "` must hold real floating-point numbers, but its dtype is ",
            dtype_of(x),
            ".",
        )
