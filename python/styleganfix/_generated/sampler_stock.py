# Generated from spec/sampler_stock.yaml by `python -m opgen`. Do not edit.
"""The sampler's value and first gradients on stock's kernels."""

from __future__ import annotations

import torch
from torch import Tensor

from .. import _private as private
from .. import _runtime as runtime
from .sampler_taps import Sampling, finite_grid


def stock_sample(x: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """The sampled image."""
    return torch.grid_sampler(x, finite_grid(grid, g), g.mode_code, g.padding_code, g.align_corners)


def as_shares(x: Tensor, g: Sampling) -> Tensor:
    """A lone sample's channels as several samples."""
    return x.reshape([g.shares, -1, *x.shape[2:]])


def shared_sample(x: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """As `stock_sample`, in shares that threads can take."""
    if g.shares == 1:
        return stock_sample(x, grid, g)
    y = stock_sample(as_shares(x, g), grid.expand([g.shares, *grid.shape[1:]]), g)
    return y.reshape([1, x.shape[1], *g.output_size])


def stock_may_scatter(gy: Tensor, g: Sampling) -> bool:
    """Whether stock's backward may run. Off the CPU it adds in no fixed order."""
    return g.stock and (gy.is_cpu or not runtime.is_deterministic())


def stock_backward(
    gy: Tensor, x: Tensor, grid: Tensor, want_x: bool, g: Sampling
) -> tuple[Tensor, Tensor]:
    """The gradients of the image, if it is wanted, and of the grid."""
    finite = finite_grid(grid, g)
    if len(g.input_size) == 2:
        return private.grid_sampler_2d_backward(
            gy, x, finite, g.mode_code, g.padding_code, g.align_corners, [want_x, True]
        )
    return private.grid_sampler_3d_backward(
        gy, x, finite, g.mode_code, g.padding_code, g.align_corners, [want_x, True]
    )


def stock_sample_grads(
    gy: Tensor, x: Tensor, grid: Tensor, want_x: bool, g: Sampling
) -> tuple[Tensor, Tensor]:
    """As `stock_backward`, in shares that threads can take."""
    if g.shares == 1:
        return stock_backward(gy, x, grid, want_x, g)
    dx, dgrid = stock_backward(
        as_shares(gy, g), as_shares(x, g), grid.expand([g.shares, *grid.shape[1:]]), want_x, g
    )
    return dx.reshape(x.shape) if want_x else dx, dgrid.sum(0).unsqueeze(0)


def stock_scatter(gy: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """The gradient of the image."""
    # The image's values feed only the grid's gradient, which is dropped.
    x = gy.new_zeros([1]).expand([gy.shape[0], gy.shape[1], *g.input_size])
    return stock_sample_grads(gy, x, grid, True, g)[0]


def stock_dot(x: Tensor, gy: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """The gradient of the grid, with its coordinates as channels."""
    return stock_sample_grads(gy, x, grid, False, g)[1].movedim(-1, 1)
