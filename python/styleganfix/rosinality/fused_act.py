"""A drop-in for `op/fused_act.py`."""

import math
from typing import Any

import torch
from torch import Tensor

from .. import _generated as ops
from .._generated.common.arguments import read_flag

__all__ = ["FusedLeakyReLU", "fused_leaky_relu"]


def fused_leaky_relu(
    input: Tensor,
    bias: Tensor | None = None,
    negative_slope: float = 0.2,
    scale: float = math.sqrt(2),
) -> Tensor:
    """Add a bias to each channel, apply a leaky ReLU, and multiply by `scale`."""
    if isinstance(bias, Tensor) and isinstance(input, Tensor):
        bias = _per_channel(bias, input)
    return ops.bias_act(input.contiguous(), bias, 1, "lrelu", _plain(negative_slope), _plain(scale))


def _per_channel(bias: Tensor, x: Tensor) -> Tensor | None:
    """The extension reads a bias of any shape as a vector, repeats one value, and skips none."""
    if x.ndim < 2 or (bias.ndim == 1 and bias.shape[0] == x.shape[1]):
        return bias
    if bias.numel() == 1:
        return bias.reshape(1).expand(x.shape[1])
    return bias.reshape(-1) if bias.numel() > 0 else None


def _plain(number: Any) -> Any:
    """A fixed number that is held in a tensor, as a float."""
    return float(number) if isinstance(number, Tensor) and not number.requires_grad else number


class FusedLeakyReLU(torch.nn.Module):
    """`fused_leaky_relu` as a layer, whose bias starts at zero."""

    def __init__(
        self,
        channel: int,
        bias: bool = True,
        negative_slope: float = 0.2,
        scale: float = math.sqrt(2),
    ) -> None:
        super().__init__()
        self.bias = torch.nn.Parameter(torch.zeros(channel)) if read_flag(bias, "bias") else None
        self.negative_slope = negative_slope
        self.scale = scale

    def forward(self, input: Tensor) -> Tensor:
        return fused_leaky_relu(input, self.bias, self.negative_slope, self.scale)
