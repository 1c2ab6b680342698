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
from .stock_node import stock_steps, stock_steps_pay


def activate_on_portable(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """`activate` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_activate(x, b, a)


def activate_on_stepwise(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's kernel for each step, all writing to the one new tensor."""
    return stepwise_activate(x, b, a)


def activate_on_triton(x: Tensor, b: Tensor | None, a: Activation, in_graph: bool) -> Tensor:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_activate

    return fused_activate(x, b, a)


def activate_kernel(x: Tensor, b: Tensor | None, a: Activation, in_graph: bool) -> Tensor:
    """The value of `activate`, from the first row of the table that applies."""
    if triton.takes(x, b):
        fused = triton.attempt(activate_on_triton, activate_kernel, x, b, a, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(x, b)
    if choice in ["auto", "stepwise"] and is_plain(x, b):
        return activate_on_stepwise(x, b, a)
    return activate_on_portable(x, b, a)


@autograd.with_eager_form
class ActivateNode(torch.autograd.Function):
    """The graph node of `activate`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
        return autograd.run_kernel(activate_kernel, x, b, a, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (_, _, a) = inputs
        ctx.a = a
        autograd.prepare(ctx, output)
        ctx.save_for_backward(output)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        (result,) = ctx.saved_tensors
        a = ctx.a
        (want_x, want_b) = autograd.wanted(ctx, 2)
        return (*autograd.without_autocast(activate_grads, grad, a, result, want_x, want_b), None)

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (result,) = autograd.primals(ctx)
        a = ctx.a
        return autograd.sum_tangents(
            tangents,
            lambda tangent: activate_tangent_x(tangent, a, result),
            lambda tangent: activate_tangent_b(tangent, a, result),
        )


def activate_node(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Run `activate`, with a graph node if one is needed."""
    return autograd.apply(ActivateNode, activate_kernel, (x, b), a)


def activate_on_stock_node(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's own graph nodes, where one of ours costs more than the passes that it saves."""
    return stock_steps(x, b, a)


def activate(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """An activation of `x` plus a bias, whose slope can be read from its result."""
    if is_watched(x, b):
        return activate_on_portable(x, b, a)
    choice = node_choice()
    if stock_steps_pay(x, b, a) if choice == "auto" else choice == "stock_node":
        return activate_on_stock_node(x, b, a)
    return activate_node(x, b, a)


def activate_grads_on_triton(
    grad: Tensor, a: Activation, result: Tensor, want_x: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None]:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_map

    return fused_map(result, None, grad, None, (want_x, True), a)[:2]


def activate_grads(
    grad: Tensor, a: Activation, result: Tensor, want_x: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `activate`."""
    if triton.takes_all(grad, result) and want_b:
        fused = triton.attempt(
            activate_grads_on_triton, activate_grads, grad, a, result, want_x, want_b
        )
        if fused is not None:
            return fused
    dx = gate(grad, result, a) if want_x or want_b else None
    return (given(dx) if want_x else None, bias_gradient(given(dx), a.axis) if want_b else None)


def activate_tangent_x(tangent: Tensor, a: Activation, result: Tensor) -> Tensor:
    """The term of the forward derivative of `activate` that `x` gives."""
    return gate(tangent, result, a)


def activate_tangent_b(tangent: Tensor, a: Activation, result: Tensor) -> Tensor:
    """The term of the forward derivative of `activate` that `b` gives."""
    return gate(spread(tangent, result, a.axis), result, a)


def activate_folded_on_portable(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """`activate_folded` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_activate(x, b, a)


def activate_folded_on_stepwise(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's kernel for each step, all writing to the one new tensor."""
    return stepwise_activate(x, b, a)


def activate_folded_on_triton(x: Tensor, b: Tensor | None, a: Activation, in_graph: bool) -> Tensor:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_activate

    return fused_activate(x, b, a)


def activate_folded_kernel(x: Tensor, b: Tensor | None, a: Activation, in_graph: bool) -> Tensor:
    """The value of `activate_folded`, from the first row of the table that applies."""
    if triton.takes(x, b):
        fused = triton.attempt(activate_folded_on_triton, activate_folded_kernel, x, b, a, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(x, b)
    if choice in ["auto", "stepwise"] and is_plain(x, b):
        return activate_folded_on_stepwise(x, b, a)
    return activate_folded_on_portable(x, b, a)


@autograd.with_eager_form
class ActivateFoldedNode(torch.autograd.Function):
    """The graph node of `activate_folded`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
        return autograd.run_kernel(activate_folded_kernel, x, b, a, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, b, a) = inputs
        ctx.a = a
        autograd.prepare(ctx, x, b)
        ctx.save_for_backward(x, b)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        (x, b) = ctx.saved_tensors
        a = ctx.a
        (want_x, want_b) = autograd.wanted(ctx, 2)
        return (
            *autograd.without_autocast(activate_folded_grads, grad, x, b, a, want_x, want_b),
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, b) = autograd.primals(ctx)
        a = ctx.a
        return autograd.sum_tangents(
            tangents,
            lambda tangent: activate_folded_tangent_x(tangent, x, b, a),
            lambda tangent: activate_folded_tangent_b(tangent, x, b, a),
        )


def activate_folded_node(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Run `activate_folded`, with a graph node if one is needed."""
    return autograd.apply(ActivateFoldedNode, activate_folded_kernel, (x, b), a)


def activate_folded_on_stock_node(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """Stock's own graph nodes, where one of ours costs more than the passes that it saves."""
    return stock_steps(x, b, a)


def activate_folded(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The same for an activation that gives one result at two inputs, and so saves its input."""
    if is_watched(x, b):
        return activate_folded_on_portable(x, b, a)
    choice = node_choice()
    if stock_steps_pay(x, b, a) if choice == "auto" else choice == "stock_node":
        return activate_folded_on_stock_node(x, b, a)
    return activate_folded_node(x, b, a)


def activate_folded_grads_on_triton(
    grad: Tensor, x: Tensor, b: Tensor | None, a: Activation, want_x: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None]:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_map

    return fused_map(x, b, grad, None, (True, want_b), a)[:2]


def activate_folded_grads(
    grad: Tensor, x: Tensor, b: Tensor | None, a: Activation, want_x: bool, want_b: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `activate_folded`."""
    if triton.takes_all(grad, x, b) and want_x:
        fused = triton.attempt(
            activate_folded_grads_on_triton, activate_folded_grads, grad, x, b, a, want_x, want_b
        )
        if fused is not None:
            return fused
    z = biased(x, b, a.axis) if want_x or want_b else None
    dx = gate(grad, given(z), a) if want_x or want_b else None
    return (given(dx) if want_x else None, bias_gradient(given(dx), a.axis) if want_b else None)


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


def gate_on_portable(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`gate` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_gate(v, source, a)


def gate_on_stepwise(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """Stock's kernel for each step, all writing to the one new tensor."""
    return stepwise_gate(v, source, a)


def gate_on_triton(v: Tensor, source: Tensor, a: Activation, in_graph: bool) -> Tensor:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_gate

    return fused_gate(v, source, a)


def gate_kernel(v: Tensor, source: Tensor, a: Activation, in_graph: bool) -> Tensor:
    """The value of `gate`, from the first row of the table that applies."""
    if triton.takes(v, source):
        fused = triton.attempt(gate_on_triton, gate_kernel, v, source, a, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(v, source)
    if choice in ["auto", "stepwise"] and is_plain(v, source):
        return gate_on_stepwise(v, source, a)
    return gate_on_portable(v, source, a)


@autograd.with_eager_form
class GateNode(torch.autograd.Function):
    """The graph node of `gate`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(v: Tensor, source: Tensor, a: Activation) -> Tensor:
        return autograd.run_kernel(gate_kernel, v, source, a, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (v, source, a) = inputs
        ctx.a = a
        needs = autograd.prepare(ctx, v, source, skipped={1: is_piecewise_linear(a.act)})
        ctx.save_for_backward(v if needs[1] else None, source)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 3
        (v, source) = ctx.saved_tensors
        a = ctx.a
        (want_v, want_source) = autograd.wanted(ctx, 2)
        return (
            *autograd.without_autocast(gate_grads, grad, v, source, a, want_v, want_source),
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (v, source) = autograd.primals(ctx)
        a = ctx.a
        return autograd.sum_tangents(
            tangents,
            lambda tangent: gate_tangent_v(tangent, source, a),
            lambda tangent: gate_tangent_source(tangent, v, source, a),
        )


def gate_node(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """Run `gate`, with a graph node if one is needed."""
    return autograd.apply(GateNode, gate_kernel, (v, source), a)


def gate(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`v` times the slope at `source`, which is the result, or a folded activation's input."""
    if is_watched(v, source):
        return gate_on_portable(v, source, a)
    return gate_node(v, source, a)


def gate_grads_on_triton(
    grad: Tensor, v: Tensor, source: Tensor, a: Activation, want_v: bool, want_source: bool
) -> tuple[Tensor | None, Tensor | None]:
    """One launch on a GPU, which reads and writes each tensor once."""
    from .triton_launch import fused_gate_grads

    return fused_gate_grads(grad, v, source, want_v, a)


def gate_grads(
    grad: Tensor, v: Tensor, source: Tensor, a: Activation, want_v: bool, want_source: bool
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `gate`."""
    want_source = want_source and (not is_piecewise_linear(a.act))
    if triton.takes_all(grad, v, source) and want_source:
        fused = triton.attempt(
            gate_grads_on_triton, gate_grads, grad, v, source, a, want_v, want_source
        )
        if fused is not None:
            return fused
    y = (
        (activate_folded(source.detach(), None, a) if a.is_folded and a.clamps else source.detach())
        if want_source
        else None
    )
    unclamped = (gate(v, given(y), clamp_alone(a)) if a.clamps else v) if want_source else None
    return (
        gate(grad, source, a) if want_v else None,
        slope_change(grad * given(unclamped), source, a.act, a.gain) if want_source else None,
    )


def gate_tangent_source(tangent: Tensor, v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """The term of the forward derivative of `gate` that `source` gives."""
    y = activate_folded(source.detach(), None, a) if a.is_folded and a.clamps else source.detach()
    unclamped = gate(v, y, clamp_alone(a)) if a.clamps else v
    return (
        torch.zeros_like(v)
        if is_piecewise_linear(a.act)
        else slope_change(tangent * unclamped, source, a.act, a.gain)
    )


def gate_tangent_v(tangent: Tensor, source: Tensor, a: Activation) -> Tensor:
    """The term of the forward derivative of `gate` that `v` gives."""
    return gate(tangent, source, a)
