"""Runs stock's convolution and sampler calls on our ops, in the whole process.

No attribute of torch is replaced. Our functions become the autograd kernels of stock's operators,
so every thread and every name for a stock function reaches them. Compilers, exporters, pickles
and tensor subclasses work above that level, and still meet the function that they know.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .. import _generated as ops
from .._runtime import overrides, private
from .._runtime.kernels import is_tracing, is_tracked
from .._runtime.overrides import reaching_stock, thread

_MODES = "bilinear", "nearest", "bicubic"
_PADDINGS = "zeros", "border", "reflection"


def _grid_sampler(input: Tensor, grid: Tensor, mode: int, padding: int, corners: bool) -> Tensor:
    return ops.grid_sample(input, grid, _MODES[mode], _PADDINGS[padding], corners)


_OPERATORS: dict[str, Callable[..., Tensor]] = {
    "conv1d": ops.conv1d,
    "conv2d": ops.conv2d,
    "conv3d": ops.conv3d,
    "conv1d.padding": ops.conv1d,
    "conv2d.padding": ops.conv2d,
    "conv3d.padding": ops.conv3d,
    "conv_transpose1d": ops.conv_transpose1d,
    "conv_transpose2d.input": ops.conv_transpose2d,
    "conv_transpose3d.input": ops.conv_transpose3d,
    "grid_sampler": _grid_sampler,
}


def take_over() -> Callable[[], None]:
    """Register our kernels, and return the function that removes them."""
    library = torch.library.Library("aten", "IMPL")
    overrides.is_installed = True
    for name, ours in _OPERATORS.items():
        kernel = _kernel(ours, private.stock_kernel(name))
        for key in private.DERIVATIVE_KEYS:
            library.impl(name, kernel, key)
        private.forget_kernels(name)

    def give_back() -> None:
        private.unregister(library)
        overrides.is_installed = False
        for name in _OPERATORS:
            private.forget_kernels(name)

    return give_back


def _kernel(ours: Callable[..., Tensor], stock: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def kernel(*args: Any) -> Tensor:
        if thread.wants_stock or not _is_for_us([x for x in args[:3] if isinstance(x, Tensor)]):
            return stock(*args)
        return reaching_stock(ours, *args)

    # Between the graphs of a compiled function, this would be taken for more code to compile.
    return private.never_compiled(kernel)


def _is_for_us(tensors: list[Tensor]) -> bool:
    """Whether a derivative may be asked for, of tensors that bring no kernels of their own."""
    if private.is_in_transform():
        return True
    if not is_tracked(*tensors) or is_tracing():
        return False
    return all(
        x.layout == torch.strided and type(x).__torch_dispatch__ is Tensor.__torch_dispatch__
        for x in tensors
    )
