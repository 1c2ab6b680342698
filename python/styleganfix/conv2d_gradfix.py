"""A drop-in for the `conv2d_gradfix.py` that StyleGAN projects carry.

With `enabled` false, this module's two functions are stock's. `weight_gradients_disabled` is
the switch that `no_weight_gradients` sets, and may be assigned to.
"""

import sys
from types import ModuleType
from typing import Any

from torch import Tensor
from torch.nn import functional

from . import _generated as ops
from ._runtime import switch
from ._runtime.switch import no_weight_gradients

__all__ = ["conv2d", "conv_transpose2d", "no_weight_gradients"]

enabled = True
weight_gradients_disabled: bool


def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> Tensor:
    """`styleganfix.conv2d`, or stock's if `enabled` is false."""
    op = ops.conv2d if enabled else functional.conv2d
    return op(input, weight, bias, stride, padding, dilation, groups)


def conv_transpose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    groups: int = 1,
    dilation: Any = 1,
) -> Tensor:
    """`styleganfix.conv_transpose2d`, or stock's if `enabled` is false."""
    op = ops.conv_transpose2d if enabled else functional.conv_transpose2d
    return op(input, weight, bias, stride, padding, output_padding, groups, dilation)


class _Module(ModuleType):
    @property
    def weight_gradients_disabled(self) -> bool:
        return switch.weight_gradients_disabled()

    @weight_gradients_disabled.setter
    def weight_gradients_disabled(self, disabled: bool) -> None:
        switch.set_weight_gradients_disabled(disabled)


sys.modules[__name__].__class__ = _Module
