# Generated from spec/sampler/op.yaml by `python -m opgen`. Do not edit.

"""Sampling an image at grid points.

Take the derivative of order k of the sampled image with respect to each grid point,
and add up its terms in proportions `mix`. Paired with `gy`, that is linear in each of
the image, `gy` and `mix`. Its three partial gradients are `scatter`, `gather` and `dot`,
so they differentiate into each other. A derivative in the grid raises k by one. Order 0
has no mix.
"""

from typing import Any

from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import (
    autograd,
    is_deterministic,
    is_plain,
    is_watched,
    joint_choice,
    kernel_choice,
    stock_grid_sample,
)

from ..common.images import BATCH
from .gpu import fusing_beats_stock, highest_joint_order
from .jobs import (
    dot_grads_job,
    dot_grads_of,
    dot_job,
    dotted,
    gather_grads_job,
    gather_grads_of,
    gather_job,
    gathered,
    scatter_job,
    scattered,
)
from .joint import joint_gather_grads, joint_pass
from .planes import on_planes
from .portable import portable_dot, portable_gather, portable_scatter
from .rows import on_rows
from .sampling import Sampling, stock_has_mode
from .schedule import (
    can_pass,
    rows_beat_stock,
    rows_pay,
    shares_pay,
    stock_can_differentiate,
)
from .stock import (
    shared_grads,
    shared_sample,
    stock_sample_grads,
    stock_scatter,
    with_no_mix,
)
from .terms import as_terms, contract, grid_gradient, no_terms, raised_mix


