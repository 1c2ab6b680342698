"""A drop-in for `torch_utils/ops/upfirdn2d.py`."""

from typing import Any

import torch
from torch import Tensor

from .. import _generated as ops
from ._helpers import _get_filter_size as _get_filter_size
from ._helpers import _init as _init
from ._helpers import _parse_padding as _parse_padding
from ._helpers import _parse_scaling as _parse_scaling

__all__ = ["downsample2d", "filter2d", "setup_filter", "upfirdn2d", "upsample2d"]


def setup_filter(
    f: Any,
    device: torch.device | str = "cpu",
    normalize: bool = True,
    flip_filter: bool = False,
    gain: float = 1,
    separable: bool | None = None,
) -> Tensor:
    """`styleganfix.setup_filter`, in float32 and on a device."""
    separable = None if separable is None else bool(separable)
    taps = ops.setup_filter(f, None, bool(normalize), bool(flip_filter), float(gain), separable)
    return taps.to(device, torch.float32)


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


_upfirdn2d_ref = upfirdn2d
