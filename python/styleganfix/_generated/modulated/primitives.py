# Generated from spec/modulated/op.yaml by `python -m opgen`. Do not edit.

"""A convolution whose weight is scaled for each sample, and then normalised.

Scaling the weight by input channel is the same as scaling the image, and normalising it scales
the result. So all samples share one convolution, between two scalings by channel. A scaling is
bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
whose own gradients are scalings again.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from styleganfix._runtime import (
    autograd,
    is_plain,
    is_watched,
    kernel_choice,
    node_choice,
)

from ..common.images import is_half
from .direct import are_plain_planes, direct_channel_dot, direct_scale, stock_scale_pays
from .portable import noise_gradient, portable_channel_dot, portable_scale, shape_if_given


def channel_scale_on_portable(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """`channel_scale` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_scale(x, s, noise)


def channel_scale_on_direct(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """One of stock's kernels, which makes no image but the result."""
    return direct_scale(x, s, noise)


def channel_scale_kernel(x: Tensor, s: Tensor, noise: Tensor | None, in_graph: bool) -> Tensor:
    """The value of `channel_scale`, from the first row of the table that applies."""
    choice = kernel_choice(x, s, noise)
    if choice in ["auto", "direct"] and is_plain(x, s, noise):
        return channel_scale_on_direct(x, s, noise)
    return channel_scale_on_portable(x, s, noise)


@autograd.with_eager_form
class ChannelScaleNode(torch.autograd.Function):
    """The graph node of `channel_scale`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
        return autograd.run_kernel(channel_scale_kernel, x, s, noise, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, s, noise) = inputs
        (ctx.noise_shape,) = channel_scale_facts(noise)
        needs = autograd.prepare(ctx, x, s)
        ctx.save_for_backward(x if needs[1] else None, s if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        (x, s) = ctx.saved_tensors
        noise_shape = ctx.noise_shape
        (want_x, want_s, want_noise) = autograd.wanted(ctx, 3)
        return autograd.without_autocast(
            channel_scale_grads, grad, x, s, noise_shape, want_x, want_s, want_noise
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, s) = autograd.primals(ctx)
        return autograd.sum_tangents(
            tangents,
            lambda tangent: channel_scale_tangent_x(tangent, s),
            lambda tangent: channel_scale_tangent_s(tangent, x),
            lambda tangent: channel_scale_tangent_noise(tangent, x),
        )


def channel_scale_node(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Run `channel_scale`, with a graph node if one is needed."""
    return autograd.apply(ChannelScaleNode, channel_scale_kernel, (x, s, noise))


def channel_scale_on_stock_node(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Stock's own graph node, where one of ours costs more than the passes that it saves."""
    return portable_scale(x, s, noise)


def channel_scale(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Each plane of `x` times its factor in `s`, plus noise that the channels share.

    `s` is (batch, channels), and `noise` broadcasts to (batch, 1, height, width). Both are
    float32 if `x` is narrower.
    """
    if is_watched(x, s, noise):
        return channel_scale_on_portable(x, s, noise)
    choice = node_choice()
    if (stock_scale_pays(x) if choice == "auto" else choice == "stock_node") and (not is_half(x)):
        return channel_scale_on_stock_node(x, s, noise)
    return channel_scale_node(x, s, noise)


def channel_scale_facts(noise: Tensor | None) -> tuple[Sequence[int]]:
    """What the rules of `channel_scale` know of tensors that they do not save."""
    return (shape_if_given(noise),)


def channel_scale_grads(
    grad: Tensor,
    x: Tensor,
    s: Tensor,
    noise_shape: Sequence[int],
    want_x: bool,
    want_s: bool,
    want_noise: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `channel_scale`."""
    return (
        channel_scale(grad, s, None) if want_x else None,
        channel_dot(grad, x) if want_s else None,
        noise_gradient(grad, noise_shape) if want_noise else None,
    )


def channel_scale_tangent_x(tangent: Tensor, s: Tensor) -> Tensor:
    """The term of the forward derivative of `channel_scale` that `x` gives."""
    return channel_scale(tangent, s, None)


def channel_scale_tangent_s(tangent: Tensor, x: Tensor) -> Tensor:
    """The term of the forward derivative of `channel_scale` that `s` gives."""
    return channel_scale(x, tangent, None)


def channel_scale_tangent_noise(tangent: Tensor, x: Tensor) -> Tensor:
    """The term of the forward derivative of `channel_scale` that `noise` gives."""
    return tangent.type_as(x).expand(x.shape)


def channel_dot_on_portable(a: Tensor, b: Tensor) -> Tensor:
    """`channel_dot` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_channel_dot(a, b)


def channel_dot_on_direct(a: Tensor, b: Tensor) -> Tensor:
    """One of stock's kernels, which makes no image but the result."""
    return direct_channel_dot(a, b)


def channel_dot_kernel(a: Tensor, b: Tensor, in_graph: bool) -> Tensor:
    """The value of `channel_dot`, from the first row of the table that applies."""
    choice = kernel_choice(a, b)
    if choice in ["auto", "direct"] and is_plain(a, b) and are_plain_planes(a, b):
        return channel_dot_on_direct(a, b)
    return channel_dot_on_portable(a, b)


@autograd.with_eager_form
class ChannelDotNode(torch.autograd.Function):
    """The graph node of `channel_dot`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(a: Tensor, b: Tensor) -> Tensor:
        return autograd.run_kernel(channel_dot_kernel, a, b, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (a, b) = inputs
        needs = autograd.prepare(ctx, a, b)
        ctx.save_for_backward(a if needs[1] else None, b if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 2
        (a, b) = ctx.saved_tensors
        (want_a, want_b) = autograd.wanted(ctx, 2)
        return autograd.without_autocast(channel_dot_grads, grad, a, b, want_a, want_b)

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (a, b) = autograd.primals(ctx)
        return autograd.sum_tangents(
            tangents,
            lambda tangent: channel_dot_tangent_a(tangent, b),
            lambda tangent: channel_dot_tangent_b(tangent, a),
        )


def channel_dot_node(a: Tensor, b: Tensor) -> Tensor:
    """Run `channel_dot`, with a graph node if one is needed."""
    return autograd.apply(ChannelDotNode, channel_dot_kernel, (a, b))


def channel_dot(a: Tensor, b: Tensor) -> Tensor:
    """The sum of `a * b` over each plane. It is float32 if they are narrower."""
    if is_watched(a, b):
        return channel_dot_on_portable(a, b)
    return channel_dot_node(a, b)


def channel_dot_grads(
    grad: Tensor, a: Tensor, b: Tensor, want_a: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `channel_dot`."""
    return (
        channel_scale(b, grad, None) if want_a else None,
        channel_scale(a, grad, None) if want_b else None,
    )


def channel_dot_tangent_a(tangent: Tensor, b: Tensor) -> Tensor:
    """The term of the forward derivative of `channel_dot` that `a` gives."""
    return channel_dot(tangent, b)


def channel_dot_tangent_b(tangent: Tensor, a: Tensor) -> Tensor:
    """The term of the forward derivative of `channel_dot` that `b` gives."""
    return channel_dot(a, tangent)
