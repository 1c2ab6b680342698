# Generated from spec/sampler/triton_launch.py by `python -m opgen`. Do not edit.
"""The "triton" kernel: each primitive, and each joint pass, is one launch of the loop over taps."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from torch import Tensor

from styleganfix import _triton
from styleganfix._runtime import given
from styleganfix._triton.words import known_if_one

from ..common.images import BATCH, CHANNELS, LAST, SPACE, flat_pixels, is_channels_last, new_image
from .gpu import turning_pays
from .point import axis_tap_count
from .sampling import Sampling
from .terms import as_terms, term_count
from .triton_loop import over_taps
from .triton_maths import Sampling as FixedSampling

THREADS = 128
# A thread moves up to this many neighbouring channels at once, where their places allow it.
PACK = 4
# A block has at most this many channels. Each thread of a point finds the point's taps anew.
MOST_CHANNELS = 16


def block_shape(channels: int, channels_last: bool, pack: int) -> tuple[int, int]:
    """The points and channels that a program takes at once. Its threads follow the memory."""
    is_shared = channels_last and channels >= PACK
    width = min(1 << (channels - 1).bit_length(), MOST_CHANNELS) if is_shared else pack
    return THREADS * pack // width, width


def in_layout(x: Tensor, like: Tensor, channels_last: bool) -> Tensor:
    """A copy of an image in either layout, with the dtype of `like`."""
    return new_image(like, x.shape, channels_last).copy_(x)


def fused_pass(
    x: Tensor | None,
    gy: Tensor | None,
    grid: Tensor,
    mix: Tensor | None,
    orders: tuple[int, int],
    wanted: Sequence[bool],
    g: Sampling,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The `wanted` of `scatter` and `gather` of the first order, and `dot` of the second.

    `dot` has its terms last. With a `mix`, it is the grid's gradient.
    """
    image = given(gy if x is None else x)
    batch, channels = image.shape[:SPACE]
    rank, points = len(g.input_size), math.prod(g.output_size)
    is_turned = turning_pays(channels, g) and not is_channels_last(image)
    channels_last = is_turned or is_channels_last(image)
    dx = y = dots = None
    if wanted[0]:
        dx = new_image(grid, [batch, channels, *g.input_size], channels_last).zero_()
    if wanted[1]:
        y = image.new_empty([batch, channels, *g.output_size])
    if wanted[2]:
        terms = term_count(orders[1], g) if mix is None else rank
        dots = grid.new_empty([batch, *g.output_size, terms])
    x = x if wanted[1] or wanted[2] else None
    x = in_layout(x, x, True) if x is not None and is_turned else x
    gy = flat_pixels(given(gy)) if wanted[0] or wanted[2] else None
    mix = None if mix is None else flat_pixels(mix)
    grid = grid.reshape([batch, points, rank])

    x_batch, x_channel, *x_space = [0] * (SPACE + rank) if x is None else x.stride()
    gy_strides = [0, 0, 0] if gy is None else gy.stride()
    # Many weights, or both gradients in 3-D, leave fewer registers for channels. Float64 takes two.
    is_crowded = axis_tap_count(g) > 2 or (rank == 3 and wanted[0] and wanted[2])
    most = PACK // (2 if is_crowded else 1) // (grid.element_size() // 4)
    pack = math.gcd(most, channels, x_batch, *x_space) if channels_last and x_channel <= 1 else 1
    block = block_shape(channels, channels_last, pack)
    if block[1] > 1:
        programs = batch * -(-points // block[0])
        x_channel = known_if_one(x_channel)
        gy_strides = [gy_strides[BATCH], *map(known_if_one, gy_strides[CHANNELS:])]
    else:
        programs = -(-batch * points // block[0])
    _triton.launch(
        over_taps,
        programs,
        *(x, gy, grid, mix, y, dx, dots),
        *(batch, channels // pack, points, *[1, *g.input_size][-3:]),
        *(x_batch // pack, x_channel, *[0, *(stride // pack for stride in x_space)][-3:]),
        *gy_strides,
        *grid.stride(),
        *([0, 0, 0] if mix is None else mix.stride()),
        G=_triton.fixed_part(FixedSampling, g),
        RANK=rank,
        ORDER=orders[0],
        DOT_ORDER=orders[1],
        CHANNELS_LAST=channels_last,
        POINTS=block[0],
        CHANNELS=block[1],
        PACK=pack,
    )
    if dx is not None:
        dx = in_layout(dx, image, False) if is_turned else dx.type_as(image)
    return dx, y, dots


def fused_gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """`gather`."""
    return given(fused_pass(x, None, grid, mix, (order, 0), [False, True, False], g)[1])


def fused_scatter(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """`scatter`."""
    return given(fused_pass(None, gy, grid, mix, (order, 0), [True, False, False], g)[0])


def fused_dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """`dot`, laid out as a grid is."""
    return as_terms(given(fused_pass(x, gy, grid, None, (0, order), [False, False, True], g)[2]))


def fused_gather_grads(
    x: Tensor, gy: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, None]:
    """Both first gradients of the sampled image."""
    dx, _, dgrid = fused_pass(x, gy, grid, None, (0, 1), [True, False, True], g)
    return dx, dgrid, None


def tiny_call(call: dict[str, Any]) -> dict[str, Any]:
    """The arguments to replace in a call for its check. The channels and layouts stay."""
    g: Sampling = call["g"]
    rank = len(g.input_size)
    channels = given(call.get("x", call.get("gy"))).shape[CHANNELS]
    # An axis of one pixel or point stays one, since that can decide the layout.
    size = [min(n, most) for n, most in zip(g.input_size, [3, 4, 5][-rank:])]
    points = [min(n, most) for n, most in zip(g.output_size, [2, 3, 7][-rank:])]
    if turning_pays(channels, g):
        points[points.index(max(points))] *= -(-4 * math.prod(size) // math.prod(points))
    elif turning_pays(channels, replace(g, input_size=size, output_size=points)):
        size[size.index(max(size))] *= math.prod(points)
    tiny: dict[str, Any] = {"g": replace(g, input_size=size, output_size=points)}
    for name, each in call.items():
        if name == "grid" and each is not None:
            tiny[name] = _triton.tiny_like(each, [2, *points, each.shape[LAST]])
        elif isinstance(each, Tensor):
            space = size if name == "x" else points
            tiny[name] = _triton.tiny_like(each, [2, each.shape[CHANNELS], *space])
    return tiny
