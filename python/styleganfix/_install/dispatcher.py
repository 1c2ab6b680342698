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
from .._runtime import private
from .._runtime.kernels import is_tracing, is_tracked
from .._runtime.overrides import reaching_stock, thread

_DEVICES = "CPU", "CUDA", "MPS"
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


def _differs_from_stock(operator: str, args: tuple[Any, ...]) -> bool:
    """Whether ours must run without a gradient too, so that evaluation agrees with training.

    Our sampler finds a half-precision image's pixels in float32, and we know more paddings.
    """
    if operator.endswith(".padding"):
        return len(args) > 4 and args[4] not in ("same", "valid")
    return operator == "grid_sampler"


def take_over() -> Callable[[], None]:
    """Register our kernels, and return the function that removes them."""
    library = torch.library.Library("aten", "IMPL")
    for operator in _OPERATORS:
        keys = [*private.DERIVATIVE_KEYS]
        if operator == "grid_sampler" or operator.endswith(".padding"):
            keys.append(private.LAST_KEY)
        for key in keys:
            if not private.kernel_question(operator, key)():
                library.impl(operator, _kernel(operator, key), key, with_keyset=True)
        private.forget_kernels(operator)

    def give_back() -> None:
        private.unregister(library)
        for operator in _OPERATORS:
            private.forget_kernels(operator)

    return give_back


def _kernel(operator: str, key: str) -> Callable[..., Tensor]:
    """Our kernel for a key. It gives way to other libraries' kernels, which may come later."""
    ours, stock = _OPERATORS[operator], private.stock_kernel(operator)
    below = private.kernel_below(operator, key)
    has_kernel = {each: private.kernel_question(operator, each) for each in ("Autograd", *_DEVICES)}

    def is_for_us(args: tuple[Any, ...]) -> bool:
        if thread.wants_stock or is_tracing():
            return False
        if private.is_in_transform():
            return True
        tensors = [x for x in args[:3] if isinstance(x, Tensor)]
        is_needed = is_tracked(*tensors) or _differs_from_stock(operator, args)
        return is_needed and all(map(_is_ordinary, tensors))

    def in_transform(keys: Any, *args: Any) -> Tensor:
        return reaching_stock(ours, *args) if is_for_us(args) else stock(*args)

    def in_autograd(keys: Any, *args: Any) -> Tensor:
        if has_kernel["Autograd"]():
            return private.stock_kernel(operator, "Autograd")(*args)
        if has_kernel[key.removeprefix("Autograd")]():
            return below(keys, *args)
        return reaching_stock(ours, *args) if is_for_us(args) else stock(*args)

    def in_inference(keys: Any, *args: Any) -> Tensor:
        device = args[0].device.type.upper()
        if device in _DEVICES and not has_kernel[device]() and is_for_us(args):
            return reaching_stock(ours, *args)
        return below(keys, *args)

    kernel = in_autograd if key.startswith("Autograd") else in_transform
    # Between the graphs of a compiled function, this would be taken for more code to compile.
    return private.never_compiled(in_inference if key == private.LAST_KEY else kernel)


def _is_ordinary(x: Tensor) -> bool:
    """Whether a tensor brings no kernels of its own."""
    is_dense = x.layout == torch.strided and not x.is_nested
    return is_dense and type(x).__torch_dispatch__ is Tensor.__torch_dispatch__
