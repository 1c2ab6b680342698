"""Switches a model's stock layers over."""

from typing import TypeVar

from torch import nn
from torch.nn.utils.parametrize import type_before_parametrizations

from .._layers import attach
from .._runtime.errors import ArgumentError, describe

_Model = TypeVar("_Model", bound=nn.Module)

_STOCK = nn.Conv1d, nn.Conv2d, nn.Conv3d, nn.ConvTranspose1d, nn.ConvTranspose2d, nn.ConvTranspose3d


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
