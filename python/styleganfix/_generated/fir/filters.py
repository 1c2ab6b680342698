# Generated from spec/fir/filters.py by `python -m opgen`. Do not edit.
"""A filter's preparation and its derivatives, in ops that stock autograd differentiates."""

import math

from torch import Tensor

from ..common.checks import check_real
from ..common.images import is_half
from .checks import check_filter_shape, check_separable_gain, check_separable_shape

# From this many taps, two passes are the usual choice.
SEPARABLE_TAPS = 8


def outer(column: Tensor, row: Tensor) -> Tensor:
    """The outer product of two vectors."""
    return column.unsqueeze(1) * row


def stays_separable(f: Tensor, separable: bool | None, gain: float) -> bool:
    """Check a call of `setup_filter`, and say whether its result is a vector."""
    check_real(f, "f")
    if f.ndim > 0:
        check_filter_shape(f.shape, "f")
    stays = f.ndim == 1 and f.numel() >= SEPARABLE_TAPS if separable is None else separable
    if stays:
        check_separable_shape(f.shape)
        check_separable_gain(gain)
    return stays


def prepared(f: Tensor, separable: bool, normalize: bool, flip: bool, gain: float) -> Tensor:
    """The result of `setup_filter`."""
    if f.ndim < 2:
        f = f.reshape([-1])
        f = f if separable else outer(f, f)
    axes = [*range(f.ndim)]
    f = f / f.sum(axes) if normalize else f
    f = f.flip(axes) if flip else f
    return f * (math.sqrt(gain) if separable else gain)


def filter_for(f: Tensor | None, x: Tensor) -> Tensor | None:
    """A filter in the precision that an image is summed in."""
    if f is None:
        return f
    return f.float() if is_half(x) else f.type_as(x)


def filter_gradient(df: Tensor, f: Tensor) -> Tensor:
    """A filter's gradient, from that of the 2-D filter that it stands for."""
    return df if f.ndim == 2 else ((df + df.movedim(0, 1)) * f).sum([1])


def filter_tangent(tangent: Tensor, f: Tensor) -> Tensor:
    """A filter's tangent as a 2-D filter."""
    return tangent if f.ndim == 2 else outer(tangent, f) + outer(f, tangent)
