# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.

"""Convolutions, transposed convolutions, and their gradients.

A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
any one of them is made of the other two, so every order runs on first-order kernels.
"""

from collections.abc import Sequence
from typing import Any

from torch import Tensor
from torch.overrides import has_torch_function

from styleganfix._runtime import (
    autocast,
    is_autocasting,
    is_jit_tracing,
    overrides,
)
from styleganfix._runtime.plans import remember

from ..common.arguments import check_alike, read_choice, read_count
from ..common.checks import check_tensor
from .arguments import Padding, read_padding, read_per_axis, read_shape
from .checks import (
    check_batched,
)
from .convolve import convolve, held_to_remainders, pad_edges
from .plan import Plan, check_filter, plan_conv, plan_gradient, plan_transposed
from .primitives import (
    conv_dw,
    conv_dx,
)


def read_conv_key(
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
        "read_conv",
        rank,
        input.shape,
        input.dtype,
        input.device,
        weight.shape,
        weight.dtype,
        weight.device,
        None if bias is None else (bias.shape, bias.dtype, bias.device),
        tuple(stride) if type(stride) is list else stride,
        tuple(padding) if type(padding) is list else padding,
        tuple(dilation) if type(dilation) is list else dilation,
        groups,
        padding_mode,
    )


@remember(read_conv_key)
def read_conv(
    rank: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
    padding_mode: Any,
) -> tuple[Padding, Plan]:
    """Check the arguments of `conv`, and read those that it needs."""
    check_tensor(input, "input")
    check_tensor(weight, "weight")
    if bias is not None:
        check_tensor(bias, "bias")
    stride = read_per_axis(stride, "stride", rank, 1)
    padding = read_padding(padding, rank)
    dilation = read_per_axis(dilation, "dilation", rank, 1)
    groups = read_count(groups, "groups")
    padding_mode = read_choice(
        padding_mode, "padding_mode", ["zeros", "reflect", "replicate", "circular"]
    )
    plan = plan_conv(input, weight, bias, stride, padding, dilation, groups, padding_mode)
    return (padding, plan)


def run_conv(
    rank: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
    padding_mode: Any,
) -> Tensor:
    """Convolution with gradients of any order."""
    if is_autocasting(input):
        input = autocast(input)
        weight = autocast(weight)
        bias = autocast(bias)
    padding, plan = read_conv(
        rank, input, weight, bias, stride, padding, dilation, groups, padding_mode
    )
    if padding.style != "valid" and is_jit_tracing():
        input = held_to_remainders(input, plan)
    return convolve(input, weight, bias, plan)


def conv1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    padding_mode: str = "zeros",
) -> Tensor:
    """Convolution with gradients of any order.

    Gives the result of torch's own convolution, with derivatives of every order. Settings for
    each axis go in the order of the axes, so height comes before width. In `upfirdn2d` and
    StyleGAN's other ops, width comes first.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (output channels, channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.
        padding_mode: What the added pixels hold, as in torch's convolution layers. One of
            `"zeros"`, `"reflect"`, `"replicate"`, `"circular"`.

    Returns:
        A tensor of shape (batch, output channels, spatial axes).

    Example::

        input = torch.randn(2, 3, 9, requires_grad=True)
        weight = torch.randn(4, 3, 3, requires_grad=True)
        bias = torch.randn(4, requires_grad=True)
        y = styleganfix.conv1d(input=input, weight=weight, bias=bias, padding=1)
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, weight, bias)):
        args = (input, weight, bias, stride, padding, dilation, groups, padding_mode)
        return overrides.dispatch(conv1d, tensors, args, run_conv, 1)
    return run_conv(1, input, weight, bias, stride, padding, dilation, groups, padding_mode)


def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    padding_mode: str = "zeros",
) -> Tensor:
    """Convolution with gradients of any order.

    Gives the result of torch's own convolution, with derivatives of every order. Settings for
    each axis go in the order of the axes, so height comes before width. In `upfirdn2d` and
    StyleGAN's other ops, width comes first.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (output channels, channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.
        padding_mode: What the added pixels hold, as in torch's convolution layers. One of
            `"zeros"`, `"reflect"`, `"replicate"`, `"circular"`.

    Returns:
        A tensor of shape (batch, output channels, spatial axes).

    Example::

        input = torch.randn(2, 3, 5, 6, requires_grad=True)
        weight = torch.randn(4, 3, 3, 3, requires_grad=True)
        bias = torch.randn(4, requires_grad=True)
        y = styleganfix.conv2d(input=input, weight=weight, bias=bias, padding=1)
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, weight, bias)):
        args = (input, weight, bias, stride, padding, dilation, groups, padding_mode)
        return overrides.dispatch(conv2d, tensors, args, run_conv, 2)
    return run_conv(2, input, weight, bias, stride, padding, dilation, groups, padding_mode)


