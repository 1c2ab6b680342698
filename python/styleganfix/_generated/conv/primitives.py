# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.

"""Convolutions, transposed convolutions, and their gradients.

A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
any one of them is made of the other two, so every order runs on first-order kernels.
"""

from typing import Any

from torch import Tensor

from styleganfix._runtime import (
    autograd,
    has_slow_nodes,
    is_plain,
    is_watched,
    joint_choice,
    kernel_choice,
    node_choice,
    stock_conv,
)

from ..common.images import BATCH, SPACE, is_channels_last
from .depthwise import depthwise_conv, depthwise_conv_dw, depthwise_conv_grads
from .geometry import Geometry
from .portable import joint_conv_grads, portable_conv, portable_conv_dw, portable_conv_dx
from .schedule import (
    gradients_pay,
    is_depthwise,
    is_planar_depthwise,
    our_node_pays,
    planes_pay,
    stock_node_serves,
    tiles_pay,
)
from .stock_node import even_conv


def conv_on_portable(
    x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry
) -> Tensor:
    """`conv` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_conv(x, w, b, g)


def conv_on_depthwise(
    x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry
) -> Tensor:
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv(x, w, b, g.transposed, g)


def conv_on_stock(x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry) -> Tensor:
    """One call of stock's kernel."""
    return stock_conv(x, w, b, g.stride, g.padding, g.dilation, g.transposed, g.remainder, g.groups)


def choose_conv(x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry) -> Any:
    """The first kernel of `conv` that applies."""
    choice = kernel_choice(x, w, b)
    if (
        (planes_pay(g.transposed, g) if choice == "auto" else choice == "depthwise")
        and is_plain(x, w, b)
        and is_planar_depthwise(x, w, g)
    ):
        return conv_on_depthwise
    if choice in ["auto", "stock"]:
        return conv_on_stock
    return conv_on_portable


def conv_on_stock_node(
    x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry
) -> Tensor:
    """Stock's own graph node, where ours is slow and stock's is right and fast at every order."""
    return even_conv(x, w, b, g)


def choose_conv_node(x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry) -> Any:
    """What stock autograd records in place of `conv`, if anything."""
    choice = node_choice()
    if (
        has_slow_nodes() and (not our_node_pays(x, w, g))
        if choice == "auto"
        else choice == "stock_node"
    ) and stock_node_serves(x, w, is_weight, g):
        return conv_on_stock_node
    return None


def conv(x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry) -> Tensor:
    """The convolution of `x` with `w`, plus a bias.

    `is_weight` is false where a gradient, not the caller's weight, stands in the filter's place.
    """
    if is_watched(x, w, b):
        return stock_conv(
            x, w, b, g.stride, g.padding, g.dilation, g.transposed, g.remainder, g.groups
        )
    return conv_node(x, w, b, is_weight, g)


def conv_facts(
    x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry
) -> tuple[bool, bool]:
    """What the rules of `conv` need besides the settings and the saved tensors."""
    return (is_channels_last(x), is_channels_last(w))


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
    return (
        conv_dx(grad, w, x_last, is_weight, g) if want_x else None,
        conv_dw(x, grad, w_last, g) if want_w else None,
        grad.sum([BATCH, *range(SPACE, grad.ndim)]) if want_b else None,
    )


