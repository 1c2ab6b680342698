"""Times and weighs steps."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor


def seconds(step: Callable[[], object], device: str) -> float:
    start = time.perf_counter()
    step()
    if device != "cpu":
        torch.cuda.synchronize()
    return time.perf_counter() - start


def alternate(
    steps: Sequence[Callable[[], object]], device: str, budget: float
) -> list[list[float]]:
    """Each step's times, over at least three rounds and about `budget` seconds."""
    times: list[list[float]] = [[] for _ in steps]
    while len(times[0]) < 3 or sum(map(sum, times)) < budget:
        # The order alternates too, since each step leaves the heap and the cache to the next.
        for i in sorted(range(len(steps)), reverse=len(times[0]) % 2 == 1):
            times[i].append(seconds(steps[i], device))
    return times


def disagreement(expected: Sequence[Tensor], found: Sequence[Tensor]) -> float:
    """The distance between two lists of results, relative to the size of the first."""
    pairs = list(zip(expected, found, strict=True))
    error = sum(float((a - b).double().square().sum()) for a, b in pairs)
    size = sum(float(a.double().square().sum()) for a, _ in pairs)
    return float((error / max(size, 1e-30)) ** 0.5)


def peak_bytes(step: Callable[[], object], device: str) -> int:
    """The most that torch's allocator holds during a step, beyond what it held before."""
    if device != "cpu":
        before = torch.cuda.memory_allocated()
        torch.cuda.reset_peak_memory_stats()
        step()
        return torch.cuda.max_memory_allocated() - before
    activities = [torch.profiler.ProfilerActivity.CPU]
    with torch.profiler.profile(activities=activities, profile_memory=True) as profile:
        step()
    with tempfile.TemporaryDirectory() as folder:
        profile.export_chrome_trace(f"{folder}/trace.json")
        events: list[Any] = json.loads(Path(folder, "trace.json").read_text())["traceEvents"]
    held = peak = 0
    for event in sorted((e for e in events if e.get("name") == "[memory]"), key=lambda e: e["ts"]):
        held += event["args"]["Bytes"]
        peak = max(peak, held)
    return peak


def peak_rates(device: str) -> tuple[float, float]:
    """Operations per second of a large product or convolution, and bytes per second of a copy."""
    n = 2048 if device == "cpu" else 8192
    matrix = torch.randn(n, n, device=device)
    image, weight = matrix.view(-1, 256, 64, 64), torch.randn(256, 256, 3, 3, device=device)
    source = torch.ones(2**26, device=device)
    target = source.clone()
    steps = [
        lambda: matrix @ matrix,
        lambda: torch.conv2d(image, weight, padding=1),
        lambda: target.copy_(source),
    ]
    product, convolution, copy = (min(each) for each in alternate(steps, device, 0.5))
    return max(2 * n**3 / product, 2 * n**2 * 256 * 9 / convolution), 2 * 4 * source.numel() / copy


def added_microseconds(
    stock: Callable[[], object], ours: Callable[[], object], budget: float
) -> float:
    def hundred(step: Callable[[], object]) -> Callable[[], object]:
        return lambda: [step() for _ in range(100)]

    before, after = alternate([hundred(stock), hundred(ours)], "cpu", budget)
    return statistics.median(b - a for a, b in zip(before, after)) * 1e4
