"""Private functions of NVIDIA's op files, which other files of those projects call."""

from typing import Any

from torch import Tensor

from .._runtime import to_ints


def _init() -> bool:
    """Whether the op is ready. It always is, since there is no plugin to build."""
    return True


def _parse_scaling(scaling: Any) -> tuple[int, int]:
    """The factors along x and y, from one number or two."""
    factors = to_ints(scaling)
    return factors[0], factors[-1]


def _parse_padding(padding: Any) -> tuple[int, ...]:
    """The left, right, top and bottom amounts, from one number, two or all four."""
    amounts = to_ints(padding)
    return tuple(amount for amount in amounts for _ in range(4 // len(amounts)))


def _get_filter_size(f: Tensor | None) -> tuple[int, int]:
    """The width and the height."""
    return (1, 1) if f is None else (int(f.shape[-1]), int(f.shape[0]))
