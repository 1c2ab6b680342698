# Generated from spec/conv/geometry.py by `python -m opgen`. Do not edit.
"""What decides the values of a convolution."""

from dataclasses import dataclass

from styleganfix._runtime import Ints

COMPLEX = ["complex32", "complex64", "complex128"]


@dataclass(slots=True, eq=False)
class Geometry:
    """An ordinary convolution or, if `transposed`, its adjoint.

    `padding` applies to both ends of an axis. `remainder` counts the padded pixels at the end
    that the ordinary one's stride never reaches. To the transposed one it is the output padding.
    """

    stride: Ints
    padding: Ints
    dilation: Ints
    groups: int
    transposed: bool
    remainder: Ints
    input_shape: Ints
    weight_shape: Ints
    output_shape: Ints


def kernel_span(kernel_size: Ints, dilation: Ints) -> Ints:
    """The pixels that a dilated kernel covers."""
    return [d * (k - 1) + 1 for k, d in zip(kernel_size, dilation)]
