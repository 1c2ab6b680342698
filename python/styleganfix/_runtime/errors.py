"""The error for bad arguments, and the wording of values in it. R's wording is the same."""

import numbers
from collections.abc import Iterable
from typing import NoReturn

from torch import SymInt, Tensor


class ArgumentError(ValueError, TypeError, RuntimeError):
    """An argument that an op cannot take. It is of every class that stock raises for one."""

    __module__ = "styleganfix"


def refuse(*pieces: object) -> NoReturn:
    """Raise the error whose message is these texts and values."""
    raise ArgumentError("".join(map(_shown, pieces)))


def _shown(piece: object) -> str:
    if isinstance(piece, list | tuple):
        return listed(piece)
    return piece if isinstance(piece, str) else describe(piece)


def listed(values: Iterable[object]) -> str:
    return f"({', '.join(map(describe, values))})"


def describe(value: object) -> str:
    if value is None:
        return "nothing"
    if isinstance(value, bool | SymInt):
        return str(value).lower()
    if isinstance(value, numbers.Real):
        return f"{float(value):.15g}"
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, list | tuple) and len(value) <= 8:
        return listed(value)
    return "a tensor" if isinstance(value, Tensor) else f"an object of class {type(value).__name__}"
