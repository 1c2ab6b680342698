# Generated from spec/sampler_functions.yaml by `python -m opgen`. Do not edit.
"""The public sampler, with its checks and its plan."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from torch import Tensor
from torch.overrides import handle_torch_function, has_torch_function

from .. import _runtime as runtime
from .arguments import check_alike, check_choice, check_device, check_tensor, read_flag
from .sampler_primitives import gather
from .sampler_routes import (
    channel_shares,
    choose_sampler_route,
    gains_from_sorting,
    points_per_piece,
    suits_stock,
)
from .sampler_stock import stock_sample
from .sampler_taps import FARTHEST, Sampling


@dataclass(slots=True)
class SamplerPlan:
    """How to run one call, on any grid and on a `bounded` one. Half-precision
    tensors are `widened` to float32 for it.
    """

    g: Sampling
    bounded: Sampling
    widened: bool


def is_half(x: Tensor) -> bool:
    """Whether a tensor holds 16-bit floats."""
    return runtime.dtype_of(x) in ["float16", "bfloat16"]


def check_sampler_tensors(input: Tensor, grid: Tensor) -> None:
    """Reject an image and a grid that do not go together."""
    check_tensor(input, "input")
    check_tensor(grid, "grid")
    if input.ndim not in [4, 5]:
        raise runtime.ArgumentError(
            f"`input` must have 4 or 5 axes, but its shape is {runtime.listed(input.shape)}."
        )
    if not all([s > 0 for s in input.shape[2:]]):
        raise runtime.ArgumentError(
            "`input` must have no empty spatial axis, but its shape is "
            f"{runtime.listed(input.shape)}."
        )
    if not (grid.ndim == input.ndim and grid.shape[-1] == len(input.shape[2:])):
        raise runtime.ArgumentError(
            f"`grid` must have {input.ndim} axes, the last of size {len(input.shape[2:])}"
            f", for an `input` of shape {runtime.listed(input.shape)}, but its shape is "
            f"{runtime.listed(grid.shape)}."
        )
    if grid.shape[0] != input.shape[0]:
        raise runtime.ArgumentError(
            f"`grid` has a batch of {grid.shape[0]}, but `input` has a batch of {input.shape[0]}."
        )
    if not (is_half(input) or runtime.dtype_of(input) in ["float32", "float64"]):
        raise runtime.ArgumentError(
            "`input` must hold real floating-point numbers, but its dtype is "
            f"{runtime.dtype_of(input)}."
        )
    if is_half(input) and runtime.dtype_of(grid) == "float32":
        check_device(grid, "grid", input, "input")
    else:
        check_alike(grid, "grid", input, "input")


def plan_sampler_key(
    input: Tensor, grid: Tensor, mode: Any, padding_mode: Any, align_corners: Any
) -> tuple[Any, ...]:
    return (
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


@runtime.memoize(plan_sampler_key)
def plan_sampler(
    input: Tensor, grid: Tensor, mode: Any, padding_mode: Any, align_corners: Any
) -> SamplerPlan:
    """Check and plan a call of the sampler."""
    check_sampler_tensors(input, grid)
    modes = ["bilinear", "nearest", "bicubic"]
    padding_modes = ["zeros", "border", "reflection"]
    check_choice(mode, "mode", modes)
    check_choice(padding_mode, "padding_mode", padding_modes)
    rank = len(input.shape[2:])
    if not (mode != "bicubic" or rank == 2):
        raise runtime.ArgumentError(
            '`mode` = "bicubic" needs an `input` of 4 axes, but its shape is '
            f"{runtime.listed(input.shape)}."
        )
    taps = math.prod([[2, 1, 4][modes.index(mode)]] * rank)
    route = choose_sampler_route(input, grid, taps)
    g = Sampling(
        mode=mode,
        padding_mode=padding_mode,
        mode_code=modes.index(mode),
        padding_code=padding_modes.index(padding_mode),
        align_corners=read_flag(align_corners, "align_corners"),
        input_size=input.shape[2:],
        output_size=grid.shape[1:-1],
        fused=rank == 2 or runtime.device_of(input) != "cpu",
        stock=route != "rows" or suits_stock(input, grid, taps),
        bounded=False,
        route=route,
        shares=1 if route == "direct" else channel_shares(input, grid),
        sorts=route == "rows" and gains_from_sorting(input, grid, taps),
        piece=points_per_piece(input, taps),
    )
    return SamplerPlan(
        g=g, bounded=runtime.replace(Sampling, g, bounded=True), widened=is_half(input)
    )


def run_sampler(x: Tensor, grid: Tensor, plan: SamplerPlan) -> Tensor:
    """Sample a float32 or float64 image."""
    g = plan.bounded if runtime.is_within(grid, FARTHEST) else plan.g
    return gather(x, grid, None, 0, g) if runtime.is_tracked(x, grid) else stock_sample(x, grid, g)


def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = False,
) -> Tensor:
    """Sample an image at grid points, with gradients of any order.

    Gives the result of torch's own sampler, with derivatives of any order through the image,
    the grid and both. On a pixel edge they are one-sided, as torch's are. A NaN coordinate is
    read as -1, and one beyond 2^20 in size as 2^20 with its sign. The derivatives there are
    those at the coordinate so read. A half-precision image is sampled in float32 and may have a
    float32 grid.

    Args:
        input: Shape (batch, channels, height, width) or (batch, channels, depth, height,
            width).
        grid: Shape (batch, height, width, 2) or (batch, depth, height, width, 3), in the sizes
            of the output. Each point is (x, y) or (x, y, z), with -1 and 1 at the edges of the
            image and x along its width.
        mode: How to interpolate. `"bicubic"` is for 2-D images only. One of `"bilinear"`,
            `"nearest"`, `"bicubic"`.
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
    """
    tensors = (input, grid)
    if has_torch_function(tensors):
        result: Tensor = handle_torch_function(
            grid_sample, tensors, input, grid, mode, padding_mode, align_corners
        )
        return result
    if runtime.is_autocasting():
        input = runtime.autocast_wide(input, grid)
        grid = runtime.autocast_wide(grid, input)
    plan = plan_sampler(input, grid, mode, padding_mode, align_corners)
    if plan.widened:
        return run_sampler(input.float(), grid.float(), plan).type_as(input)
    return run_sampler(input, grid, plan)
