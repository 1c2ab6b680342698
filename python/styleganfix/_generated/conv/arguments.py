# Generated from spec/conv/arguments.py by `python -m opgen`. Do not edit.
"""Readers of a convolution's sizes and padding."""

from dataclasses import dataclass
from typing import Any

from styleganfix._runtime import Ints, are_whole, is_text, to_ints, to_pairs

from ..common.arguments import read_choice
from .checks import check_at_least, check_pairs, check_per_axis, check_shape


@dataclass(slots=True, eq=False)
class Padding:
    """Pixels before and after each axis. A `style` that starts with "same" leaves them open."""

    style: str
    before: Ints
    after: Ints


def read_per_axis(value: Any, name: str, rank: int, least: int) -> Ints:
    """Read one whole number for all spatial axes, or one for each."""
    check_per_axis(value, name, rank)
    numbers = to_ints(value)
    check_at_least(numbers, value, name, least)
    return numbers if len(numbers) == rank else numbers * rank


def read_shape(value: Any, name: str, axes: int) -> Ints:
    """Read the whole shape of a tensor."""
    check_shape(value, name, axes)
    return to_ints(value)


def read_padding(value: Any, rank: int) -> Padding:
    """Read any form of padding."""
    if is_text(value):
        style = read_choice(value, "padding", ["valid", "same", "same_upper", "same_lower"])
        return Padding(style=style, before=[0] * rank, after=[0] * rank)
    if are_whole(value):
        both = read_per_axis(value, "padding", rank, 0)
        return Padding(style="valid", before=both, after=both)
    check_pairs(value, rank)
    before, after = to_pairs(value)
    check_at_least([*before, *after], value, "padding", 0)
    return Padding(style="valid", before=before, after=after)


def shared_out(padding: Padding, total: Ints) -> Padding:
    """The padding that a "same" style makes of a total for each axis."""
    odd = 1 if padding.style == "same_lower" else 0
    before = [(max(n, 0) + odd) // 2 for n in total]
    after = [max(n, 0) - first for n, first in zip(total, before)]
    return Padding(style=padding.style, before=before, after=after)
