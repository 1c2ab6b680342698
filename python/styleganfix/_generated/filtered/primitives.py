# Generated from spec/filtered/op.yaml by `python -m opgen`. Do not edit.

"""A leaky ReLU between an upsampling and a downsampling.

The activation is piecewise linear, so one code for each upsampled pixel holds its slope: 1
above zero, -1 at or below it, and 0 where it is clamped. Given the codes, the derivative is
linear: resample, multiply by the slopes, resample. That is `leak_gate`, and its adjoint is
itself with the two resamplings turned round. The image is saved only for a filter's gradient.
"""

from typing import Any

from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import autograd, given, is_plain, is_watched, kernel_choice

from ..activation.activation import Activation
from ..activation.bias import bias_gradient, biased, spread
from ..activation.primitives import activate
from ..common.images import CHANNELS, widened
from ..fir.filters import filter_gradient, filter_tangent
from ..fir.primitives import fir, fir_df
from ..fir.schedule import can_cut, has_depthwise_kernel
from .pieces import leak_gate_in_pieces, leak_in_pieces
from .plan import Filtering, activation_of, backwards, halfway, has_short_axes
from .planes import has_many_parts, leak_by_planes, leak_gate_by_planes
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


def leak_on_planes(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """On any device, a few planes at a time, so that only their upsampled images are stored."""
    return leak_by_planes(x, fu, fd, b, coded, p)


def choose_leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> Any:
    """The first kernel of `leak` that applies."""
    choice = kernel_choice(x, fu, fd, b)
    if (
        (has_depthwise_kernel(x) if choice == "auto" else choice == "pieces")
        and is_plain(x, fu, fd, b)
        and can_cut(x)
    ):
        return leak_on_pieces
    if (
        (has_many_parts(x, p) if choice == "auto" else choice == "planes")
        and is_plain(x, fu, fd, b)
        and (x.numel() > 0)
    ):
        return leak_on_planes
    return leak_on_portable


def leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> Tensor:
    """Add a bias, resample, apply a leaky ReLU and a clamp, and resample again.

    `codes` is int8, and empty unless `coded`. Its last two axes hold four codes to a byte. Its
    first two, flattened, start with the planes of `x`, grouped and laid out as a kernel likes.
    """
    if is_watched(x, fu, fd, b):
        return leak_on_portable(x, fu, fd, b, coded, p)[0]
    return leak_node(x, fu, fd, b, coded, p)


def leak_facts(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Filtering, Filtering, Activation]:
    """What the rules of `leak` need besides the settings and the saved tensors."""
    return (backwards(p), halfway(backwards(p)), activation_of(p))


def leak_grads(
    grad: Tensor,
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor,
    coded: bool,
    p: Filtering,
    back: Filtering,
    half_back: Filtering,
    a: Activation,
    want_x: bool,
    want_fu: bool,
    want_fd: bool,
    want_b: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `leak`."""
    dx = leak_gate(grad, fd, fu, codes, back) if want_x or want_b else None
    v = biased(widened(x), b, CHANNELS) if want_fu or want_fd else None
    h = activate(fir(given(v), fu, p.first), None, a) if want_fd else None
    dz = leak_gate(widened(grad), fd, None, codes, half_back) if want_fu else None
    return (
        given(dx) if want_x else None,
        filter_gradient(fir_df(given(v), given(dz), p.first), given(fu)) if want_fu else None,
        filter_gradient(fir_df(given(h), widened(grad), p.second), given(fd)) if want_fd else None,
        bias_gradient(given(dx), CHANNELS) if want_b else None,
    )


def leak_tangent_x(
    tangent: Tensor,
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor,
    coded: bool,
    p: Filtering,
    back: Filtering,
    half_back: Filtering,
    a: Activation,
) -> Tensor:
    """The term of the forward derivative of `leak` that `x` gives."""
    return leak_gate(tangent, fu, fd, codes, p)


def leak_tangent_fu(
    tangent: Tensor,
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor,
    coded: bool,
    p: Filtering,
    back: Filtering,
    half_back: Filtering,
    a: Activation,
) -> Tensor:
    """The term of the forward derivative of `leak` that `fu` gives."""
    v = biased(widened(x), b, CHANNELS)
    return leak_gate(v, filter_tangent(tangent, given(fu)), fd, codes, p).type_as(x)


def leak_tangent_fd(
    tangent: Tensor,
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor,
    coded: bool,
    p: Filtering,
    back: Filtering,
    half_back: Filtering,
    a: Activation,
) -> Tensor:
    """The term of the forward derivative of `leak` that `fd` gives."""
    v = biased(widened(x), b, CHANNELS)
    h = activate(fir(v, fu, p.first), None, a)
    return fir(h, filter_tangent(tangent, given(fd)), p.second).type_as(x)


def leak_tangent_b(
    tangent: Tensor,
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor,
    coded: bool,
    p: Filtering,
    back: Filtering,
    half_back: Filtering,
    a: Activation,
) -> Tensor:
    """The term of the forward derivative of `leak` that `b` gives."""
    return leak_gate(spread(tangent, x, CHANNELS), fu, fd, codes, p)


def leak_on_triton(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> Any:
    """One launch on a GPU, which stores no upsampled image."""
    from .triton_launch import fused_leak

    return fused_leak(x, fu, fd, b, coded, p)


def choose_leak_or_triton(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_leak(x, fu, fd, b, coded, p)
    if triton.takes(x, fu, fd, b) and has_short_axes(p):
        return triton.prepare(leak_on_triton, leak_on_portable, usual, x, fu, fd, b, coded, p)
    return usual


# Runs `leak` by its plan, with a graph node if one is needed.
leak_node = autograd.Primitive(
    name="Leak",
    count=4,
    choose=choose_leak_or_triton,
    facts=leak_facts,
    grads=leak_grads,
    tangents=[leak_tangent_x, leak_tangent_fu, leak_tangent_fd, leak_tangent_b],
    saved={0: [1, 2], 1: [0, 1, 2, 3], 2: [0, 1, 2, 3], 3: [1, 2], 5: [0, 1, 3]},
    keeps=True,
)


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


def leak_gate_on_planes(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """On any device, a few planes at a time, so that only their upsampled images are stored."""
    return leak_gate_by_planes(v, fu, fd, codes, p)


def choose_leak_gate(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Any:
    """The first kernel of `leak_gate` that applies."""
    choice = kernel_choice(v, fu, fd, codes)
    if (
        (has_depthwise_kernel(v) if choice == "auto" else choice == "pieces")
        and is_plain(v, fu, fd, codes)
        and can_cut(v)
    ):
        return leak_gate_on_pieces
    if (
        (has_many_parts(v, p) if choice == "auto" else choice == "planes")
        and is_plain(v, fu, fd, codes)
        and (v.numel() > 0)
    ):
        return leak_gate_on_planes
    return leak_gate_on_portable


def leak_gate(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """Resample, multiply by the slopes that `codes` hold, and resample again."""
    codes = codes.detach()
    if is_watched(v, fu, fd, codes):
        return leak_gate_on_portable(v, fu, fd, codes, p)
    return leak_gate_node(v, fu, fd, codes, p)


def leak_gate_facts(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> tuple[Filtering, Filtering, Filtering]:
    """What the rules of `leak_gate` need besides the settings and the saved tensors."""
    return (backwards(p), halfway(p), halfway(backwards(p)))


def leak_gate_grads(
    grad: Tensor,
    v: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    codes: Tensor,
    p: Filtering,
    back: Filtering,
    half: Filtering,
    half_back: Filtering,
    want_v: bool,
    want_fu: bool,
    want_fd: bool,
    want_codes: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `leak_gate`."""
    h = leak_gate(widened(v), fu, None, codes, half) if want_fd else None
    dz = leak_gate(widened(grad), fd, None, codes, half_back) if want_fu else None
    return (
        leak_gate(grad, fd, fu, codes, back) if want_v else None,
        filter_gradient(fir_df(widened(v), given(dz), p.first), given(fu)) if want_fu else None,
        filter_gradient(fir_df(given(h), widened(grad), p.second), given(fd)) if want_fd else None,
        None,
    )


def leak_gate_tangent_fu(
    tangent: Tensor,
    v: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    codes: Tensor,
    p: Filtering,
    back: Filtering,
    half: Filtering,
    half_back: Filtering,
) -> Tensor:
    """The term of the forward derivative of `leak_gate` that `fu` gives."""
    return leak_gate(v, filter_tangent(tangent, given(fu)), fd, codes, p)


def leak_gate_tangent_fd(
    tangent: Tensor,
    v: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    codes: Tensor,
    p: Filtering,
    back: Filtering,
    half: Filtering,
    half_back: Filtering,
) -> Tensor:
    """The term of the forward derivative of `leak_gate` that `fd` gives."""
    return leak_gate(v, fu, filter_tangent(tangent, given(fd)), codes, p)


def leak_gate_tangent_v(
    tangent: Tensor,
    v: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    codes: Tensor,
    p: Filtering,
    back: Filtering,
    half: Filtering,
    half_back: Filtering,
) -> Tensor:
    """The term of the forward derivative of `leak_gate` that `v` gives."""
    return leak_gate(tangent, fu, fd, codes, p)


def leak_gate_on_triton(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Any:
    """One launch on a GPU, which stores no upsampled image."""
    from .triton_launch import fused_leak_gate

    return fused_leak_gate(v, fu, fd, codes, p)


def choose_leak_gate_or_triton(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_leak_gate(v, fu, fd, codes, p)
    if triton.takes(v, fu, fd, codes) and has_short_axes(p):
        return triton.prepare(
            leak_gate_on_triton, leak_gate_on_portable, usual, v, fu, fd, codes, p
        )
    return usual


# Runs `leak_gate` by its plan, with a graph node if one is needed.
leak_gate_node = autograd.Primitive(
    name="LeakGate",
    count=4,
    choose=choose_leak_gate_or_triton,
    facts=leak_gate_facts,
    grads=leak_gate_grads,
    tangents=[leak_gate_tangent_v, leak_gate_tangent_fu, leak_gate_tangent_fd, None],
    saved={0: [1, 2], 1: [0, 1, 2], 2: [0, 1, 2], 3: [0, 1, 2]},
)
