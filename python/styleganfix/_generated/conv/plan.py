# Generated from spec/conv/plan.py by `python -m opgen`. Do not edit.
"""Reduces a call to one stock convolution.

What that cannot express, such as uneven padding, becomes padding or cropping around it.
"""

from dataclasses import dataclass

from torch import Tensor

from styleganfix._runtime import Ints, dtype_of, fixed

from ..common.arguments import check_alike
from ..common.images import BATCH, CHANNELS, SPACE, edge_list
from .arguments import Padding, shared_out
from .checks import (
    check_bias_shape,
    check_channels,
    check_edge_fits,
    check_gradient_shape,
    check_groups,
    check_input_empty,
    check_input_rank,
    check_kernel_fits,
    check_one_of_two,
    check_output_empty,
    check_output_padding,
    check_reachable,
    check_real_gradient,
    check_same_stride,
    check_weight_empty,
    check_weight_rank,
)
from .geometry import COMPLEX, Geometry, kernel_span


@dataclass(slots=True, eq=False)
class Plan:
    """How to run one call. The edges pad the input and crop the output.

    A call `is_bare` if it is real and has neither.
    """

    g: Geometry
    input_edges: Ints
    output_edges: Ints
    padding_mode: str
    is_complex: bool
    is_bare: bool


def plan_of(like: Tensor, g: Geometry, input_edges: Ints, output_edges: Ints, mode: str) -> Plan:
    """The plan of a call on tensors of this dtype."""
    is_complex = dtype_of(like) in COMPLEX
    return Plan(
        g=g,
        input_edges=input_edges,
        output_edges=output_edges,
        padding_mode=mode,
        is_complex=is_complex,
        is_bare=not is_complex and len(input_edges) + len(output_edges) == 0,
    )


def check_filter(shape: Ints, name: str, rank: int, groups: int) -> None:
    """Refuse a filter's shape that cannot serve this rank and these groups."""
    check_weight_rank(shape, name, rank)
    check_weight_empty(shape, name)
    check_groups(shape, name, groups)


def batched_shape(input: Tensor, weight: Tensor, rank: int, groups: int) -> Ints:
    """Check a layer's tensors, and give the input's shape with a batch axis even if it has none."""
    check_input_rank(input.shape, rank)
    shape = [*input.shape] if len(input.shape) == rank + 2 else [1, *input.shape]
    check_input_empty(input.shape, rank, shape[BATCH])
    check_filter(weight.shape, "weight", rank, groups)
    check_alike(weight, "weight", input, "input")
    return shape


def check_bias(bias: Tensor | None, channels: int, input: Tensor) -> None:
    """Refuse a bias that is not one value for each output channel."""
    if bias is not None:
        check_bias_shape(bias.shape, channels)
        check_alike(bias, "bias", input, "input")


