"""Readers of factors and padding. Callers give x before y, and these give y before x."""

from typing import Any

from styleganfix._runtime import Ints, fixed, to_ints

from .checks import check_factors, check_margins, check_named_device

# No image is this many times another's size.
MOST_FACTOR = 65536


def read_factors(value: Any, name: str) -> Ints:
    """Read a factor for each axis."""
    check_factors(value, name, MOST_FACTOR)
    factors = to_ints(value)
    return [fixed(factors[-1]), fixed(factors[0])]


def read_margins(value: Any, name: str) -> tuple[Ints, Ints]:
    """Read the padding before and after each axis."""
    check_margins(value, name)
    sides = to_ints(value)
    if len(sides) == 4:
        return [sides[2], sides[0]], [sides[3], sides[1]]
    return [sides[-1], sides[0]], [sides[-1], sides[0]]


def read_device(value: Any, name: str) -> str:
    """Read the name of a device."""
    check_named_device(value, name)
    device: str = value
    return device
