# Generated from spec/modulated/triton_launch.py by `python -m opgen`. Do not edit.
"""The "triton" kernels: a scaling takes one launch of the loop, and so do all its gradients."""

from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton
from styleganfix._runtime import Ints, given

from ..common.images import is_channels_last
from .portable import noise_gradient
from .triton_loop import over_planes

# The most elements that a thread moves at once.
PACK = 4
# A tile's channels and pixels, by whether the channels come last.
TILES = {False: (16, 128), True: (32, 64)}


def fused_planes(
    x: Tensor, s: Tensor | None, noise: Tensor | None, other: Tensor | None, wants_totals: bool
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """`x` scaled by any `s`, its sums with any `other`, and its sums over groups of channels."""
    batch, channels, height, width = x.shape
    pixels = height * width
    is_last = channels > 1 and pixels > 1 and is_channels_last(x)
    layout = torch.channels_last if is_last else torch.contiguous_format
    x = x.contiguous(memory_format=layout)
    noises = batch if noise is not None and noise.ndim == 4 and noise.shape[0] > 1 else 1
    pack = PACK if (channels if is_last else pixels) % PACK == 0 else 1
    tile = TILES[is_last]
    groups, blocks = -(-channels // tile[0]), -(-pixels // tile[1])
    result = None if s is None else torch.empty_like(x, memory_format=layout)
    # Each tile writes its own sums, which takes no atomics and gives the same bits on each run.
    wide = _triton.sum_dtype(x)
    dots = None if other is None else x.new_empty([batch, blocks, channels], dtype=wide)
    totals = x.new_empty([batch, groups, height, width], dtype=wide) if wants_totals else None
    _triton.launch(
        over_planes,
        batch * blocks * groups,
        x,
        None if s is None else s.contiguous(),
        None if noise is None else noise.expand([noises, 1, height, width]).contiguous(),
        None if other is None else other.contiguous(memory_format=layout),
        *(result, dots, totals),
        *((channels // pack, pixels) if is_last else (channels, pixels // pack)),
        noises,
        IS_LAST=is_last,
        PACK=pack,
        CHANNELS=tile[0],
        PIXELS=tile[1],
    )
    return result, None if dots is None else dots.sum(1), totals


def fused_scale(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Each plane times its factor, plus the noise."""
    return given(fused_planes(x, s, noise, None, False)[0])


def fused_dot(a: Tensor, b: Tensor) -> Tensor:
    """The sum of a product over each plane."""
    return given(fused_planes(a, None, None, b, False)[1])


def fused_scale_grads(
    grad: Tensor, x: Tensor, s: Tensor | None, noise_shape: Ints | None
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The gradient of the factors, that of the image if `s` is given, and that of any noise."""
    dx, ds, totals = fused_planes(grad, s, None, x, noise_shape is not None)
    return dx, ds, None if noise_shape is None else noise_gradient(given(totals), noise_shape)


def tiny_call(call: dict[str, Any]) -> dict[str, Any]:
    """The arguments to replace in a call for its check. Each axis keeps its size's last bits."""

    def shrunk(shape: Ints) -> Ints:
        return [min(size, PACK + size % PACK) for size in shape]

    tensors = {name: each for name, each in call.items() if isinstance(each, Tensor)}
    tiny: dict[str, Any] = {k: _triton.tiny_like(x, shrunk(x.shape)) for k, x in tensors.items()}
    return tiny | ({"noise_shape": shrunk(call["noise_shape"])} if "noise_shape" in call else {})
