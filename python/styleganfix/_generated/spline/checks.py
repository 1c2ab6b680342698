# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.

"""The coefficients of the cubic B-spline through some samples.

Along one axis, the spline's value at sample i is (c[i - 1] + 4 c[i] + c[i + 1]) / 6, where the
padding says what c is beyond each end. `prefilter` solves that for c along every axis. It is
linear, and its adjoint solves the transposed system, so it differentiates into itself.
"""

from collections.abc import Sequence

from styleganfix._runtime import (
    refuse,
)

from ..common.images import SPACE


def check_samples_shape(shape: Sequence[int]) -> None:
    """Refuse what fails the check `samples_shape`."""
    if not (len(shape) > SPACE and all(size > 0 for size in shape[SPACE:])):
        refuse(
            "`x` must have at least one spatial axis, and no empty one, but its ",
            "shape is ",
            shape,
            ".",
        )