def conv3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    padding_mode: str = "zeros",
) -> Tensor:
    """Convolution with gradients of any order.

    Gives the result of torch's own convolution, with derivatives of every order. Settings for
    each axis go in the order of the axes, so height comes before width. In `upfirdn2d` and
    StyleGAN's other ops, width comes first.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (output channels, channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.
        padding_mode: What the added pixels hold, as in torch's convolution layers. One of
            `"zeros"`, `"reflect"`, `"replicate"`, `"circular"`.

    Returns:
        A tensor of shape (batch, output channels, spatial axes).

    Example::

        input = torch.randn(2, 2, 4, 3, 4, requires_grad=True)
        weight = torch.randn(3, 2, 2, 2, 3, requires_grad=True)
        bias = torch.randn(3, requires_grad=True)
        y = styleganfix.conv3d(input=input, weight=weight, bias=bias, padding=1)
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, weight, bias)):
        args = (input, weight, bias, stride, padding, dilation, groups, padding_mode)
        return overrides.dispatch(conv3d, tensors, args, run_conv, 3)
    return run_conv(3, input, weight, bias, stride, padding, dilation, groups, padding_mode)


def read_conv_transpose_key(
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
        "read_conv_transpose",
        rank,
        input.shape,
        input.dtype,
        input.device,
        weight.shape,
        weight.dtype,
        weight.device,
        None if bias is None else (bias.shape, bias.dtype, bias.device),
        tuple(stride) if type(stride) is list else stride,
        tuple(padding) if type(padding) is list else padding,
        tuple(output_padding) if type(output_padding) is list else output_padding,
        groups,
        tuple(dilation) if type(dilation) is list else dilation,
        tuple(output_size) if type(output_size) is list else output_size,
    )


@remember(read_conv_transpose_key)
def read_conv_transpose(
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
) -> Plan:
    """Check the arguments of `conv_transpose`, and read those that it needs."""
    check_tensor(input, "input")
    check_tensor(weight, "weight")
    if bias is not None:
        check_tensor(bias, "bias")
    stride = read_per_axis(stride, "stride", rank, 1)
    padding = read_padding(padding, rank)
    output_padding = read_per_axis(output_padding, "output_padding", rank, 0)
    groups = read_count(groups, "groups")
    dilation = read_per_axis(dilation, "dilation", rank, 1)
    output_size = (
        None if output_size is None else read_per_axis(output_size, "output_size", rank, 1)
    )
    plan = plan_transposed(
        input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )
    return plan


def run_conv_transpose(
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
) -> Tensor:
    """Transposed convolution with gradients of any order."""
    if is_autocasting(input):
        input = autocast(input)
        weight = autocast(weight)
        bias = autocast(bias)
    plan = read_conv_transpose(
        rank, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )
    return convolve(input, weight, bias, plan)


def conv_transpose1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    output_padding: int | Sequence[int] = 0,
    groups: int = 1,
    dilation: int | Sequence[int] = 1,
    output_size: int | Sequence[int] | None = None,
) -> Tensor:
    """Transposed convolution with gradients of any order.

    Gives the result of torch's own transposed convolution, with derivatives of every order.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (channels, output channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels dropped from the edges of the output. One number, or a list with one
            number or one (before, after) pair for each spatial axis. `"valid"` drops none.
            `"same"`, `"same_upper"` and `"same_lower"` give size times stride. The first two
            drop an odd pixel after, the last before.
        output_padding: Pixels added to the end of each output axis. It must be less than the
            stride or the dilation.
        groups: The number of independent blocks of channels.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        output_size: The spatial sizes of the output, in place of `output_padding`.

    Returns:
        A tensor of shape (batch, output channels, spatial axes).

    Example::

        input = torch.randn(2, 3, 5, requires_grad=True)
        weight = torch.randn(3, 2, 3, requires_grad=True)
        bias = torch.randn(2, requires_grad=True)
        y = styleganfix.conv_transpose1d(input=input, weight=weight, bias=bias, stride=2)
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, weight, bias)):
        args = (input, weight, bias, stride, padding, output_padding, groups, dilation, output_size)
        return overrides.dispatch(conv_transpose1d, tensors, args, run_conv_transpose, 1)
    return run_conv_transpose(
        1, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )


