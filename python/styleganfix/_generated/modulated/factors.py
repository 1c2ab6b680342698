# Generated from spec/modulated/factors.py by `python -m opgen`. Do not edit.
"""The factors before and after the shared convolution, in ops that stock autograd records."""

import torch
from torch import Tensor

from styleganfix._runtime import dtype_of, is_autocasting

from ..common.images import is_half
from .primitives import channel_scale

# What demodulation adds to a sum of squares, and its square root.
EPSILON = 1e-8
LEAST_NORM = 1e-4
# A weight that starts at zero must not shrink the image until its own gradient underflows.
LEAST_PEAK = 0.03125


def as_wide(value: Tensor, x: Tensor) -> Tensor:
    """A tensor in the precision that an image is summed in."""
    return value.float() if is_half(x) else value.type_as(x)


def demodulation(squares: Tensor, s: Tensor) -> Tensor:
    """One over the norm of each sample's weights for each output channel."""
    if is_autocasting(s):
        # Autocast would take a matrix product in half precision, where squares overflow.
        return ((s.square().unsqueeze(1) * squares).sum([2]) + EPSILON).rsqrt()
    return (torch.nn.functional.linear(s.square(), squares) + EPSILON).rsqrt()


def row_limits(rows: Tensor, least: float) -> Tensor:
    """The largest magnitude in each row, as a constant column."""
    return rows.detach().abs().amax([1], keepdim=True).clamp(min=least)


def factors_for(
    x: Tensor, weight: Tensor, styles: Tensor, gain: Tensor | None, demodulate: bool
) -> tuple[Tensor, Tensor, Tensor | None]:
    """The shared weight, the factors on the image, and any on the result.

    For float16, constants move from the first two to the third. Then no factor on the image is
    above 1 and none on the result is below it, so no step is larger than both of its ends. The
    constants cancel, and need no derivative.
    """
    w = as_wide(weight, x)
    plain = as_wide(styles, x)
    s = plain if gain is None else plain * as_wide(gain, x)
    is_narrow = dtype_of(x) == "float16"
    if not demodulate:
        if not is_narrow:
            return w.type_as(x), s, None
        # The factor on the result scales its gradient too, so it is the least that will do.
        peak = row_limits(w.reshape([1, -1]), LEAST_PEAK)
        s = s * peak
        limits = row_limits(s, 1.0)
        return (w / peak).type_as(x), s / limits, limits.expand([-1, w.shape[0]])
    squares = w.square().sum([2, 3])
    d = demodulation(squares, plain)
    if not is_narrow:
        return w.type_as(x), s, d
    of_w = squares.detach().sum([1]).sqrt().clamp(min=LEAST_NORM)
    of_s = row_limits(plain, LEAST_NORM)
    if gain is not None:
        of_s = of_s * row_limits(s / of_s, 1.0)
    return (w / of_w.reshape([-1, 1, 1, 1])).type_as(x), s / of_s, d * (of_s * of_w)


def finished(y: Tensor, d: Tensor | None, noise: Tensor | None, shares_noise: bool) -> Tensor:
    """The convolution's result, with its factors and its noise."""
    if d is not None and noise is not None and shares_noise:
        return channel_scale(y, d, as_wide(noise, y))
    y = y if d is None else channel_scale(y, d, None)
    return y if noise is None else y + noise.type_as(y)
