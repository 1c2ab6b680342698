# Generated from spec/sampler_primitives.yaml by `python -m opgen`. Do not edit.
"""The three sampler primitives.

Take the derivative of order k of the sampled image with respect to each grid
point, and add up its terms in proportions `mix`. Paired with `gy`, that is
linear in each of the image, `gy` and `mix`. Its three partial gradients are
`scatter`, `gather` and `dot`, so they differentiate into each other. A
derivative in the grid raises k by one. Order 0 has no mix.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .. import _autograd as autograd
from .. import _runtime as runtime
from .sampler_direct import direct_dot, direct_gather, direct_scatter
from .sampler_pieces import pieces_dot, pieces_gather, pieces_scatter, sample_pass
from .sampler_stock import (
    shared_sample,
    stock_dot,
    stock_may_scatter,
    stock_sample_grads,
    stock_scatter,
)
from .sampler_taps import Sampling, term_count


def contract(terms: Tensor, mix: Tensor) -> Tensor:
    """Sum the leading terms of a derivative in the proportions `mix`."""
    split = terms.reshape(
        [terms.shape[0], mix.shape[1], terms.shape[1] // mix.shape[1], *terms.shape[2:]]
    )
    return (split * mix.unsqueeze(2)).sum(1)


def grid_gradient(terms: Tensor, mix: Tensor | None) -> Tensor:
    """The gradient of the grid, from the terms of the next order."""
    per_coordinate = terms if mix is None else contract(terms, mix)
    return per_coordinate.movedim(1, -1).contiguous()


def raised_mix(mix: Tensor | None, direction: Tensor) -> Tensor:
    """The mix of the next order that also differentiates along `direction`."""
    along: Tensor = direction.movedim(-1, 1)
    if mix is None:
        return along
    pairs = mix.unsqueeze(2) * along.unsqueeze(1)
    return pairs.reshape([mix.shape[0], mix.shape[1] * along.shape[1], *mix.shape[2:]])


def no_terms(x: Tensor, order: int, g: Sampling) -> Tensor:
    """A derivative that is zero everywhere, laid out as a grid is."""
    zeros = x.new_zeros([x.shape[0], *g.output_size, term_count(order, g)])
    return zeros.movedim(-1, 1)


def joint_gather_grads(
    x: Tensor, grid: Tensor, grad: Tensor, g: Sampling
) -> tuple[Tensor, Tensor, Tensor | None]:
    """Both first gradients of the sampled image, in one pass."""
    if g.stock:
        dx, dgrid = stock_sample_grads(grad, x, grid, True, g)
        return dx, dgrid, None
    dx = x.new_empty(x.shape)
    dots = x.new_empty([x.shape[0], grid.shape[-1], *g.output_size])
    sample_pass(x, grad, grid, None, 0, 1, None, dx, dots, g)
    return dx, grid_gradient(dots, None), None


def joint_dot_grads(
    x: Tensor,
    gy: Tensor,
    grid: Tensor,
    grad: Tensor,
    order: int,
    wanted: Sequence[bool],
    g: Sampling,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The wanted gradients of `dot`, in one pass."""
    dx = x.new_empty(x.shape) if wanted[0] else None
    y = gy.new_empty(gy.shape) if wanted[1] else None
    dots = (
        x.new_empty([x.shape[0], term_count(order + 1, g), *g.output_size]) if wanted[2] else None
    )
    sample_pass(x, gy, grid, grad, order, order + 1, y, dx, dots, g)
    return dx, y, None if dots is None else grid_gradient(dots, grad)


