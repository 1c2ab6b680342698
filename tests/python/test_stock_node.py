"""Where stock's own node serves, every order is still right."""

import functools

import pytest
import torch
from torch.nn import functional

import styleganfix
from support.calls import random
from support.probe import kernels, kernels_run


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
@pytest.mark.parametrize("wanted", [[0, 1], [0], [1]])
def test_order_five_is_that_of_our_nodes(name, size, options, wanted):
    args = [random(1, 1, n).requires_grad_(i in wanted) for i, n in enumerate([size, 3])]
    op = functools.partial(getattr(styleganfix, name), **options)
    with kernels("stock_node"):
        found = derivative(op, args, 5)
    torch.testing.assert_close(found, derivative(op, args, 5))


def test_a_transform_has_order_five_on_an_uneven_stride():
    def loss(x, w):
        return styleganfix.conv1d(x, w, None, 2, 1).sin().sum()

    def raised(loss):
        return lambda *args: sum(g.sin().sum() for g in torch.func.grad(loss, (0, 1))(*args))

    for _ in range(5):
        loss = raised(loss)
    args = [random(1, 1, n).detach() / 4 for n in (8, 3)]
    with kernels_run() as names:
        found = loss(*args)
    assert names == {"conv_on_stock_node"}
    with kernels("portable"):
        torch.testing.assert_close(found, loss(*args))


@pytest.mark.parametrize("stride", [1, 2])
def test_a_transform_takes_stocks_node(stride):
    x, w = torch.randn(3, 1, 2, 6, 6), torch.randn(2, 2, 3, 3)

    def per_sample(ops):
        slope = torch.func.grad(lambda w, x: ops.conv2d(x, w, None, stride, 1).sin().sum())
        return torch.func.vmap(slope, (None, 0))(w, x)

    with kernels_run() as names:
        torch.testing.assert_close(per_sample(styleganfix), per_sample(functional))
    assert names == {"conv_on_stock_node"}
