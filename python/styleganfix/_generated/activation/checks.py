# Generated from spec/activation/op.yaml by `python -m opgen`. Do not edit.

"""A bias, an activation, a gain and a clamp, in one step.

The derivative multiplies by a slope, which is `gate`. That is linear in what it multiplies,
so it is its own adjoint. Most slopes can be read from the result, and then nothing else is
saved. A piecewise linear activation has a constant slope, so every order is one more `gate`.
For a smooth one the slope's own change is a short formula in stock's ops.
"""

from collections.abc import Sequence

from styleganfix._runtime import (
    refuse,
    surely,
)


def check_bias_axis(axis: int, shape: Sequence[int]) -> None:
    """Refuse what fails the check `bias_axis`."""
    if not (axis >= -len(shape) and axis < len(shape)):
        refuse("`dim` names no axis of `x`, whose shape is ", shape, ".")


def check_bias_length(shape: Sequence[int], length: int) -> None:
    """Refuse what fails the check `bias_length`."""
    if not (len(shape) == 1 and shape[0] == length):
        refuse(
            "`b` must have one axis of size ",
            length,
            " to match `x`, but its shape is ",
            shape,
            ".",
        )


def check_not_negative(value: float, name: str) -> None:
    """Refuse what fails the check `not_negative`."""
    if surely(value < 0):
        refuse("`", name, "` must be at least 0, not ", value, ".")
