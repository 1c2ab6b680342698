"""Switches a model's stock layers over."""

from typing import TypeVar

import torch
from torch.nn.utils import parametrize

from . import nn
from ._errors import ArgumentError, describe

_Model = TypeVar("_Model", bound=torch.nn.Module)

_OURS: dict[type | None, type] = {
    torch.nn.Conv1d: nn.Conv1d,
    torch.nn.Conv2d: nn.Conv2d,
    torch.nn.Conv3d: nn.Conv3d,
    torch.nn.ConvTranspose1d: nn.ConvTranspose1d,
    torch.nn.ConvTranspose2d: nn.ConvTranspose2d,
    torch.nn.ConvTranspose3d: nn.ConvTranspose3d,
}


def convert(model: _Model) -> _Model:
    """Switch a model's stock convolution layers to ours, in place, and return the model.

    Each layer stays the same object, with its parameters, hooks and parametrizations, so an
    existing optimiser goes on working. Your own subclasses of stock layers are left alone.
    """
    if not isinstance(model, torch.nn.Module):
        raise ArgumentError(f"`model` must be a module, not {describe(model)}.")
    for layer in model.modules():
        kind = type(layer)
        if kind in _OURS:
            layer.__class__ = _OURS[kind]
        elif parametrize.is_parametrized(layer) and kind.__base__ in _OURS:
            layer.__class__ = type(kind.__name__, (_OURS[kind.__base__],), dict(vars(kind)))
        elif getattr(layer, "cls_to_become", None) in _OURS:
            # A lazy layer changes class at its first call.
            vars(layer)["cls_to_become"] = _OURS[getattr(kind, "cls_to_become", None)]
    return model
