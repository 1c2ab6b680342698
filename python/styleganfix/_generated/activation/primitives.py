# Generated from spec/activation/op.yaml by `python -m opgen`. Do not edit.

"""A bias, an activation, a gain and a clamp, in one step.

The derivative multiplies by a slope, which is `gate`. That is linear in what it multiplies,
so it is its own adjoint. Most slopes can be read from the result, and then nothing else is
saved. A piecewise linear activation has a constant slope, so every order is one more `gate`.
For a smooth one the slope's own change is a short formula in stock's ops.
"""

from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import autograd, given, is_plain, is_watched, kernel_choice, node_choice

from .activation import Activation
from .bias import bias_gradient, biased, spread
from .portable import portable_activate, portable_gate
from .rules import clamp_alone, is_piecewise_linear, slope_change
from .stepwise import stepwise_activate, stepwise_gate
from .stock_node import stock_steps, stock_steps_pay, stock_steps_serve


def activate_on_portable(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """`activate` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_activate(x, b, a)


def activate_on_stepwise(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's kernel for each step, all writing to the one new tensor."""
    return stepwise_activate(x, b, a)


def choose_activate(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """The first kernel of `activate` that applies."""
    choice = kernel_choice(x, b)
    if choice in ["auto", "stepwise"] and is_plain(x, b):
        return activate_on_stepwise
    return activate_on_portable


def activate_on_stock_node(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's own graph nodes, where one of ours costs more than the passes that it saves."""
    return stock_steps(x, b, a)


def choose_activate_node(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """What stock autograd records in place of `activate`, if anything."""
    choice = node_choice()
    if (
        stock_steps_pay(x, a) if choice == "auto" else choice == "stock_node"
    ) and stock_steps_serve(a):
        return activate_on_stock_node
    return None


def activate(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """An activation of `x` plus a bias, whose slope can be read from its result."""
    if is_watched(x, b):
        return activate_on_portable(x, b, a)
    return activate_node(x, b, a)


def activate_grads(
    grad: Tensor, result: Tensor, a: Activation, want_x: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `activate`."""
    dx = gate(grad, result, a) if want_x or want_b else None
    return (given(dx) if want_x else None, bias_gradient(given(dx), a.axis) if want_b else None)


def choose_activate_grads(
    grad: Tensor, result: Tensor, a: Activation, want_x: bool, want_b: bool
) -> Any:
    """The first kernel of all gradients of `activate` that applies, if any does."""
    return None


def activate_tangent_x(tangent: Tensor, result: Tensor, a: Activation) -> Tensor:
    """The term of the forward derivative of `activate` that `x` gives."""
    return gate(tangent, result, a)


def activate_tangent_b(tangent: Tensor, result: Tensor, a: Activation) -> Tensor:
    """The term of the forward derivative of `activate` that `b` gives."""
    return gate(spread(tangent, result, a.axis), result, a)


def activate_on_triton(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_activate

    return fused_activate(x, b, a)


def choose_activate_or_triton(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_activate(x, b, a)
    if triton.takes(x, b):
        return triton.prepare(activate_on_triton, activate_on_portable, usual, x, b, a)
    return usual


def activate_grads_on_triton(
    grad: Tensor, result: Tensor, a: Activation, want_x: bool, want_b: bool
) -> Any:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_map

    return fused_map(result, None, grad, None, (want_x, True), a)[:2]


def choose_activate_grads_or_triton(
    grad: Tensor, result: Tensor, a: Activation, want_x: bool, want_b: bool
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_activate_grads(grad, result, a, want_x, want_b)
    if triton.takes_all(grad, result) and want_b:
        return triton.prepare(
            activate_grads_on_triton,
            activate_grads,
            usual or activate_grads,
            grad,
            result,
            a,
            want_x,
            want_b,
        )
    return usual


# Runs `activate` by its plan, with a graph node if one is needed.
activate_node = autograd.Primitive(
    name="Activate",
    count=2,
    choose=choose_activate_or_triton,
    choose_node=choose_activate_node,
    grads=activate_grads,
    choose_joint=choose_activate_grads_or_triton,
    tangents=[activate_tangent_x, activate_tangent_b],
    saved={2: [0, 1]},
    fills_zeros=True,
)


def activate_folded_on_portable(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """`activate_folded` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_activate(x, b, a)


def activate_folded_on_stepwise(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's kernel for each step, all writing to the one new tensor."""
    return stepwise_activate(x, b, a)


def choose_activate_folded(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """The first kernel of `activate_folded` that applies."""
    choice = kernel_choice(x, b)
    if choice in ["auto", "stepwise"] and is_plain(x, b):
        return activate_folded_on_stepwise
    return activate_folded_on_portable


def activate_folded_on_stock_node(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's own graph nodes, where one of ours costs more than the passes that it saves."""
    return stock_steps(x, b, a)


def choose_activate_folded_node(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """What stock autograd records in place of `activate_folded`, if anything."""
    choice = node_choice()
    if (
        stock_steps_pay(x, a) if choice == "auto" else choice == "stock_node"
    ) and stock_steps_serve(a):
        return activate_folded_on_stock_node
    return None


def activate_folded(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The same for an activation that saves its input."""
    if is_watched(x, b):
        return activate_folded_on_portable(x, b, a)
    return activate_folded_node(x, b, a)


def activate_folded_grads(
    grad: Tensor, x: Tensor, b: Tensor | None, a: Activation, want_x: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `activate_folded`."""
    z = biased(x, b, a.axis) if want_x or want_b else None
    dx = gate(grad, given(z), a) if want_x or want_b else None
    return (given(dx) if want_x else None, bias_gradient(given(dx), a.axis) if want_b else None)


def choose_activate_folded_grads(
    grad: Tensor, x: Tensor, b: Tensor | None, a: Activation, want_x: bool, want_b: bool
) -> Any:
    """The first kernel of all gradients of `activate_folded` that applies, if any does."""
    return None


def activate_folded_tangent_x(
    tangent: Tensor, x: Tensor, b: Tensor | None, a: Activation
) -> Tensor:
    """The term of the forward derivative of `activate_folded` that `x` gives."""
    z = biased(x, b, a.axis)
    return gate(tangent, z, a)


def activate_folded_tangent_b(
    tangent: Tensor, x: Tensor, b: Tensor | None, a: Activation
) -> Tensor:
    """The term of the forward derivative of `activate_folded` that `b` gives."""
    z = biased(x, b, a.axis)
    return gate(spread(tangent, x, a.axis), z, a)


def activate_folded_on_triton(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_activate

    return fused_activate(x, b, a)


def choose_activate_folded_or_triton(x: Tensor, b: Tensor | None, a: Activation) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_activate_folded(x, b, a)
    if triton.takes(x, b):
        return triton.prepare(
            activate_folded_on_triton, activate_folded_on_portable, usual, x, b, a
        )
    return usual


def activate_folded_grads_on_triton(
    grad: Tensor, x: Tensor, b: Tensor | None, a: Activation, want_x: bool, want_b: bool
) -> Any:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_map

    return fused_map(x, b, grad, None, (True, want_b), a)[:2]


def choose_activate_folded_grads_or_triton(
    grad: Tensor, x: Tensor, b: Tensor | None, a: Activation, want_x: bool, want_b: bool
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_activate_folded_grads(grad, x, b, a, want_x, want_b)
    if triton.takes_all(grad, x, b) and want_x:
        return triton.prepare(
            activate_folded_grads_on_triton,
            activate_folded_grads,
            usual or activate_folded_grads,
            grad,
            x,
            b,
            a,
            want_x,
            want_b,
        )
    return usual


# Runs `activate_folded` by its plan, with a graph node if one is needed.
activate_folded_node = autograd.Primitive(
    name="ActivateFolded",
    count=2,
    choose=choose_activate_folded_or_triton,
    choose_node=choose_activate_folded_node,
    grads=activate_folded_grads,
    choose_joint=choose_activate_folded_grads_or_triton,
    tangents=[activate_folded_tangent_x, activate_folded_tangent_b],
    saved={0: [0, 1], 1: [0, 1]},
)


def gate_on_portable(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`gate` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_gate(v, source, a)


def gate_on_stepwise(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """Stock's kernel for each step, all writing to the one new tensor."""
    return stepwise_gate(v, source, a)


def choose_gate(v: Tensor, source: Tensor, a: Activation) -> Any:
    """The first kernel of `gate` that applies."""
    choice = kernel_choice(v, source)
    if choice in ["auto", "stepwise"] and is_plain(v, source):
        return gate_on_stepwise
    return gate_on_portable


def gate(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`v` times the slope at `source`, which is the result, or a folded activation's input."""
    if is_watched(v, source):
        return gate_on_portable(v, source, a)
    return gate_node(v, source, a)


def gate_facts(v: Tensor, source: Tensor, a: Activation) -> tuple[Activation]:
    """What the rules of `gate` need besides the settings and the saved tensors."""
    return (clamp_alone(a),)


def gate_skips(v: Tensor, source: Tensor, a: Activation) -> tuple[bool, bool]:
    """Which tensors of `gate` get no gradient."""
    return (False, a.act == "linear" or (is_piecewise_linear(a.act) and (not a.is_folded)))


def gate_grads(
    grad: Tensor,
    v: Tensor,
    source: Tensor,
    a: Activation,
    clamping: Activation,
    want_v: bool,
    want_source: bool,
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `gate`."""
    y = (
        (activate_folded(source.detach(), None, a) if a.is_folded and a.clamps else source.detach())
        if want_source
        else None
    )
    unclamped = (gate(v, given(y), clamping) if a.clamps else v) if want_source else None
    return (
        gate(grad, source, a) if want_v else None,
        (
            torch.zeros_like(v)
            if is_piecewise_linear(a.act)
            else slope_change(grad * given(unclamped), source, a.act, a.gain)
        )
        if want_source
        else None,
    )


def choose_gate_grads(
    grad: Tensor,
    v: Tensor,
    source: Tensor,
    a: Activation,
    clamping: Activation,
    want_v: bool,
    want_source: bool,
) -> Any:
    """The first kernel of all gradients of `gate` that applies, if any does."""
    return None


def gate_tangent_source(
    tangent: Tensor, v: Tensor, source: Tensor, a: Activation, clamping: Activation
) -> Tensor:
    """The term of the forward derivative of `gate` that `source` gives."""
    y = activate_folded(source.detach(), None, a) if a.is_folded and a.clamps else source.detach()
    unclamped = gate(v, y, clamping) if a.clamps else v
    return (
        torch.zeros_like(v)
        if is_piecewise_linear(a.act)
        else slope_change(tangent * unclamped, source, a.act, a.gain)
    )


def gate_tangent_v(
    tangent: Tensor, v: Tensor, source: Tensor, a: Activation, clamping: Activation
) -> Tensor:
    """The term of the forward derivative of `gate` that `v` gives."""
    return gate(tangent, source, a)


def gate_on_triton(v: Tensor, source: Tensor, a: Activation) -> Any:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_gate

    return fused_gate(v, source, a)


def choose_gate_or_triton(v: Tensor, source: Tensor, a: Activation) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_gate(v, source, a)
    if triton.takes(v, source):
        return triton.prepare(gate_on_triton, gate_on_portable, usual, v, source, a)
    return usual


def gate_grads_on_triton(
    grad: Tensor,
    v: Tensor,
    source: Tensor,
    a: Activation,
    clamping: Activation,
    want_v: bool,
    want_source: bool,
) -> Any:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_gate_grads

    return fused_gate_grads(grad, v, source, want_v, a)


def choose_gate_grads_or_triton(
    grad: Tensor,
    v: Tensor,
    source: Tensor,
    a: Activation,
    clamping: Activation,
    want_v: bool,
    want_source: bool,
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_gate_grads(grad, v, source, a, clamping, want_v, want_source)
    if triton.takes_all(grad, v, source) and want_source and (not is_piecewise_linear(a.act)):
        return triton.prepare(
            gate_grads_on_triton,
            gate_grads,
            usual or gate_grads,
            grad,
            v,
            source,
            a,
            clamping,
            want_v,
            want_source,
        )
    return usual


# Runs `gate` by its plan, with a graph node if one is needed.
gate_node = autograd.Primitive(
    name="Gate",
    count=2,
    choose=choose_gate_or_triton,
    facts=gate_facts,
    skips=gate_skips,
    grads=gate_grads,
    choose_joint=choose_gate_grads_or_triton,
    tangents=[gate_tangent_v, gate_tangent_source],
    saved={0: [1], 1: [0, 1]},
)