def plan_ordinary(
    like: Tensor,
    shape: Ints,
    weight_shape: Ints,
    stride: Ints,
    padding: Padding,
    dilation: Ints,
    groups: int,
    padding_mode: str,
) -> Plan:
    """Plan an ordinary convolution from its shapes."""
    check_channels(shape[CHANNELS], weight_shape[CHANNELS] * groups, weight_shape, groups)
    check_same_stride(padding.style, stride)
    size = shape[SPACE:]
    span = kernel_span(weight_shape[SPACE:], dilation)
    if padding.style != "valid":
        padding = shared_out(padding, [k - 1 - (n - 1) % s for k, n, s in zip(span, size, stride)])
    padded = [n + a + b for n, a, b in zip(size, padding.before, padding.after)]
    check_kernel_fits(span, padded)
    if padding_mode in ["reflect", "circular"]:
        most = [n - 1 for n in size] if padding_mode == "reflect" else size
        widest = [max(a, b) for a, b in zip(padding.before, padding.after)]
        check_edge_fits(widest, most, padding_mode, size)
    # The kernel itself can add zeros, as many before as after.
    inner = [min(a, b) for a, b in zip(padding.before, padding.after)]
    if padding_mode != "zeros":
        inner = [0] * len(size)
    kept = [(n - k) // s + 1 for n, k, s in zip(padded, span, stride)]
    g = Geometry(
        stride=stride,
        padding=inner,
        dilation=dilation,
        groups=groups,
        transposed=False,
        remainder=[(n - k) % s for n, k, s in zip(padded, span, stride)],
        input_shape=[*shape[:SPACE], *[n - 2 * p for n, p in zip(padded, inner)]],
        weight_shape=weight_shape,
        output_shape=[shape[BATCH], weight_shape[0], *kept],
    )
    edges = edge_list(
        [n - p for n, p in zip(padding.before, inner)],
        [n - p for n, p in zip(padding.after, inner)],
    )
    return plan_of(like, g, edges, [], padding_mode)


def plan_conv(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Ints,
    padding: Padding,
    dilation: Ints,
    groups: int,
    padding_mode: str,
) -> Plan:
    """Check and plan a convolution."""
    shape = batched_shape(input, weight, len(stride), groups)
    check_bias(bias, weight.shape[0], input)
    return plan_ordinary(
        input, shape, weight.shape, stride, padding, dilation, groups, padding_mode
    )


def plan_gradient(
    grad_output: Tensor,
    shape: Ints,
    weight_shape: Ints,
    stride: Ints,
    padding: Padding,
    dilation: Ints,
    groups: int,
) -> Plan:
    """Check and plan the convolution whose output has this gradient."""
    check_real_gradient(grad_output)
    # Stock cannot differentiate its gradient kernel in a graph that leaves these free.
    stride = [fixed(n) for n in stride]
    dilation = [fixed(n) for n in dilation]
    before = [fixed(n) for n in padding.before]
    after = [fixed(n) for n in padding.after]
    padding = Padding(style=padding.style, before=before, after=after)
    plan = plan_ordinary(
        grad_output, shape, weight_shape, stride, padding, dilation, fixed(groups), "zeros"
    )
    check_gradient_shape(grad_output.shape, plan.g.output_shape)
    return plan


def plan_transposed(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Ints,
    padding: Padding,
    extra: Ints,
    groups: int,
    dilation: Ints,
    output_size: Ints | None,
) -> Plan:
    """Check and plan a transposed convolution, whose output padding is `extra`."""
    shape = batched_shape(input, weight, len(stride), groups)
    channels = weight.shape[CHANNELS] * groups
    check_channels(shape[CHANNELS], weight.shape[0], weight.shape, groups)
    check_bias(bias, channels, input)
    size = shape[SPACE:]
    span = kernel_span(weight.shape[SPACE:], dilation)
    limit = [max(s, d) for s, d in zip(stride, dilation)]
    check_output_padding(extra, limit)

    full = [(n - 1) * s + k for n, s, k in zip(size, stride, span)]
    least = [n - a - b for n, a, b in zip(full, padding.before, padding.after)]
    most = [n + m - 1 for n, m in zip(least, limit)]
    kept: Ints = [n + e for n, e in zip(least, extra)]
    if padding.style != "valid":
        least = [(n - 1) * s + 1 for n, s in zip(size, stride)]
        most = [n * s for n, s in zip(size, stride)]
        kept = most
    if output_size is not None:
        check_one_of_two(extra)
        check_reachable(output_size, least, most, size)
        kept = output_size
    check_output_empty(kept, size)
    if padding.style != "valid":
        padding = shared_out(padding, [n + e - m for n, e, m in zip(full, extra, kept)])

    # An ordinary adjoint drops as much behind as in front, less up to one stride.
    # To drop more, crop the output. To drop less, extend the input with zeros.
    over = [max(m - n + 2 * p, 0) for m, n, p in zip(kept, full, padding.before)]
    computed = [n - 2 * p + more for n, p, more in zip(full, padding.before, over)]
    added = [more // s for more, s in zip(over, stride)]
    g = Geometry(
        stride=stride,
        padding=padding.before,
        dilation=dilation,
        groups=groups,
        transposed=True,
        remainder=[more % s for more, s in zip(over, stride)],
        input_shape=[*shape[:SPACE], *[n + more for n, more in zip(size, added)]],
        weight_shape=weight.shape,
        output_shape=[shape[BATCH], channels, *computed],
    )
    cropped = edge_list([0] * len(size), [m - n for m, n in zip(kept, computed)])
    return plan_of(input, g, edge_list([0] * len(size), added), cropped, "zeros")
