"""Checks every op's gradients on this machine, and times a few beside PyTorch's own."""

import contextlib
import functools
import statistics
import time
from collections.abc import Callable, Iterator

import torch
from torch import Tensor
from torch.nn import functional

import styleganfix

from ._generated.samples import SAMPLES
from ._runtime import kernels

Op = Callable[..., Tensor]
Shape = tuple[int, ...]

# Layers that PyTorch has too: the function, its settings, and the shapes of its two tensors.
LAYERS: dict[str, tuple[str, dict[str, int], Shape, Shape]] = {
    "3x3 convolution": ("conv2d", {"padding": 1}, (4, 256, 32, 32), (256, 256, 3, 3)),
    "transposed convolution": ("conv_transpose2d", {"stride": 2}, (4, 64, 32, 32), (64, 32, 3, 3)),
    "1x1 convolution": ("conv2d", {}, (4, 32, 128, 128), (3, 32, 1, 1)),
    "blur": ("conv2d", {"padding": 1, "groups": 64}, (4, 64, 72, 72), (64, 1, 4, 4)),
    "sampler": ("grid_sample", {"align_corners": False}, (3, 32, 128, 128), (3, 1, 30000, 2)),
}
# What each penalty step's speed-up should be on a CPU. Any other is the same as PyTorch's.
EXPECTED = {"1x1 convolution": "1x to 1.5x", "blur": "1.5x or more", "sampler": "1.5x or more"}
AS_STOCK = "about 1x: PyTorch already runs it near the CPU's peak"


def slopes(op: Op, args: list[Tensor], create_graph: bool = False) -> tuple[Tensor, ...]:
    return torch.autograd.grad(op(*args).square().sum(), args, create_graph=create_graph)


def curvature(op: Op, args: list[Tensor], steps: list[Tensor]) -> tuple[Tensor, ...]:
    return torch.autograd.grad(slopes(op, args, create_graph=True), args, steps)


def results(op: Op, args: list[Tensor], steps: list[Tensor]) -> list[Tensor]:
    """The value, the gradients, and their derivatives along `steps`."""
    return [op(*args), *slopes(op, args), *curvature(op, args, steps)] if args else [op()]


def estimates(op: Op, args: list[Tensor], steps: list[Tensor]) -> tuple[list[Tensor], Tensor]:
    """The same in float64 by differences, and the gradients' own error against the values."""
    if not args:
        return [op()], torch.zeros(())
    here, ahead, behind = (
        [x.double() + h * step.double() for x, step in zip(args, steps)] for h in (0, 1e-7, -1e-7)
    )
    first = slopes(op, here)
    second = [(a - b) / 2e-7 for a, b in zip(slopes(op, ahead), slopes(op, behind))]
    terms = torch.cat([(slope * step).flatten() for slope, step in zip(first, steps)])
    rise = (op(*ahead).square() - op(*behind).square()).sum() / 2e-7
    return [op(*here), *first, *second], (terms.sum() - rise).abs() / terms.norm()


def mismatch(found: list[Tensor], expected: list[Tensor], doubt: Tensor) -> float:
    errors = [(a - b).norm() / b.norm() for a, b in zip(found, expected)]
    return torch.stack([each.cpu() for each in (doubt, *errors)]).max().item()


def draw(shapes: list[Shape], device: str) -> tuple[list[Tensor], list[Tensor]]:
    """Some tensors, and a direction for each."""
    # A grid's points stay off the pixel edges of a layer's image, and a sum of two tensors off
    # zero, where slopes jump.
    args = [
        (2 * torch.randint(-256, 512, shape) + 0.6 + 0.8 * torch.rand(shape)) / 1024
        for shape in shapes
    ]
    steps = [torch.randn(shape).to(device) for shape in shapes]
    return [x.to(device).requires_grad_() for x in args], steps


@contextlib.contextmanager
def on_kernel(name: str) -> Iterator[None]:
    before, kernels.choice = kernels.choice, name
    try:
        yield
    finally:
        kernels.choice = before


def function_error(name: str, device: str) -> float:
    """A function's largest error on any of its kernels, against its portable one in float64."""
    shapes, settings, names = SAMPLES[name]

    def op(*tensors: Tensor) -> Tensor:
        result: Tensor = getattr(styleganfix, name)(**dict(zip(shapes, tensors)), **settings)
        return result

    args, steps = draw([tuple(shape) for shape in shapes.values()], device)
    with on_kernel("portable"):
        expected = estimates(op, args, steps)
    errors = []
    for kernel in ["auto", "portable", *names] if kernels.choice == "auto" else [kernels.choice]:
        with on_kernel(kernel):
            errors.append(mismatch(results(op, args, steps), *expected))
    return torch.tensor(errors).max().item()


def speed_up(ours: Op, stock: Op, args: list[Tensor], steps: list[Tensor]) -> str:
    def seconds(op: Op) -> float:
        start = time.perf_counter()
        curvature(op, args, steps)[0].sum().item()
        return time.perf_counter() - start

    try:
        seconds(stock)
    except RuntimeError:
        return "PyTorch's own has no second derivative"
    ratio = statistics.median(seconds(stock) / seconds(ours) for _ in range(3))
    return f"{ratio:.1f}x PyTorch's speed"


def layer_report(label: str, device: str) -> tuple[float, str]:
    """A layer's error against PyTorch's own, and what to say of its speed."""
    name, settings, *shapes = LAYERS[label]
    ours, stock = (
        functools.partial(getattr(ops, name), **settings) for ops in (styleganfix, functional)
    )
    args, steps = draw(shapes, device)
    error = mismatch(results(ours, args, steps), *estimates(stock, args, steps))
    hint = f" (expect {EXPECTED.get(label, AS_STOCK)})" if device == "cpu" else ""
    return error, f", {speed_up(ours, stock, args, steps)}{hint}"


def main() -> int:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    where = (
        torch.cuda.get_device_name() if device == "cuda" else f"{torch.get_num_threads()} threads"
    )
    print(f"styleganfix {styleganfix.__version__}, torch {torch.__version__}")
    print(f"device: {device} ({where})")
    # A GPU rounds the inputs of a float32 convolution to 10 bits by default.
    allowed = 1e-4 if device == "cpu" else 1e-2
    failed = False
    for label in [*SAMPLES, *LAYERS]:
        torch.manual_seed(0)
        error, speed = (
            (function_error(label, device), "") if label in SAMPLES else layer_report(label, device)
        )
        failed |= not error < allowed
        verdict = "ok" if error < allowed else "MISMATCH"
        print(f"{label:24}{verdict} (error {error:.0e}){speed}", flush=True)
    return int(failed)
