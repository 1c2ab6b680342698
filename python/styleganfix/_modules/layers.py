"""Runs a convolution layer on our functions, be it of our class or a converted one of stock's."""

import copy
import functools
import inspect
import weakref
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.utils.parametrize import type_before_parametrizations

from .. import _generated as ops
from .._runtime.errors import ArgumentError, describe
from .._runtime.private import REPLICATE

_Model = TypeVar("_Model", bound=nn.Module)

_ORDINARY = ops.conv1d, ops.conv2d, ops.conv3d
_TRANSPOSED = ops.conv_transpose1d, ops.conv_transpose2d, ops.conv_transpose3d
_STOCK_TRANSPOSED = nn.ConvTranspose1d, nn.ConvTranspose2d, nn.ConvTranspose3d
_STOCK = nn.Conv1d, nn.Conv2d, nn.Conv3d, *_STOCK_TRANSPOSED
_ATTACHED = "forward", "__prepare_scriptable__", REPLICATE, "__reduce_ex__"


def convolve(layer: Any, input: Tensor) -> Tensor:
    w, b = layer.weight, layer.bias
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
    w, b = layer.weight, layer.bias
    return _TRANSPOSED[rank - 1](input, w, b, *settings)


def convert(model: _Model) -> _Model:
    """Switch a model's stock convolution layers to our ops, in place, and return the model.

    Each layer stays the same object of the same class, with its parameters, hooks and
    parametrizations. Your own subclasses, and layers with a `forward` of their own, are left alone.
    """
    if not isinstance(model, nn.Module):
        raise ArgumentError(f"`model` must be a module, not {describe(model)}.")
    for layer in model.modules():
        kind = type_before_parametrizations(layer)
        # A lazy layer changes class at its first call.
        if getattr(kind, "cls_to_become", kind) in _STOCK and "forward" not in vars(layer):
            attach(layer)
    return model


convert.__module__ = "styleganfix"


def attach(layer: Any) -> Any:
    """Give one stock layer our `forward`. Its class stays, since many tools look that up."""
    forward = convolve_transposed if isinstance(layer, _STOCK_TRANSPOSED) else convolve
    methods: list[Any] = [forward, as_stock, replicate, _reduce]
    vars(layer).update({name: _Method(method, layer) for name, method in zip(_ATTACHED, methods)})
    return layer


class _Method:
    """A method of one layer. It holds the layer weakly, so that dropping a model frees it."""

    # With slots and `__getattr__`, the compiler of torch 2.4 reads `layer` without tracing it.
    __slots__ = "__dict__", "__weakref__"

    def __init__(self, function: Callable[..., Any], layer: Any) -> None:
        self.function, self.ref = function, weakref.ref(layer)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(self.layer, *args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        """The `layer`. As for any method, other attributes are the function's."""
        if name != "layer":
            return getattr(self.function, name)
        if (layer := self.ref()) is None:
            raise ReferenceError("This method's converted layer is gone. Keep the layer itself.")
        return layer

    @property
    def __signature__(self) -> inspect.Signature:
        return inspect.signature(self.function.__get__(self))

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Method":
        return _Method(self.function, copy.deepcopy(self.layer, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        """A method that something else has stored, such as a wrapper of `forward`."""
        return functools.partial, (self.function, self.layer)


def _reduce(layer: Any, protocol: int) -> tuple[Any, ...]:
    """A copy or a pickle is a blank layer that is converted, and then given this one's state."""
    blank = object.__new__(type(layer))
    nn.Module.__init__(blank)
    state = layer.__getstate__()
    own = [name for name in _ATTACHED if type(state.get(name)) is _Method]
    return convert, (blank,), {name: each for name, each in state.items() if name not in own}


def replicate(layer: Any) -> Any:
    """A copy for `DataParallel`, whose `forward` must read the copy's own parameters."""
    return attach(getattr(type(layer), REPLICATE)(layer))


def as_stock(layer: Any, stock: type[torch.nn.Module] | None = None) -> torch.nn.Module:
    """A stock layer on the same state. TorchScript needs one, since it has no custom gradients."""
    twin: torch.nn.Module = object.__new__(stock or type(layer))
    vars(twin).update({name: each for name, each in vars(layer).items() if name not in _ATTACHED})
    return twin