def conv_grads_on_depthwise(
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
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv_grads(grad, x, w, w_last, want_b, g)


def conv_grads_on_stock(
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
    """One call of stock's kernel."""
    return joint_conv_grads(grad, x, w, want_b, g)


def choose_conv_grads(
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
) -> Any:
    """The first kernel of all gradients of `conv` that applies, if any does."""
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
        return conv_grads_on_depthwise
    if (
        want_x
        and want_w
        and (
            not (gradients_pay(g) and is_depthwise(x, g)) if choice == "auto" else choice == "stock"
        )
    ):
        return conv_grads_on_stock
    return None


def conv_tangent_x(
    tangent: Tensor, x: Tensor, w: Tensor, is_weight: bool, g: Geometry, x_last: bool, w_last: bool
) -> Tensor:
    """The term of the forward derivative of `conv` that `x` gives."""
    return conv(tangent, w, None, is_weight, g)


def conv_tangent_w(
    tangent: Tensor, x: Tensor, w: Tensor, is_weight: bool, g: Geometry, x_last: bool, w_last: bool
) -> Tensor:
    """The term of the forward derivative of `conv` that `w` gives."""
    return conv(x, tangent, None, False, g)


def conv_tangent_b(
    tangent: Tensor, x: Tensor, w: Tensor, is_weight: bool, g: Geometry, x_last: bool, w_last: bool
) -> Tensor:
    """The term of the forward derivative of `conv` that `b` gives."""
    return tangent.reshape([-1, *[1] * len(g.stride)]).expand(g.output_shape)


# Runs `conv` by its plan, with a graph node if one is needed.
conv_node = autograd.Primitive(
    name="Conv",
    count=3,
    choose=choose_conv,
    choose_node=choose_conv_node,
    facts=conv_facts,
    grads=conv_grads,
    choose_joint=choose_conv_grads,
    tangents=[conv_tangent_x, conv_tangent_w, conv_tangent_b],
    saved={0: [1], 1: [0]},
    weight=(1, 3),
)


def conv_dx_on_portable(
    gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry
) -> Tensor:
    """`conv_dx` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_conv_dx(gy, w, x_last, g)


def conv_dx_on_depthwise(
    gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry
) -> Tensor:
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv(gy, w, None, not g.transposed, g)


def choose_conv_dx(gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry) -> Any:
    """The first kernel of `conv_dx` that applies."""
    choice = kernel_choice(gy, w)
    if (
        (planes_pay(not g.transposed, g) if choice == "auto" else choice == "depthwise")
        and is_plain(gy, w)
        and is_planar_depthwise(gy, w, g)
        and (not x_last)
    ):
        return conv_dx_on_depthwise
    return conv_dx_on_portable


def conv_dx(gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry) -> Tensor:
    """The adjoint of `conv` in its input. `x_last` says whether that input was channels-last."""
    if is_watched(gy, w):
        return conv_dx_on_portable(gy, w, x_last, is_weight, g)
    return conv_dx_node(gy, w, x_last, is_weight, g)


def conv_dx_facts(gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry) -> tuple[bool]:
    """What the rules of `conv_dx` need besides the settings and the saved tensors."""
    return (is_channels_last(w),)


def conv_dx_grads(
    grad: Tensor,
    gy: Tensor,
    w: Tensor,
    x_last: bool,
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


def conv_dx_tangent_w(
    tangent: Tensor, gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry, w_last: bool
) -> Tensor:
    """The term of the forward derivative of `conv_dx` that `w` gives."""
    return conv_dx(gy, tangent, x_last, False, g)


def conv_dx_tangent_gy(
    tangent: Tensor, gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry, w_last: bool
) -> Tensor:
    """The term of the forward derivative of `conv_dx` that `gy` gives."""
    return conv_dx(tangent, w, x_last, is_weight, g)


# Runs `conv_dx` by its plan, with a graph node if one is needed.
conv_dx_node = autograd.Primitive(
    name="ConvDx",
    count=2,
    choose=choose_conv_dx,
    facts=conv_dx_facts,
    grads=conv_dx_grads,
    tangents=[conv_dx_tangent_gy, conv_dx_tangent_w],
    saved={0: [1], 1: [0]},
    weight=(1, 3),
)


def conv_dw_on_portable(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """`conv_dw` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_conv_dw(x, gy, w_last, g)


def conv_dw_on_depthwise(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """One channel per group, with samples and tiles filling the vector lanes."""
    return depthwise_conv_dw(x, gy, w_last, g)


def choose_conv_dw(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Any:
    """The first kernel of `conv_dw` that applies."""
    choice = kernel_choice(x, gy)
    if (
        (tiles_pay(g) if choice == "auto" else choice == "depthwise")
        and is_plain(x, gy)
        and is_depthwise(x, g)
    ):
        return conv_dw_on_depthwise
    return conv_dw_on_portable


def conv_dw(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> Tensor:
    """The adjoint of `conv` in its filter. `w_last` says whether that filter was channels-last."""
    if is_watched(x, gy):
        return conv_dw_on_portable(x, gy, w_last, g)
    return conv_dw_node(x, gy, w_last, g)


def conv_dw_facts(x: Tensor, gy: Tensor, w_last: bool, g: Geometry) -> tuple[bool]:
    """What the rules of `conv_dw` need besides the settings and the saved tensors."""
    return (is_channels_last(x),)


def conv_dw_grads(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    w_last: bool,
    g: Geometry,
    x_last: bool,
    want_x: bool,
    want_gy: bool,
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `conv_dw`."""
    return (
        conv_dx(gy, grad, x_last, False, g) if want_x else None,
        conv(x, grad, None, False, g) if want_gy else None,
    )


def conv_dw_tangent_x(
    tangent: Tensor, x: Tensor, gy: Tensor, w_last: bool, g: Geometry, x_last: bool
) -> Tensor:
    """The term of the forward derivative of `conv_dw` that `x` gives."""
    return conv_dw(tangent, gy, w_last, g)


def conv_dw_tangent_gy(
    tangent: Tensor, x: Tensor, gy: Tensor, w_last: bool, g: Geometry, x_last: bool
) -> Tensor:
    """The term of the forward derivative of `conv_dw` that `gy` gives."""
    return conv_dw(x, tangent, w_last, g)


# Runs `conv_dw` by its plan, with a graph node if one is needed.
conv_dw_node = autograd.Primitive(
    name="ConvDw",
    count=2,
    choose=choose_conv_dw,
    facts=conv_dw_facts,
    grads=conv_dw_grads,
    tangents=[conv_dw_tangent_x, conv_dw_tangent_gy],
    saved={0: [1], 1: [0]},
)
