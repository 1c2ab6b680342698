"""Each route is reached at real sizes, and is as precise as stock there."""

import sys

import pytest
import torch
from torch.nn import functional

import styleganfix
from reference import data
from support.probe import call, make_leaves, probe, thresholds

pytestmark = pytest.mark.skipif(
    not torch.backends.mkldnn.is_available(), reason="the routes need oneDNN"
)


def traced(function):
    """A function's result, the generated functions that it ran, and their routes."""
    names = set()

    def note(frame, event, _):
        if event == "call" and "_generated" in frame.f_code.co_filename:
            names.update([frame.f_code.co_name, getattr(frame.f_locals.get("g"), "route", None)])

    sys.setprofile(note)
    try:
        return function(), names
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("name", [name for name, case in data.CASES.items() if "route" in case])
def test_case_takes_the_route_that_it_names(name):
    case = data.CASES[name]
    with thresholds("routes"):
        _, names = traced(lambda: call(case, make_leaves(case, wanted=["input"])))
    assert case["route"] in names


CONVOLUTIONS = {
    "depthwise_conv depthwise_conv_dw": ((12, 3, 250, 250), (3, 1, 1, 7), {"groups": 3}),
}


@pytest.mark.parametrize(
    ("kernels", "setting"), CONVOLUTIONS.items(), ids=[k.split("_")[0] for k in CONVOLUTIONS]
)
def test_large_convolution_reaches_its_kernels_and_keeps_stocks_precision(kernels, setting):
    *shapes, options = setting
    tensors = [torch.randn(shape) for shape in shapes]

    def results(ops, dtype):
        args = [x.to(dtype).requires_grad_() for x in tensors]
        y = getattr(ops, f"conv{len(shapes[0]) - 2}d")(*args, **options)
        return y.detach(), *torch.autograd.grad(y, args, seed(y).to(dtype))

    def seed(y):
        return torch.randn(y.shape, generator=torch.Generator().manual_seed(1))

    ours, names = traced(lambda: results(styleganfix, torch.float32))
    assert set(kernels.split()) <= names
    for found, stock, exact in zip(
        ours, results(functional, torch.float32), results(functional, torch.float64)
    ):
        assert found.is_contiguous()
        assert (found - exact).norm() <= max(3 * (stock - exact).norm(), 1e-6 * exact.norm())


@pytest.mark.parametrize(
    ("kernels", "image", "grid"),
    [
        ("stock_sample stock_dot read_planes", (2, 3, 30, 30), (2, 400, 400, 2)),
        ("stock_sample stock_dot dot_rows scatter_planes", (2, 16, 30, 30), (2, 100, 100, 2)),
        ("as_shares dot_rows", (1, 32, 30, 30), (1, 100, 100, 2)),
        ("stock_dot dot_rows scatter_rows", (2, 48, 30, 30), (2, 64, 64, 2)),
        ("pieces_gather pieces_dot scatter_rows", (2, 40, 120, 120), (2, 1, 60000, 2)),
        (
            "stock_sample clamped_index read_planes scatter_planes",
            (1, 2, 40, 40, 40),
            (1, 2, 2, 2, 3),
        ),
    ],
)
def test_large_sampler_reaches_its_kernels(kernels, image, grid):
    x = torch.randn(image, dtype=torch.float64, requires_grad=True)
    points = (torch.rand(grid, dtype=torch.float64) * 2.2 - 1.1).requires_grad_()
    step = torch.randn_like(points)

    def ours():
        y = styleganfix.grid_sample(x, points).square().sum()
        return torch.autograd.grad(
            torch.autograd.grad(y, points, create_graph=True), [x, points], step
        )

    def stock_slope(h):
        y = functional.grid_sample(x, points + h * step, align_corners=False)
        return torch.autograd.grad(y.square().sum(), [x, points])

    found, names = traced(ours)
    assert set(kernels.split()) <= names
    for each, ahead, behind in zip(found, stock_slope(1e-10), stock_slope(-1e-10)):
        torch.testing.assert_close(
            each, (ahead - behind) / 2e-10, rtol=1e-3, atol=1e-4 * each.abs().max().item()
        )


@pytest.mark.parametrize(
    ("setting", "name", "kernels"),
    [
        ("as_on_other_devices", "grid_sample", "direct_gather direct_scatter direct_dot"),
        ("routes", "sample2d_lone_sample", "as_shares"),
        ("sorted", "grid_sample", "scatter_rows"),
    ],
)
def test_shared_case_reaches_a_kernel_under_its_thresholds(setting, name, kernels):
    with thresholds(setting):
        _, names = traced(lambda: probe(data.CASES[name], "float32"))
    assert set(kernels.split()) <= names


@pytest.mark.parametrize("setting", CONVOLUTIONS.values())
def test_other_devices_take_no_cpu_route(setting):
    *shapes, options = setting
    args = [torch.empty(shape, device="meta", requires_grad=True) for shape in shapes]
    op = getattr(styleganfix, f"conv{len(shapes[0]) - 2}d")
    assert op(*args, **options).grad_fn.g.route == "direct"
