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
from torch.overrides import has_torch_function

from styleganfix._runtime import (
    autocast_wide,
    is_autocasting,
    is_jit_tracing,
    overrides,
    reads_half,
)
from styleganfix._runtime.plans import remember

from ..common.arguments import read_choice, read_flag
from ..common.checks import check_real, check_tensor
from ..common.images import BATCH, SPACE, held_to
from .checks import check_grid_batch, check_grid_shape, check_image_empty, check_image_rank
from .primitives import (
    gather,
)
from .sampling import Sampling, plan_sampling, stock_has_mode


def read_grid_sample_key(
    input: Tensor, grid: Tensor, mode: Any, padding_mode: Any, align_corners: Any
) -> tuple[Any, ...]:
    return (
        "read_grid_sample",
        input.shape,
        input.dtype,
        input.device,
        grid.shape,
        grid.dtype,
        grid.device,
        mode,
        padding_mode,
        align_corners,
    )


@remember(read_grid_sample_key)
def read_grid_sample(
    input: Tensor, grid: Tensor, mode: Any, padding_mode: Any, align_corners: Any
) -> tuple[Sampling, Sampling]:
    """Check the arguments of `grid_sample`, and read those that it needs."""
    check_tensor(input, "input")
    check_tensor(grid, "grid")
    mode = read_choice(mode, "mode", ["bilinear", "nearest", "bicubic", "bspline"])
    padding_mode = read_choice(padding_mode, "padding_mode", ["zeros", "border", "reflection"])
    align_corners = None if align_corners is None else read_flag(align_corners, "align_corners")
    check_image_rank(input.shape)
    check_image_empty(input.shape)
    check_grid_shape(grid.shape, input.shape)
    check_grid_batch(grid.shape[BATCH], input.shape[BATCH])
    check_real(input, "input")
    plan = plan_sampling(input, grid, mode, padding_mode, align_corners)
    return plan


def run_grid_sample(
    input: Tensor, grid: Tensor, mode: Any, padding_mode: Any, align_corners: Any
) -> Tensor:
    """Sample an image at grid points, with gradients of any order."""
    if is_autocasting(input):
        input = autocast_wide(input, grid)
        grid = autocast_wide(grid, input)
    plan = read_grid_sample(input, grid, mode, padding_mode, align_corners)
    g, mixed = plan
    if g.mode != "bilinear" and is_jit_tracing() and (not stock_has_mode(g)):
        input = held_to(input, SPACE, g.input_size)
        grid = held_to(grid, 1, g.output_size)
    if not g.is_half:
        return gather(input, grid, None, 0, g)
    if reads_half(input, grid):
        return gather(input, grid.float(), None, 0, mixed)
    return gather(input.float(), grid.float(), None, 0, g).type_as(input)


def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = False,
) -> Tensor:
    """Sample an image at grid points, with gradients of any order.

    Gives the result of torch's own `grid_sample`, with derivatives of any order through the
    image, the grid and both. On a pixel edge they are one-sided, as torch's are. A coordinate
    that is not finite gives NaN wherever torch's own does, and harms no other point. A half-
    precision image is sampled in float32 and may have a float32 grid.

    Args:
        input: Shape (batch, channels, height, width) or (batch, channels, depth, height,
            width).
        grid: Shape (batch, height, width, 2) or (batch, depth, height, width, 3), in the sizes
            of the output. Each point is (x, y) or (x, y, z), with -1 and 1 at the edges of the
            image and x along its width.
        mode: How to interpolate, in 2-D or 3-D. `"bspline"` is the uniform cubic B-spline with
            the image as its coefficients. It has a continuous second derivative, so it suits
            curvature and PDE losses. It smooths the image: `spline_coefficients` makes it pass
            through the pixels. The padding bends it in the outermost pixel, so leave a margin
            of one control point at each edge. One of `"bilinear"`, `"nearest"`, `"bicubic"`,
            `"bspline"`.
        padding_mode: What lies outside the image. One of `"zeros"`, `"border"`, `"reflection"`.
        align_corners: If `True`, -1 and 1 are the centres of the corner pixels. Otherwise they
            are their outer edges.

    Returns:
        A tensor of shape (batch, channels, spatial axes of the grid).

    Example::

        input = torch.randn(2, 3, 4, 5, requires_grad=True)
        grid = torch.randn(2, 3, 4, 2, requires_grad=True)
        y = styleganfix.grid_sample(input=input, grid=grid)
        (slope,) = torch.autograd.grad(y.square().sum(), input, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, input.grad.norm())
    """
    if has_torch_function(tensors := (input, grid)):
        args = (input, grid, mode, padding_mode, align_corners)
        return overrides.dispatch(grid_sample, tensors, args, run_grid_sample)
    return run_grid_sample(input, grid, mode, padding_mode, align_corners)