def conv_transpose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    output_padding: int | Sequence[int] = 0,
    groups: int = 1,
    dilation: int | Sequence[int] = 1,
    output_size: int | Sequence[int] | None = None,
) -> Tensor:
    """Transposed convolution with gradients of any order.

    Gives the result of torch's own transposed convolution, with derivatives of every order.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (channels, output channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels dropped from the edges of the output. One number, or a list with one
            number or one (before, after) pair for each spatial axis. `"valid"` drops none.
            `"same"`, `"same_upper"` and `"same_lower"` give size times stride. The first two
            drop an odd pixel after, the last before.
        output_padding: Pixels added to the end of each output axis. It must be less than the
            stride or the dilation.
        groups: The number of independent blocks of channels.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        output_size: The spatial sizes of the output, in place of `output_padding`.

    Returns:
        A tensor of shape (batch, output channels, spatial axes).

    Example::

        input = torch.randn(2, 3, 3, 4, requires_grad=True)
        weight = torch.randn(3, 2, 3, 3, requires_grad=True)
        bias = torch.randn(2, requires_grad=True)
        y = styleganfix.conv_transpose2d(
            input=input, weight=weight, bias=bias, stride=2, padding=1, output_padding=1
        )
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, weight, bias)):
        args = (input, weight, bias, stride, padding, output_padding, groups, dilation, output_size)
        return overrides.dispatch(conv_transpose2d, tensors, args, run_conv_transpose, 2)
    return run_conv_transpose(
        2, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )


def conv_transpose3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    output_padding: int | Sequence[int] = 0,
    groups: int = 1,
    dilation: int | Sequence[int] = 1,
    output_size: int | Sequence[int] | None = None,
) -> Tensor:
    """Transposed convolution with gradients of any order.

    Gives the result of torch's own transposed convolution, with derivatives of every order.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (channels, output channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels dropped from the edges of the output. One number, or a list with one
            number or one (before, after) pair for each spatial axis. `"valid"` drops none.
            `"same"`, `"same_upper"` and `"same_lower"` give size times stride. The first two
            drop an odd pixel after, the last before.
        output_padding: Pixels added to the end of each output axis. It must be less than the
            stride or the dilation.
        groups: The number of independent blocks of channels.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        output_size: The spatial sizes of the output, in place of `output_padding`.

    Returns:
        A tensor of shape (batch, output channels, spatial axes).

    Example::

        input = torch.randn(1, 2, 2, 3, 2, requires_grad=True)
        weight = torch.randn(2, 3, 2, 2, 3, requires_grad=True)
        bias = torch.randn(3, requires_grad=True)
        y = styleganfix.conv_transpose3d(
            input=input, weight=weight, bias=bias, stride=2, output_padding=[1, 0, 1]
        )
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, weight, bias)):
        args = (input, weight, bias, stride, padding, output_padding, groups, dilation, output_size)
        return overrides.dispatch(conv_transpose3d, tensors, args, run_conv_transpose, 3)
    return run_conv_transpose(
        3, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )


def read_conv_input_key(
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
        "read_conv_input",
        rank,
        tuple(input_size) if type(input_size) is list else input_size,
        weight.shape,
        weight.dtype,
        weight.device,
        grad_output.shape,
        grad_output.dtype,
        grad_output.device,
        tuple(stride) if type(stride) is list else stride,
        tuple(padding) if type(padding) is list else padding,
        tuple(dilation) if type(dilation) is list else dilation,
        groups,
    )


