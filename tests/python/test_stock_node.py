"""Stock's own node takes plain steps on a CPU, and every order is still right."""

import pytest
import torch
from torch.nn import functional

import styleganfix
from support.calls import convolutions, is_ours, kernel_calls, random
from support.probe import kernels, rows_run

hands_over = pytest.mark.skipif(
    not styleganfix._runtime.kernels.can_hand_over(),
    reason="this torch does not say whether saved tensors are hooked",
)


def derivative(op, args, order):
    loss = op(*args).sin().sum()
    for _ in range(order):
        slopes = torch.autograd.grad(loss, [x for x in args if x.requires_grad], create_graph=True)
        loss = sum((slope * slope.detach().cos()).sum() for slope in slopes) / 100
    return slopes


@pytest.mark.parametrize(
    ("name", "size", "options"),
    [
        ("conv1d", 7, {"stride": 2, "padding": 1}),
        ("conv1d", 8, {"stride": 2, "padding": 1}),
        ("conv1d", 8, {"stride": 3, "dilation": 2}),
        ("conv_transpose1d", 3, {"stride": 2, "dilation": 2}),
        ("conv_transpose1d", 3, {"stride": 2, "output_padding": 1}),
    ],
)
@pytest.mark.parametrize("hooked", [False, True])
@pytest.mark.parametrize("wanted", [[0, 1], [0], [1]])
def test_order_five_is_our_nodes(name, size, options, hooked, wanted):
    """Under saved-tensor hooks, our nodes cannot take over."""
    args = [random(1, 1, n).requires_grad_(i in wanted) for i, n in enumerate([size, 3])]

    def op(*args):
        if not hooked:
            return getattr(styleganfix, name)(*args, **options)
        with torch.autograd.graph.save_on_cpu():
            return getattr(styleganfix, name)(*args, **options)

    found = derivative(op, args, 5)
    with kernels("portable"):
        torch.testing.assert_close(found, derivative(op, args, 5))


@hands_over
@pytest.mark.parametrize("groups", [1, 16])
def test_a_plain_step_runs_none_of_our_kernels(groups):
    x, w, grid = random(2, 16, 8, 8), random(16, 16 // groups, 3, 3), random(2, 3, 3, 2)
    with rows_run() as names:
        styleganfix.grid_sample(
            styleganfix.conv2d(x, w, None, 2, 1, 1, groups), grid
        ).sum().backward()
    assert names == {"conv_on_stock_node", "gather_on_stock_node"}


@hands_over
def test_our_nodes_take_over_without_computing_anything_again():
    x, w = random(1, 16, 5, 5), random(16, 1, 3, 3)
    y = styleganfix.conv2d(x, w, groups=16)
    with kernel_calls() as counts:
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
    assert not is_ours(y) and is_ours(slope)
    assert convolutions(counts) == {"conv": 1, "dx": 2, "dw": 2}


@pytest.mark.parametrize("stride", [1, 2])
def test_a_transform_takes_stocks_node(stride):
    x, w = torch.randn(3, 1, 2, 6, 6), torch.randn(2, 2, 3, 3)

    def per_sample(ops):
        slope = torch.func.grad(lambda w, x: ops.conv2d(x, w, None, stride, 1).sin().sum())
        return torch.func.vmap(slope, (None, 0))(w, x)

    with rows_run() as names:
        torch.testing.assert_close(per_sample(styleganfix), per_sample(functional))
    assert names == {"conv_on_stock_node"}


def test_another_device_keeps_our_node():
    x, w = (torch.empty(1, 1, 3, 3, device="meta", requires_grad=True) for _ in range(2))
    assert is_ours(styleganfix.conv2d(x, w))
