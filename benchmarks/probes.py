"""Measures the fixed cost of a call, and how a step grows with its work."""

import functools
import statistics
from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

import measure
import steps
import styleganfix

Row = dict[str, Any]


def overheads(budget: float) -> Row:
    """Microseconds that our call adds to stock's, on tiny tensors."""
    x, w = torch.randn(1, 2, 4, 4, requires_grad=True), torch.randn(2, 2, 3, 3, requires_grad=True)
    grid = torch.zeros(1, 2, 2, 2, requires_grad=True)
    seed = torch.ones(1, 2, 2, 2)
    found: Row = {}

    def both_ways(call: Callable[[], torch.Tensor]) -> Callable[[], object]:
        return lambda: call().backward(seed)

    for name, args in {
        "conv2d": (x, w),
        "grid_sample": (x, grid, "bilinear", "zeros", False),
    }.items():
        stock, ours = (
            functools.partial(getattr(ops, name), *args) for ops in (functional, styleganfix)
        )
        with torch.no_grad():
            plain = measure.added_microseconds(stock, ours, budget)
        found[name] = [measure.added_microseconds(both_ways(stock), both_ways(ours), budget), plain]

    class Bare(torch.autograd.Function):
        """The least that a convolution with a backward pass in Python can do."""

        @staticmethod
        def forward(ctx: Any, x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
            ctx.save_for_backward(x, w)
            return torch.conv2d(x, w)

        @staticmethod
        def backward(ctx: Any, grad: torch.Tensor) -> Any:
            settings = None, [1, 1], [0, 0], [1, 1], False, [0, 0], 1, [True, True, False]
            return torch.ops.aten.convolution_backward.default(grad, *ctx.saved_tensors, *settings)[
                :2
            ]

    pair = both_ways(lambda: torch.conv2d(x, w)), both_ways(lambda: Bare.apply(x, w))
    found["conv2d by a bare `autograd.Function`"] = [
        measure.added_microseconds(*pair, budget),
        None,
    ]
    return found


def scaling(device: str, budget: float) -> Row:
    """Our penalty step's growth in time and memory when its work grows tenfold."""
    sizes: dict[str, list[steps.Workload]] = {
        "batch": [
            {"call": "conv2d", "input": [n, 48, 96, 96], "weight": [48, 48, 3, 3]} for n in (6, 60)
        ],
        "sample points": [
            {
                "call": "grid_sample",
                "input": [3, 24, 160, 160],
                "grid": [3, 1, n, 2],
                "points": "random",
            }
            for n in (60_000, 600_000)
        ],
    }
    found = {}
    for name, pair in sizes.items():
        ours = [steps.make_steps(work, "penalty", device)[1] for work in pair]
        small, large = (measure.peak_bytes(step, device) for step in ours)
        times = [statistics.median(each) for each in measure.alternate(ours, device, budget)]
        found[name] = [times[1] / times[0], large / small]
    return found
