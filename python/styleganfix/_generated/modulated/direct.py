# Generated from spec/modulated/direct.py by `python -m opgen`. Do not edit.
"""The kernels that store no image but their result, and when stock's node serves instead."""

import torch
from torch import Tensor

from styleganfix._runtime import has_slow_nodes

from ..common.costs import NODE_VALUES, SMALL
from ..common.images import BATCH, CHANNELS, SPACE, even_share, is_half, widened
from .portable import by_plane


def stock_scale_pays(x: Tensor) -> bool:
    """Whether the image is too small to repay one of our nodes."""
    if has_slow_nodes():
        return x.numel() < NODE_VALUES
    return x.is_cpu and x.numel() < SMALL


def direct_scale(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Each plane times its factor, plus the noise, in one pass."""
    if noise is None:
        return torch.mul(x, by_plane(s), out=torch.empty_like(x))
    return torch.addcmul(noise, x, by_plane(s), out=torch.empty_like(x))


def is_planar(x: Tensor) -> bool:
    """Whether an image's planes are the rows of a matrix."""
    pixels = x.shape[2] * x.shape[3]
    steps = [x.shape[CHANNELS] * pixels, pixels, x.shape[3], 1]
    return all(x.stride(axis) == steps[axis] for axis in range(4))


def are_plain_planes(a: Tensor, b: Tensor) -> bool:
    """Whether a CPU's matrix product can read both images as they lie."""
    return a.is_cpu and not is_half(a) and a.numel() > 0 and is_planar(a) and is_planar(b)


def direct_channel_dot(a: Tensor, b: Tensor) -> Tensor:
    """The sum of a product over each plane, as a row times a column. It stores no product."""
    planes = a.shape[BATCH] * a.shape[CHANNELS]
    rows = a.view([planes, 1, -1])
    return torch.bmm(rows, b.view([planes, 1, -1]).transpose(1, 2)).view(a.shape[:SPACE])


def channel_dot_in_slabs(a: Tensor, b: Tensor) -> Tensor:
    """The sum of a product over each plane, in any layout."""
    height = a.shape[SPACE]
    rows = even_share(height, SMALL * height // a.numel())
    sums = widened(a.narrow(SPACE, 0, rows)) * b.narrow(SPACE, 0, rows)
    for start in range(rows, height, rows):
        count = min(rows, height - start)
        part = sums.narrow(SPACE, 0, count)
        part.addcmul_(a.narrow(SPACE, start, count), b.narrow(SPACE, start, count))
    return sums.sum([2, 3])
