"""Runs a convolution layer, of stock's class or ours, on our functions.

A converted model's pickle refers to the functions here by name, so those names must stay.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from . import _generated as ops
from ._runtime.private import REPLICATE, weight_and_bias

_ORDINARY = ops.conv1d, ops.conv2d, ops.conv3d
_TRANSPOSED = ops.conv_transpose1d, ops.conv_transpose2d, ops.conv_transpose3d
_ATTACHED = "forward", "__prepare_scriptable__", REPLICATE


def convolve(layer: Any, input: Tensor) -> Tensor:
    w, b = weight_and_bias(layer)
    return _ORDINARY[len(layer.kernel_size) - 1](
        input, w, b, layer.stride, layer.padding, layer.dilation, layer.groups, layer.padding_mode
    )


def convolve_transposed(
    layer: Any, input: Tensor, output_size: Sequence[int] | None = None
) -> Tensor:
    rank = len(layer.kernel_size)
    # As in stock, `output_size` overrides `output_padding` and may be a whole shape.
    if output_size is not None and len(output_size) == input.ndim:
        output_size = output_size[-rank:]
    extra = layer.output_padding if output_size is None else 0
    settings = layer.stride, layer.padding, extra, layer.groups, layer.dilation, output_size
    w, b = weight_and_bias(layer)
    return _TRANSPOSED[rank - 1](input, w, b, *settings)


def attach(layer: Any) -> Any:
    """Give one stock layer our `forward`. Its class stays, since many tools look that up."""
    forward: Any = convolve_transposed if layer.transposed else convolve
    methods: list[Any] = [forward, as_stock, replicate]
    vars(layer).update({name: partial(method, layer) for name, method in zip(_ATTACHED, methods)})
    return layer


def replicate(layer: Any) -> Any:
    """A copy for `DataParallel`, whose `forward` must read the copy's own parameters."""
    return attach(getattr(type(layer), REPLICATE)(layer))


def as_stock(layer: Any, stock: type[torch.nn.Module] | None = None) -> torch.nn.Module:
    """A stock layer on the same state. TorchScript needs one, since it has no custom gradients."""
    twin: torch.nn.Module = object.__new__(stock or type(layer))
    vars(twin).update({name: each for name, each in vars(layer).items() if name not in _ATTACHED})
    return twin
