"""Pixel edges, extreme coordinates, half precision and huge images."""

import dataclasses
import math

import pytest
import torch
from torch.nn import functional

from styleganfix import grid_sample
from styleganfix._generated import sampler_direct, sampler_functions, sampler_pieces, sampler_taps
from support.calls import kernel_calls, second_order
from support.probe import DEVICES


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("rank", [2, 3])
@pytest.mark.parametrize("aligned", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_an_identity_grid_takes_stocks_side_at_second_order(device, rank, aligned, padding, dtype):
    """The slope is linear in the image, so its gradient there must give stock's slope back."""
    for size in (3, 7, 10, 23):
        x = torch.randn(1, 1, *[size] * rank, dtype=dtype, device=device, requires_grad=True)
        identity = torch.eye(rank, rank + 1, dtype=dtype, device=device)[None]
        grid = functional.affine_grid(identity, x.shape, aligned).requires_grad_()
        seed = torch.ones_like(x, requires_grad=True)
        step = torch.randn_like(grid)
        (stock,) = torch.autograd.grad(
            functional.grid_sample(x, grid, "bilinear", padding, aligned), grid, seed
        )
        y = grid_sample(x, grid, "bilinear", padding, aligned)
        (slope,) = torch.autograd.grad(y, grid, seed, create_graph=True)
        torch.testing.assert_close(slope, stock)
        (per_point,) = torch.autograd.grad(slope, seed, step)
        torch.testing.assert_close(per_point[:, 0], (stock * step).sum(-1), rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("tracked", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("mode", ["bilinear", "nearest", "bicubic"])
def test_the_rule_for_extreme_coordinates(mode, padding, tracked):
    x = torch.randn(1, 2, 4, 5, requires_grad=tracked)
    given = torch.tensor([math.nan, 0.3, math.inf, -0.2, 0.1, -math.inf, 3e38, 0.5, 0.25, 0.5])
    read = torch.tensor([-1, 0.3, 2**20, -0.2, 0.1, -(2**20), 2**20, 0.5, 0.25, 0.5])
    expected = functional.grid_sample(x, read.view(1, 1, 5, 2), mode, padding, False)
    torch.testing.assert_close(grid_sample(x, given.view(1, 1, 5, 2), mode, padding), expected)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_half_image_is_sampled_in_float32(dtype):
    x = torch.randn(1, 1, 2, 3000).to(dtype).requires_grad_()
    grid = (torch.rand(1, 50, 50, 2) * 2 - 1).requires_grad_()
    found, expected = (
        grid_sample(x, grid),
        functional.grid_sample(x.float(), grid, align_corners=False).to(dtype),
    )
    torch.testing.assert_close(found, expected, rtol=0, atol=0)
    torch.testing.assert_close(
        *(torch.autograd.grad(y.sum(), [x, grid]) for y in (found, expected))
    )


def test_indices_do_not_overflow_past_two_to_the_31():
    # Overlapping strides give the image 2^32 pixels on little memory.
    size = 2**16
    values = torch.arange(3 * size, dtype=torch.float64).square()
    x = values.as_strided((1, 1, size, size), (0, 0, 2, 1))
    grid = ((torch.tensor([size - 10.25, size - 3.5]).double() * 2 + 1) / size - 1).view(1, 1, 1, 2)
    g = sampler_functions.plan_sampler(x, grid, "bilinear", "zeros", False).g
    taps = sampler_taps.find_taps(grid.view(1, 1, 2), 0, g)
    assert sampler_direct.clamped_index(taps, g)[0][0, 0].item() == (size - 4) * size + size - 11
    index, _ = sampler_pieces.table_index(taps, dataclasses.replace(g, route="planes"))
    assert index[0, 0].item() == (size - 3) * (size + 2) + size - 10
    place = 2 * (size - 3.5) + size - 10.25
    assert grid_sample(x, grid).item() == pytest.approx(place**2, rel=1e-9)


def test_deterministic_algorithms_avoid_stocks_scatter_off_the_cpu():
    args = [
        torch.empty(shape, device="meta", requires_grad=True)
        for shape in ((1, 2, 4, 4), (1, 3, 3, 2))
    ]
    for deterministic in (True, False):
        torch.use_deterministic_algorithms(deterministic)
        try:
            with kernel_calls() as counts:
                second_order(grid_sample, args)
        finally:
            torch.use_deterministic_algorithms(False)
        assert (counts["grid_sampler_2d_backward"] == 0) == deterministic
