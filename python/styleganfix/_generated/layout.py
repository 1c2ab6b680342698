# Generated from spec/layout.yaml by `python -m opgen`. Do not edit.
"""What the CPU routes share. Tests of layout, changes of layout, and windows."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

# The float32 values in the widest vector register.
LANES = 16


def is_planar(x: Tensor) -> bool:
    """Whether stock is sure to treat a tensor as channels-first."""
    step = x.stride(1) * x.shape[1]
    return step == 0 or x.stride(-1) < step


def new_interleaved(like: Tensor, shape: Sequence[int]) -> Tensor:
    """An unfilled channels-last tensor."""
    stored = [shape[0], *shape[2:], shape[1]]
    return like.new_empty(stored).movedim(-1, 1)


def transposed(x: Tensor) -> Tensor:
    """A contiguous copy of each matrix's transpose.

    Shuffling a pixel's channels is a transpose, and the one that torch vectorises.
    """
    pixels = x.contiguous().reshape([x.shape[0], 1, 1, -1]).movedim(-1, 1)
    return torch.channel_shuffle(pixels, x.shape[1]).reshape([x.shape[0], x.shape[2], x.shape[1]])


def even_share(total: int, most: int) -> int:
    """The share of the fewest near-equal parts that are no larger than `most`."""
    parts = (total - 1) // max(most, 1) + 1
    return (total - 1) // parts + 1


def overlap(whole: Tensor, part: Tensor, start: Sequence[int]) -> tuple[Tensor, Tensor]:
    """The views that coincide when `part` starts at pixel `start` of `whole`."""
    for i in range(len(start)):
        low = min(max(start[i], 0), whole.shape[2:][i])
        length = max(min(start[i] + part.shape[2:][i], whole.shape[2:][i]) - low, 0)
        whole = whole.narrow(2 + i, low, length)
        part = part.narrow(2 + i, low - start[i] if length > 0 else 0, length)
    return whole, part


def fill_window(zeros: Tensor, x: Tensor, start: Sequence[int]) -> Tensor:
    """Copy the pixels from `start` on into `zeros`, as far as there are any."""
    source, target = overlap(x, zeros, start)
    target.copy_(source)
    return zeros


def window(x: Tensor, start: Sequence[int], size: Sequence[int]) -> Tensor:
    """A copy of the pixels from `start` on, with zeros beyond the edges."""
    return fill_window(x.new_zeros([x.shape[0], x.shape[1], *size]), x, start)


def lines_shape(x: Tensor, size: Sequence[int]) -> Sequence[int]:
    """The shape that makes each row of pixels a matrix of channels by columns."""
    shape = [x.shape[0], *size, size[-1]]
    shape[-2] = x.shape[1]
    return shape


def with_planar_rows(x: Tensor) -> Tensor:
    """A channels-last image with each channel's rows made contiguous, for a quick copy."""
    lines = transposed(x.movedim(1, -1).reshape([-1, x.shape[2:][-1], x.shape[1]]))
    return lines.reshape(lines_shape(x, x.shape[2:])).movedim(-2, 1)


def interleaved_window(x: Tensor, start: Sequence[int], size: Sequence[int]) -> Tensor:
    """As `window`, with the channels last."""
    if not is_planar(x):
        return fill_window(new_interleaved(x, [x.shape[0], x.shape[1], *size]).zero_(), x, start)
    lines = x.new_zeros(lines_shape(x, size))
    fill_window(lines.movedim(-2, 1), x, start)
    pixels = transposed(lines.reshape([-1, x.shape[1], size[-1]]))
    return pixels.reshape([x.shape[0], *size, x.shape[1]]).movedim(-1, 1)


def write_window(whole: Tensor, part: Tensor, start: Sequence[int], shared: int) -> None:
    """Put `part` into `whole` at pixel `start`. Its first `shared` rows add to what is there."""
    if is_planar(whole) and not is_planar(part):
        part = with_planar_rows(part)
    if shared > 0:
        target, source = overlap(whole, part.narrow(2, 0, shared), start)
        target.add_(source)
    fresh = part.narrow(2, shared, part.shape[2:][0] - shared)
    target, source = overlap(whole, fresh, [start[0] + shared, *start[1:]])
    target.copy_(source)
