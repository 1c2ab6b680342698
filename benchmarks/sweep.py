"""Times random ordinary layers and sampler calls beside stock, and prints the worst steps.

Each setting of threads and vector width runs in a process of its own, on its own draws.
"""

import argparse
import os
import re
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest import mock

ROOT = Path(__file__).resolve().parents[1]
sys.path += [str(ROOT / "examples"), str(ROOT / "python")]

import draw  # noqa: E402
import measure  # noqa: E402
import steps  # noqa: E402

Row = dict[str, Any]

ONE_THREAD = {"OMP_NUM_THREADS": "1"}
AVX2 = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2"}
SETTINGS = {"all": {}, "one": ONE_THREAD, "all-avx2": AVX2, "one-avx2": ONE_THREAD | AVX2}
LEAST_SECONDS, LEAST_RATIO, MOST_MEMORY = 0.02, 0.9, 1.25


def label(work: steps.Workload, name: str) -> str:
    shapes = " ".join("x".join(map(str, work[k])) for k in ("input", "weight", "grid") if k in work)
    options = [f"{k}={v}" if isinstance(v, int) else v for k, v in work["args"].items() if v != 1]
    options += [work.get("layout", ""), "bfloat16" * work["autocast"]]
    return f"{work['kind']} {shapes} {' '.join(filter(None, options))}, {name}"


def time_step(work: steps.Workload, name: str, budget: float) -> Row | None:
    stock, ours = steps.make_steps(work, name, "cpu")
    ours()
    try:
        stock()
    except RuntimeError:
        return None
    # A step that looks slow is timed again for longer, and only that second figure counts.
    for seconds in (budget, 6 * budget):
        first, found, again = measure.alternate([stock, ours, stock], "cpu", seconds)
        ratio = statistics.median((a + c) / 2 / b for a, b, c in zip(first, found, again))
        if ratio >= LEAST_RATIO or statistics.median(first) < LEAST_SECONDS:
            break
    row = {"label": label(work, name), "kind": work["kind"], "step": name, "ratio": ratio}
    row["seconds"] = statistics.median(first)
    row["noise"] = statistics.median(a / c for a, c in zip(first, again))
    if name == "first order":
        row["memory"] = measure.peak_bytes(ours, "cpu") / measure.peak_bytes(stock, "cpu")
    return row


def sweep(seed: int, count: int, only: str, budget: float) -> list[Row]:
    rows = (
        time_step(work, name, budget)
        for work in draw.workloads(seed, count)
        for name in ("inference", "first order", "penalty")
        if re.search(only, label(work, name))
    )
    return list(filter(None, rows))


def report(rows: list[Row], worst: int) -> None:
    long = sorted((r for r in rows if r["seconds"] > LEAST_SECONDS), key=lambda r: r["ratio"])
    slow = sum(row["ratio"] < LEAST_RATIO for row in long)
    steps_over = f"{len(long)} steps over {LEAST_SECONDS * 1e3:.0f} ms"
    print(f"{slow} of {steps_over} are under {LEAST_RATIO}x. The worst:")
    for row in long[:worst]:
        noise = f"stock against itself {row['noise']:.2f}x"
        print(f"  {row['ratio']:.2f}x ({noise}) {row['seconds'] * 1e3:6.1f} ms  {row['label']}")
    if long:
        noises = [row["noise"] for row in long]
        print(f"Stock against itself: {min(noises):.2f}x to {max(noises):.2f}x")
    if weighed := [row for row in rows if "memory" in row]:
        most = max(weighed, key=lambda row: row["memory"])
        over = sum(row["memory"] > MOST_MEMORY for row in weighed)
        print(
            f"Peak memory over {MOST_MEMORY}x: {over}; most {most['memory']:.2f}x, {most['label']}"
        )
    kinds: dict[str, list[float]] = {}
    for row in long:
        if row["step"] == "penalty":
            kinds.setdefault(row["kind"], []).append(row["ratio"])
    means = (f"{kind} {statistics.geometric_mean(x):.2f}x" for kind, x in sorted(kinds.items()))
    print(f"Penalties, geometric means: {', '.join(means)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=40, help="calls for each setting")
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--only", default="", help="a pattern for the rows' labels")
    parser.add_argument("--seconds", type=float, default=0.2, help="time to spend on each step")
    parser.add_argument("--worst", type=int, default=5, help="rows to print")
    options = parser.parse_args()
    everything = []
    for name in options.settings:
        seed = options.seed * len(SETTINGS) + list(SETTINGS).index(name)
        with mock.patch.dict(os.environ, SETTINGS[name]):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                job = pool.submit(sweep, seed, options.count, options.only, options.seconds)
                rows = job.result()
        print(f"== {name}")
        report(rows, options.worst)
        everything += rows
    if len(options.settings) > 1:
        print("== together")
        report(everything, 1)


if __name__ == "__main__":
    main()
