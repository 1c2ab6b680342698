# Generated from spec/resampled/op.yaml by `python -m opgen`. Do not edit.

"""A convolution between an upsampling and a downsampling.

Insert zeros, pad, filter, convolve, filter again, and keep every so many pixels. Filters and
convolutions commute, so the convolution can take the stride itself, and never meets an inserted
zero or makes a dropped pixel. It is made of other ops, and has their derivatives.
"""

from collections.abc import Sequence

from styleganfix._runtime import (
    refuse,
)


def check_layer_weight(shape: Sequence[int], name: str) -> None:
    """Refuse what fails the check `layer_weight`."""
    if not (len(shape) == 4 and all(size > 0 for size in shape)):
        refuse(
            "`", name, "` must have 4 axes, and none that is empty, but its shape is ", shape, "."
        )


def check_layer_groups(outputs: int, name: str, groups: int) -> None:
    """Refuse what fails the check `layer_groups`."""
    if outputs % groups != 0:
        refuse(
            "`groups` is ",
            groups,
            ", which does not divide the ",
            outputs,
            " output channels of `",
            name,
            "`.",
        )


def check_layer_channels(channels: int, expected: int, name: str, shape: Sequence[int]) -> None:
    """Refuse what fails the check `layer_channels`."""
    if channels != expected:
        refuse(
            "`x` has ",
            channels,
            " channels, but `",
            name,
            "`, of shape ",
            shape,
            ", takes ",
            expected,
            ".",
        )


def check_layer_fits(name: str, kernel: Sequence[int], padded: Sequence[int]) -> None:
    """Refuse what fails the check `layer_fits`."""
    if not all((k <= size for k, size in zip(kernel, padded))):
        refuse(
            "`",
            name,
            "` spans ",
            kernel,
            " pixels, but with this `padding` the image that it meets has only ",
            padded,
            ".",
        )
