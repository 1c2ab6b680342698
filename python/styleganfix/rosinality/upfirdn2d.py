"""A drop-in for `op/upfirdn2d.py`."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from .. import _generated as ops

__all__ = ["upfirdn2d"]


def upfirdn2d(
    input: Tensor, kernel: Tensor, up: Any = 1, down: Any = 1, pad: Sequence[int] = (0, 0)
) -> Tensor:
    """`styleganfix.upfirdn2d`, except that a `pad` of two is (before, after) on both axes."""
    padding = (*pad, *pad) if len(pad) == 2 else pad
    return ops.upfirdn2d(input.contiguous(), kernel, up, down, padding)


def upfirdn2d_native(input: Tensor, kernel: Tensor, *settings: int) -> Tensor:
    """The same, with `up` and `down` along x and y, then the four amounts of `pad`."""
    return upfirdn2d(input, kernel, settings[:2], settings[2:4], settings[4:])
