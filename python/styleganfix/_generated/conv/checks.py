# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.

"""Convolutions, transposed convolutions, and their gradients.

A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
any one of them is made of the other two, so every order runs on first-order kernels.
"""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from styleganfix._runtime import are_pairs, are_whole, describe, dtype_of, refuse, to_ints

from ..common.images import SPACE
from .geometry import COMPLEX


def check_per_axis(value: Any, name: str, rank: int) -> None:
    """Refuse what fails the check `per_axis`."""
    if not (are_whole(value) and len(to_ints(value)) in [1, rank]):
        refuse(
            "`",
            name,
            "` must be one whole number, or one for each of the ",
            rank,
            " spatial axes, not ",
            describe(value),
            ".",
        )


def check_at_least(numbers: Sequence[int], value: Any, name: str, least: int) -> None:
    """Refuse what fails the check `at_least`."""
    if not min(numbers) >= least:
        refuse("`", name, "` must be at least ", least, ", not ", describe(value), ".")


def check_shape(value: Any, name: str, axes: int) -> None:
    """Refuse what fails the check `shape`."""
    if not (are_whole(value) and len(to_ints(value)) == axes and (min(to_ints(value)) >= 0)):
        refuse(
            "`", name, "` must be a shape of ", axes, " whole numbers, not ", describe(value), "."
        )


def check_pairs(padding: Any, rank: int) -> None:
    """Refuse what fails the check `pairs`."""
    if not (are_pairs(padding) and len(padding) == rank):
        refuse(
            "`padding` must be a string, a whole number, or a whole number or ",
            "(before, after) pair for each of the ",
            rank,
            " spatial axes, not ",
            describe(padding),
            ".",
        )


def check_input_rank(shape: Sequence[int], rank: int) -> None:
    """Refuse what fails the check `input_rank`."""
    if len(shape) not in [rank + 1, rank + 2]:
        refuse(
            "`input` must have ",
            rank + 2,
            " axes, or ",
            rank + 1,
            " without a batch, but its shape is ",
            shape,
            ".",
        )


def check_batched(shape: Sequence[int], rank: int) -> None:
    """Refuse what fails the check `batched`."""
    if len(shape) != rank + 2:
        refuse("`input` must have ", rank + 2, " axes, but its shape is ", shape, ".")


def check_input_empty(shape: Sequence[int], rank: int, batch: int) -> None:
    """Refuse what fails the check `input_empty`."""
    if not (all(size > 0 for size in shape[-rank:]) or batch == 0):
        refuse("`input` must have no empty spatial axis, but its shape is ", shape, ".")


def check_weight_rank(shape: Sequence[int], name: str, rank: int) -> None:
    """Refuse what fails the check `weight_rank`."""
    if len(shape) != rank + 2:
        refuse("`", name, "` must have ", rank + 2, " axes, but its shape is ", shape, ".")


def check_weight_empty(shape: Sequence[int], name: str) -> None:
    """Refuse what fails the check `weight_empty`."""
    if not all(size > 0 for size in [shape[0], *shape[SPACE:]]):
        refuse("`", name, "` must not be empty, but its shape is ", shape, ".")


def check_groups(shape: Sequence[int], name: str, groups: int) -> None:
    """Refuse what fails the check `groups`."""
    if shape[0] % groups != 0:
        refuse(
            "`groups` is ",
            groups,
            ", which does not divide the first axis of `",
            name,
            "`, of size ",
            shape[0],
            ".",
        )


def check_channels(channels: int, expected: int, weight_shape: Sequence[int], groups: int) -> None:
    """Refuse what fails the check `channels`."""
    if channels != expected:
        refuse(
            "`input` has ",
            channels,
            " channels, but a `weight` of shape ",
            weight_shape,
            " with `groups` = ",
            groups,
            " takes ",
            expected,
            ".",
        )


def check_bias_shape(shape: Sequence[int], channels: int) -> None:
    """Refuse what fails the check `bias_shape`."""
    if not (len(shape) == 1 and shape[0] == channels):
        refuse(
            "`bias` must have shape ",
            [channels],
            ", one value for each output channel, but its shape is ",
            shape,
            ".",
        )


def check_same_stride(style: str, stride: Sequence[int]) -> None:
    """Refuse what fails the check `same_stride`."""
    if not (style != "same" or max(stride) == 1):
        refuse(
            '`padding` = "same" needs a `stride` of 1, not ',
            stride,
            '. "same_upper" and "same_lower" take any stride.',
        )


def check_kernel_fits(span: Sequence[int], padded: Sequence[int]) -> None:
    """Refuse what fails the check `kernel_fits`."""
    if not all((k <= n for k, n in zip(span, padded))):
        refuse(
            "The kernel of `weight` spans ",
            span,
            " with its dilation, which is more than the padded size of `input`, ",
            padded,
            ".",
        )


def check_edge_fits(
    edges: Sequence[int], most: Sequence[int], padding_mode: str, size: Sequence[int]
) -> None:
    """Refuse what fails the check `edge_fits`."""
    if not all((edge <= n for edge, n in zip(edges, most))):
        refuse(
            "`padding` of ",
            edges,
            " is more than the ",
            most,
            ' that `padding_mode` = "',
            padding_mode,
            '" can take from an `input` of size ',
            size,
            ".",
        )


def check_output_padding(extra: Sequence[int], limit: Sequence[int]) -> None:
    """Refuse what fails the check `output_padding`."""
    if not all((e < n for e, n in zip(extra, limit))):
        refuse(
            "`output_padding` must be less than the larger of `stride` and ",
            "`dilation`, ",
            limit,
            ", not ",
            extra,
            ".",
        )


def check_one_of_two(extra: Sequence[int]) -> None:
    """Refuse what fails the check `one_of_two`."""
    if max(extra) != 0:
        refuse("Give `output_size` or `output_padding`, not both. `output_padding` is ", extra, ".")


def check_reachable(
    kept: Sequence[int], least: Sequence[int], most: Sequence[int], size: Sequence[int]
) -> None:
    """Refuse what fails the check `reachable`."""
    if not all((n >= low and n <= high for n, low, high in zip(kept, least, most))):
        refuse(
            "`output_size` is ",
            kept,
            ", but an `input` of size ",
            size,
            " can reach only ",
            [max(n, 1) for n in least],
            " to ",
            most,
            ".",
        )


def check_output_empty(kept: Sequence[int], size: Sequence[int]) -> None:
    """Refuse what fails the check `output_empty`."""
    if not all(n >= 1 for n in kept):
        refuse(
            "`padding` leaves no output: an `input` of size ", size, " would give size ", kept, "."
        )


def check_real_gradient(grad_output: Tensor) -> None:
    """Refuse what fails the check `real_gradient`."""
    if dtype_of(grad_output) in COMPLEX:
        refuse("`grad_output` must be real, but its dtype is ", dtype_of(grad_output), ".")


def check_gradient_shape(shape: Sequence[int], expected: Sequence[int]) -> None:
    """Refuse what fails the check `gradient_shape`."""
    if not (len(shape) == len(expected) and all((a == b for a, b in zip(shape, expected)))):
        refuse(
            "`grad_output` must have the shape of the convolution's output, ",
            expected,
            ", but its shape is ",
            shape,
            ".",
        )
