# Generated from spec/sampler/op.yaml by `python -m opgen`. Do not edit.

"""Sampling an image at grid points.

Take the derivative of order k of the sampled image with respect to each grid point,
and add up its terms in proportions `mix`. Paired with `gy`, that is linear in each of
the image, `gy` and `mix`. Its three partial gradients are `scatter`, `gather` and `dot`,
so they differentiate into each other. A derivative in the grid raises k by one. Order 0
has no mix.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton as triton
from styleganfix._runtime import (
    autograd,
    can_hand_over,
    is_deterministic,
    is_plain,
    is_tracked,
    is_watched,
    joint_choice,
    kernel_choice,
    node_choice,
    stock_grid_sample,
    stock_node,
    stock_samples_twice,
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
    all_finite,
    can_pass,
    rows_beat_stock,
    rows_pay,
    shares_pay,
    stock_can_differentiate,
    stock_node_serves,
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


def gather_on_shares(x: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """Stock's kernels give each thread whole samples, so a lone sample's channels are split."""
    return shared_sample(x, grid, g)


def gather_on_stock(x: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """Stock's kernels, for the value and the first gradients."""
    return stock_grid_sample(x, grid, g.mode, g.padding_mode, g.align_corners)


def gather_on_planes(
    x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return gathered(on_planes(gather_job(x, grid, mix, order, g), g), g)


def gather_on_triton(
    x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling, in_graph: bool
) -> Tensor:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_gather

    return fused_gather(x, grid, mix, order, g)


def gather_kernel(
    x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling, in_graph: bool
) -> Tensor:
    """The value of `gather`, from the first row of the table that applies."""
    if (
        triton.takes(x, grid, mix)
        and order <= 2
        and (triton.is_named() or order > 0 or fusing_beats_stock(x, g))
    ):
        fused = triton.attempt(gather_on_triton, gather_kernel, x, grid, mix, order, g, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(x, grid, mix)
    if (
        (rows_pay(x, order == 0, g) if choice == "auto" else choice == "rows")
        and is_plain(x, grid, mix)
        and can_pass(x, grid, order == 0)
    ):
        return gather_on_rows(x, grid, mix, order, g)
    if (
        (shares_pay(x, g) if choice == "auto" else choice == "shares")
        and is_plain(x, grid, mix)
        and grid.is_cpu
        and (grid.shape[BATCH] == 1)
        and (order == 0)
        and stock_has_mode(g)
    ):
        return gather_on_shares(x, grid, g)
    if choice in ["auto", "stock"] and order == 0 and stock_has_mode(g):
        return gather_on_stock(x, grid, g)
    if choice in ["auto", "planes"] and is_plain(x, grid, mix) and all_finite(x, grid, None, mix):
        return gather_on_planes(x, grid, mix, order, g)
    return gather_on_portable(x, grid, mix, order, g)


@autograd.with_eager_form
class GatherNode(torch.autograd.Function):
    """The graph node of `gather`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
        return autograd.run_kernel(gather_kernel, x, grid, mix, order, g, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, grid, mix, order, g) = inputs
        ctx.order = order
        ctx.g = g
        needs = autograd.prepare(ctx, x, grid, mix)
        ctx.save_for_backward(
            x if needs[1] or needs[2] else None, grid, mix if needs[0] or needs[1] else None
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        (x, grid, mix) = ctx.saved_tensors
        order = ctx.order
        g = ctx.g
        (want_x, want_grid, want_mix) = autograd.wanted(ctx, 3)
        after_graph = autograd.follows_graph(ctx)
        return (
            *autograd.without_autocast(
                gather_grads, grad, x, grid, mix, order, g, want_x, want_grid, want_mix, after_graph
            ),
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, grid, mix) = autograd.primals(ctx)
        order = ctx.order
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: gather_tangent_x(tangent, grid, mix, order, g),
            lambda tangent: gather_tangent_grid(tangent, x, grid, mix, order, g),
            lambda tangent: gather_tangent_mix(tangent, x, grid, order, g),
        )


def gather_node(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """Run `gather`, with a graph node if one is needed."""
    return autograd.apply(GatherNode, gather_kernel, (x, grid, mix), order, g)


def gather_take_over(
    grad: Tensor, grads: Any, wanted: Any, saved: Any, order: int, g: Sampling
) -> Sequence[Any]:
    """Stock's gradients of `gather`, as results of our nodes."""
    x = saved("input")
    grad_x = grads[0]
    want_x = wanted[0]
    grid = saved("grid")
    grad_grid = grads[1]
    want_grid = wanted[1]
    mix = None
    want_mix = False
    after_graph = False
    with autograd.knowing((scatter_kernel, dot_kernel), gather_known(grad_x, grad_grid)):
        return gather_grads(grad, x, grid, mix, order, g, want_x, want_grid, want_mix, after_graph)


def gather_hand_over(x: Tensor, grid: Tensor, order: int, g: Sampling, derivative: int) -> Tensor:
    """The same, with our nodes taking over when a derivative of this order gets a graph."""
    result = stock_grid_sample(x, grid, g.mode, g.padding_mode, g.align_corners)
    return stock_node.hand_over(result, derivative, gather_take_over, order, g)


def gather_on_stock_node(x: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """Stock's own graph node, for as long as no graph of a gradient is built."""
    if (is_tracked(grid) and g.mode != "nearest" or not stock_samples_twice()) and can_hand_over():
        return gather_hand_over(x, grid, order, g, 1)
    return stock_grid_sample(x, grid, g.mode, g.padding_mode, g.align_corners)


def gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """A mix of the terms of one derivative of the sampled image."""
    if is_watched(x, grid, mix):
        return (
            stock_grid_sample(x, grid, g.mode, g.padding_mode, g.align_corners)
            if order == 0 and stock_has_mode(g)
            else gather_on_portable(x, grid, mix, order, g)
        )
    choice = node_choice()
    if (
        (
            not (shares_pay(x, g) or (is_tracked(grid) and rows_beat_stock(x, g)))
            if choice == "auto"
            else choice == "stock_node"
        )
        and is_plain(x, grid, mix)
        and (order == 0)
        and stock_node_serves(x, grid, g)
    ):
        return gather_on_stock_node(x, grid, order, g)
    return gather_node(x, grid, mix, order, g)


def gather_grads_on_rows(
    grad: Tensor, x: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel."""
    return gather_grads_of(on_rows(gather_grads_job(x, grad, grid, g), g), g)


def gather_grads_on_shares(
    grad: Tensor, x: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Stock's kernels give each thread whole samples, so a lone sample's channels are split."""
    return with_no_mix(shared_grads(grad, x, grid, True, g))


def gather_grads_on_stock(
    grad: Tensor, x: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """Stock's kernels, for the value and the first gradients."""
    return with_no_mix(stock_sample_grads(grad, x, grid, True, g))


def gather_grads_on_planes(
    grad: Tensor, x: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return gather_grads_of(on_planes(gather_grads_job(x, grad, grid, g), g), g)


def gather_grads_on_in_place(
    grad: Tensor, x: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The portable kernels, summing in place. A joint pass finds its taps once."""
    return joint_gather_grads(x, grad, grid, g)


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
    after_graph: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_gather_grads

    return fused_gather_grads(x, grad, grid, g)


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
    after_graph: bool,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `gather`."""
    if (
        triton.takes_all(grad, x, grid, mix)
        and want_x
        and want_grid
        and (order == 0)
        and (not is_deterministic())
        and (triton.is_named() or fusing_beats_stock(x, g))
    ):
        fused = triton.attempt(
            gather_grads_on_triton,
            gather_grads,
            grad,
            x,
            grid,
            mix,
            order,
            g,
            want_x,
            want_grid,
            want_mix,
            after_graph,
        )
        if fused is not None:
            return fused
    choice = joint_choice(grad, x, grid, mix)
    if (
        want_x
        and want_grid
        and (
            rows_pay(x, True, g) or (after_graph and rows_beat_stock(x, g))
            if choice == "auto"
            else choice == "rows"
        )
        and is_plain(grad, x, grid, mix)
        and (order == 0)
        and can_pass(x, grid, True)
    ):
        return gather_grads_on_rows(grad, x, grid, g)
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
        return gather_grads_on_shares(grad, x, grid, g)
    if (
        want_x
        and want_grid
        and (choice in ["auto", "stock"])
        and (order == 0)
        and stock_can_differentiate(grid, g)
    ):
        return gather_grads_on_stock(grad, x, grid, g)
    if (
        want_x
        and want_grid
        and (choice in ["auto", "planes"])
        and is_plain(grad, x, grid, mix)
        and (order == 0)
        and all_finite(x, grid, grad, None)
    ):
        return gather_grads_on_planes(grad, x, grid, g)
    if (
        want_x
        and want_grid
        and (choice in ["auto", "in_place"])
        and is_plain(grad, x, grid, mix)
        and (order == 0)
    ):
        return gather_grads_on_in_place(grad, x, grid, g)
    return (
        scatter(grad, grid, mix, order, g) if want_x else None,
        grid_gradient(dot(x, grad, grid, order + 1, g), mix) if want_grid else None,
        dot(x, grad, grid, order, g) if want_mix else None,
    )


def gather_tangent_grid(
    tangent: Tensor, x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `gather` that `grid` gives."""
    return gather(x, grid, raised_mix(mix, tangent), order + 1, g)


def gather_tangent_x(
    tangent: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `gather` that `x` gives."""
    return gather(tangent, grid, mix, order, g)


def gather_tangent_mix(tangent: Tensor, x: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The term of the forward derivative of `gather` that `mix` gives."""
    return gather(x, grid, tangent, order, g)


def gather_known(
    grad_x: Tensor | None, grad_grid: Tensor | None
) -> tuple[Tensor | None, Tensor | None]:
    """The values of scatter, dot that stock's gradients hold."""
    return (grad_x, None if grad_grid is None else as_terms(grad_grid))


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


def scatter_on_stock(gy: Tensor, grid: Tensor, g: Sampling) -> Tensor:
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


def scatter_on_triton(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling, in_graph: bool
) -> Tensor:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_scatter

    return fused_scatter(gy, grid, mix, order, g)


def scatter_kernel(
    gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling, in_graph: bool
) -> Tensor:
    """The value of `scatter`, from the first row of the table that applies."""
    if triton.takes(gy, grid, mix) and order <= 2 and (not is_deterministic()):
        fused = triton.attempt(scatter_on_triton, scatter_kernel, gy, grid, mix, order, g, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(gy, grid, mix)
    if (
        (rows_pay(gy, order == 0, g) if choice == "auto" else choice == "rows")
        and is_plain(gy, grid, mix)
        and can_pass(gy, grid, order == 0)
    ):
        return scatter_on_rows(gy, grid, mix, order, g)
    if choice in ["auto", "stock"] and order == 0 and stock_can_differentiate(grid, g):
        return scatter_on_stock(gy, grid, g)
    if choice in ["auto", "planes"] and is_plain(gy, grid, mix) and all_finite(gy, grid, None, mix):
        return scatter_on_planes(gy, grid, mix, order, g)
    if choice in ["auto", "in_place"] and is_plain(gy, grid, mix):
        return scatter_on_in_place(gy, grid, mix, order, g)
    return scatter_on_portable(gy, grid, mix, order, g)


@autograd.with_eager_form
class ScatterNode(torch.autograd.Function):
    """The graph node of `scatter`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
        return autograd.run_kernel(scatter_kernel, gy, grid, mix, order, g, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (gy, grid, mix, order, g) = inputs
        ctx.order = order
        ctx.g = g
        needs = autograd.prepare(ctx, gy, grid, mix)
        ctx.save_for_backward(
            gy if needs[1] or needs[2] else None, grid, mix if needs[0] or needs[1] else None
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        (gy, grid, mix) = ctx.saved_tensors
        order = ctx.order
        g = ctx.g
        (want_gy, want_grid, want_mix) = autograd.wanted(ctx, 3)
        return (
            *autograd.without_autocast(
                scatter_grads, grad, gy, grid, mix, order, g, want_gy, want_grid, want_mix
            ),
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (gy, grid, mix) = autograd.primals(ctx)
        order = ctx.order
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: scatter_tangent_gy(tangent, grid, mix, order, g),
            lambda tangent: scatter_tangent_grid(tangent, gy, grid, mix, order, g),
            lambda tangent: scatter_tangent_mix(tangent, gy, grid, order, g),
        )


def scatter_node(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """Run `scatter`, with a graph node if one is needed."""
    return autograd.apply(ScatterNode, scatter_kernel, (gy, grid, mix), order, g)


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
    tangent: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `scatter` that `gy` gives."""
    return scatter(tangent, grid, mix, order, g)


def scatter_tangent_mix(
    tangent: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `scatter` that `mix` gives."""
    return scatter(gy, grid, tangent, order, g)


def dot_on_portable(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """`dot` on any device, in ops that stock autograd can batch and differentiate."""
    return portable_dot(x, gy, grid, order, g)


def dot_on_flat(x: Tensor, order: int, g: Sampling) -> Tensor:
    """Nearest mode has no slope."""
    return no_terms(x, order, g)


def dot_on_rows(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel."""
    return dotted(on_rows(dot_job(x, gy, grid, order, g), g), g)


def dot_on_shares(x: Tensor, gy: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """Stock's kernels give each thread whole samples, so a lone sample's channels are split."""
    return as_terms(shared_grads(gy, x, grid, False, g)[1])


def dot_on_stock(x: Tensor, gy: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """Stock's kernels, for the value and the first gradients."""
    return as_terms(stock_sample_grads(gy, x, grid, False, g)[1])


def dot_on_planes(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """One pass on a CPU over cache-sized pieces, which finds their taps once for all results."""
    return dotted(on_planes(dot_job(x, gy, grid, order, g), g), g)


def dot_on_triton(
    x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling, in_graph: bool
) -> Tensor:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_dot

    return fused_dot(x, gy, grid, order, g)


def dot_kernel(
    x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling, in_graph: bool
) -> Tensor:
    """The value of `dot`, from the first row of the table that applies."""
    if (
        triton.takes(x, gy, grid)
        and order <= 2
        and (triton.is_named() or order > 1 or fusing_beats_stock(x, g) or is_deterministic())
    ):
        fused = triton.attempt(dot_on_triton, dot_kernel, x, gy, grid, order, g, in_graph)
        if fused is not None:
            return fused
    choice = kernel_choice(x, gy, grid)
    if choice in ["auto", "flat"] and g.mode == "nearest":
        return dot_on_flat(x, order, g)
    if (
        (
            rows_pay(x, order == 1, g) or (in_graph and rows_beat_stock(x, g))
            if choice == "auto"
            else choice == "rows"
        )
        and is_plain(x, gy, grid)
        and can_pass(x, grid, order == 1)
    ):
        return dot_on_rows(x, gy, grid, order, g)
    if (
        (shares_pay(x, g) if choice == "auto" else choice == "shares")
        and is_plain(x, gy, grid)
        and grid.is_cpu
        and (grid.shape[BATCH] == 1)
        and (order == 1)
        and stock_can_differentiate(grid, g)
    ):
        return dot_on_shares(x, gy, grid, g)
    if choice in ["auto", "stock"] and order == 1 and stock_can_differentiate(grid, g):
        return dot_on_stock(x, gy, grid, g)
    if choice in ["auto", "planes"] and is_plain(x, gy, grid) and all_finite(x, grid, gy, None):
        return dot_on_planes(x, gy, grid, order, g)
    return dot_on_portable(x, gy, grid, order, g)


@autograd.with_eager_form
class DotNode(torch.autograd.Function):
    """The graph node of `dot`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
        return autograd.run_kernel(dot_kernel, x, gy, grid, order, g, True)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        (x, gy, grid, order, g) = inputs
        ctx.order = order
        ctx.g = g
        needs = autograd.prepare(
            ctx,
            x,
            gy,
            grid,
            skipped={0: g.mode == "nearest", 1: g.mode == "nearest", 2: g.mode == "nearest"},
        )
        ctx.save_for_backward(
            x if needs[1] or needs[2] else None, gy if needs[0] or needs[2] else None, grid
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        (x, gy, grid) = ctx.saved_tensors
        order = ctx.order
        g = ctx.g
        (want_x, want_gy, want_grid) = autograd.wanted(ctx, 3)
        return (
            *autograd.without_autocast(
                dot_grads, grad, x, gy, grid, order, g, want_x, want_gy, want_grid
            ),
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        (x, gy, grid) = autograd.primals(ctx)
        order = ctx.order
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: dot_tangent_x(tangent, gy, grid, order, g),
            lambda tangent: dot_tangent_gy(tangent, x, grid, order, g),
            lambda tangent: dot_tangent_grid(tangent, x, gy, grid, order, g),
        )


def dot_node(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """Run `dot`, with a graph node if one is needed."""
    return autograd.apply(DotNode, dot_kernel, (x, gy, grid), order, g)


def dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `gather` in the mix. It has one channel for each term."""
    if is_watched(x, gy, grid):
        return dot_on_portable(x, gy, grid, order, g)
    return dot_node(x, gy, grid, order, g)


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
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order."""
    from .triton_launch import fused_pass

    return fused_pass(x, gy, grid, grad, (order, order + 1), [want_x, want_gy, want_grid], g)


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
    want_x = want_x and (not g.mode == "nearest")
    want_gy = want_gy and (not g.mode == "nearest")
    want_grid = want_grid and (not g.mode == "nearest")
    if (
        triton.takes_all(grad, x, gy, grid)
        and (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and (order <= highest_joint_order(grid))
        and (not (want_x and is_deterministic()))
    ):
        fused = triton.attempt(
            dot_grads_on_triton, dot_grads, grad, x, gy, grid, order, g, want_x, want_gy, want_grid
        )
        if fused is not None:
            return fused
    choice = joint_choice(grad, x, gy, grid)
    if (
        (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and (rows_pay(x, False, g) if choice == "auto" else choice == "rows")
        and is_plain(grad, x, gy, grid)
        and can_pass(x, grid, False)
    ):
        return dot_grads_on_rows(grad, x, gy, grid, order, g, want_x, want_gy, want_grid)
    if (
        (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and choice in ["auto", "planes"]
        and is_plain(grad, x, gy, grid)
        and all_finite(x, grid, gy, grad)
    ):
        return dot_grads_on_planes(grad, x, gy, grid, order, g, want_x, want_gy, want_grid)
    if (
        (want_x and want_gy or (want_x and want_grid) or (want_gy and want_grid))
        and choice in ["auto", "in_place"]
        and is_plain(grad, x, gy, grid)
    ):
        return dot_grads_on_in_place(grad, x, gy, grid, order, g, want_x, want_gy, want_grid)
    return (
        scatter(gy, grid, grad, order, g) if want_x else None,
        gather(x, grid, grad, order, g) if want_gy else None,
        grid_gradient(dot(x, gy, grid, order + 1, g), grad) if want_grid else None,
    )


def dot_tangent_grid(
    tangent: Tensor, x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling
) -> Tensor:
    """The term of the forward derivative of `dot` that `grid` gives."""
    return contract(dot(x, gy, grid, order + 1, g), raised_mix(None, tangent))


def dot_tangent_x(tangent: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The term of the forward derivative of `dot` that `x` gives."""
    return dot(tangent, gy, grid, order, g)


def dot_tangent_gy(tangent: Tensor, x: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The term of the forward derivative of `dot` that `gy` gives."""
    return dot(x, tangent, grid, order, g)
