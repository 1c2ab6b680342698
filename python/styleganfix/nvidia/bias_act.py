"""A drop-in for `torch_utils/ops/bias_act.py`."""

import functools
import math
from typing import Any

from torch import Tensor

from .. import _generated as ops
from ._arguments import limit
from ._helpers import _init as _init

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
    """`styleganfix.bias_act`, whose result is contiguous or channels-last as the plugin's is."""
    if isinstance(x, Tensor) and not x.is_contiguous():
        place = x.ndim - 1 if x.ndim >= 4 and x.stride(1) == 1 else 0
        x = x.movedim(1, place).contiguous().movedim(place, 1) if place else x.contiguous()
    alpha, gain = None if alpha is None else float(alpha), None if gain is None else float(gain)
    return ops.bias_act(x, b, dim, act, alpha, gain, None if clamp is None else limit(clamp))


class _Activation(dict[str, Any]):
    """What networks look up about an activation, by key or as an attribute."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def _curve(name: str, x: Tensor, alpha: float | None = None, **_: Any) -> Tensor:
    return ops.bias_act(x, act=name, alpha=alpha, gain=1)


_NAMES = "linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu", "softplus", "swish"
activation_funcs = {
    name: _Activation(
        func=functools.partial(_curve, name),
        def_alpha=0.2 if name == "lrelu" else 0,
        def_gain=math.sqrt(2) if name in ("relu", "lrelu", "swish") else 1,
        cuda_idx=place,
        ref={"linear": "", "swish": "x"}.get(name, "y"),
        has_2nd_grad=name not in ("linear", "relu", "lrelu"),
    )
    for place, name in enumerate(_NAMES, 1)
}
_bias_act_ref = bias_act
