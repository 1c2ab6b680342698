# Generated from spec/activation/portable.py by `python -m opgen`. Do not edit.
"""The activation and its gate on any device."""

from torch import Tensor

from ..common.images import widened
from .activation import Activation
from .bias import biased
from .curves import gated, response


def portable_activate(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The activation of `x` plus a bias."""
    z = biased(widened(x), b, a.axis)
    return response(z, a.act, a.alpha, a.gain, a.clamps, a.clamp).type_as(x)


def portable_gate(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`v` times the slope."""
    wide = widened(source)
    return gated(v, wide, a.is_folded, a.act, a.alpha, a.gain, a.clamps, a.clamp).type_as(v)
