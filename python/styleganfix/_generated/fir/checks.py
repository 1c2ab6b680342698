# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.

"""Resampling an image with a FIR filter.

Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
`fir` again. A separable filter stands for its outer product with itself.
"""

from collections.abc import Sequence
from typing import Any

from styleganfix._runtime import are_whole, describe, is_tensor, is_text, refuse, surely, to_ints

from ..common.images import (
    CHANNELS,
)


def check_taps(value: Any, name: str) -> None:
    """Refuse what fails the check `taps`."""
    if not is_tensor(value):
        refuse(
            "`",
            name,
            "` must be a number, or a vector or matrix of numbers, not ",
            describe(value),
            ".",
        )


def check_named_device(value: Any, name: str) -> None:
    """Refuse what fails the check `named_device`."""
    if not is_text(value):
        refuse("`", name, "` must be a device or its name, not ", describe(value), ".")


def check_factors(value: Any, name: str, most: int) -> None:
    """Refuse what fails the check `factors`."""
    if not (
        are_whole(value)
        and len(to_ints(value)) in [1, 2]
        and (min(to_ints(value)) >= 1)
        and (max(to_ints(value)) <= most)
    ):
        refuse(
            "`",
            name,
            "` must be one or two whole numbers from 1 to ",
            most,
            ", not ",
            describe(value),
            ".",
        )


def check_margins(value: Any, name: str) -> None:
    """Refuse what fails the check `margins`."""
    if not (are_whole(value) and len(to_ints(value)) in [1, 2, 4]):
        refuse("`", name, "` must be one, two or four whole numbers, not ", describe(value), ".")


def check_planar(shape: Sequence[int]) -> None:
    """Refuse what fails the check `planar`."""
    if not (len(shape) == 4 and all(size > 0 for size in shape[CHANNELS:])):
        refuse(
            "`x` must have 4 axes, of which only the first may be empty, but its ",
            "shape is ",
            shape,
            ".",
        )


def check_filter_shape(shape: Sequence[int], name: str) -> None:
    """Refuse what fails the check `filter_shape`."""
    if not (len(shape) in [1, 2] and all(size > 0 for size in shape)):
        refuse(
            "`",
            name,
            "` must have 1 or 2 axes, and none that is empty, but its shape is ",
            shape,
            ".",
        )


def check_filter_fits(name: str, taps: Sequence[int], padded: Sequence[int]) -> None:
    """Refuse what fails the check `filter_fits`."""
    if not all((k <= size for k, size in zip(taps, padded))):
        refuse(
            "`",
            name,
            "` spans ",
            taps,
            " pixels, but with this `padding` the image that it filters has only ",
            padded,
            ".",
        )


def check_countable(spans: Sequence[int], most: int) -> None:
    """Refuse what fails the check `countable`."""
    if surely(1.0 * spans[0] * spans[1] > most):
        refuse(
            "With this `up` and `padding`, a channel of `x` would span ",
            spans,
            " pixels. At most ",
            most,
            " are allowed.",
        )


def check_separable_shape(shape: Sequence[int]) -> None:
    """Refuse what fails the check `separable_shape`."""
    if not len(shape) < 2:
        refuse("`separable` is true, so `f` must be a vector, but its shape is ", shape, ".")


def check_separable_gain(gain: float) -> None:
    """Refuse what fails the check `separable_gain`."""
    if not gain >= 0:
        refuse("A separable filter runs twice, so its `gain` must be at least 0, not ", gain, ".")
