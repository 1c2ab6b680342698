"""The kinds of function that we can replace, each with the examples that it has to agree on."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import torch
from torch import Tensor

from .. import conv2d_gradfix, grid_sample_gradfix
from .._generated import conv2d_resample
from ..nvidia.bias_act import activation_funcs, bias_act
from ..nvidia.filtered_lrelu import filtered_lrelu
from ..nvidia.upfirdn2d import upfirdn2d
from ..rosinality.fused_act import fused_leaky_relu
from ..rosinality.upfirdn2d import upfirdn2d as rosinality_upfirdn2d
from . import adapters
from .extensions import BiasAct, Extension, Resample
from .replace import Function

# The arguments of a call, by position. A function with fewer parameters gets the first ones.
Example: TypeAlias = tuple[Any, ...]


class Numbers:
    """A tensor in an example: irregular numbers that leave the random generator alone."""

    def __init__(self, *shape: int, scale: float = 1.2) -> None:
        self.shape, self.scale = shape, scale

    def on(self, device: torch.device | str) -> Tensor:
        steps = torch.arange(1, math.prod(self.shape) + 1, dtype=torch.float32, device=device)
        return self.scale * steps.square().sin().reshape(self.shape)


@dataclass(frozen=True)
class Op:
    """A project's function, and ours that takes the same arguments."""

    name: str
    ours: Function
    # It has to run these, and agree.
    examples: Sequence[Example]
    # It has to agree on these if it runs them, since forks drop or predate some forms of a call.
    extras: Sequence[Example] = ()
    # It has to agree on these unless it has an extension, which its CPU path may differ from.
    unless_extended: Sequence[Example] = ()
    # The examples for each value of `act`. An activation that disagrees stays the project's.
    activations: Mapping[str, Sequence[Example]] = field(default_factory=dict)
    # Our name for each parameter that it names otherwise.
    renames: Mapping[str, str] = field(default_factory=dict)
    # The stand-in for an extension that it needs even on a CPU.
    extension: type[Extension] | None = None
    # Whether its CUDA path, where that builds, is faster than ours without Triton.
    has_cuda_path: bool = False
    # Whether that path is the one of the project's `upfirdn2d`, which it calls.
    resamples: bool = False
    # Takes the arguments of a call, and says whether ours is the better one for it.
    pays: Callable[..., bool] | None = None

    def named(self, name: str | None = None, /, **renames: str) -> "Op":
        return replace(self, name=name or self.name, renames=renames)


_X, _LARGE, _ROWS = Numbers(2, 3, 5, 4), Numbers(2, 3, 5, 4, scale=1e5), Numbers(8, 3, scale=4)
_B, _F, _W, _GRID = Numbers(3), Numbers(3, 2), Numbers(3, 3, 2, 2), Numbers(2, 3, 3, 2)
_VOLUME = Numbers(2, 2, 3, 4, 5), Numbers(2, 2, 3, 2, 3)


def _activations(*names: str) -> dict[str, Sequence[Example]]:
    return {act: [(_ROWS, _B, 1, act), (_ROWS, None, 1, act, 0.3, 1.5, 2.0)] for act in names}


def _conv(name: str, *settings: Any) -> Op:
    ours: Callable[..., Tensor] = getattr(conv2d_gradfix, name)
    return Op(name, ours, [(_X, _W), (_X, _W, _B, 2, 1)], [(_X, Numbers(3, 1, 2, 2), *settings)])


