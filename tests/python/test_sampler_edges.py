"""Pixel edges, extreme coordinates, half precision and huge images."""

import itertools
import math

import pytest
import torch
from torch.nn import functional

from styleganfix import grid_sample
from styleganfix._generated.sampler import portable, sampling, taps
from support.calls import kernel_calls, second_order
from support.probe import DEVICES, kernels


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
    g, _ = sampling.plan_sampling(x, grid, "bilinear", "zeros", False)
    index = taps.find_taps(portable.flat_points(grid), 0, g).index
    assert index[0, 0].item() == (size - 4) * size + size - 11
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


ODD = [math.nan, math.inf, -math.inf, 3e38, -1e30]


def with_odd_points(rank):
    """A grid whose first row of points is ordinary. Each other row has one odd coordinate."""
    grid = torch.rand(1, 1 + rank * len(ODD), 3, rank) * 2 - 1
    for row, (axis, value) in enumerate(itertools.product(range(rank), ODD), 1):
        grid[0, row, :, axis] = value
    return grid if rank == 2 else grid[:, None]


@pytest.mark.parametrize("choice", ["auto", "portable", "planes", "rows", "shares"])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize(
    ("rank", "mode"), [(2, "bilinear"), (2, "bicubic"), (2, "nearest"), (3, "bilinear")]
)
def test_odd_coordinates_give_stocks_nans_and_harm_no_other_point(rank, mode, padding, choice):
    x = torch.randn(1, 16, *[4] * rank, requires_grad=True)
    grid = with_odd_points(rank).requires_grad_()

    def two_orders(points):
        y = grid_sample(x, points, mode, padding)
        dx, slope = torch.autograd.grad(y, [x, points], torch.ones_like(y), create_graph=True)
        (bend,) = torch.autograd.grad((slope * y.sum(1)[..., None]).sum(), points)
        return dx, y.movedim(1, -1), slope, bend

    with kernels(choice):
        found, alone = two_orders(grid), two_orders(grid[..., :1, :, :])
    for each, expected in zip(found[1:], alone[1:]):
        torch.testing.assert_close(each[..., :1, :, :], expected, rtol=1e-4, atol=1e-3)
    y = functional.grid_sample(x, grid, mode, padding, False)
    expected = [None, y.movedim(1, -1)]
    # Elsewhere, stock's backward kernel writes out of bounds.
    if (rank, mode) != (2, "bilinear") or padding == "zeros":
        dx, slope = torch.autograd.grad(y, [x, grid], torch.ones_like(y))
        expected = [dx, y.movedim(1, -1), slope]
    for ours, stock in zip(found, expected):
        if stock is not None and choice == "auto":
            torch.testing.assert_close(ours, stock, equal_nan=True)
        elif stock is not None:
            assert not ours.isfinite()[stock.isnan()].any()


@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
def test_a_nan_affine_matrix_shows_in_its_gradient(padding):
    theta = torch.eye(2, 3)[None].clone()
    theta[0, 0, 2] = math.nan
    grid = functional.affine_grid(theta.requires_grad_(), [1, 1, 5, 5], False)
    loss = grid_sample(torch.randn(1, 1, 5, 5), grid, padding_mode=padding).square().sum()
    assert loss.isnan() == (padding == "zeros")
    assert torch.autograd.grad(loss, theta)[0].isnan().any()


@pytest.mark.parametrize("rounds_once", [False, True])
@pytest.mark.parametrize("rank", [2, 3])
def test_stock_is_asked_how_it_rounds(rank, rounds_once, monkeypatch):
    """A kernel that rounds either way stands for the builds that cannot run here."""

    def backward(gy, x, grid, *_):
        along = (grid[..., 0] + 1).flatten()
        position = (along.double() * 1.5 - 0.5).float() if rounds_once else along * 1.5 - 0.5
        return [torch.stack([1 - position, position, 0 * position], 1)]

    monkeypatch.setattr(sampling, f"grid_sampler_{rank}d_backward", backward)
    assert sampling.stock_rounds_once.__wrapped__(rank, False) == rounds_once


def test_reduced_matmul_precision_changes_no_op():
    args = [
        torch.empty(each, device="meta", requires_grad=True)
        for each in ((1, 2, 4, 4), (1, 3, 3, 2))
    ]
    found = []
    for precision in ("medium", "highest"):
        torch.set_float32_matmul_precision(precision)
        with kernel_calls() as counts:
            torch.autograd.grad(grid_sample(*args).sum(), args)
        found.append(counts)
    assert found[0] == found[1] and counts["grid_sampler_2d_backward"] == 1
