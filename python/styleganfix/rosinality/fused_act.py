"""A drop-in for `op/fused_act.py`."""

import math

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
    return ops.bias_act(input.contiguous(), bias, 1, "lrelu", negative_slope, scale)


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
