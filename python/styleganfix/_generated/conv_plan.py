# Generated from spec/conv_plan.yaml by `python -m opgen`. Do not edit.
"""Checks and plans for the public convolutions.

A plan reduces a call to one ordinary convolution or its adjoint. What that
cannot express, such as uneven padding, becomes padding or cropping around it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor

from .. import _runtime as runtime
from .arguments import (
    check_alike,
    check_choice,
    check_tensor,
    read_count,
    read_per_axis,
    read_shape,
)
from .conv_geometry import Geometry, kernel_span, make_geometry
from .conv_padding import edge_list, is_same, read_padding
from .conv_routes import with_route


@dataclass(slots=True)
class ConvPlan:
    """How to run one call. The edges pad the input and crop the output."""

    g: Geometry
    transposed: bool
    unbatched: bool
    is_complex: bool
    input_edges: Sequence[int]
    output_edges: Sequence[int]
    padding_mode: str


def read_input_shape(input: Tensor, rank: int) -> Sequence[int]:
    """The shape of the input, with a batch axis even if it has none."""
    check_tensor(input, "input")
    if input.ndim not in [rank + 1, rank + 2]:
        raise runtime.ArgumentError(
            f"`input` must have {rank + 2} axes, or {rank + 1} without a batch, but "
            f"its shape is {runtime.listed(input.shape)}."
        )
    shape = input.shape if input.ndim == rank + 2 else [1, *input.shape]
    if not (all([n > 0 for n in shape[2:]]) or shape[0] == 0):
        raise runtime.ArgumentError(
            "`input` must have no empty spatial axis, but its shape is "
            f"{runtime.listed(input.shape)}."
        )
    return shape


def check_filter(shape: Sequence[int], name: str, rank: int, groups: int) -> None:
    """Reject a filter shape that cannot serve this rank and these groups."""
    if len(shape) != rank + 2:
        raise runtime.ArgumentError(
            f"`{name}` must have {rank + 2} axes, but its shape is {runtime.listed(shape)}."
        )
    if not (shape[0] > 0 and all([n > 0 for n in shape[2:]])):
        raise runtime.ArgumentError(
            f"`{name}` must not be empty, but its shape is {runtime.listed(shape)}."
        )
    if shape[0] % groups != 0:
        raise runtime.ArgumentError(
            f"`groups` is {groups}, which does not divide the first axis of `{name}"
            f"`, of size {shape[0]}."
        )


def check_channels(channels: int, expected: int, weight_shape: Sequence[int], groups: int) -> None:
    """Reject an input whose channels are not those that the filter takes."""
    if channels != expected:
        raise runtime.ArgumentError(
            f"`input` has {channels} channels, but a `weight` of shape "
            f"{runtime.listed(weight_shape)} with `groups` = {groups} takes {expected}."
        )


def check_bias(bias: Tensor | None, channels: int, input: Tensor) -> None:
    """Reject a bias that is not one value for each output channel."""
    if bias is not None:
        check_tensor(bias, "bias")
        if not (bias.ndim == 1 and bias.shape[0] == channels):
            raise runtime.ArgumentError(
                f"`bias` must have shape {runtime.listed([channels])}, one value for each "
                f"output channel, but its shape is {runtime.listed(bias.shape)}."
            )
        check_alike(bias, "bias", input, "input")


def is_complex_dtype(x: Tensor) -> bool:
    """Whether a tensor holds complex numbers."""
    return runtime.dtype_of(x) in ["complex32", "complex64", "complex128"]


def forward_geometry(
    like: Tensor,
    shape: Sequence[int],
    weight_shape: Sequence[int],
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int,
    padding_mode: str,
) -> tuple[Geometry, Sequence[int]]:
    """The geometry of an ordinary convolution, and the padding left for `pad_edges`."""
    size = shape[2:]
    kernel_size = weight_shape[2:]
    rank = len(size)
    check_channels(shape[1], weight_shape[1] * groups, weight_shape, groups)
    steps = read_per_axis(stride, "stride", rank, 1)
    gaps = read_per_axis(dilation, "dilation", rank, 1)
    span = kernel_span(kernel_size, gaps)
    total = (
        [max(s - 1 - (n - 1) % m, 0) for s, n, m in zip(span, size, steps)]
        if is_same(padding)
        else span
    )
    before, after = read_padding(padding, total)
    if not (not runtime.is_text(padding) or padding != "same" or all([s == 1 for s in steps])):
        raise runtime.ArgumentError(
            f'`padding` = "same" needs a `stride` of 1, not {runtime.listed(steps)}. '
            '"same_upper" and "same_lower" take any stride.'
        )
    if not all([s <= n + b + a for s, n, b, a in zip(span, size, before, after)]):
        shown_1 = runtime.listed([s + b + a for s, b, a in zip(size, before, after)])
        raise runtime.ArgumentError(
            f"The kernel of `weight` spans {runtime.listed(span)} with its dilation, "
            f"which is more than the padded size of `input`, {shown_1}."
        )
    if padding_mode in ["reflect", "circular"]:
        most = [s - 1 for s in size] if padding_mode == "reflect" else size
        if not all([max(b, a) <= m for b, a, m in zip(before, after, most)]):
            shown_1 = runtime.listed([max(b, a) for b, a in zip(before, after)])
            raise runtime.ArgumentError(
                f"`padding` of {shown_1} is more than the {runtime.listed(most)} that `paddi"
                f'ng_mode` = "{padding_mode}" can take from an `input` of size '
                f"{runtime.listed(size)}."
            )
    inner = [min(b, a) for b, a in zip(before, after)] if padding_mode == "zeros" else [0] * rank
    g = make_geometry(
        [s + b + a - 2 * i for s, b, a, i in zip(size, before, after, inner)],
        kernel_size,
        steps,
        inner,
        gaps,
        groups,
    )
    return with_route(like, shape[0], weight_shape, g), edge_list(
        [b - i for b, i in zip(before, inner)], [a - i for a, i in zip(after, inner)]
    )


def plan_conv_key(
    rank: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
    padding_mode: Any,
) -> tuple[Any, ...]:
    return (
        rank,
        input.shape,
        input.dtype,
        input.device,
        weight.shape,
        weight.dtype,
        weight.device,
        None if bias is None else (bias.shape, bias.dtype, bias.device),
        stride,
        padding,
        dilation,
        groups,
        padding_mode,
    )


@runtime.memoize(plan_conv_key)
def plan_conv(
    rank: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
    padding_mode: Any,
) -> ConvPlan:
    """Check and plan a convolution."""
    shape = read_input_shape(input, rank)
    check_tensor(weight, "weight")
    count = read_count(groups, "groups")
    check_filter(weight.shape, "weight", rank, count)
    check_alike(weight, "weight", input, "input")
    check_bias(bias, weight.shape[0], input)
    check_choice(padding_mode, "padding_mode", ["zeros", "reflect", "replicate", "circular"])
    g, edges = forward_geometry(
        input, shape, weight.shape, stride, padding, dilation, count, padding_mode
    )
    return ConvPlan(
        g=g,
        transposed=False,
        unbatched=input.ndim == rank + 1,
        is_complex=is_complex_dtype(input),
        input_edges=edges,
        output_edges=[],
        padding_mode=padding_mode,
    )


def transposed_extent(
    size: Sequence[int],
    span: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
    padding: Any,
    output_padding: Any,
    output_size: Any,
) -> tuple[Sequence[int], Sequence[int]]:
    """The pixels that a transposed convolution drops in front, and the size it keeps."""
    rank = len(size)
    full = [(s - 1) * n + m for s, n, m in zip(size, stride, span)]
    extra = read_per_axis(output_padding, "output_padding", rank, 0)
    if not all([e < max(s, d) for e, s, d in zip(extra, stride, dilation)]):
        shown_1 = runtime.listed([max(s, d) for s, d in zip(stride, dilation)])
        raise runtime.ArgumentError(
            "`output_padding` must be less than the larger of `stride` and `dilation`, "
            f"{shown_1}, not {runtime.listed(extra)}."
        )
    if is_same(padding):
        least = [(s - 1) * n + 1 for s, n in zip(size, stride)]
        most = [s * n for s, n in zip(size, stride)]
        kept: Sequence[int] = most
    else:
        before, after = read_padding(padding, full)
        least = [f - b - a for f, b, a in zip(full, before, after)]
        most = [n + max(s, d) - 1 for n, s, d in zip(least, stride, dilation)]
        kept = [n + e for n, e in zip(least, extra)]
    if output_size is not None:
        if not all([e == 0 for e in extra]):
            raise runtime.ArgumentError(
                "Give `output_size` or `output_padding`, not both. `output_padding` is "
                f"{runtime.listed(extra)}."
            )
        kept = read_per_axis(output_size, "output_size", rank, 1)
        if not (
            all([k >= n for k, n in zip(kept, least)]) and all([k <= m for k, m in zip(kept, most)])
        ):
            raise runtime.ArgumentError(
                f"`output_size` is {runtime.listed(kept)}, but an `input` of size "
                f"{runtime.listed(size)} can reach only "
                f"{runtime.listed([max(n, 1) for n in least])} to {runtime.listed(most)}."
            )
    if not all([k >= 1 for k in kept]):
        raise runtime.ArgumentError(
            f"`padding` leaves no output: an `input` of size {runtime.listed(size)}"
            f" would give size {runtime.listed(kept)}."
        )
    return read_padding(padding, [max(f + e - k, 0) for f, e, k in zip(full, extra, kept)])[0], kept


def plan_conv_transpose_key(
    rank: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    output_padding: Any,
    groups: Any,
    dilation: Any,
    output_size: Any,
) -> tuple[Any, ...]:
    return (
        rank,
        input.shape,
        input.dtype,
        input.device,
        weight.shape,
        weight.dtype,
        weight.device,
        None if bias is None else (bias.shape, bias.dtype, bias.device),
        stride,
        padding,
        output_padding,
        groups,
        dilation,
        output_size,
    )


@runtime.memoize(plan_conv_transpose_key)
def plan_conv_transpose(
    rank: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    output_padding: Any,
    groups: Any,
    dilation: Any,
    output_size: Any,
) -> ConvPlan:
    """Check and plan a transposed convolution."""
    shape = read_input_shape(input, rank)
    check_tensor(weight, "weight")
    count = read_count(groups, "groups")
    check_filter(weight.shape, "weight", rank, count)
    check_alike(weight, "weight", input, "input")
    check_channels(shape[1], weight.shape[0], weight.shape, count)
    check_bias(bias, weight.shape[1] * count, input)
    size = shape[2:]
    steps = read_per_axis(stride, "stride", rank, 1)
    gaps = read_per_axis(dilation, "dilation", rank, 1)
    span = kernel_span(weight.shape[2:], gaps)
    before, kept = transposed_extent(size, span, steps, gaps, padding, output_padding, output_size)
    # An ordinary adjoint drops as much behind as in front, less up to one stride.
    # To drop more, crop the output. To drop less, extend the input with zeros.
    computed = [
        max(k, (s - 1) * n + m - 2 * b) for k, s, n, m, b in zip(kept, size, steps, span, before)
    ]
    g = make_geometry(computed, weight.shape[2:], steps, before, gaps, count)
    return ConvPlan(
        g=with_route(input, shape[0], weight.shape, g),
        transposed=True,
        unbatched=input.ndim == rank + 1,
        is_complex=is_complex_dtype(input),
        input_edges=edge_list([0] * rank, [o - s for o, s in zip(g.output_size, size)]),
        output_edges=edge_list([0] * rank, [k - c for k, c in zip(kept, computed)]),
        padding_mode="zeros",
    )


def gradient_geometry(
    grad_output: Tensor,
    shape: Sequence[int],
    weight_shape: Sequence[int],
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int,
) -> tuple[Geometry, Sequence[int]]:
    """As `forward_geometry`, for the convolution whose output has this gradient."""
    if is_complex_dtype(grad_output):
        raise runtime.ArgumentError(
            f"`grad_output` must be real, but its dtype is {runtime.dtype_of(grad_output)}."
        )
    g, edges = forward_geometry(
        grad_output, shape, weight_shape, stride, padding, dilation, groups, "zeros"
    )
    expected = [shape[0], weight_shape[0], *g.output_size]
    if not (
        grad_output.ndim == len(expected)
        and all([s == e for s, e in zip(grad_output.shape, expected)])
    ):
        raise runtime.ArgumentError(
            "`grad_output` must have the shape of the convolution's output, "
            f"{runtime.listed(expected)}, but its shape is "
            f"{runtime.listed(grad_output.shape)}."
        )
    return g, edges


def plan_conv_input_key(
    rank: int,
    input_size: Any,
    weight: Tensor,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> tuple[Any, ...]:
    return (
        rank,
        input_size,
        weight.shape,
        weight.dtype,
        weight.device,
        grad_output.shape,
        grad_output.dtype,
        grad_output.device,
        stride,
        padding,
        dilation,
        groups,
    )


@runtime.memoize(plan_conv_input_key)
def plan_conv_input(
    rank: int,
    input_size: Any,
    weight: Tensor,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> tuple[Geometry, Sequence[int]]:
    """Check and plan the gradient of a convolution's input."""
    shape = read_shape(input_size, "input_size", rank + 2)
    check_tensor(weight, "weight")
    check_tensor(grad_output, "grad_output")
    count = read_count(groups, "groups")
    check_filter(weight.shape, "weight", rank, count)
    check_alike(weight, "weight", grad_output, "grad_output")
    g, edges = gradient_geometry(grad_output, shape, weight.shape, stride, padding, dilation, count)
    return g, [-e for e in edges]


def plan_conv_weight_key(
    rank: int,
    input: Tensor,
    weight_size: Any,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> tuple[Any, ...]:
    return (
        rank,
        input.shape,
        input.dtype,
        input.device,
        weight_size,
        grad_output.shape,
        grad_output.dtype,
        grad_output.device,
        stride,
        padding,
        dilation,
        groups,
    )


@runtime.memoize(plan_conv_weight_key)
def plan_conv_weight(
    rank: int,
    input: Tensor,
    weight_size: Any,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> tuple[Geometry, Sequence[int]]:
    """Check and plan the gradient of a convolution's weight."""
    check_tensor(input, "input")
    if input.ndim != rank + 2:
        raise runtime.ArgumentError(
            f"`input` must have {rank + 2} axes, but its shape is {runtime.listed(input.shape)}."
        )
    weight_shape = read_shape(weight_size, "weight_size", rank + 2)
    check_tensor(grad_output, "grad_output")
    count = read_count(groups, "groups")
    check_filter(weight_shape, "weight_size", rank, count)
    check_alike(input, "input", grad_output, "grad_output")
    return gradient_geometry(
        grad_output, input.shape, weight_shape, stride, padding, dilation, count
    )
