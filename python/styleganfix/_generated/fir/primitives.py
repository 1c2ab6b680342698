# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.

"""Resampling an image with a FIR filter.

Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
`fir` again. A separable filter stands for its outer product with itself.
"""

from typing import Any

from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import autograd, given, is_plain, is_watched, kernel_choice

from .at_once import fir_at_once
from .filters import filter_gradient, filter_tangent
from .geometry import Resampling, adjoint
from .pieces import fir_in_pieces
from .portable import portable_fir, portable_fir_df
from .schedule import can_cut, has_small_phases, turning_pays


def fir_on_portable(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """`fir` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_fir(x, f, r)


def fir_on_at_once(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """A small image that is both upsampled and downsampled, in one call and not one per phase."""
    return fir_at_once(x, f, r)


def fir_on_pieces(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """On a CPU, pieces that stay in cache, with their planes side by side in the vectors."""
    return fir_in_pieces(x, f, r)


def choose_fir(x: Tensor, f: Tensor | None, r: Resampling) -> Any:
    """The first kernel of `fir` that applies."""
    choice = kernel_choice(x, f)
    if (
        (has_small_phases(x, r) if choice == "auto" else choice == "at_once")
        and is_plain(x, f)
        and x.is_cpu
    ):
        return fir_on_at_once
    if (
        (f is not None and turning_pays(x, r) if choice == "auto" else choice == "pieces")
        and is_plain(x, f)
        and can_cut(x)
    ):
        return fir_on_pieces
    return fir_on_portable


def fir(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image. `f` is 2-D, separable or absent, and float32 if `x` is narrower."""
    if is_watched(x, f):
        return fir_on_portable(x, f, r)
    return fir_node(x, f, r)


def fir_facts(x: Tensor, f: Tensor | None, r: Resampling) -> tuple[Resampling]:
    """What the rules of `fir` need besides the settings and the saved tensors."""
    return (adjoint(r),)


def fir_grads(
    grad: Tensor,
    x: Tensor,
    f: Tensor | None,
    r: Resampling,
    back: Resampling,
    want_x: bool,
    want_f: bool,
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `fir`."""
    return (
        fir(grad, f, back) if want_x else None,
        filter_gradient(fir_df(x, grad, r), given(f)) if want_f else None,
    )


def fir_tangent_f(
    tangent: Tensor, x: Tensor, f: Tensor | None, r: Resampling, back: Resampling
) -> Tensor:
    """The term of the forward derivative of `fir` that `f` gives."""
    return fir(x, filter_tangent(tangent, given(f)), r)


def fir_tangent_x(
    tangent: Tensor, x: Tensor, f: Tensor | None, r: Resampling, back: Resampling
) -> Tensor:
    """The term of the forward derivative of `fir` that `x` gives."""
    return fir(tangent, f, r)


def fir_on_triton(x: Tensor, f: Tensor | None, r: Resampling) -> Any:
    """One launch on a GPU, or two for a long separable filter. It skips the inserted zeros."""
    from .triton_launch import fused_fir

    return fused_fir(x, f, r, x.dtype)


def choose_fir_or_triton(x: Tensor, f: Tensor | None, r: Resampling) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_fir(x, f, r)
    if triton.takes(x, f):
        return triton.prepare(fir_on_triton, fir_on_portable, usual, x, f, r)
    return usual


# Runs `fir` by its plan, with a graph node if one is needed.
fir_node = autograd.Primitive(
    name="Fir",
    count=2,
    choose=choose_fir_or_triton,
    facts=fir_facts,
    grads=fir_grads,
    tangents=[fir_tangent_x, fir_tangent_f],
    saved={0: [1], 1: [0, 1]},
)


def fir_df_on_portable(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """`fir_df` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_fir_df(x, gy, r)


def choose_fir_df(x: Tensor, gy: Tensor, r: Resampling) -> Any:
    """The first kernel of `fir_df` that applies."""
    return fir_df_on_portable


def fir_df(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """The adjoint of `fir` in a 2-D filter."""
    if is_watched(x, gy):
        return fir_df_on_portable(x, gy, r)
    return fir_df_node(x, gy, r)


def fir_df_facts(x: Tensor, gy: Tensor, r: Resampling) -> tuple[Resampling]:
    """What the rules of `fir_df` need besides the settings and the saved tensors."""
    return (adjoint(r),)


def fir_df_grads(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    r: Resampling,
    back: Resampling,
    want_x: bool,
    want_gy: bool,
) -> tuple[Tensor | None, Tensor | None]:
    """The wanted gradients of `fir_df`."""
    return (fir(gy, grad, back) if want_x else None, fir(x, grad, r) if want_gy else None)


def fir_df_tangent_x(
    tangent: Tensor, x: Tensor, gy: Tensor, r: Resampling, back: Resampling
) -> Tensor:
    """The term of the forward derivative of `fir_df` that `x` gives."""
    return fir_df(tangent, gy, r)


def fir_df_tangent_gy(
    tangent: Tensor, x: Tensor, gy: Tensor, r: Resampling, back: Resampling
) -> Tensor:
    """The term of the forward derivative of `fir_df` that `gy` gives."""
    return fir_df(x, tangent, r)


# Runs `fir_df` by its plan, with a graph node if one is needed.
fir_df_node = autograd.Primitive(
    name="FirDf",
    count=2,
    choose=choose_fir_df,
    facts=fir_df_facts,
    grads=fir_df_grads,
    tangents=[fir_df_tangent_x, fir_df_tangent_gy],
    saved={0: [1], 1: [0]},
)