def gather_kernel(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """The value of `gather`, on the route that its arguments choose."""
    if order == 0 and g.stock and runtime.is_ordinary(x, grid, mix):
        return shared_sample(x, grid, g)
    if g.route != "direct" and runtime.is_ordinary(x, grid, mix):
        return pieces_gather(x, grid, mix, order, g)
    return direct_gather(x, grid, mix, order, g)


def gather_joint(
    grad: Tensor, x: Tensor, grid: Tensor, g: Sampling
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The gradients of `gather` together, where no graph is being built."""
    return joint_gather_grads(x, grid, grad, g)


@autograd.with_eager_form
class Gather(torch.autograd.Function):
    """The graph node of `gather`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
        return autograd.run_kernel(gather_kernel, x, grid, mix, order, g)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        x, grid, mix, ctx.order, ctx.g = inputs
        needs = autograd.prepare(ctx, x, grid, mix)
        ctx.save_for_backward(
            x if needs[1] or needs[2] else None, grid, mix if needs[0] or needs[1] else None
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        x, grid, mix = ctx.saved_tensors
        order = ctx.order
        g = ctx.g
        want_x, want_grid, want_mix = autograd.wanted(ctx, 3)
        if (
            want_x
            and want_grid
            and order == 0
            and (g.route != "direct" or not runtime.is_deterministic())
            and autograd.is_last_order(grad, x, grid)
        ):
            return (
                *autograd.without_autocast(gather_joint, grad, x, grid, g),
                None,
                None,
            )
        return (
            scatter(grad, grid, mix, order, g) if want_x else None,
            grid_gradient(dot(x, grad, grid, order + 1, g), mix) if want_grid else None,
            dot(x, grad, grid, order, g) if want_mix else None,
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        x, grid, mix = autograd.primals(ctx)
        order = ctx.order
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: gather(tangent, grid, mix, order, g),
            lambda tangent: gather(x, grid, raised_mix(mix, tangent), order + 1, g),
            lambda tangent: gather(x, grid, tangent, order, g),
        )


def gather(x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """A mix of the terms of one derivative of the sampled image."""
    return autograd.apply(Gather, gather_kernel, (x, grid, mix), order, g)


def scatter_kernel(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """The value of `scatter`, on the route that its arguments choose."""
    if order == 0 and stock_may_scatter(gy, g) and runtime.is_ordinary(gy, grid, mix):
        return stock_scatter(gy, grid, g)
    if g.route != "direct" and runtime.is_ordinary(gy, grid, mix):
        return pieces_scatter(gy, grid, mix, order, g)
    if g.route == "direct" and runtime.is_ordinary(gy, grid, mix):
        return direct_scatter(gy, grid, mix, order, True, g)
    return direct_scatter(gy, grid, mix, order, False, g)


@autograd.with_eager_form
class Scatter(torch.autograd.Function):
    """The graph node of `scatter`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
        return autograd.run_kernel(scatter_kernel, gy, grid, mix, order, g)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        gy, grid, mix, ctx.order, ctx.g = inputs
        needs = autograd.prepare(ctx, gy, grid, mix)
        ctx.save_for_backward(
            gy if needs[1] or needs[2] else None, grid, mix if needs[0] or needs[1] else None
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        gy, grid, mix = ctx.saved_tensors
        order = ctx.order
        g = ctx.g
        want_gy, want_grid, want_mix = autograd.wanted(ctx, 3)
        return (
            gather(grad, grid, mix, order, g) if want_gy else None,
            grid_gradient(dot(grad, gy, grid, order + 1, g), mix) if want_grid else None,
            dot(grad, gy, grid, order, g) if want_mix else None,
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        gy, grid, mix = autograd.primals(ctx)
        order = ctx.order
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: scatter(tangent, grid, mix, order, g),
            lambda tangent: scatter(gy, grid, raised_mix(mix, tangent), order + 1, g),
            lambda tangent: scatter(gy, grid, tangent, order, g),
        )


def scatter(gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling) -> Tensor:
    """The adjoint of `gather` in the image."""
    return autograd.apply(Scatter, scatter_kernel, (gy, grid, mix), order, g)


def dot_kernel(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The value of `dot`, on the route that its arguments choose."""
    if g.mode == "nearest" and runtime.is_ordinary(x, gy, grid):
        return no_terms(x, order, g)
    if order == 1 and stock_may_scatter(gy, g) and runtime.is_ordinary(x, gy, grid):
        return stock_dot(x, gy, grid, g)
    if g.route != "direct" and runtime.is_ordinary(x, gy, grid):
        return pieces_dot(x, gy, grid, order, g)
    return direct_dot(x, gy, grid, order, g)


def dot_joint(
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
    """The gradients of `dot` together, where no graph is being built."""
    return joint_dot_grads(x, gy, grid, grad, order, [want_x, want_gy, want_grid], g)


@autograd.with_eager_form
class Dot(torch.autograd.Function):
    """The graph node of `dot`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
        return autograd.run_kernel(dot_kernel, x, gy, grid, order, g)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        x, gy, grid, ctx.order, ctx.g = inputs
        needs = autograd.prepare(ctx, x, gy, grid)
        ctx.save_for_backward(
            x if needs[1] or needs[2] else None, gy if needs[0] or needs[2] else None, grid
        )

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:
        if grad is None:
            return (None,) * 5
        x, gy, grid = ctx.saved_tensors
        order = ctx.order
        g = ctx.g
        want_x, want_gy, want_grid = autograd.wanted(ctx, 3)
        want_x = want_x and not (g.mode == "nearest")
        want_gy = want_gy and not (g.mode == "nearest")
        want_grid = want_grid and not (g.mode == "nearest")
        if (
            want_x + want_gy + want_grid >= 2
            and g.route != "direct"
            and autograd.is_last_order(grad, x, gy, grid)
        ):
            return (
                *autograd.without_autocast(
                    dot_joint, grad, x, gy, grid, order, g, want_x, want_gy, want_grid
                ),
                None,
                None,
            )
        return (
            scatter(gy, grid, grad, order, g) if want_x else None,
            gather(x, grid, grad, order, g) if want_gy else None,
            grid_gradient(dot(x, gy, grid, order + 1, g), grad) if want_grid else None,
            None,
            None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:
        x, gy, grid = autograd.primals(ctx)
        order = ctx.order
        g = ctx.g
        return autograd.sum_tangents(
            tangents,
            lambda tangent: dot(tangent, gy, grid, order, g),
            lambda tangent: dot(x, tangent, grid, order, g),
            lambda tangent: contract(dot(x, gy, grid, order + 1, g), raised_mix(None, tangent)),
        )


def dot(x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling) -> Tensor:
    """The adjoint of `gather` in the mix. It has one channel for each term."""
    return autograd.apply(Dot, dot_kernel, (x, gy, grid), order, g)
