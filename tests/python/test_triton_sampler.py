"""The sampler's `triton` kernels at its edges."""

import dataclasses
import itertools
import math

import pytest
import torch
from torch.nn import functional

from styleganfix import grid_sample
from styleganfix._generated.sampler import primitives, sampling
from support.fused import DEVICE, needs_triton, on_triton
from support.probe import kernels

pytestmark = needs_triton


def penalty_step(x, grid, *options):
    """The value, the first gradients, and the gradients of the grid's."""
    y = grid_sample(x, grid, *options)
    seed = torch.linspace(-1, 2, y.numel()).view(y.shape).to(y).requires_grad_()
    dx, slope = torch.autograd.grad(y, [x, grid], seed, create_graph=True)
    step = torch.linspace(2, -1, grid.numel()).view(grid.shape).to(grid)
    leaves = [x, grid, seed]
    return y, dx, slope, *torch.autograd.grad(slope, leaves, step, materialize_grads=True)


def assert_as_portable(x, grid, *options, **tolerance):
    x, grid = (each.to(DEVICE).requires_grad_() for each in (x, grid))
    with on_triton() as launches:
        found = penalty_step(x, grid, *options)
    with kernels("portable"):
        expected = penalty_step(x, grid, *options)
    torch.testing.assert_close(found, expected, equal_nan=True, **tolerance)
    assert launches
    return launches


@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize(
    ("rank", "mode"), [(2, "bilinear"), (2, "bicubic"), (2, "nearest"), (3, "bilinear")]
)
def test_odd_coordinates_give_the_portable_kernels_nans(rank, mode, padding):
    odd = list(itertools.product(range(rank), [math.nan, math.inf, -math.inf, 3e38, -1e30]))
    grid = torch.rand(1 + len(odd), *[1] * (rank - 1), 3, rank) * 2 - 1
    for sample, (axis, value) in enumerate(odd, 1):
        grid[sample, ..., 0, axis] = value
    x = torch.randn(len(grid), 1, *[4] * rank)
    assert_as_portable(x, grid, mode, padding, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("choice", ["triton", "portable"])
def test_an_infinite_point_is_outside_as_for_stock_on_a_gpu(choice):
    x = torch.randn(1, 1, 3, 3, device=DEVICE)
    grid = torch.tensor([[[[math.inf, 0], [0, -math.inf]]]], device=DEVICE)
    g = sampling.plan_sampling(x.to("meta"), grid.to("meta"), "bilinear", "zeros", False)[0]
    with on_triton() if choice == "triton" else kernels(choice):
        assert not primitives.gather(x, grid, None, 0, g).any()
        assert not primitives.dot(x, torch.ones_like(grid[..., 0])[None], grid, 1, g).any()
        kept = dataclasses.replace(g, drops_infinite=False)
        assert primitives.gather(x, grid, None, 0, kept).isnan().all()


@pytest.mark.parametrize("aligned", [False, True])
@pytest.mark.parametrize("rank", [2, 3])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_an_identity_grid_takes_stocks_side(dtype, rank, aligned):
    x = torch.randn(1, 1, *[3, 7, 23][-rank:], dtype=dtype, device=DEVICE)
    identity = torch.eye(rank, rank + 1, dtype=dtype, device=DEVICE)[None]
    grid = functional.affine_grid(identity, x.shape, aligned).requires_grad_()
    y = functional.grid_sample(x, grid, "bilinear", "border", aligned)
    with on_triton() as launches:
        found = torch.autograd.grad(grid_sample(x, grid, "bilinear", "border", aligned), grid, x)
    torch.testing.assert_close(found, torch.autograd.grad(y, grid, x))
    assert len(launches) == 2


@pytest.mark.parametrize(("channels", "pack"), [(20, 4), (6, 2), (5, 1)])
def test_channels_last_blocks_cover_a_ragged_call(channels, pack):
    x = torch.randn(2, 5, 4, channels).movedim(-1, 1)
    launches = assert_as_portable(x, torch.randn(2, 1, 37, 2), rtol=1e-4, atol=1e-4)
    assert launches[0].constants["PACK"] == pack and launches[0].programs > 2


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
def test_many_points_sample_a_turned_copy_and_keep_the_layout(dtype):
    x, grid = torch.randn(2, 8, 3, 3).to(dtype), torch.randn(2, 4, 9, 2)
    slack = 1e-4 if dtype == torch.float32 else 2e-2
    launches = assert_as_portable(x, grid, rtol=slack, atol=slack)
    assert all(each.constants["CHANNELS_LAST"] for each in launches)
    x = x.to(DEVICE).requires_grad_()
    with on_triton():
        (dx,) = torch.autograd.grad(grid_sample(x, grid.to(DEVICE)).sum(), x)
    assert dx.is_contiguous()


@pytest.mark.parametrize(("rank", "flat"), [(2, 0), (2, 1), (3, 1)])
def test_there_is_no_slope_at_all_along_a_flat_axis(rank, flat):
    sizes = [1 if axis == flat else 5 for axis in range(rank)]
    x = (1000 * torch.randn(1, 3, *sizes, device=DEVICE)).expand(1, 3, *[5] * rank).contiguous()
    grid = (torch.rand(1, *[3] * rank, rank, device=DEVICE) - 0.5).requires_grad_()
    seed = torch.randn(1, 3, *[3] * rank, device=DEVICE, requires_grad=True)
    with on_triton() as launches:
        (slope,) = torch.autograd.grad(grid_sample(x, grid), grid, seed, create_graph=True)
        along = slope[..., rank - 1 - flat]
        rest = torch.autograd.grad(along, [grid, seed], torch.randn_like(along))
    assert slope.any() and not any(each.any() for each in (along, *rest))
    assert len(launches) == 3


def test_a_penalty_step_takes_three_kernels_over_many_programs():
    x, grid = torch.randn(3, 2, 4, 5, device=DEVICE), torch.randn(3, 7, 9, 2, device=DEVICE)
    assert assert_as_portable(x, grid, rtol=1e-4, atol=1e-4)[0].programs == 2
    with on_triton() as launches:
        (slope,) = torch.autograd.grad(grid_sample(x, grid).sum(), grid, create_graph=True)
        slope.square().sum().backward()
    entries = ["gather_on_triton", "dot_on_triton", "dot_grads_on_triton"]
    assert [each.entry for each in launches] == entries


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_half_image_is_read_as_it_is_and_sampled_in_float32(dtype):
    x, grid = torch.randn(1, 1, 2, 3000).to(dtype), torch.rand(1, 5, 5, 2) * 2 - 1
    launches = assert_as_portable(x, grid, rtol=2e-2, atol=1e-3)
    assert launches[0].dtypes == [dtype, torch.float32, dtype]


@pytest.mark.parametrize("choice", ["auto", "portable"])
def test_other_rows_can_finish_a_half_call_that_triton_began(choice):
    x = torch.randn(1, 2, 3, 4, device=DEVICE).half().requires_grad_()
    grid = torch.randn(1, 2, 3, 2, device=DEVICE, requires_grad=True)
    with on_triton():
        y = grid_sample(x, grid)
    found = []
    for each in (y, grid_sample(x, grid)):
        # The CPU's own rows never meet such a call.
        with kernels("in_place" if choice == "auto" else choice):
            slopes = torch.autograd.grad(each, [x, grid], each, create_graph=True)
            found.append(torch.autograd.grad(sum(s.square().sum() for s in slopes), [x, grid]))
    torch.testing.assert_close(*found, rtol=1e-2, atol=1e-2)
