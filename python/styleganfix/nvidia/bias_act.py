"""A drop-in for `torch_utils/ops/bias_act.py`."""

import math
from typing import Any

from torch import Tensor

from .. import _generated as ops
from ._arguments import limit, number

__all__ = ["activation_funcs", "bias_act"]


def bias_act(
    x: Tensor,
    b: Tensor | None = None,
    dim: int = 1,
    act: str = "linear",
    alpha: float | None = None,
    gain: float | None = None,
    clamp: float | None = None,
    impl: str = "cuda",
) -> Tensor:
    """`styleganfix.bias_act`."""
    return ops.bias_act(x, b, dim, act, number(alpha), number(gain), limit(clamp))


class _Activation:
    """What networks look up about an activation when they are built."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.def_alpha = 0.2 if name == "lrelu" else 0
        self.def_gain = math.sqrt(2) if name in ("relu", "lrelu", "swish") else 1

    def func(self, x: Tensor, alpha: float | None = None, **_: Any) -> Tensor:
        return ops.bias_act(x, act=self.name, alpha=alpha, gain=1)


_NAMES = "linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu", "softplus", "swish"
activation_funcs = {name: _Activation(name) for name in _NAMES}
