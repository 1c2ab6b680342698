# Generated from spec/modulated/op.yaml by `python -m opgen`. Do not edit.

"""A convolution whose weight is scaled for each sample, and then normalised.

Scaling the weight by input channel is the same as scaling the image, and normalising it scales
the result. So all samples share one convolution, between two scalings by channel. A scaling is
bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
whose own gradients are scalings again.
"""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import (
    autograd,
    is_plain,
    is_watched,
    kernel_choice,
    node_choice,
)

from ..common.images import is_half
from .direct import (
    are_plain_planes,
    channel_dot_in_slabs,
    direct_channel_dot,
    direct_scale,
    stock_scale_pays,
)
from .portable import noise_gradient, portable_channel_dot, portable_scale, shape_if_given


def channel_scale_on_portable(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """`channel_scale` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_scale(x, s, noise)


def channel_scale_on_direct(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """One of stock's kernels, which makes no image but the result."""
    return direct_scale(x, s, noise)


def choose_channel_scale(x: Tensor, s: Tensor, noise: Tensor | None) -> Any:
    """The first kernel of `channel_scale` that applies."""
    choice = kernel_choice(x, s, noise)
    if choice in ["auto", "direct"] and is_plain(x, s, noise):
        return channel_scale_on_direct
    return channel_scale_on_portable


def channel_scale_on_stock_node(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Stock's own graph node, where one of ours costs more than the passes that it saves."""
    return portable_scale(x, s, noise)


def choose_channel_scale_node(x: Tensor, s: Tensor, noise: Tensor | None) -> Any:
    """What stock autograd records in place of `channel_scale`, if anything."""
    choice = node_choice()
    if (stock_scale_pays(x) if choice == "auto" else choice == "stock_node") and (not is_half(x)):
        return channel_scale_on_stock_node
    return None


def channel_scale(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Each plane of `x` times its factor in `s`, plus noise that the channels share.

    `s` is (batch, channels), and `noise` broadcasts to (batch, 1, height, width). Both are
    float32 if `x` is narrower.
    """
    if is_watched(x, s, noise):
        return channel_scale_on_portable(x, s, noise)
    return channel_scale_node(x, s, noise)


def channel_scale_facts(x: Tensor, s: Tensor, noise: Tensor | None) -> tuple[Sequence[int]]:
    """What the rules of `channel_scale` need besides the settings and the saved tensors."""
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


def choose_channel_scale_grads(
    grad: Tensor,
    x: Tensor,
    s: Tensor,
    noise_shape: Sequence[int],
    want_x: bool,
    want_s: bool,
    want_noise: bool,
) -> Any:
    """The first kernel of all gradients of `channel_scale` that applies, if any does."""
    return None


def channel_scale_tangent_x(
    tangent: Tensor, x: Tensor, s: Tensor, noise_shape: Sequence[int]
) -> Tensor:
    """The term of the forward derivative of `channel_scale` that `x` gives."""
    return channel_scale(tangent, s, None)


def channel_scale_tangent_s(
    tangent: Tensor, x: Tensor, s: Tensor, noise_shape: Sequence[int]
) -> Tensor:
    """The term of the forward derivative of `channel_scale` that `s` gives."""
    return channel_scale(x, tangent, None)


def channel_scale_tangent_noise(
    tangent: Tensor, x: Tensor, s: Tensor, noise_shape: Sequence[int]
) -> Tensor:
    """The term of the forward derivative of `channel_scale` that `noise` gives."""
    return tangent.type_as(x).expand(x.shape)


def channel_scale_on_triton(x: Tensor, s: Tensor, noise: Tensor | None) -> Any:
    """One launch on a GPU, which reads and writes each image once."""
    from .triton_launch import fused_scale

    return fused_scale(x, s, noise)


def choose_channel_scale_or_triton(x: Tensor, s: Tensor, noise: Tensor | None) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_channel_scale(x, s, noise)
    if triton.takes(x, s, noise):
        return triton.prepare(
            channel_scale_on_triton, channel_scale_on_portable, usual, x, s, noise
        )
    return usual


def channel_scale_grads_on_triton(
    grad: Tensor,
    x: Tensor,
    s: Tensor,
    noise_shape: Sequence[int],
    want_x: bool,
    want_s: bool,
    want_noise: bool,
) -> Any:
    """One launch on a GPU, which reads and writes each image once."""
    from .triton_launch import fused_scale_grads

    return fused_scale_grads(grad, x, s if want_x else None, noise_shape if want_noise else None)


def choose_channel_scale_grads_or_triton(
    grad: Tensor,
    x: Tensor,
    s: Tensor,
    noise_shape: Sequence[int],
    want_x: bool,
    want_s: bool,
    want_noise: bool,
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_channel_scale_grads(grad, x, s, noise_shape, want_x, want_s, want_noise)
    if triton.takes_all(grad, x, s) and want_s:
        return triton.prepare(
            channel_scale_grads_on_triton,
            channel_scale_grads,
            usual or channel_scale_grads,
            grad,
            x,
            s,
            noise_shape,
            want_x,
            want_s,
            want_noise,
        )
    return usual


# Runs `channel_scale` by its plan, with a graph node if one is needed.
channel_scale_node = autograd.Primitive(
    name="ChannelScale",
    count=3,
    choose=choose_channel_scale_or_triton,
    choose_node=choose_channel_scale_node,
    facts=channel_scale_facts,
    grads=channel_scale_grads,
    choose_joint=choose_channel_scale_grads_or_triton,
    tangents=[channel_scale_tangent_x, channel_scale_tangent_s, channel_scale_tangent_noise],
    saved={0: [1], 1: [0]},
)


def channel_dot_on_portable(a: Tensor, b: Tensor) -> Tensor:
    """`channel_dot` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_channel_dot(a, b)


def channel_dot_on_direct(a: Tensor, b: Tensor) -> Tensor:
    """One of stock's kernels, which makes no image but the result."""
    return direct_channel_dot(a, b)


def channel_dot_on_slabs(a: Tensor, b: Tensor) -> Tensor:
    """On a CPU, a few rows at a time, whose products add up in a buffer that stays in cache."""
    return channel_dot_in_slabs(a, b)


def choose_channel_dot(a: Tensor, b: Tensor) -> Any:
    """The first kernel of `channel_dot` that applies."""
    choice = kernel_choice(a, b)
    if choice in ["auto", "direct"] and is_plain(a, b) and are_plain_planes(a, b):
        return channel_dot_on_direct
    if choice in ["auto", "slabs"] and is_plain(a, b) and a.is_cpu and (a.numel() > 0):
        return channel_dot_on_slabs
    return channel_dot_on_portable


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


def channel_dot_tangent_a(tangent: Tensor, a: Tensor, b: Tensor) -> Tensor:
    """The term of the forward derivative of `channel_dot` that `a` gives."""
    return channel_dot(tangent, b)


def channel_dot_tangent_b(tangent: Tensor, a: Tensor, b: Tensor) -> Tensor:
    """The term of the forward derivative of `channel_dot` that `b` gives."""
    return channel_dot(a, tangent)


def channel_dot_on_triton(a: Tensor, b: Tensor) -> Any:
    """One launch on a GPU, which reads and writes each image once."""
    from .triton_launch import fused_dot

    return fused_dot(a, b)


def choose_channel_dot_or_triton(a: Tensor, b: Tensor) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_channel_dot(a, b)
    if triton.takes(a, b):
        return triton.prepare(channel_dot_on_triton, channel_dot_on_portable, usual, a, b)
    return usual


# Runs `channel_dot` by its plan, with a graph node if one is needed.
channel_dot_node = autograd.Primitive(
    name="ChannelDot",
    count=2,
    choose=choose_channel_dot_or_triton,
    grads=channel_dot_grads,
    tangents=[channel_dot_tangent_a, channel_dot_tangent_b],
    saved={0: [1], 1: [0]},
)
