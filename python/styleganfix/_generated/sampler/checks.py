# Generated from spec/sampler/op.yaml by `python -m opgen`. Do not edit.

"""Sampling an image at grid points.

Take the derivative of order k of the sampled image with respect to each grid point,
and add up its terms in proportions `mix`. Paired with `gy`, that is linear in each of
the image, `gy` and `mix`. Its three partial gradients are `scatter`, `gather` and `dot`,
so they differentiate into each other. A derivative in the grid raises k by one. Order 0
has no mix.
"""

from collections.abc import Sequence

from styleganfix._runtime import (
    refuse,
)

from ..common.images import (
    LAST,
    SPACE,
)


def check_image_rank(shape: Sequence[int]) -> None:
    """Refuse what fails the check `image_rank`."""
    if len(shape) not in [4, 5]:
        refuse("`input` must have 4 or 5 axes, but its shape is ", shape, ".")


def check_image_empty(shape: Sequence[int]) -> None:
    """Refuse what fails the check `image_empty`."""
    if not all(size > 0 for size in shape[SPACE:]):
        refuse("`input` must have no empty spatial axis, but its shape is ", shape, ".")


def check_grid_shape(shape: Sequence[int], image: Sequence[int]) -> None:
    """Refuse what fails the check `grid_shape`."""
    if not (len(shape) == len(image) and shape[LAST] == len(image) - 2):
        refuse(
            "`grid` must have ",
            len(image),
            " axes, the last of size ",
            len(image) - 2,
            ", for an `input` of shape ",
            image,
            ", but its shape is ",
            shape,
            ".",
        )


def check_grid_batch(batch: int, expected: int) -> None:
    """Refuse what fails the check `grid_batch`."""
    if batch != expected:
        refuse("`grid` has a batch of ", batch, ", but `input` has a batch of ", expected, ".")
