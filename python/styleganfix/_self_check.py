"""Checks our gradients on this machine and times them beside stock."""

import functools
import statistics
import time
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

import styleganfix

Op = Callable[..., Tensor]
Shape = tuple[int, ...]

# For each op: its name, its settings, and the shapes of its two tensors.
CHECKS: dict[str, tuple[str, dict[str, int], Shape, Shape]] = {
    "3x3 convolution": ("conv2d", {"padding": 1}, (4, 256, 32, 32), (256, 256, 3, 3)),
    "transposed convolution": ("conv_transpose2d", {"stride": 2}, (4, 64, 32, 32), (64, 32, 3, 3)),
    "1x1 convolution": ("conv2d", {}, (4, 32, 128, 128), (3, 32, 1, 1)),
    "blur": ("conv2d", {"padding": 1, "groups": 64}, (4, 64, 72, 72), (64, 1, 4, 4)),
    "sampler": ("grid_sample", {"align_corners": False}, (3, 32, 128, 128), (3, 1, 30000, 2)),
}
# What each penalty step's speed-up should be on a CPU. Any other is the same as stock's.
EXPECTED = {"1x1 convolution": "1x to 1.5x", "blur": "1.5x or more", "sampler": "1.5x or more"}
AS_STOCK = "about 1x: stock already runs it near the CPU's peak"


def slopes(op: Op, args: list[Tensor], create_graph: bool = False) -> tuple[Tensor, ...]:
    return torch.autograd.grad(op(*args).square().sum(), args, create_graph=create_graph)


def curvature(op: Op, args: list[Tensor], steps: list[Tensor]) -> tuple[Tensor, ...]:
    return torch.autograd.grad(slopes(op, args, create_graph=True), args, steps)


def mismatch(ours: Op, stock: Op, args: list[Tensor], steps: list[Tensor]) -> float:
    """Our error at orders 1 and 2, against stock's float64 gradients and their differences."""

    def moved(h: float) -> tuple[Tensor, ...]:
        return slopes(stock, [x.double() + h * step.double() for x, step in zip(args, steps)])

    ahead, behind = moved(1e-6), moved(-1e-6)
    expected = [(a + b) / 2 for a, b in zip(ahead, behind)]
    expected += [(a - b) / 2e-6 for a, b in zip(ahead, behind)]
    found = slopes(ours, args) + curvature(ours, args, steps)
    return torch.stack([(a - b).norm() / b.norm() for a, b in zip(found, expected)]).max().item()


def speed_up(ours: Op, stock: Op, args: list[Tensor], steps: list[Tensor]) -> str:
    def seconds(op: Op) -> float:
        start = time.perf_counter()
        curvature(op, args, steps)[0].sum().item()
        return time.perf_counter() - start

    try:
        seconds(stock)
    except RuntimeError:
        return "stock has no second derivative"
    return (
        f"{statistics.median(seconds(stock) / seconds(ours) for _ in range(3)):.1f}x stock's speed"
    )


def main() -> int:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    where = (
        torch.cuda.get_device_name() if device == "cuda" else f"{torch.get_num_threads()} threads"
    )
    print(f"styleganfix {styleganfix.__version__}, torch {torch.__version__}")
    print(f"device: {device} ({where})")
    torch.manual_seed(0)
    # A GPU rounds the inputs of a float32 convolution to 10 bits by default.
    allowed = 1e-4 if device == "cpu" else 1e-2
    failed = False
    for label, (name, settings, *shapes) in CHECKS.items():
        ours, stock = (
            functools.partial(getattr(ops, name), **settings) for ops in (styleganfix, functional)
        )
        # Odd multiples of 1/1024 keep a grid's points off the pixel edges, where slopes jump.
        args = [
            ((2 * torch.randint(-512, 512, shape, device=device) + 1) / 1024).requires_grad_()
            for shape in shapes
        ]
        steps = [torch.randn_like(x) for x in args]
        error = mismatch(ours, stock, args, steps)
        failed |= not error < allowed
        verdict = "ok" if error < allowed else "MISMATCH"
        speed = speed_up(ours, stock, args, steps)
        hint = f" (expect {EXPECTED.get(label, AS_STOCK)})" if device == "cpu" else ""
        print(f"{label:24}{verdict} (error {error:.0e}), {speed}{hint}", flush=True)
    return int(failed)
