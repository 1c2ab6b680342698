"""A drop-in for `torch_utils/ops/upfirdn2d.py`."""

from typing import Any

import torch
from torch import Tensor

from .. import _generated as ops
from .._runtime import to_ints

__all__ = ["downsample2d", "filter2d", "setup_filter", "upfirdn2d", "upsample2d"]


def setup_filter(
    f: Any,
    device: torch.device | str = "cpu",
    normalize: bool = True,
    flip_filter: bool = False,
    gain: float = 1,
    separable: bool | None = None,
) -> Tensor:
    """`styleganfix.setup_filter`, on a device."""
    settings: Any = {"normalize": normalize, "flip_filter": flip_filter, "separable": separable}
    return ops.setup_filter(f, gain=gain, **settings).to(device)


def upfirdn2d(
    x: Tensor,
    f: Tensor | None,
    up: Any = 1,
    down: Any = 1,
    padding: Any = 0,
    flip_filter: bool = False,
    gain: float = 1,
    impl: str = "cuda",
) -> Tensor:
    """`styleganfix.upfirdn2d`."""
    return ops.upfirdn2d(x, f, up, down, padding, bool(flip_filter), float(gain))


def filter2d(
    x: Tensor,
    f: Tensor | None,
    padding: Any = 0,
    flip_filter: bool = False,
    gain: float = 1,
    impl: str = "cuda",
) -> Tensor:
    """`styleganfix.filter2d`."""
    return ops.filter2d(x, f, padding, bool(flip_filter), float(gain))


def upsample2d(
    x: Tensor,
    f: Tensor | None,
    up: Any = 2,
    padding: Any = 0,
    flip_filter: bool = False,
    gain: float = 1,
    impl: str = "cuda",
) -> Tensor:
    """`styleganfix.upsample2d`."""
    return ops.upsample2d(x, f, up, padding, bool(flip_filter), float(gain))


def downsample2d(
    x: Tensor,
    f: Tensor | None,
    down: Any = 2,
    padding: Any = 0,
    flip_filter: bool = False,
    gain: float = 1,
    impl: str = "cuda",
) -> Tensor:
    """`styleganfix.downsample2d`."""
    return ops.downsample2d(x, f, down, padding, bool(flip_filter), float(gain))


# Other files of those projects import these two by name.


def _parse_padding(padding: Any) -> tuple[int, ...]:
    """The left, right, top and bottom amounts, from one number, two or all four."""
    amounts = to_ints(padding)
    return tuple(amount for amount in amounts for _ in range(4 // len(amounts)))


def _get_filter_size(f: Tensor | None) -> tuple[int, int]:
    """The width and the height."""
    return (1, 1) if f is None else (int(f.shape[-1]), int(f.shape[0]))
