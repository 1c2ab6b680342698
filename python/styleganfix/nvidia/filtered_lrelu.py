"""A drop-in for `torch_utils/ops/filtered_lrelu.py`."""

import math
from typing import Any

from torch import Tensor

from .. import _generated as ops
from ._arguments import limit
from ._helpers import _get_filter_size as _get_filter_size
from ._helpers import _init as _init
from ._helpers import _parse_padding as _parse_padding

__all__ = ["filtered_lrelu"]


def filtered_lrelu(
    x: Tensor,
    fu: Tensor | None = None,
    fd: Tensor | None = None,
    b: Tensor | None = None,
    up: int = 1,
    down: int = 1,
    padding: Any = 0,
    gain: float = math.sqrt(2),
    slope: float = 0.2,
    clamp: float | None = None,
    flip_filter: bool = False,
    impl: str = "cuda",
) -> Tensor:
    """`styleganfix.filtered_lrelu`."""
    settings = float(gain), float(slope), limit(clamp), bool(flip_filter)
    return ops.filtered_lrelu(x, fu, fd, b, up, down, padding, *settings)


_filtered_lrelu_ref = filtered_lrelu
