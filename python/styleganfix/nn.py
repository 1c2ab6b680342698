"""Layers with the arguments, initialisation and state dicts of `torch.nn`'s."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from . import _generated as ops

__all__ = [
    "Conv1d",
    "Conv2d",
    "Conv3d",
    "ConvTranspose1d",
    "ConvTranspose2d",
    "ConvTranspose3d",
    "GridSample",
]


class _Layer:
    _stock: type[torch.nn.Module]

    def __prepare_scriptable__(self) -> torch.nn.Module:
        """TorchScript has no custom gradients, so it gets a stock layer on the same state."""
        layer = self._stock.__new__(self._stock)
        layer.__dict__.update(self.__dict__)
        return layer


def _convolve(op: Callable[..., Tensor], layer: Any, input: Tensor) -> Tensor:
    settings = layer.stride, layer.padding, layer.dilation, layer.groups, layer.padding_mode
    return op(input, layer.weight, layer.bias, *settings)


def _transpose(
    op: Callable[..., Tensor], layer: Any, input: Tensor, output_size: Sequence[int] | None
) -> Tensor:
    # As in stock, `output_size` overrides `output_padding` and may be a whole shape.
    if output_size is not None and len(output_size) == input.ndim:
        output_size = output_size[-len(layer.kernel_size) :]
    extra = layer.output_padding if output_size is None else 0
    settings = layer.stride, layer.padding, extra, layer.groups, layer.dilation, output_size
    return op(input, layer.weight, layer.bias, *settings)


class Conv1d(_Layer, torch.nn.Conv1d):
    """`torch.nn.Conv1d` on `styleganfix.conv1d`."""

    _stock = torch.nn.Conv1d

    def forward(self, input: Tensor) -> Tensor:
        return _convolve(ops.conv1d, self, input)


class Conv2d(_Layer, torch.nn.Conv2d):
    """`torch.nn.Conv2d` on `styleganfix.conv2d`."""

    _stock = torch.nn.Conv2d

    def forward(self, input: Tensor) -> Tensor:
        return _convolve(ops.conv2d, self, input)


class Conv3d(_Layer, torch.nn.Conv3d):
    """`torch.nn.Conv3d` on `styleganfix.conv3d`."""

    _stock = torch.nn.Conv3d

    def forward(self, input: Tensor) -> Tensor:
        return _convolve(ops.conv3d, self, input)


class ConvTranspose1d(_Layer, torch.nn.ConvTranspose1d):
    """`torch.nn.ConvTranspose1d` on `styleganfix.conv_transpose1d`."""

    _stock = torch.nn.ConvTranspose1d

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return _transpose(ops.conv_transpose1d, self, input, output_size)


class ConvTranspose2d(_Layer, torch.nn.ConvTranspose2d):
    """`torch.nn.ConvTranspose2d` on `styleganfix.conv_transpose2d`."""

    _stock = torch.nn.ConvTranspose2d

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return _transpose(ops.conv_transpose2d, self, input, output_size)


class ConvTranspose3d(_Layer, torch.nn.ConvTranspose3d):
    """`torch.nn.ConvTranspose3d` on `styleganfix.conv_transpose3d`."""

    _stock = torch.nn.ConvTranspose3d

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return _transpose(ops.conv_transpose3d, self, input, output_size)


class GridSample(torch.nn.Module):
    """`styleganfix.grid_sample` as a layer, called with an image and a grid."""

    def __init__(
        self, mode: str = "bilinear", padding_mode: str = "zeros", align_corners: bool = False
    ) -> None:
        super().__init__()
        self.mode = mode
        self.padding_mode = padding_mode
        self.align_corners = align_corners

    def forward(self, input: Tensor, grid: Tensor) -> Tensor:
        return ops.grid_sample(input, grid, self.mode, self.padding_mode, self.align_corners)

    def extra_repr(self) -> str:
        names = ("mode", "padding_mode", "align_corners")
        return ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