def gather_on_portable(
    x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """`gather` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_gather(x, grid, mix, order, g)


def gather_on_rows(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel."""
    return gathered(on_rows(gather_job(x, grid, mix, order, g), g), g)


def gather_on_shares(
    x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """Stock's kernels give each thread whole samples, so a lone sample's channels are split."""
    return shared_sample(x, grid, g)


def gather_on_stock(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """Stock's kernels, for the value and the first gradients."""
    return stock_grid_sample(x, grid, g.mode, g.padding_mode, g.align_corners)


def gather_on_planes(
    x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return gathered(on_planes(gather_job(x, grid, mix, order, g), g), g)


def choose_gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Any:
    """The first kernel of `gather` that applies."""
    choice = kernel_choice(x, grid, mix)
    if (
        (rows_pay(x, order == 0, g) if choice == "auto" else choice == "rows")
        and is_plain(x, grid, mix)
        and can_pass(x, grid)
    ):
        return gather_on_rows
    if (
        (shares_pay(x, g) if choice == "auto" else choice == "shares")
        and is_plain(x, grid, mix)
        and grid.is_cpu
        and (grid.shape[BATCH] == 1)
        and (order == 0)
        and stock_has_mode(g)
    ):
        return gather_on_shares
    if order == 0 and stock_has_mode(g) and (choice in ["auto", "stock"]):
        return gather_on_stock
    if choice in ["auto", "planes"] and is_plain(x, grid, mix) and can_pass(x, grid):
        return gather_on_planes
    return gather_on_portable


def gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """A mix of the terms of one derivative of the sampled image."""
    if is_watched(x, grid, mix):
        return (
            stock_grid_sample(x, grid, g.mode, g.padding_mode, g.align_corners)
            if order == 0 and stock_has_mode(g)
            else gather_on_portable(x, grid, mix, order, g)
        )
    return gather_node(x, grid, mix, order, g)


def gather_grads(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `gather`."""
    return (
        scatter(grad, grid, mix, order, g) if want_x else None,
        grid_gradient(dot(x, grad, grid, order + 1, g), mix) if want_grid else None,
        dot(x, grad, grid, order, g) if want_mix else None,
    )


def gather_grads_on_rows(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel."""
    return gather_grads_of(on_rows(gather_grads_job(x, grad, grid, g), g), g)


def gather_grads_on_shares(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Stock's kernels give each thread whole samples, so a lone sample's channels are split."""
    return with_no_mix(shared_grads(grad, x, grid, True, g))


def gather_grads_on_stock(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Stock's kernels, for the value and the first gradients."""
    return with_no_mix(stock_sample_grads(grad, x, grid, True, g))


def gather_grads_on_planes(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return gather_grads_of(on_planes(gather_grads_job(x, grad, grid, g), g), g)


def gather_grads_on_in_place(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The portable kernels, summing in place. A joint pass finds its taps once."""
    return joint_gather_grads(x, grad, grid, g)


def choose_gather_grads(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> Any:
    """The first kernel of all gradients of `gather` that applies, if any does."""
    choice = joint_choice(grad, x, grid, mix)
    if (
        want_x
        and want_grid
        and (
            rows_pay(x, True, g) or rows_beat_stock(x, g) if choice == "auto" else choice == "rows"
        )
        and is_plain(grad, x, grid, mix)
        and (order == 0)
        and can_pass(x, grid)
    ):
        return gather_grads_on_rows
    if (
        want_x
        and want_grid
        and (shares_pay(x, g) if choice == "auto" else choice == "shares")
        and is_plain(grad, x, grid, mix)
        and grid.is_cpu
        and (grid.shape[BATCH] == 1)
        and (order == 0)
        and stock_can_differentiate(grid, g)
    ):
        return gather_grads_on_shares
    if (
        want_x
        and want_grid
        and (choice in ["auto", "stock"])
        and (order == 0)
        and stock_can_differentiate(grid, g)
    ):
        return gather_grads_on_stock
    if (
        want_x
        and want_grid
        and (choice in ["auto", "planes"])
        and is_plain(grad, x, grid, mix)
        and (order == 0)
        and can_pass(x, grid)
    ):
        return gather_grads_on_planes
    if (
        want_x
        and want_grid
        and (choice in ["auto", "in_place"])
        and is_plain(grad, x, grid, mix)
        and (order == 0)
    ):
        return gather_grads_on_in_place
    return None


def gather_tangent_grid(
    tangent: Tensor, x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `gather` that `grid` gives."""
    return gather(x, grid, raised_mix(mix, tangent), order + 1, g)


def gather_tangent_x(
    tangent: Tensor, x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `gather` that `x` gives."""
    return gather(tangent, grid, mix, order, g)


def gather_tangent_mix(
    tangent: Tensor, x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `gather` that `mix` gives."""
    return gather(x, grid, tangent, order, g)


def gather_on_triton(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Any:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_gather

    return fused_gather(x, grid, mix, order, g)


def choose_gather_or_triton(
    x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_gather(x, grid, mix, order, g)
    if (
        triton.takes(x, grid, mix)
        and order <= 2
        and (triton.is_named() or order > 0 or fusing_beats_stock(x, g))
    ):
        return triton.prepare(gather_on_triton, gather_on_portable, usual, x, grid, mix, order, g)
    return usual


def gather_grads_on_triton(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> Any:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_gather_grads

    return fused_gather_grads(x, grad, grid, g)


def choose_gather_grads_or_triton(
    grad: Tensor,
    x: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_x: bool,
    want_grid: bool,
    want_mix: bool,
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_gather_grads(grad, x, grid, mix, order, g, want_x, want_grid, want_mix)
    if (
        triton.takes_all(grad, x, grid, mix)
        and want_x
        and want_grid
        and (order == 0)
        and (not is_deterministic())
        and (triton.is_named() or fusing_beats_stock(x, g))
    ):
        return triton.prepare(
            gather_grads_on_triton,
            gather_grads,
            usual or gather_grads,
            grad,
            x,
            grid,
            mix,
            order,
            g,
            want_x,
            want_grid,
            want_mix,
        )
    return usual


# Runs `gather` by its plan, with a graph node if one is needed.
gather_node = autograd.Primitive(
    name="Gather",
    count=3,
    choose=choose_gather_or_triton,
    grads=gather_grads,
    choose_joint=choose_gather_grads_or_triton,
    tangents=[gather_tangent_x, gather_tangent_grid, gather_tangent_mix],
    saved={0: [1, 2], 1: [0, 1, 2], 2: [0, 1]},
)


def scatter_on_portable(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """`scatter` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_scatter(gy, grid, mix, order, False, g)


def scatter_on_rows(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel."""
    return scattered(on_rows(scatter_job(gy, grid, mix, order, g), g), g)


def scatter_on_stock(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """Stock's kernels, for the value and the first gradients."""
    return stock_scatter(gy, grid, g)


def scatter_on_planes(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return scattered(on_planes(scatter_job(gy, grid, mix, order, g), g), g)


def scatter_on_in_place(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The portable kernels, summing in place. A joint pass finds its taps once."""
    return portable_scatter(gy, grid, mix, order, True, g)


def choose_scatter(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Any:
    """The first kernel of `scatter` that applies."""
    choice = kernel_choice(gy, grid, mix)
    if (
        (rows_pay(gy, order == 0, g) if choice == "auto" else choice == "rows")
        and is_plain(gy, grid, mix)
        and can_pass(gy, grid)
    ):
        return scatter_on_rows
    if choice in ["auto", "stock"] and order == 0 and stock_can_differentiate(grid, g):
        return scatter_on_stock
    if choice in ["auto", "planes"] and is_plain(gy, grid, mix) and can_pass(gy, grid):
        return scatter_on_planes
    if choice in ["auto", "in_place"] and is_plain(gy, grid, mix):
        return scatter_on_in_place
    return scatter_on_portable


def scatter(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """The adjoint of `gather` in the image."""
    if is_watched(gy, grid, mix):
        return scatter_on_portable(gy, grid, mix, order, g)
    return scatter_node(gy, grid, mix, order, g)


def scatter_grads(
    grad: Tensor,
    gy: Tensor,
    grid: Tensor,
    mix: Tensor | None,
    order: int,
    g: Sampling,
    want_gy: bool,
    want_grid: bool,
    want_mix: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `scatter`."""
    return (
        gather(grad, grid, mix, order, g) if want_gy else None,
        grid_gradient(dot(grad, gy, grid, order + 1, g), mix) if want_grid else None,
        dot(grad, gy, grid, order, g) if want_mix else None,
    )


def scatter_tangent_grid(
    tangent: Tensor, gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `scatter` that `grid` gives."""
    return scatter(gy, grid, raised_mix(mix, tangent), order + 1, g)


def scatter_tangent_gy(
    tangent: Tensor, gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `scatter` that `gy` gives."""
    return scatter(tangent, grid, mix, order, g)


def scatter_tangent_mix(
    tangent: Tensor, gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `scatter` that `mix` gives."""
    return scatter(gy, grid, tangent, order, g)


def scatter_on_triton(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Any:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_scatter

    return fused_scatter(gy, grid, mix, order, g)


def choose_scatter_or_triton(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_scatter(gy, grid, mix, order, g)
    if triton.takes(gy, grid, mix) and order <= 2 and (not is_deterministic()):
        return triton.prepare(
            scatter_on_triton, scatter_on_portable, usual, gy, grid, mix, order, g
        )
    return usual


# Runs `scatter` by its plan, with a graph node if one is needed.
scatter_node = autograd.Primitive(
    name="Scatter",
    count=3,
    choose=choose_scatter_or_triton,
    grads=scatter_grads,
    tangents=[scatter_tangent_gy, scatter_tangent_grid, scatter_tangent_mix],
    saved={0: [1, 2], 1: [0, 1, 2], 2: [0, 1]},
)


def dot_on_portable(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """`dot` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_dot(x, gy, grid, order, g)


def dot_on_flat(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """Nearest mode has no slope."""
    return no_terms(x, order, g)


def dot_on_rows(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel."""
    return dotted(on_rows(dot_job(x, gy, grid, order, g), g), g)


def dot_on_shares(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """Stock's kernels give each thread whole samples, so a lone sample's channels are split."""
    return as_terms(shared_grads(gy, x, grid, False, g)[1])


def dot_on_stock(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """Stock's kernels, for the value and the first gradients."""
    return as_terms(stock_sample_grads(gy, x, grid, False, g)[1])


def dot_on_planes(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return dotted(on_planes(dot_job(x, gy, grid, order, g), g), g)


def choose_dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Any:
    """The first kernel of `dot` that applies."""
    choice = kernel_choice(x, gy, grid)
    if choice in ["auto", "flat"] and g.mode == "nearest":
        return dot_on_flat
    if (
        (
            rows_pay(x, order == 1, g) or rows_beat_stock(x, g)
            if choice == "auto"
            else choice == "rows"
        )
        and is_plain(x, gy, grid)
        and can_pass(x, grid)
    ):
        return dot_on_rows
    if (
        (shares_pay(x, g) if choice == "auto" else choice == "shares")
        and is_plain(x, gy, grid)
        and grid.is_cpu
        and (grid.shape[BATCH] == 1)
        and (order == 1)
        and stock_can_differentiate(grid, g)
    ):
        return dot_on_shares
    if choice in ["auto", "stock"] and order == 1 and stock_can_differentiate(grid, g):
        return dot_on_stock
    if choice in ["auto", "planes"] and is_plain(x, gy, grid) and can_pass(x, grid):
        return dot_on_planes
    return dot_on_portable


def dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `gather` in the mix. It has one channel for each term."""
    if is_watched(x, gy, grid):
        return dot_on_portable(x, gy, grid, order, g)
    return dot_node(x, gy, grid, order, g)


def dot_skips(
    x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling
) -> tuple[bool, bool, bool]:
    """Which tensors of `dot` get no gradient."""
    return (g.mode == "nearest", g.mode == "nearest", g.mode == "nearest")


def dot_grads(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    order: int,
    g: Sampling,
    want_x: bool,
    want_gy: bool,
    want_grid: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `dot`."""
    return (
        scatter(gy, grid, grad, order, g) if want_x else None,
        gather(x, grid, grad, order, g) if want_gy else None,
        grid_gradient(dot(x, gy, grid, order + 1, g), grad) if want_grid else None,
    )


def dot_grads_on_rows(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    order: int,
    g: Sampling,
    want_x: bool,
    want_gy: bool,
    want_grid: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel."""
    return dot_grads_of(
        on_rows(dot_grads_job(x, gy, grid, grad, order, [want_x, want_gy, want_grid], g), g),
        grad,
        g,
    )


def dot_grads_on_planes(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    order: int,
    g: Sampling,
    want_x: bool,
    want_gy: bool,
    want_grid: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return dot_grads_of(
        on_planes(dot_grads_job(x, gy, grid, grad, order, [want_x, want_gy, want_grid], g), g),
        grad,
        g,
    )


def dot_grads_on_in_place(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    order: int,
    g: Sampling,
    want_x: bool,
    want_gy: bool,
    want_grid: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The portable kernels, summing in place. A joint pass finds its taps once."""
    return joint_pass(x, gy, grid, grad, order, [want_x, want_gy, want_grid], g)


def choose_dot_grads(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    order: int,
    g: Sampling,
    want_x: bool,
    want_gy: bool,
    want_grid: bool,
) -> Any:
    """The first kernel of all gradients of `dot` that applies, if any does."""
    choice = joint_choice(grad, x, gy, grid)
    if (
        (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and (rows_pay(x, False, g) if choice == "auto" else choice == "rows")
        and is_plain(grad, x, gy, grid)
        and can_pass(x, grid)
    ):
        return dot_grads_on_rows
    if (
        (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and choice in ["auto", "planes"]
        and is_plain(grad, x, gy, grid)
        and can_pass(x, grid)
    ):
        return dot_grads_on_planes
    if (
        (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and choice in ["auto", "in_place"]
        and is_plain(grad, x, gy, grid)
    ):
        return dot_grads_on_in_place
    return None


def dot_tangent_grid(
    tangent: Tensor, x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `dot` that `grid` gives."""
    return contract(dot(x, gy, grid, order + 1, g), raised_mix(None, tangent))


def dot_tangent_x(
    tangent: Tensor, x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `dot` that `x` gives."""
    return dot(tangent, gy, grid, order, g)


def dot_tangent_gy(
    tangent: Tensor, x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `dot` that `gy` gives."""
    return dot(x, tangent, grid, order, g)


def dot_on_triton(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Any:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_dot

    return fused_dot(x, gy, grid, order, g)


def choose_dot_or_triton(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_dot(x, gy, grid, order, g)
    if (
        triton.takes(x, gy, grid)
        and order <= 2
        and (triton.is_named() or order > 1 or fusing_beats_stock(x, g) or is_deterministic())
    ):
        return triton.prepare(dot_on_triton, dot_on_portable, usual, x, gy, grid, order, g)
    return usual


def dot_grads_on_triton(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    order: int,
    g: Sampling,
    want_x: bool,
    want_gy: bool,
    want_grid: bool,
) -> Any:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_pass

    return fused_pass(x, gy, grid, grad, (order, order + 1), [want_x, want_gy, want_grid], g)


def choose_dot_grads_or_triton(
    grad: Tensor,
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    order: int,
    g: Sampling,
    want_x: bool,
    want_gy: bool,
    want_grid: bool,
) -> Any:
    """The fused kernel where it applies, and otherwise the usual choice."""
    usual = choose_dot_grads(grad, x, gy, grid, order, g, want_x, want_gy, want_grid)
    if (
        triton.takes_all(grad, x, gy, grid)
        and (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and (order <= highest_joint_order(grid))
        and (not (want_x and is_deterministic()))
    ):
        return triton.prepare(
            dot_grads_on_triton,
            dot_grads,
            usual or dot_grads,
            grad,
            x,
            gy,
            grid,
            order,
            g,
            want_x,
            want_gy,
            want_grid,
        )
    return usual


# Runs `dot` by its plan, with a graph node if one is needed.
dot_node = autograd.Primitive(
    name="Dot",
    count=3,
    choose=choose_dot_or_triton,
    skips=dot_skips,
    grads=dot_grads,
    choose_joint=choose_dot_grads_or_triton,
    tangents=[dot_tangent_x, dot_tangent_gy, dot_tangent_grid],
    saved={0: [1, 2], 1: [0, 2], 2: [0, 1, 2]},
)
