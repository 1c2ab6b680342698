# Generated from spec/filtered/op.yaml by `python -m opgen`. Do not edit.

"""A leaky ReLU between an upsampling and a downsampling.

The activation is piecewise linear, so one code for each upsampled pixel holds its slope: 1
above zero, -1 at or below it, and 0 where it is clamped. Given the codes, the derivative is
linear: resample, multiply by the slopes, resample. That is `leak_gate`, and its adjoint is
itself with the two resamplings turned round. The image is saved only for a filter's gradient.
"""

from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import autograd, given, is_plain, is_watched, kernel_choice

from ..activation.bias import bias_gradient, biased, spread
from ..activation.primitives import activate
from ..common.images import CHANNELS, SPACE, widened
from ..fir.filters import filter_gradient, filter_tangent
from ..fir.primitives import fir, fir_df
from ..fir.schedule import can_cut, has_depthwise_kernel
from .pieces import leak_gate_in_pieces, leak_in_pieces
from .plan import Filtering, activation_of, backwards, halfway
from .portable import portable_leak, portable_leak_gate


def leak_on_portable(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """`leak` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_leak(x, fu, fd, b, coded, p)


def leak_on_pieces(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """On a CPU, every step on one piece while it is in cache. No whole upsampled image is made."""
    return leak_in_pieces(x, fu, fd, b, coded, p)


def leak_on_triton(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    coded: bool,
    p: Filtering,
    in_graph: bool,
) -> tuple[Tensor, Tensor]:
    """One launch on a GPU for separable filters, which stores no upsampled image."""
    from .triton_launch import fused_leak

    return fused_leak(x, fu, fd, b, coded, p)


def leak_kernel(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    coded: bool,
    p: Filtering,
    in_graph: bool,
) -> tuple[Tensor, Tensor]:
    """The value of `leak`, from the first row of the table that applies."""
    if triton.takes(x, fu, fd, b):
        fused = triton.attempt(leak_on_triton, leak_kernel, x, fu, fd, b, coded, p, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(x, fu, fd, b)
    if (
        (has_depthwise_kernel(x) if choice == "auto" else choice == "pieces")
        and is_plain(x, fu, fd, b)
        and can_cut(x)
    ):
        return leak_on_pieces(x, fu, fd, b, coded, p)
    return leak_on_portable(x, fu, fd, b, coded, p)


@autograd.with_eager_form
class LeakNode(torch.autograd.Function):
    """The graph node of `leak`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(
        x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
    ) -> tuple[Tensor, Tensor]:
        return autograd.run_kernel(leak_kernel, x, fu, fd, b, coded, p, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
        (x, fu, fd, b, _, p) = inputs
        ctx.p = p
        needs = autograd.prepare(ctx, x, fu, fd, b, output[1])
        ctx.save_for_backward(
            x if needs[1] or needs[2] else None,
            fu,
            fd,
            b if needs[1] or needs[2] else None,
            output[1] if needs[0] or needs[1] or needs[3] else None,
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None, *_: Any) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 6
        (x, fu, fd, b, codes) = ctx.saved_tensors
        p = ctx.p
        (want_x, want_fu, want_fd, want_b) = autograd.wanted(ctx, 4)
        return (
            *autograd.without_autocast(
                leak_grads, grad, x, fu, fd, b, p, codes, want_x, want_fu, want_fd, want_b
            ),
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> tuple[Tensor, None]:
        (x, fu, fd, b, codes) = autograd.primals(ctx)
        p = ctx.p
        return autograd.sum_tangents(
            tangents,
            lambda tangent: leak_tangent_x(tangent, fu, fd, p, codes),
            lambda tangent: leak_tangent_fu(tangent, x, fu, fd, b, p, codes),
            lambda tangent: leak_tangent_fd(tangent, x, fu, fd, b, p),
            lambda tangent: leak_tangent_b(tangent, x, fu, fd, p, codes),
        ), None


def leak_node(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> Tensor:
    """Run `leak`, with a graph node if one is needed."""
    return autograd.apply(LeakNode, leak_kernel, (x, fu, fd, b), coded, p)[0]


def leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> Tensor:
    """Add a bias, resample, apply a leaky ReLU and a clamp, and resample again.

    `codes` is int8, and empty unless `coded`. Its last two axes are the upsampled image's. Its
    first two, flattened, start with the planes of `x`, grouped and laid out as a kernel likes.
    """
    if is_watched(x, fu, fd, b):
        return leak_on_portable(x, fu, fd, b, coded, p)[0]
    return leak_node(x, fu, fd, b, coded, p)


def leak_grads(
    grad: Tensor,
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    p: Filtering,
    codes: Tensor,
    want_x: bool,
    want_fu: bool,
    want_fd: bool,
    want_b: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `leak`."""
    dx = leak_gate(grad, fd, fu, codes, backwards(p)) if want_x or want_b else None
    v = biased(widened(x), b, CHANNELS) if want_fu or want_fd else None
    h = activate(fir(given(v), fu, p.first), None, activation_of(p)) if want_fd else None
    dz = leak_gate(widened(grad), fd, None, codes, halfway(backwards(p))) if want_fu else None
    return (
        given(dx) if want_x else None,
        filter_gradient(fir_df(given(v), given(dz), p.first), given(fu)) if want_fu else None,
        filter_gradient(fir_df(given(h), widened(grad), p.second), given(fd)) if want_fd else None,
        bias_gradient(given(dx), CHANNELS) if want_b else None,
    )


def leak_tangent_x(
    tangent: Tensor, fu: Tensor | None, fd: Tensor | None, p: Filtering, codes: Tensor
) -> Tensor:
    """The term of the forward derivative of `leak` that `x` gives."""
    return leak_gate(tangent, fu, fd, codes, p)


def leak_tangent_fu(
    tangent: Tensor,
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    p: Filtering,
    codes: Tensor,
) -> Tensor:
    """The term of the forward derivative of `leak` that `fu` gives."""
    v = biased(widened(x), b, CHANNELS)
    return leak_gate(v, filter_tangent(tangent, given(fu)), fd, codes, p).type_as(x)


def leak_tangent_fd(
    tangent: Tensor, x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, p: Filtering
) -> Tensor:
    """The term of the forward derivative of `leak` that `fd` gives."""
    v = biased(widened(x), b, CHANNELS)
    h = activate(fir(v, fu, p.first), None, activation_of(p))
    return fir(h, filter_tangent(tangent, given(fd)), p.second).type_as(x)


def leak_tangent_b(
    tangent: Tensor, x: Tensor, fu: Tensor | None, fd: Tensor | None, p: Filtering, codes: Tensor
) -> Tensor:
    """The term of the forward derivative of `leak` that `b` gives."""
    return leak_gate(spread(tangent, x, CHANNELS), fu, fd, codes, p)


def leak_gate_on_portable(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """`leak_gate` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_leak_gate(v, fu, fd, codes, p)


def leak_gate_on_pieces(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """On a CPU, every step on one piece while it is in cache. No whole upsampled image is made."""
    return leak_gate_in_pieces(v, fu, fd, codes, p)


def leak_gate_on_triton(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering, in_graph: bool
) -> Tensor:
    """One launch on a GPU for separable filters, which stores no upsampled image."""
    from .triton_launch import fused_filtering

    return fused_filtering(v, fu, fd, None, codes, True, p)


def leak_gate_kernel(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering, in_graph: bool
) -> Tensor:
    """The value of `leak_gate`, from the first row of the table that applies."""
    if triton.takes(v, fu, fd, codes) and codes.shape[:SPACE] == v.shape[:SPACE]:
        fused = triton.attempt(leak_gate_on_triton, leak_gate_kernel, v, fu, fd, codes, p, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(v, fu, fd, codes)
    if (
        (has_depthwise_kernel(v) if choice == "auto" else choice == "pieces")
        and is_plain(v, fu, fd, codes)
        and can_cut(v)
    ):
        return leak_gate_on_pieces(v, fu, fd, codes, p)
    return leak_gate_on_portable(v, fu, fd, codes, p)


@autograd.with_eager_form
class LeakGateNode(torch.autograd.Function):
    """The graph node of `leak_gate`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(
        v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
    ) -> Tensor:
        return autograd.run_kernel(leak_gate_kernel, v, fu, fd, codes, p, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (v, fu, fd, codes, p) = inputs
        ctx.p = p
        needs = autograd.prepare(ctx, v, fu, fd, codes)
        ctx.save_for_backward(
            v if needs[1] or needs[2] else None,
            fu if needs[0] or needs[1] or needs[2] else None,
            fd if needs[0] or needs[1] or needs[2] else None,
            codes if needs[0] or needs[1] or needs[2] else None,
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        (v, fu, fd, codes) = ctx.saved_tensors
        p = ctx.p
        (want_v, want_fu, want_fd, _) = autograd.wanted(ctx, 4)
        return (
            *autograd.without_autocast(
                leak_gate_grads, grad, v, fu, fd, codes, p, want_v, want_fu, want_fd
            ),
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (v, fu, fd, codes) = autograd.primals(ctx)
        p = ctx.p
        return autograd.sum_tangents(
            tangents,
            lambda tangent: leak_gate_tangent_v(tangent, fu, fd, codes, p),
            lambda tangent: leak_gate_tangent_fu(tangent, v, fu, fd, codes, p),
            lambda tangent: leak_gate_tangent_fd(tangent, v, fu, fd, codes, p),
            None,
        )


def leak_gate_node(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """Run `leak_gate`, with a graph node if one is needed."""
    return autograd.apply(LeakGateNode, leak_gate_kernel, (v, fu, fd, codes), p)


def leak_gate(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """Resample, multiply by the slopes that `codes` hold, and resample again."""
    codes = codes.detach()
    if is_watched(v, fu, fd, codes):
        return leak_gate_on_portable(v, fu, fd, codes, p)
    return leak_gate_node(v, fu, fd, codes, p)


def leak_gate_grads(
    grad: Tensor,
    v: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    codes: Tensor,
    p: Filtering,
    want_v: bool,
    want_fu: bool,
    want_fd: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `leak_gate`."""
    h = leak_gate(widened(v), fu, None, codes, halfway(p)) if want_fd else None
    dz = leak_gate(widened(grad), fd, None, codes, halfway(backwards(p))) if want_fu else None
    return (
        leak_gate(grad, fd, fu, codes, backwards(p)) if want_v else None,
        filter_gradient(fir_df(widened(v), given(dz), p.first), given(fu)) if want_fu else None,
        filter_gradient(fir_df(given(h), widened(grad), p.second), given(fd)) if want_fd else None,
        None,
    )


def leak_gate_tangent_fu(
    tangent: Tensor, v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """The term of the forward derivative of `leak_gate` that `fu` gives."""
    return leak_gate(v, filter_tangent(tangent, given(fu)), fd, codes, p)


def leak_gate_tangent_fd(
    tangent: Tensor, v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """The term of the forward derivative of `leak_gate` that `fd` gives."""
    return leak_gate(v, fu, filter_tangent(tangent, given(fd)), codes, p)


def leak_gate_tangent_v(
    tangent: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """The term of the forward derivative of `leak_gate` that `v` gives."""
    return leak_gate(tangent, fu, fd, codes, p)
