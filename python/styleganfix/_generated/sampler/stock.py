# Generated from spec/sampler/stock.py by `python -m opgen`. Do not edit.
"""The "stock" and "shares" kernels: the value and the first gradients on stock's kernels."""

import torch
from torch import Tensor

from styleganfix._runtime import given, grid_sampler_2d_backward, grid_sampler_3d_backward

from ..common.images import BATCH, CHANNELS, SPACE, is_finite
from .joint import joint_pass
from .sampling import Sampling

# Stock's kernels take each mode by its place in these lists.
MODES = ["bilinear", "nearest", "bicubic"]
PADDING_MODES = ["zeros", "border", "reflection"]
# Stock finds a point's taps anew for each share of the channels, so none has fewer than this.
SHARE_CHANNELS = 8


def is_unguarded(g: Sampling) -> bool:
    """Whether stock's backward kernel for a CPU writes out of bounds for a NaN."""
    return len(g.input_size) == 2 and g.mode == "bilinear" and g.padding_mode != "zeros"


def stock_sample_grads(
    gy: Tensor, x: Tensor, grid: Tensor, want_x: bool, g: Sampling
) -> tuple[Tensor, Tensor]:
    """The gradients of the image, if it is wanted, and of the grid."""
    if grid.is_cpu and is_unguarded(g) and not is_finite(grid):
        dx, _, dgrid = joint_pass(x, gy, grid, None, 0, [True, False, True], g)
        return given(dx), given(dgrid)
    mode = MODES.index(g.mode)
    padding = PADDING_MODES.index(g.padding_mode)
    if len(g.input_size) == 2:
        return grid_sampler_2d_backward(gy, x, grid, mode, padding, g.align_corners, [want_x, True])
    return grid_sampler_3d_backward(gy, x, grid, mode, padding, g.align_corners, [want_x, True])


def with_no_mix(grads: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor, Tensor | None]:
    """The gradients of image and grid, as those of `gather` at order 0."""
    return grads[0], grads[1], None


def stock_scatter(gy: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """The gradient of the image."""
    # The image's values feed only the grid's gradient, which is dropped.
    x = gy.new_zeros([1]).expand([*gy.shape[:SPACE], *g.input_size])
    return stock_sample_grads(gy, x, grid, True, g)[0]


def share_count(channels: int) -> int:
    """Into how many samples to split a lone sample's channels."""
    shares = 1
    for count in [2, 4, 8]:
        if channels % count == 0 and channels >= count * SHARE_CHANNELS:
            shares = count
    return shares


def as_shares(x: Tensor) -> Tensor:
    """A lone sample's channels as several samples."""
    shares = share_count(x.shape[CHANNELS])
    return x.reshape([shares, x.shape[CHANNELS] // shares, *x.shape[SPACE:]])


def shared_sample(x: Tensor, grid: Tensor, g: Sampling) -> Tensor:
    """The sampled image."""
    shares = as_shares(x)
    grids = grid.expand([shares.shape[BATCH], *grid.shape[1:]])
    padding = PADDING_MODES.index(g.padding_mode)
    y = torch.grid_sampler(shares, grids, MODES.index(g.mode), padding, g.align_corners)
    return y.reshape([*x.shape[:SPACE], *g.output_size])


def shared_grads(
    gy: Tensor, x: Tensor, grid: Tensor, want_x: bool, g: Sampling
) -> tuple[Tensor, Tensor]:
    """As `stock_sample_grads`."""
    shares = as_shares(x)
    grids = grid.expand([shares.shape[BATCH], *grid.shape[1:]])
    dx, dgrid = stock_sample_grads(as_shares(gy), shares, grids, want_x, g)
    return dx.reshape(x.shape) if want_x else dx, dgrid.sum(BATCH).unsqueeze(BATCH)
