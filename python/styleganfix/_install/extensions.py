"""Stands in for the two CUDA extensions that rosinality's files build as they are imported.

A fork's own functions may call an extension directly, so each stand-in offers its one function.
"""

import functools
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import torch
from torch import Tensor

from .. import _generated as ops
from ..rosinality.fused_act import fused_leaky_relu

# The extension's codes for its activations.
_LINEAR, _LEAKY = 1, 3


class _Extension:
    def __init__(self, build: Callable[[], Any]) -> None:
        self._build = functools.cache(build)

    def __getattr__(self, name: str) -> Any:
        """A function that a fork has added to the C++ source needs the real extension."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._build(), name)


class _BiasAct(_Extension):
    def fused_bias_act(
        self, x: Tensor, b: Tensor, y: Tensor, act: int, order: int, slope: float, gain: float
    ) -> Tensor:
        """The activation at order 0. At order 1, `x` times its slope where it gave `y`."""
        if act not in (_LINEAR, _LEAKY) or order not in (0, 1):
            built: Tensor = self._build().fused_bias_act(x, b, y, act, order, slope, gain)
            return built
        bias, slope = b if b.numel() else None, slope if act == _LEAKY else 1.0
        if order == 0 or act == _LINEAR:
            return fused_leaky_relu(x, bias, slope, gain)
        x = fused_leaky_relu(x, bias, 1.0, gain)
        return torch.where(y > 0, x, x * slope).contiguous()


class _Resample(_Extension):
    def upfirdn2d(self, x: Tensor, f: Tensor, *settings: int) -> Tensor:
        """Resample images whose channels are on the last axis."""
        up, down, padding = settings[:2], settings[2:4], settings[4:]
        return ops.upfirdn2d(x.movedim(3, 1), f, up, down, padding).movedim(1, 3).contiguous()


_BY_SOURCES: dict[tuple[str, ...], type[_Extension]] = {
    ("fused_bias_act.cpp", "fused_bias_act_kernel.cu"): _BiasAct,
    ("upfirdn2d.cpp", "upfirdn2d_kernel.cu"): _Resample,
}


def load(stock: Callable[..., Any], name: str, sources: Any, *args: Any, **kwargs: Any) -> Any:
    """`torch.utils.cpp_extension.load`, which builds any extension but these two."""
    paths = sources if isinstance(sources, list | tuple) else [sources]
    stand_in = _BY_SOURCES.get(tuple(sorted(PurePath(str(path)).name for path in paths)))
    build = functools.partial(stock, name, sources, *args, **kwargs)
    return stand_in(build) if stand_in else build()
