# Generated from spec/conv_geometry.yaml by `python -m opgen`. Do not edit.
"""The geometry of a convolution."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

# Activations per piece. Temporaries this small stay in cache and are reused.
CONV_PIECE = 1048576

# From this many activations (32 MiB), a temporary outgrows the cache and is mapped anew.
CONV_LARGE = 8388608


@dataclass(slots=True)
class Geometry:
    """An ordinary convolution, even where its adjoint is what runs.

    `padding` applies to both ends of an axis. `remainder` counts the trailing
    padded pixels that the stride never reaches. `is_weight` is false where a
    gradient, not the caller's weight, stands in the filter's place.
    """

    stride: Sequence[int]
    padding: Sequence[int]
    dilation: Sequence[int]
    groups: int
    input_size: Sequence[int]
    kernel_size: Sequence[int]
    output_size: Sequence[int]
    remainder: Sequence[int]
    route: str
    piece: int
    large: int
    is_weight: bool


def kernel_span(kernel_size: Sequence[int], dilation: Sequence[int]) -> Sequence[int]:
    """The pixels that a dilated kernel covers."""
    return [d * (k - 1) + 1 for d, k in zip(dilation, kernel_size)]


def make_geometry(
    input_size: Sequence[int],
    kernel_size: Sequence[int],
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> Geometry:
    """Describe the convolution of an input of this size, on the direct route."""
    room = [
        i + 2 * p - n for i, p, n in zip(input_size, padding, kernel_span(kernel_size, dilation))
    ]
    return Geometry(
        stride=stride,
        padding=padding,
        dilation=dilation,
        groups=groups,
        input_size=input_size,
        kernel_size=kernel_size,
        output_size=[r // s + 1 for r, s in zip(room, stride)],
        remainder=[r % s for r, s in zip(room, stride)],
        route="direct",
        piece=CONV_PIECE,
        large=CONV_LARGE,
        is_weight=True,
    )
