# Generated from spec/resampled/apply.py by `python -m opgen`. Do not edit.
"""Carries out a plan."""

from torch import Tensor

from ..common.images import SPACE
from ..conv.functions import conv2d, conv_transpose2d
from ..fir.exported import apply_fir
from ..fir.filters import filter_for
from .steps import Steps


def turned_weight(w: Tensor, groups: int) -> Tensor:
    """A convolution's weight as a transposed one takes it, with its input channels first."""
    if groups == 1:
        return w.movedim(0, 1)
    blocks = w.reshape([groups, -1, *w.shape[1:]]).movedim(1, 2)
    return blocks.reshape([groups * w.shape[1], -1, *w.shape[SPACE:]])


def take_steps(x: Tensor, w: Tensor, f: Tensor | None, plan: Steps) -> Tensor:
    """The result of a checked call."""
    taps = filter_for(f, x) if plan.resamples else None
    w = w.flip([2, 3]) if plan.flips else w
    for step in plan.before:
        x = apply_fir(x, taps, step)
    if plan.transposed:
        x = conv_transpose2d(x, turned_weight(w, plan.groups), None, plan.stride, 0, 0, plan.groups)
    else:
        x = conv2d(x, w, None, plan.stride, plan.padding, 1, plan.groups)
    for step in plan.after:
        x = apply_fir(x, taps, step)
    return x
