# Generated from spec/modulated/op.yaml by `python -m opgen`. Do not edit.

"""A convolution whose weight is scaled for each sample, and then normalised.

Scaling the weight by input channel is the same as scaling the image, and normalising it scales
the result. So all samples share one convolution, between two scalings by channel. A scaling is
bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
whose own gradients are scalings again.
"""

from collections.abc import Sequence

from styleganfix._runtime import (
    refuse,
)


def check_styles_shape(shape: Sequence[int], expected: Sequence[int]) -> None:
    """Refuse what fails the check `styles_shape`."""
    if not (len(shape) == 2 and all((a == b for a, b in zip(shape, expected)))):
        refuse(
            "`styles` must have shape ",
            expected,
            ", one value for each sample and channel of `x`, but its shape is ",
            shape,
            ".",
        )


def check_broadcasts(shape: Sequence[int], name: str, whole: Sequence[int]) -> None:
    """Refuse what fails the check `broadcasts`."""
    if not (
        len(shape) <= len(whole)
        and all((a == b or a == 1 for a, b in zip(shape, whole[len(whole) - len(shape) :])))
    ):
        refuse("`", name, "` must broadcast to shape ", whole, ", but its shape is ", shape, ".")
