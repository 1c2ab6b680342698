"""Layers with the arguments, initialisation and state dicts of `torch.nn`'s."""

import functools
import inspect
from collections.abc import Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor

from . import _generated as ops
from ._generated.conv.arguments import read_padding
from ._modules.layers import as_stock, convolve, convolve_transposed
from ._runtime.errors import ArgumentError

__all__ = [
    "Conv1d",
    "Conv2d",
    "Conv3d",
    "ConvTranspose1d",
    "ConvTranspose2d",
    "ConvTranspose3d",
    "GridSample",
]

_Class = TypeVar("_Class", bound=type[torch.nn.Module])


def _like_stock(layer: _Class) -> _Class:
    """Let a subclass of a stock layer take every padding that our functions do, and be scripted."""
    stock: Any = layer.__base__
    signature = inspect.signature(stock.__init__)

    @functools.wraps(stock.__init__)
    def initialise(self: Any, *args: Any, **kwargs: Any) -> None:
        given = signature.bind(self, *args, **kwargs)
        padding = given.arguments.get("padding", 0)
        is_ours = _is_beyond_stock(padding, "output_padding" in signature.parameters)
        if is_ours:
            given.arguments["padding"] = 0
        stock.__init__(*given.args, **given.kwargs)
        if is_ours:
            read_padding(padding, len(self.kernel_size))
            self.padding = padding

    def for_script(self: Any) -> torch.nn.Module:
        if _is_beyond_stock(self.padding, self.transposed):
            raise ArgumentError(f"A layer with `padding` = {self.padding!r} cannot be scripted.")
        return as_stock(self, stock)

    methods = {"__init__": initialise, "__prepare_scriptable__": for_script}
    for name, method in methods.items():
        setattr(layer, name, method)
    return layer


def _is_beyond_stock(padding: object, transposed: bool) -> bool:
    if isinstance(padding, str):
        return transposed or padding not in ("same", "valid")
    return isinstance(padding, Sequence) and any(isinstance(each, Sequence) for each in padding)


@_like_stock
class Conv1d(torch.nn.Conv1d):
    """`torch.nn.Conv1d` on `styleganfix.conv1d`."""

    def forward(self, input: Tensor) -> Tensor:
        return convolve(self, input)


@_like_stock
class Conv2d(torch.nn.Conv2d):
    """`torch.nn.Conv2d` on `styleganfix.conv2d`."""

    def forward(self, input: Tensor) -> Tensor:
        return convolve(self, input)


@_like_stock
class Conv3d(torch.nn.Conv3d):
    """`torch.nn.Conv3d` on `styleganfix.conv3d`."""

    def forward(self, input: Tensor) -> Tensor:
        return convolve(self, input)


@_like_stock
class ConvTranspose1d(torch.nn.ConvTranspose1d):
    """`torch.nn.ConvTranspose1d` on `styleganfix.conv_transpose1d`."""

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return convolve_transposed(self, input, output_size)


@_like_stock
class ConvTranspose2d(torch.nn.ConvTranspose2d):
    """`torch.nn.ConvTranspose2d` on `styleganfix.conv_transpose2d`."""

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return convolve_transposed(self, input, output_size)


@_like_stock
class ConvTranspose3d(torch.nn.ConvTranspose3d):
    """`torch.nn.ConvTranspose3d` on `styleganfix.conv_transpose3d`."""

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return convolve_transposed(self, input, output_size)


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
