# Generated from spec/conv_functions.yaml by `python -m opgen`. Do not edit.
"""The public convolutions."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.overrides import handle_torch_function, has_torch_function

from .. import _runtime as runtime
from .conv_direct import direct_conv, direct_conv_dx
from .conv_padding import pad_edges
from .conv_plan import ConvPlan, plan_conv, plan_conv_input, plan_conv_transpose, plan_conv_weight
from .conv_primitives import conv, conv_dw, conv_dx


def run_real_conv(input: Tensor, w: Tensor, b: Tensor | None, plan: ConvPlan) -> Tensor:
    """Carry out a plan on real tensors."""
    x = input.unsqueeze(0) if plan.unbatched else input
    x = pad_edges(x, plan.input_edges, plan.padding_mode)
    if plan.transposed:
        y = (
            conv_dx(x, w, b, plan.g)
            if runtime.is_tracked(x, w, b)
            else direct_conv_dx(x, w, b, plan.g)
        )
        y = pad_edges(y, plan.output_edges, "zeros")
    else:
        y = conv(x, w, b, plan.g) if runtime.is_tracked(x, w, b) else direct_conv(x, w, b, plan.g)
    return y.squeeze(0) if plan.unbatched else y


def run_conv(x: Tensor, w: Tensor, b: Tensor | None, plan: ConvPlan) -> Tensor:
    """Carry out a plan. A complex product takes three real ones."""
    if not plan.is_complex:
        return run_real_conv(x, w, b, plan)
    b_real = None if b is None else torch.real(b)
    b_sum = None if b is None else torch.real(b) + torch.imag(b)
    reals = run_real_conv(torch.real(x), torch.real(w), b_real, plan)
    imags = run_real_conv(torch.imag(x), torch.imag(w), None, plan)
    sums = run_real_conv(torch.real(x) + torch.imag(x), torch.real(w) + torch.imag(w), b_sum, plan)
    return torch.complex(reals - imags, sums - reals - imags)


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

    Gives the result of torch's own convolution. Every order of derivative runs on first-order
    kernels.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (output channels, channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, weight, bias)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv1d, tensors, input, weight, bias, stride, padding, dilation, groups, padding_mode
        )
        return result
    if runtime.is_autocasting():
        input = runtime.autocast(input)
        weight = runtime.autocast(weight)
        bias = runtime.autocast(bias)
    plan = plan_conv(1, input, weight, bias, stride, padding, dilation, groups, padding_mode)
    return run_conv(input, weight, bias, plan)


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

    Gives the result of torch's own convolution. Every order of derivative runs on first-order
    kernels.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (output channels, channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, weight, bias)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv2d, tensors, input, weight, bias, stride, padding, dilation, groups, padding_mode
        )
        return result
    if runtime.is_autocasting():
        input = runtime.autocast(input)
        weight = runtime.autocast(weight)
        bias = runtime.autocast(bias)
    plan = plan_conv(2, input, weight, bias, stride, padding, dilation, groups, padding_mode)
    return run_conv(input, weight, bias, plan)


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

    Gives the result of torch's own convolution. Every order of derivative runs on first-order
    kernels.

    Args:
        input: Shape (batch, channels, spatial axes). The batch axis may be left out.
        weight: Shape (output channels, channels / groups, kernel axes).
        bias: One value for each output channel, or `None`.
        stride: The step of the kernel. One number, or one for each spatial axis.
        padding: Pixels added at the edges. One number, or a list with one number or one
            (before, after) pair for each spatial axis. `"valid"` adds none. `"same"` keeps the
            size and needs stride 1. `"same_upper"` and `"same_lower"` give size / stride,
            rounded up, with an odd pixel added after or before.
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, weight, bias)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv3d, tensors, input, weight, bias, stride, padding, dilation, groups, padding_mode
        )
        return result
    if runtime.is_autocasting():
        input = runtime.autocast(input)
        weight = runtime.autocast(weight)
        bias = runtime.autocast(bias)
    plan = plan_conv(3, input, weight, bias, stride, padding, dilation, groups, padding_mode)
    return run_conv(input, weight, bias, plan)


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

    Gives the result of torch's own transposed convolution. Every order of derivative runs on
    first-order kernels.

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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, weight, bias)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv_transpose1d,
            tensors,
            input,
            weight,
            bias,
            stride,
            padding,
            output_padding,
            groups,
            dilation,
            output_size,
        )
        return result
    if runtime.is_autocasting():
        input = runtime.autocast(input)
        weight = runtime.autocast(weight)
        bias = runtime.autocast(bias)
    plan = plan_conv_transpose(
        1, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )
    return run_conv(input, weight, bias, plan)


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

    Gives the result of torch's own transposed convolution. Every order of derivative runs on
    first-order kernels.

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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, weight, bias)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv_transpose2d,
            tensors,
            input,
            weight,
            bias,
            stride,
            padding,
            output_padding,
            groups,
            dilation,
            output_size,
        )
        return result
    if runtime.is_autocasting():
        input = runtime.autocast(input)
        weight = runtime.autocast(weight)
        bias = runtime.autocast(bias)
    plan = plan_conv_transpose(
        2, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )
    return run_conv(input, weight, bias, plan)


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

    Gives the result of torch's own transposed convolution. Every order of derivative runs on
    first-order kernels.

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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, weight, bias)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv_transpose3d,
            tensors,
            input,
            weight,
            bias,
            stride,
            padding,
            output_padding,
            groups,
            dilation,
            output_size,
        )
        return result
    if runtime.is_autocasting():
        input = runtime.autocast(input)
        weight = runtime.autocast(weight)
        bias = runtime.autocast(bias)
    plan = plan_conv_transpose(
        3, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )
    return run_conv(input, weight, bias, plan)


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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (weight, grad_output)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv1d_input,
            tensors,
            input_size,
            weight,
            grad_output,
            stride,
            padding,
            dilation,
            groups,
        )
        return result
    g, edges = plan_conv_input(
        1, input_size, weight, grad_output, stride, padding, dilation, groups
    )
    return pad_edges(conv_dx(grad_output, weight, None, g), edges, "zeros")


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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (weight, grad_output)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv2d_input,
            tensors,
            input_size,
            weight,
            grad_output,
            stride,
            padding,
            dilation,
            groups,
        )
        return result
    g, edges = plan_conv_input(
        2, input_size, weight, grad_output, stride, padding, dilation, groups
    )
    return pad_edges(conv_dx(grad_output, weight, None, g), edges, "zeros")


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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (weight, grad_output)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv3d_input,
            tensors,
            input_size,
            weight,
            grad_output,
            stride,
            padding,
            dilation,
            groups,
        )
        return result
    g, edges = plan_conv_input(
        3, input_size, weight, grad_output, stride, padding, dilation, groups
    )
    return pad_edges(conv_dx(grad_output, weight, None, g), edges, "zeros")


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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, grad_output)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv1d_weight,
            tensors,
            input,
            weight_size,
            grad_output,
            stride,
            padding,
            dilation,
            groups,
        )
        return result
    g, edges = plan_conv_weight(
        1, input, weight_size, grad_output, stride, padding, dilation, groups
    )
    return conv_dw(pad_edges(input, edges, "zeros"), grad_output, g)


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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, grad_output)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv2d_weight,
            tensors,
            input,
            weight_size,
            grad_output,
            stride,
            padding,
            dilation,
            groups,
        )
        return result
    g, edges = plan_conv_weight(
        2, input, weight_size, grad_output, stride, padding, dilation, groups
    )
    return conv_dw(pad_edges(input, edges, "zeros"), grad_output, g)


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
        dilation: The step between kernel taps. One number, or one for each spatial axis.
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
    """
    tensors = (input, grad_output)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            conv3d_weight,
            tensors,
            input,
            weight_size,
            grad_output,
            stride,
            padding,
            dilation,
            groups,
        )
        return result
    g, edges = plan_conv_weight(
        3, input, weight_size, grad_output, stride, padding, dilation, groups
    )
    return conv_dw(pad_edges(input, edges, "zeros"), grad_output, g)
