"""Mends the calls, outside their ops, at which the StyleGAN projects stop on today's libraries.

Each repair only lets a call through that would have raised an error.
"""

import importlib.util
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any

from torch.torch_version import TorchVersion
from torch.utils.data import Sampler

from .replace import Function, original, replace

# How the names end of the modules that need a repair and hold no op.
FILES = _HELPERS, _MISC = ".dnnlib.util", ".torch_utils.misc"


@contextmanager
def version_parser() -> Iterator[None]:
    """Lend NVIDIA's files what they want of `pkg_resources`, which setuptools has dropped."""
    if "pkg_resources" in sys.modules or importlib.util.find_spec("pkg_resources"):
        yield
        return
    stand_in = sys.modules["pkg_resources"] = ModuleType("pkg_resources")
    vars(stand_in)["parse_version"] = TorchVersion
    try:
        yield
    finally:
        del sys.modules["pkg_resources"]


def repair(module: Any, undo: ExitStack) -> str | None:
    """Mend what a module needs, and say what that was."""
    name = f".{module.__name__}"
    if name.endswith(_HELPERS) and hasattr(module, "construct_class_by_name"):
        mended = _float_betas(original(module.construct_class_by_name))
        undo.callback(replace(module, "construct_class_by_name", mended))
        return "Adam's betas"
    if name.endswith(_MISC) and "__init__" not in vars(Sampler):
        sampler: Any = getattr(module, "InfiniteSampler", None)
        if getattr(sampler, "__bases__", ()) == (Sampler,):
            sampler.__bases__ = (_SamplerOfData,)
            undo.callback(setattr, sampler, "__bases__", (Sampler,))
            return "InfiniteSampler"
    # rosinality's scripts import torchvision before their ops.
    if name.endswith(".fused_act") and (pictures := sys.modules.get("torchvision.utils")):
        mended = _old_range(original(pictures.save_image))
        undo.callback(replace(pictures, "save_image", mended))
        return "save_image's range"
    return None


def _float_betas(construct: Function) -> Function:
    """NVIDIA's scripts give Adam `betas=[0, 0.99]`, and torch now refuses the integer."""

    def mended(*args: Any, **kwargs: Any) -> Any:
        if isinstance(betas := kwargs.get("betas"), list):
            kwargs["betas"] = [float(each) if type(each) is int else each for each in betas]
        return construct(*args, **kwargs)

    return mended


class _SamplerOfData(Sampler[int]):
    """NVIDIA's sampler hands its data set to its base class, which no longer takes one."""

    def __init__(self, data_source: object = None) -> None:
        pass


def _old_range(save_image: Function) -> Function:
    """rosinality's scripts pass `range`, which torchvision has renamed."""

    def mended(*args: Any, **kwargs: Any) -> Any:
        if "range" in kwargs:
            kwargs["value_range"] = kwargs.pop("range")
        return save_image(*args, **kwargs)

    return mended
