"""Times and weighs StyleGAN's ops beside their plain composition, and prints a table.

Each step differentiates |y|^2 / 2, whose gradient in y is y itself. A penalty step does the same
to the gradient of that.
"""

import argparse
import statistics
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
import yaml
from torch import Tensor

import plain
import styleganfix
from measure import alternate, disagreement, peak_bytes

Workload = dict[str, Any]
STEPS = ["inference", "first order", "penalty"]
HEAD = ["call", "step", "plain, ms", "ours, ms", "speed-up", "saved, MiB", "peak, MiB"]


def make_tensors(work: Workload, device: str) -> dict[str, Tensor]:
    torch.manual_seed(0)
    tensors = {}
    for name, shape in work["tensors"].items():
        if name in ("x", "b"):
            tensors[name] = torch.randn(shape, device=device, requires_grad=True)
        else:
            taps = torch.rand(shape, device=device)
            tensors[name] = taps / taps.sum()
    return tensors


def make_step(
    ops: Any, work: Workload, name: str, tensors: dict[str, Tensor]
) -> Callable[[], Sequence[Tensor]]:
    leaves = [x for x in tensors.values() if x.requires_grad]

    def step() -> Sequence[Tensor]:
        with torch.set_grad_enabled(name != "inference"):
            y = getattr(ops, work["call"])(**tensors, **work.get("args", {}))
        if name == "penalty":
            (y,) = torch.autograd.grad(y, tensors["x"], y, create_graph=True)
        return [y] if name == "inference" else torch.autograd.grad(y, leaves, y.detach())

    return step


def saved_bytes(ops: Any, work: Workload, tensors: dict[str, Tensor]) -> int:
    """The storage that one call's graph holds for the backward pass."""
    sizes = {}

    def note(x: Tensor) -> Tensor:
        sizes[x.untyped_storage().data_ptr()] = x.untyped_storage().nbytes()
        return x.detach()

    with torch.autograd.graph.saved_tensors_hooks(note, lambda x: x):
        getattr(ops, work["call"])(**tensors, **work.get("args", {}))
    return sum(sizes.values())


def row(work: Workload, name: str, baseline: Any, device: str, seconds: float) -> list[str]:
    tensors, sides = make_tensors(work, device), (baseline, styleganfix)
    steps = [make_step(ops, work, name, tensors) for ops in sides]
    # A value within rounding of a kink may fall on either side of it.
    assert disagreement(*(step() for step in steps)) < 1e-2
    before, after = map(statistics.median, alternate(steps, device, seconds))
    cells = [f"{before * 1e3:.1f}", f"{after * 1e3:.1f}", f"{before / after:.1f}x"]
    if name != "first order":
        return [*cells, "", ""]
    saved = [saved_bytes(ops, work, tensors) for ops in sides]
    peaks = [peak_bytes(step, device) for step in steps]
    return [*cells, *(f"{a / 2**20:.0f} to {b / 2**20:.0f}" for a, b in (saved, peaks))]


def main(baseline: Any = plain) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="time the calls whose names hold this text")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--seconds", type=float, default=1, help="the time to spend on each row")
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    print(f"| {' | '.join(HEAD)} |\n{'|---' * len(HEAD)}|")
    for title, work in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text()).items():
        for name in options.steps if options.only in title else ():
            cells = row(work, name, baseline, options.device, options.seconds)
            print(f"| {' | '.join([title, name, *cells])} |", flush=True)


if __name__ == "__main__":
    main()
