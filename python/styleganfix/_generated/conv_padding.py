# Generated from spec/conv_padding.yaml by `python -m opgen`. Do not edit.
"""The forms that a convolution's padding takes, read as pixels before and after."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .. import _runtime as runtime
from .arguments import check_choice, read_per_axis


def is_same(padding: Any) -> bool:
    """Whether the padding is one of the strings that keep the size."""
    return runtime.is_text(padding) and padding != "valid"


def read_padding(padding: Any, total: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
    """Read any form of padding. `total` is what a "same" form has to share out."""
    rank = len(total)
    if runtime.is_text(padding):
        check_choice(padding, "padding", ["valid", "same", "same_upper", "same_lower"])
        if padding == "valid":
            return [0] * rank, [0] * rank
        before = (
            [(t + 1) // 2 for t in total] if padding == "same_lower" else [t // 2 for t in total]
        )
        return before, [t - b for t, b in zip(total, before)]
    if runtime.are_whole(padding):
        both = read_per_axis(padding, "padding", rank, 0)
        return both, both
    if not (runtime.are_pairs(padding) and len(padding) == rank):
        raise runtime.ArgumentError(
            "`padding` must be a string, a whole number, or a whole number or (before, "
            f"after) pair for each of the {rank} spatial axes, not "
            f"{runtime.describe(padding)}."
        )
    before, after = runtime.to_pairs(padding)
    if not (all([b >= 0 for b in before]) and all([a >= 0 for a in after])):
        raise runtime.ArgumentError(
            f"`padding` must be at least 0, not {runtime.describe(padding)}."
        )
    return before, after


def edge_list(before: Sequence[int], after: Sequence[int]) -> Sequence[int]:
    """Amounts in the order that stock's `pad` takes, or none if all are zero."""
    edges: list[int] = []
    if any([b != 0 for b in before]) or any([a != 0 for a in after]):
        for i in range(len(before)):
            edges = [before[i], after[i], *edges]
    return edges


def pad_edges(x: Tensor, edges: Sequence[int], mode: str) -> Tensor:
    """Pad an image, or crop it where an amount is negative."""
    if len(edges) == 0:
        return x
    # Autocast may widen what it pads.
    return torch.nn.functional.pad(x, edges, "constant" if mode == "zeros" else mode).type_as(x)