BIAS_ACT = Op(
    "bias_act",
    bias_act,
    examples=[(_LARGE, _B), (_X, _B, 1, "linear", None, 1.5, 1.0)],
    extras=[(_X, Numbers(4), 3), (Numbers(2, 3, 3), _B)],
    activations=_activations(*activation_funcs),
    has_cuda_path=True,
)
LEAKYRELU_BIAS_ACT = replace(
    BIAS_ACT,
    ours=adapters.leakyrelu_bias_act,
    activations=_activations(*activation_funcs, "leakyrelu"),
)
UPFIRDN2D = Op(
    "upfirdn2d",
    upfirdn2d,
    examples=[(_X, _F), (_X, _F, 2, 1, [2, 1]), (_X, _F, 1, 2, 1, True, 1.5)],
    extras=[(_X, _B, 1, 2, 1, False, 1.5), (_X, None, 2), (_X, _F, [2, 1], [1, 2], [2, -1, 0, 1])],
    has_cuda_path=True,
)
FILTERED_LRELU = Op(
    "filtered_lrelu",
    filtered_lrelu,
    examples=[
        (_LARGE, _B, _F, _B, 2, 2, [2, 1, 3, 2]),
        (_X, _F, _B, _B, 2, 1, 1, 1.5, 0.3, 1.0, True),
    ],
    extras=[(_X,)],
    has_cuda_path=True,
)
FUSED_LEAKY_RELU = Op(
    "fused_leaky_relu",
    fused_leaky_relu,
    examples=[(_LARGE, _B), (_X, _B, 0.2, 1.5)],
    # Some forks move the bias of a 3-D input to its last axis.
    extras=[(_ROWS, _B), (Numbers(2, 3, 3), _B), (Numbers(2, 3, 3, 3, 3), _B), (_X, None)],
    unless_extended=[(_X, _B, 0.3)],
    extension=BiasAct,
    has_cuda_path=True,
)
PADDED_UPFIRDN2D = Op(
    "upfirdn2d",
    rosinality_upfirdn2d,
    examples=[(_X, _F), (_X, _F, 2, 1, (2, 1)), (_X, _F, 1, 2, (1, 2))],
    extras=[(_X, _F, 1, 1, (-1, 2)), (_X, _F, (2, 1), (1, 2), (2, 1, 0, 1))],
    extension=Resample,
    has_cuda_path=True,
)
CONV2D = _conv("conv2d", None, 1, (0, 1), 2, 3)
CONV_TRANSPOSE2D = _conv("conv_transpose2d", None, 2, (0, 1), 1, 3, 2)
GRID_SAMPLE = Op(
    "grid_sample",
    grid_sample_gradfix.grid_sample,
    examples=[(_X, _GRID)],
    extras=[(_X, _GRID, "bilinear", "border", True), (_X, _GRID, "nearest", "reflection")],
)
GRID_SAMPLE_2D = Op(
    "grid_sample_2d", adapters.bilinear, [(_X, _GRID), (_X, _GRID, "border", False)]
)
GRID_SAMPLE_3D = Op("grid_sample_3d", adapters.bilinear, [_VOLUME, (*_VOLUME, "border", False)])
_MODULATED, _FAINT = (_X, Numbers(4, 3, 3, 3), Numbers(2, 3)), Numbers(2, 3, scale=1e-4)
STYLEGAN2_CONV = Op(
    "modulated_conv2d",
    adapters.stylegan2_conv,
    examples=[
        _MODULATED,
        (*_MODULATED[:2], _FAINT, None, 1, 1, 1, None, True, True, False),
        (*_MODULATED, Numbers(3, 2), 1, 1, 0, None, False, False, False),
        (*_MODULATED, Numbers(2, 1, 10, 8), 2, 1, 1, Numbers(4, 4), True, False, False),
    ],
    extras=[(*_MODULATED, Numbers(2, 2), 1, 2, 1, Numbers(4, 4), False)],
    has_cuda_path=True,
    resamples=True,
)
CONV2D_RESAMPLE = Op(
    "conv2d_resample",
    conv2d_resample,
    examples=[
        (_X, _W),
        (_X, _W, Numbers(4, 4), 2, 1, 1, 1, False),
        (_X, _W, Numbers(4, 4), 1, 2, 1, 1, True, True),
    ],
    extras=[
        (_X, Numbers(3, 1, 1, 1), _B, 2, 1, [1, 0], 3),
        (_X, Numbers(2, 3, 1, 1), Numbers(4, 4), 1, 2),
        (_X, _W, None, 1, 1, [2, -1, 0, 1]),
    ],
    has_cuda_path=True,
    resamples=True,
)
STYLEGAN3_CONV = Op(
    "modulated_conv2d",
    adapters.stylegan3_conv,
    examples=[(*_MODULATED[:2], _FAINT), (*_MODULATED, True, 2, _B), (*_MODULATED, False, 1, _B)],
    extras=[(*_MODULATED, True, (2, 1))],
    pays=adapters.saves_less,
)
FMA = Op("fma", adapters.fma, [(_X, Numbers(2, 3, 1, 1), Numbers(5, 4))])
