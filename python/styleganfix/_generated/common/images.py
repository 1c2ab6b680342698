# Generated from spec/common/images.py by `python -m opgen`. Do not edit.
"""The axes of an image, its two layouts, and its division into pieces."""

import math

import torch
from torch import Tensor

from styleganfix._runtime import Ints

BATCH = 0
CHANNELS = 1
# The first spatial axis.
SPACE = 2
LAST = -1


def is_half(x: Tensor) -> bool:
    """Whether a tensor of floats holds them in 16 bits."""
    return x.element_size() == 2


def widened(x: Tensor) -> Tensor:
    """A tensor in the precision that sums are taken in."""
    return x.float() if x.element_size() == 2 else x


def is_finite(x: Tensor | None) -> bool:
    """Whether one cheap pass shows every value to be finite, and far from overflowing."""
    return x is None or bool(torch.linalg.vector_norm(x).isfinite())


def is_channels_last(x: Tensor) -> bool:
    """Whether stock's kernels take a tensor as channels-last, and so lay their results out so.

    Its strides must rise from the channels, through the spatial axes backwards, to the batch.
    """
    step = x.stride(CHANNELS)
    least = step * x.shape[CHANNELS]
    for axis in range(x.ndim - 1, CHANNELS, -1):
        if x.stride(axis) < least:
            return False
        least = x.stride(axis) * x.shape[axis]
    return step > 0 and least > step and x.stride(BATCH) >= least


def new_image(like: Tensor, shape: Ints, channels_last: bool) -> Tensor:
    """An unfilled tensor in either layout."""
    if not channels_last:
        return like.new_empty(shape)
    return like.new_empty([shape[BATCH], *shape[SPACE:], shape[CHANNELS]]).movedim(LAST, CHANNELS)


def flat_pixels(x: Tensor) -> Tensor:
    """An image with its spatial axes merged."""
    return x.reshape([x.shape[BATCH], x.shape[CHANNELS], math.prod(x.shape[SPACE:])])


def held_to(x: Tensor, first: int, sizes: Ints) -> Tensor:
    """The same tensor, but a trace of this raises an error if some axes have other sizes."""
    for i in range(len(sizes)):
        x = x.unflatten(first + i, [sizes[i]])
    return x


def transposed(blocks: Tensor) -> Tensor:
    """A contiguous copy of the transpose of each of some matrices.

    Shuffling a pixel's channels is a transpose, and the one that torch vectorises.
    """
    pixels = blocks.contiguous().view([blocks.shape[0], 1, 1, -1]).movedim(LAST, CHANNELS)
    shuffled = torch.channel_shuffle(pixels, blocks.shape[1])
    return shuffled.reshape([blocks.shape[0], blocks.shape[2], blocks.shape[1]])


def even_share(total: int, most: int) -> int:
    """The size of the fewest near-equal parts of `total` that are no larger than `most`."""
    parts = (total - 1) // max(most, 1) + 1
    return (total - 1) // parts + 1


def edge_list(before: Ints, after: Ints) -> Ints:
    """Amounts of padding in the order that stock's `pad` takes, or none if all are zero."""
    edges: list[int] = []
    for first, second in zip(before, after):
        edges = [first, second, *edges]
    return edges if any(edge != 0 for edge in edges) else edges[:0]