@remember(read_conv_input_key)
def read_conv_input(
    rank: int,
    input_size: Any,
    weight: Tensor,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> Plan:
    """Check the arguments of `conv_input`, and read those that it needs."""
    input_size = read_shape(input_size, "input_size", rank + 2)
    check_tensor(weight, "weight")
    check_tensor(grad_output, "grad_output")
    stride = read_per_axis(stride, "stride", rank, 1)
    padding = read_padding(padding, rank)
    dilation = read_per_axis(dilation, "dilation", rank, 1)
    groups = read_count(groups, "groups")
    check_filter(weight.shape, "weight", rank, groups)
    check_alike(weight, "weight", grad_output, "grad_output")
    plan = plan_gradient(grad_output, input_size, weight.shape, stride, padding, dilation, groups)
    return plan


def run_conv_input(
    rank: int,
    input_size: Any,
    weight: Tensor,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> Tensor:
    """Gradient of a convolution with respect to its input."""
    plan = read_conv_input(rank, input_size, weight, grad_output, stride, padding, dilation, groups)
    padded = conv_dx(grad_output, weight, False, True, plan.g)
    return pad_edges(padded, [-edge for edge in plan.input_edges], "zeros")


def conv1d_input(
    input_size: Sequence[int],
    weight: Tensor,
    grad_output: Tensor,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
) -> Tensor:
    """Gradient of a convolution with respect to its input.

    Takes the arguments of the convolution and the gradient of its output. The result is itself
    differentiable to any order.

    Args:
        input_size: The whole shape of the input, with its batch and channel axes.
        weight: Shape (output channels, channels / groups, kernel axes).
        grad_output: The gradient of the convolution's output.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.

    Returns:
        A tensor of shape `input_size`.

    Example::

        weight = torch.randn(2, 3, 3, requires_grad=True)
        grad_output = torch.randn(2, 2, 3, requires_grad=True)
        y = styleganfix.conv1d_input(
            weight=weight, grad_output=grad_output, input_size=[2, 3, 8], stride=2
        )
        (slope,) = torch.autograd.grad(y.square().sum(), weight, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, weight.grad.norm())
    """
    if has_torch_function(tensors := (weight, grad_output)):
        args = (input_size, weight, grad_output, stride, padding, dilation, groups)
        return overrides.dispatch(conv1d_input, tensors, args, run_conv_input, 1)
    return run_conv_input(1, input_size, weight, grad_output, stride, padding, dilation, groups)


def conv2d_input(
    input_size: Sequence[int],
    weight: Tensor,
    grad_output: Tensor,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
) -> Tensor:
    """Gradient of a convolution with respect to its input.

    Takes the arguments of the convolution and the gradient of its output. The result is itself
    differentiable to any order.

    Args:
        input_size: The whole shape of the input, with its batch and channel axes.
        weight: Shape (output channels, channels / groups, kernel axes).
        grad_output: The gradient of the convolution's output.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.

    Returns:
        A tensor of shape `input_size`.

    Example::

        weight = torch.randn(2, 3, 3, 3, requires_grad=True)
        grad_output = torch.randn(2, 2, 2, 2, requires_grad=True)
        y = styleganfix.conv2d_input(
            weight=weight, grad_output=grad_output, input_size=[2, 3, 6, 6], stride=2
        )
        (slope,) = torch.autograd.grad(y.square().sum(), weight, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, weight.grad.norm())
    """
    if has_torch_function(tensors := (weight, grad_output)):
        args = (input_size, weight, grad_output, stride, padding, dilation, groups)
        return overrides.dispatch(conv2d_input, tensors, args, run_conv_input, 2)
    return run_conv_input(2, input_size, weight, grad_output, stride, padding, dilation, groups)


def conv3d_input(
    input_size: Sequence[int],
    weight: Tensor,
    grad_output: Tensor,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
) -> Tensor:
    """Gradient of a convolution with respect to its input.

    Takes the arguments of the convolution and the gradient of its output. The result is itself
    differentiable to any order.

    Args:
        input_size: The whole shape of the input, with its batch and channel axes.
        weight: Shape (output channels, channels / groups, kernel axes).
        grad_output: The gradient of the convolution's output.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.

    Returns:
        A tensor of shape `input_size`.

    Example::

        weight = torch.randn(2, 2, 2, 2, 2, requires_grad=True)
        grad_output = torch.randn(1, 2, 2, 1, 2, requires_grad=True)
        y = styleganfix.conv3d_input(
            weight=weight, grad_output=grad_output, input_size=[1, 2, 4, 3, 5], stride=2
        )
        (slope,) = torch.autograd.grad(y.square().sum(), weight, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, weight.grad.norm())
    """
    if has_torch_function(tensors := (weight, grad_output)):
        args = (input_size, weight, grad_output, stride, padding, dilation, groups)
        return overrides.dispatch(conv3d_input, tensors, args, run_conv_input, 3)
    return run_conv_input(3, input_size, weight, grad_output, stride, padding, dilation, groups)


def read_conv_weight_key(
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
        "read_conv_weight",
        rank,
        input.shape,
        input.dtype,
        input.device,
        tuple(weight_size) if type(weight_size) is list else weight_size,
        grad_output.shape,
        grad_output.dtype,
        grad_output.device,
        tuple(stride) if type(stride) is list else stride,
        tuple(padding) if type(padding) is list else padding,
        tuple(dilation) if type(dilation) is list else dilation,
        groups,
    )


@remember(read_conv_weight_key)
def read_conv_weight(
    rank: int,
    input: Tensor,
    weight_size: Any,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> Plan:
    """Check the arguments of `conv_weight`, and read those that it needs."""
    check_tensor(input, "input")
    weight_size = read_shape(weight_size, "weight_size", rank + 2)
    check_tensor(grad_output, "grad_output")
    stride = read_per_axis(stride, "stride", rank, 1)
    padding = read_padding(padding, rank)
    dilation = read_per_axis(dilation, "dilation", rank, 1)
    groups = read_count(groups, "groups")
    check_batched(input.shape, rank)
    check_filter(weight_size, "weight_size", rank, groups)
    check_alike(input, "input", grad_output, "grad_output")
    plan = plan_gradient(grad_output, input.shape, weight_size, stride, padding, dilation, groups)
    return plan


def run_conv_weight(
    rank: int,
    input: Tensor,
    weight_size: Any,
    grad_output: Tensor,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: Any,
) -> Tensor:
    """Gradient of a convolution with respect to its weight."""
    plan = read_conv_weight(
        rank, input, weight_size, grad_output, stride, padding, dilation, groups
    )
    return conv_dw(pad_edges(input, plan.input_edges, "zeros"), grad_output, False, plan.g)


def conv1d_weight(
    input: Tensor,
    weight_size: Sequence[int],
    grad_output: Tensor,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
) -> Tensor:
    """Gradient of a convolution with respect to its weight.

    Takes the arguments of the convolution and the gradient of its output. The result is itself
    differentiable to any order.

    Args:
        input: Shape (batch, channels, spatial axes).
        weight_size: The whole shape of the weight.
        grad_output: The gradient of the convolution's output.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.

    Returns:
        A tensor of shape `weight_size`.

    Example::

        input = torch.randn(2, 3, 8, requires_grad=True)
        grad_output = torch.randn(2, 2, 3, requires_grad=True)
        y = styleganfix.conv1d_weight(
            input=input, grad_output=grad_output, weight_size=[2, 3, 3], stride=2
        )
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, grad_output)):
        args = (input, weight_size, grad_output, stride, padding, dilation, groups)
        return overrides.dispatch(conv1d_weight, tensors, args, run_conv_weight, 1)
    return run_conv_weight(1, input, weight_size, grad_output, stride, padding, dilation, groups)


def conv2d_weight(
    input: Tensor,
    weight_size: Sequence[int],
    grad_output: Tensor,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
) -> Tensor:
    """Gradient of a convolution with respect to its weight.

    Takes the arguments of the convolution and the gradient of its output. The result is itself
    differentiable to any order.

    Args:
        input: Shape (batch, channels, spatial axes).
        weight_size: The whole shape of the weight.
        grad_output: The gradient of the convolution's output.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.

    Returns:
        A tensor of shape `weight_size`.

    Example::

        input = torch.randn(2, 3, 6, 6, requires_grad=True)
        grad_output = torch.randn(2, 2, 2, 2, requires_grad=True)
        y = styleganfix.conv2d_weight(
            input=input, grad_output=grad_output, weight_size=[2, 3, 3, 3], stride=2
        )
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, grad_output)):
        args = (input, weight_size, grad_output, stride, padding, dilation, groups)
        return overrides.dispatch(conv2d_weight, tensors, args, run_conv_weight, 2)
    return run_conv_weight(2, input, weight_size, grad_output, stride, padding, dilation, groups)


def conv3d_weight(
    input: Tensor,
    weight_size: Sequence[int],
    grad_output: Tensor,
    stride: int | Sequence[int] = 1,
    padding: str | int | Sequence[int | Sequence[int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
) -> Tensor:
    """Gradient of a convolution with respect to its weight.

    Takes the arguments of the convolution and the gradient of its output. The result is itself
    differentiable to any order.

    Args:
        input: Shape (batch, channels, spatial axes).
        weight_size: The whole shape of the weight.
        grad_output: The gradient of the convolution's output.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between the kernel's elements. One number, or one for each spatial
            axis.
        groups: The number of independent blocks of channels.

    Returns:
        A tensor of shape `weight_size`.

    Example::

        input = torch.randn(1, 2, 4, 3, 5, requires_grad=True)
        grad_output = torch.randn(1, 2, 2, 1, 2, requires_grad=True)
        y = styleganfix.conv3d_weight(
            input=input, grad_output=grad_output, weight_size=[2, 2, 2, 2, 2], stride=2
        )
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, grad_output)):
        args = (input, weight_size, grad_output, stride, padding, dilation, groups)
        return overrides.dispatch(conv3d_weight, tensors, args, run_conv_weight, 3)
    return run_conv_weight(3, input, weight_size, grad_output, stride, padding, dilation, groups)
