"""Mends the calls, outside their ops, at which the StyleGAN projects stop on today's libraries.

Each repair only lets a call through that would have raised an error. It takes the module that
was imported and the stack of what to undo, and says what it mended, if anything.
"""

import sys
from contextlib import ExitStack
from typing import Any

from torch.utils.data import Sampler

from .replace import original, own, replace


def float_betas(module: Any, undo: ExitStack) -> str | None:
    """NVIDIA's scripts give Adam `betas=[0, 0.99]`, and torch now refuses the integer."""
    if (construct := own(module, "construct_class_by_name")) is None:
        return None

    def mended(*args: Any, **kwargs: Any) -> Any:
        if isinstance(betas := kwargs.get("betas"), list):
            kwargs["betas"] = [float(each) if type(each) is int else each for each in betas]
        return construct(*args, **kwargs)

    undo.callback(replace(module, "construct_class_by_name", mended))
    return "Adam's betas"


class _SamplerOfData(Sampler[int]):
    def __init__(self, data_source: object = None) -> None:
        pass


def sampler_of_data(module: Any, undo: ExitStack) -> str | None:
    """NVIDIA's sampler hands its data set to its base class, which no longer takes one."""
    sampler: Any = getattr(module, "InfiniteSampler", None)
    if "__init__" in vars(Sampler) or getattr(sampler, "__bases__", ()) != (Sampler,):
        return None
    sampler.__bases__ = (_SamplerOfData,)
    undo.callback(setattr, sampler, "__bases__", (Sampler,))
    return "InfiniteSampler"


def old_range(module: Any, undo: ExitStack) -> str | None:
    """rosinality's scripts pass `range`, which torchvision, imported by then, has renamed."""
    pictures = sys.modules.get("torchvision.utils")
    if pictures is None or own(module, "fused_leaky_relu") is None:
        return None
    save_image = original(pictures.save_image)

    def mended(*args: Any, **kwargs: Any) -> Any:
        if "range" in kwargs:
            kwargs["value_range"] = kwargs.pop("range")
        return save_image(*args, **kwargs)

    undo.callback(replace(pictures, "save_image", mended))
    return "save_image's range"
