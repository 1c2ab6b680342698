# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.

"""Convolutions, transposed convolutions, and their gradients.

A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
any one of them is made of the other two, so every order runs on first-order kernels.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from styleganfix._runtime import (
    as_weight,
    autograd,
    can_hand_over,
    is_plain,
    is_watched,
    joint_choice,
    kernel_choice,
    node_choice,
    stock_conv,
    stock_node,
)

from ..common.images import BATCH, SPACE, is_channels_last
from .depthwise import (
    depthwise_conv,
    depthwise_conv_dw,
    depthwise_conv_grads,
)
from .geometry import Geometry
from .portable import joint_conv_grads, portable_conv, portable_conv_dw, portable_conv_dx
from .schedule import (
    gradients_pay,
    higher_orders_pay,
    is_depthwise,
    is_planar_depthwise,
    makes_even,
    planes_pay,
    stock_has_every_order,
    stock_node_pays,
    tiles_pay,
)
from .stock_node import even_conv


def conv_on_portable(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """`conv` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_conv(x, w, b, g)


def conv_on_depthwise(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv(x, w, b, g.transposed, g)


def conv_on_stock(x: Tensor, w: Tensor, b: Tensor | None, g: Geometry) -> Tensor:
    """One call of stock's kernel."""
    return stock_conv(x, w, b, g.stride, g.padding, g.dilation, g.transposed, g.remainder, g.groups)


def conv_kernel(
    x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry, in_graph: bool
) -> Tensor:
    """The value of `conv`, from the first row of the table that applies."""
    choice = kernel_choice(x, w, b)
    if (
        (planes_pay(g.transposed, g) if choice == "auto" else choice == "depthwise")
        and is_plain(x, w, b)
        and is_planar_depthwise(x, w, g)
    ):
        return conv_on_depthwise(x, w, b, g)
    if choice in ["auto", "stock"]:
        return conv_on_stock(x, w, b, g)
    return conv_on_portable(x, w, b, g)


@autograd.with_eager_form
class ConvNode(torch.autograd.Function):
    """The graph node of `conv`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry) -> Tensor:
        return autograd.run_kernel(conv_kernel, x, w, b, is_weight, g, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, w, _, is_weight, g) = inputs
        ctx.is_weight = is_weight
        ctx.g = g
        (ctx.x_last, ctx.w_last) = conv_facts(x, w)
        autograd.mark_weight(ctx, 1 if is_weight else None)
        needs = autograd.prepare(ctx, x, w)
        ctx.save_for_backward(x if needs[1] else None, w if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        (x, w) = ctx.saved_tensors
        is_weight = ctx.is_weight
        g = ctx.g
        x_last = ctx.x_last
        w_last = ctx.w_last
        (want_x, want_w, want_b) = autograd.wanted(ctx, 3)
        return (
            *autograd.without_autocast(
                conv_grads, grad, x, w, is_weight, g, x_last, w_last, want_x, want_w, want_b
            ),
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, w) = autograd.primals(ctx)
        is_weight = ctx.is_weight
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: conv_tangent_x(tangent, w, is_weight, g),
            lambda tangent: conv_tangent_w(tangent, x, g),
            lambda tangent: conv_tangent_b(tangent, g),
        )


def conv_node(x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry) -> Tensor:
    """Run `conv`, with a graph node if one is needed."""
    if is_weight:
        w = as_weight(w)
    return autograd.apply(ConvNode, conv_kernel, (x, w, b), is_weight, g)


def conv_take_over(
    grad: Tensor, grads: Any, wanted: Any, saved: Any, is_weight: bool, g: Geometry
) -> Sequence[Any]:
    """Stock's gradients of `conv`, as results of our nodes."""
    x = saved("input")
    grad_x = grads[0]
    want_x = wanted[0]
    w = saved("weight")
    grad_w = grads[1]
    want_w = wanted[1]
    want_b = wanted[2]
    (x_last, w_last) = conv_facts(x, w)
    with autograd.knowing((conv_dx_kernel, conv_dw_kernel), conv_known(grad_x, grad_w)):
        return conv_grads(grad, x, w, is_weight, g, x_last, w_last, want_x, want_w, want_b)


def conv_hand_over(
    x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry, derivative: int
) -> Tensor:
    """The same, with our nodes taking over when a derivative of this order gets a graph."""
    result = even_conv(x, w, b, g)
    return stock_node.hand_over(result, derivative, conv_take_over, is_weight, g)


def conv_on_stock_node(
    x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry
) -> Tensor:
    """Stock's own graph node, which costs nothing."""
    if is_weight:
        w = as_weight(w)
    if higher_orders_pay(x, w, g) and can_hand_over():
        return conv_hand_over(x, w, b, is_weight, g, 1)
    if not stock_has_every_order(x, w, g) and (not makes_even(x, w, g)) and can_hand_over():
        return conv_hand_over(x, w, b, is_weight, g, 2)
    return even_conv(x, w, b, g)


def conv(x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry) -> Tensor:
    """The convolution of `x` with `w`, plus a bias.

    `is_weight` is false where a gradient, not the caller's weight, stands in the filter's place.
    """
    if is_watched(x, w, b):
        return stock_conv(
            x, w, b, g.stride, g.padding, g.dilation, g.transposed, g.remainder, g.groups
        )
    choice = node_choice()
    if (
        (stock_node_pays(x, w, g) if choice == "auto" else choice == "stock_node")
        and x.is_cpu
        and (g.input_shape[BATCH] > 0)
        and (stock_has_every_order(x, w, g) or not g.transposed or can_hand_over())
    ):
        return conv_on_stock_node(x, w, b, is_weight, g)
    return conv_node(x, w, b, is_weight, g)


def conv_facts(x: Tensor, w: Tensor) -> tuple[bool, bool]:
    """What the rules of `conv` know of tensors that they do not save."""
    return (is_channels_last(x), is_channels_last(w))


def conv_grads_on_depthwise(
    grad: Tensor, x: Tensor, w: Tensor, g: Geometry, w_last: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv_grads(grad, x, w, w_last, want_b, g)


def conv_grads_on_stock(
    grad: Tensor, x: Tensor, w: Tensor, g: Geometry, want_b: bool
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """One call of stock's kernel."""
    return joint_conv_grads(grad, x, w, want_b, g)


def conv_grads(
    grad: Tensor,
    x: Tensor,
    w: Tensor,
    is_weight: bool,
    g: Geometry,
    x_last: bool,
    w_last: bool,
    want_x: bool,
    want_w: bool,
    want_b: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `conv`."""
    choice = joint_choice(grad, x, w)
    if (
        want_x
        and want_w
        and (
            tiles_pay(g) and (not planes_pay(not g.transposed, g))
            if choice == "auto"
            else choice == "depthwise"
        )
        and is_plain(grad, x, w)
        and is_depthwise(x, g)
    ):
        return conv_grads_on_depthwise(grad, x, w, g, w_last, want_b)
    if (
        want_x
        and want_w
        and (
            not (gradients_pay(g) and is_depthwise(x, g)) if choice == "auto" else choice == "stock"
        )
    ):
        return conv_grads_on_stock(grad, x, w, g, want_b)
    return (
        conv_dx(grad, w, x_last, is_weight, g) if want_x else None,
        conv_dw(x, grad, w_last, g) if want_w else None,
        grad.sum([BATCH, *range(SPACE, grad.ndim)]) if want_b else None,
    )


def conv_tangent_x(tangent: Tensor, w: Tensor, is_weight: bool, g: Geometry) -> Tensor:
    """The term of the forward derivative of `conv` that `x` gives."""
    return conv(tangent, w, None, is_weight, g)


def conv_tangent_w(tangent: Tensor, x: Tensor, g: Geometry) -> Tensor:
    """The term of the forward derivative of `conv` that `w` gives."""
    return conv(x, tangent, None, False, g)


def conv_tangent_b(tangent: Tensor, g: Geometry) -> Tensor:
    """The term of the forward derivative of `conv` that `b` gives."""
    return tangent.reshape([-1, *[1] * len(g.stride)]).expand(g.output_shape)


def conv_known(grad_x: Tensor | None, grad_w: Tensor | None) -> tuple[Tensor | None, Tensor | None]:
    """The values of conv_dx, conv_dw that stock's gradients hold."""
    return (grad_x, grad_w)


def conv_dx_on_portable(gy: Tensor, w: Tensor, x_last: bool, g: Geometry) -> Tensor:
    """`conv_dx` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_conv_dx(gy, w, x_last, g)


def conv_dx_on_depthwise(gy: Tensor, w: Tensor, g: Geometry) -> Tensor:
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv(gy, w, None, not g.transposed, g)


def conv_dx_kernel(
    gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry, in_graph: bool
) -> Tensor:
    """The value of `conv_dx`, from the first row of the table that applies."""
    choice = kernel_choice(gy, w)
    if (
        (planes_pay(not g.transposed, g) if choice == "auto" else choice == "depthwise")
        and is_plain(gy, w)
        and is_planar_depthwise(gy, w, g)
        and (not x_last)
    ):
        return conv_dx_on_depthwise(gy, w, g)
    return conv_dx_on_portable(gy, w, x_last, g)


@autograd.with_eager_form
class ConvDxNode(torch.autograd.Function):
    """The graph node of `conv_dx`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry) -> Tensor:
        return autograd.run_kernel(conv_dx_kernel, gy, w, x_last, is_weight, g, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (gy, w, x_last, is_weight, g) = inputs
        ctx.x_last = x_last
        ctx.is_weight = is_weight
        ctx.g = g
        (ctx.w_last,) = conv_dx_facts(w)
        autograd.mark_weight(ctx, 1 if is_weight else None)
        needs = autograd.prepare(ctx, gy, w)
        ctx.save_for_backward(gy if needs[1] else None, w if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        (gy, w) = ctx.saved_tensors
        is_weight = ctx.is_weight
        g = ctx.g
        w_last = ctx.w_last
        (want_gy, want_w) = autograd.wanted(ctx, 2)
        return (
            *autograd.without_autocast(
                conv_dx_grads, grad, gy, w, is_weight, g, w_last, want_gy, want_w
            ),
            None,
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (gy, w) = autograd.primals(ctx)
        x_last = ctx.x_last
        is_weight = ctx.is_weight
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: conv_dx_tangent_gy(tangent, w, x_last, is_weight, g),
            lambda tangent: conv_dx_tangent_w(tangent, gy, x_last, g),
        )


def conv_dx_node(gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry) -> Tensor:
    """Run `conv_dx`, with a graph node if one is needed."""
    if is_weight:
        w = as_weight(w)
    return autograd.apply(ConvDxNode, conv_dx_kernel, (gy, w), x_last, is_weight, g)


def conv_dx(gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry) -> Tensor:
    """The adjoint of `conv` in its input. `x_last` says whether that input was channels-last."""
    if is_watched(gy, w):
        return conv_dx_on_portable(gy, w, x_last, g)
    return conv_dx_node(gy, w, x_last, is_weight, g)


def conv_dx_facts(w: Tensor) -> tuple[bool]:
    """What the rules of `conv_dx` know of tensors that they do not save."""
    return (is_channels_last(w),)


def conv_dx_grads(
    grad: Tensor,
    gy: Tensor,
    w: Tensor,
    is_weight: bool,
    g: Geometry,
    w_last: bool,
    want_gy: bool,
    want_w: bool,
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `conv_dx`."""
    return (
        conv(grad, w, None, is_weight, g) if want_gy else None,
        conv_dw(grad, gy, w_last, g) if want_w else None,
    )


def conv_dx_tangent_w(tangent: Tensor, gy: Tensor, x_last: bool, g: Geometry) -> Tensor:
    """The term of the forward derivative of `conv_dx` that `w` gives."""
    return conv_dx(gy, tangent, x_last, False, g)


def conv_dx_tangent_gy(
    tangent: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry
) -> Tensor:
    """The term of the forward derivative of `conv_dx` that `gy` gives."""
    return conv_dx(tangent, w, x_last, is_weight, g)


def conv_dw_on_portable(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """`conv_dw` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_conv_dw(x, gy, w_last, g)


def conv_dw_on_depthwise(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv_dw(x, gy, w_last, g)


def conv_dw_kernel(x: Tensor, gy: Tensor, w_last: bool, g: Geometry, in_graph: bool) -> Tensor:
    """The value of `conv_dw`, from the first row of the table that applies."""
    choice = kernel_choice(x, gy)
    if (
        (tiles_pay(g) if choice == "auto" else choice == "depthwise")
        and is_plain(x, gy)
        and is_depthwise(x, g)
    ):
        return conv_dw_on_depthwise(x, gy, w_last, g)
    return conv_dw_on_portable(x, gy, w_last, g)


@autograd.with_eager_form
class ConvDwNode(torch.autograd.Function):
    """The graph node of `conv_dw`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
        return autograd.run_kernel(conv_dw_kernel, x, gy, w_last, g, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, gy, w_last, g) = inputs
        ctx.w_last = w_last
        ctx.g = g
        (ctx.x_last,) = conv_dw_facts(x)
        needs = autograd.prepare(ctx, x, gy)
        ctx.save_for_backward(x if needs[1] else None, gy if needs[0] else None)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 4
        (x, gy) = ctx.saved_tensors
        g = ctx.g
        x_last = ctx.x_last
        (want_x, want_gy) = autograd.wanted(ctx, 2)
        return (
            *autograd.without_autocast(conv_dw_grads, grad, x, gy, g, x_last, want_x, want_gy),
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, gy) = autograd.primals(ctx)
        w_last = ctx.w_last
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: conv_dw_tangent_x(tangent, gy, w_last, g),
            lambda tangent: conv_dw_tangent_gy(tangent, x, w_last, g),
        )


def conv_dw_node(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """Run `conv_dw`, with a graph node if one is needed."""
    return autograd.apply(ConvDwNode, conv_dw_kernel, (x, gy), w_last, g)


def conv_dw(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """The adjoint of `conv` in its filter. `w_last` says whether that filter was channels-last."""
    if is_watched(x, gy):
        return conv_dw_on_portable(x, gy, w_last, g)
    return conv_dw_node(x, gy, w_last, g)


def conv_dw_facts(x: Tensor) -> tuple[bool]:
    """What the rules of `conv_dw` know of tensors that they do not save."""
    return (is_channels_last(x),)


def conv_dw_grads(
    grad: Tensor, x: Tensor, gy: Tensor, g: Geometry, x_last: bool, want_x: bool, want_gy: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `conv_dw`."""
    return (
        conv_dx(gy, grad, x_last, False, g) if want_x else None,
        conv(x, grad, None, False, g) if want_gy else None,
    )


def conv_dw_tangent_x(tangent: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """The term of the forward derivative of `conv_dw` that `x` gives."""
    return conv_dw(tangent, gy, w_last, g)


def conv_dw_tangent_gy(tangent: Tensor, x: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """The term of the forward derivative of `conv_dw` that `gy` gives."""
    return conv_dw(x, tangent, w_last, g)
