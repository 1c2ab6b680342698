"""Writes a run's figures as a Markdown page and a chart."""

import importlib.util
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def write(results: Row, folder: Path, name: str) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    page, chart = folder / f"{name}.md", folder / f"{name}.png"
    r_rows = results.get("r", {}).get("rows", [])
    versions = f"torch {results['torch']}" + (
        f", torch for R {results['r']['version']}" if r_rows else ""
    )
    lines = [
        "<!-- Written by benchmarks/run.py. Do not edit. -->",
        "",
        f"# Results: {results['set'].replace('_', '-')} shapes",
        "",
        f"{results['hardware']}; {versions}. Measured peaks: "
        f"{results['rate'] / 1e9:.0f} GFLOP/s and "
        f"{results['bandwidth'] / 1e9:.0f} GB/s. "
        "A speed-up is the time on PyTorch's own ops over ours. "
        "[Benchmarks](../benchmarks.md) has the method.",
        "",
        "## Summary",
        "",
        *_table(["work", "measured"], _summary(results, r_rows)),
    ]
    written = [page]
    if importlib.util.find_spec("matplotlib") and results["python"]:
        _draw(results["python"], r_rows, chart)
        lines += ["", f"![Speed-up of each penalty step]({chart.name})"]
        written.append(chart)
    heads = ["workload", "step", "PyTorch ms", "ours ms", "speed-up", "quartiles"]
    python = [[*_cells(row), *_costs(row)] for row in results["python"]]
    lines += [
        "",
        "## Python",
        "",
        *_table([*heads, "peak MiB, PyTorch / ours", "over floor"], python),
    ]
    if r_rows:
        r = [[*_cells(row), _format(_over_python(row, results), ".2f")] for row in r_rows]
        lines += ["", "## R", "", *_table([*heads, "time over our Python's"], r)]
    page.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return written


def _table(heads: list[str], rows: list[list[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows]]


def _format(value: float | None, form: str) -> str:
    return "" if value is None else format(value, form)


def _cells(row: Row) -> list[str]:
    times = [
        f"{row['stock'] * 1e3:.1f}" if "stock" in row else "cannot",
        f"{row['ours'] * 1e3:.1f}",
    ]
    spread = "-".join(f"{each:.2f}" for each in row.get("spread", ()))
    return [row["work"], row["step"], *times, _format(row.get("ratio"), ".2f"), spread]


def _costs(row: Row) -> list[str]:
    memory = " / ".join(f"{each / 2**20:.1f}" for each in row.get("memory", ()))
    return [memory, _format(row["ours"] / row["floor"] if "floor" in row else None, ".1f")]


def _over_python(row: Row, results: Row, side: str = "ours") -> float | None:
    twins = [x for x in results["python"] if (x["work"], x["step"]) == (row["work"], row["step"])]
    return row[side] / twins[0][side] if twins and side in row and side in twins[0] else None


def _listed(rows: list[Row], value: Callable[[Row], str]) -> str:
    return "; ".join(f"{row['work']} {value(row)}" for row in rows)


def _speed(row: Row) -> str:
    return f"{row['ratio']:.2f}x"


def _memory(row: Row) -> float:
    return float(row["memory"][1] / max(row["memory"][0], 1))


def _misses(rows: list[Row], value: Callable[[Row], float], limit: float, above: bool) -> str:
    """How many rows are past a limit, and the worst of them."""
    if not rows:
        return ""
    count = sum(value(row) > limit if above else value(row) < limit for row in rows)
    worst = (max if above else min)(rows, key=value)
    where = f"{worst['work']}, {worst['step']}"
    return f"{count} of {len(rows)}; the worst is {value(worst):.2f}x ({where})"


def _slow(rows: list[Row], seconds: float, limit: float) -> str:
    long = [row for row in rows if row["stock"] > seconds]
    return _misses(long, lambda row: row["ratio"], limit, above=False)


def _iterations(rows: list[Row]) -> str:
    whole = [row for row in rows if "iteration" in row["step"] or "MAML" in row["work"]]
    return "; ".join(f"{row['work']}, {row['step']} {_speed(row)}" for row in whole)


def _summary(results: Row, r_rows: list[Row]) -> list[list[str]]:
    rows = [row for row in results["python"] if "ratio" in row]

    def step(name: str, among: list[Row] = rows) -> list[Row]:
        return [row for row in among if row["step"] == name and "ratio" in row]

    kinds: dict[str, list[float]] = {}
    for row in step("penalty"):
        if "kind" in row["about"]:
            kinds.setdefault(row["about"]["kind"], []).append(row["ratio"])
    means = {kind: statistics.geometric_mean(each) for kind, each in kinds.items()}
    samplers = [row for row in step("penalty") if "grid" in row["about"]]
    smooth = [row for row in samplers if row["about"].get("args", {}).get("mode") != "nearest"]
    plain = {row["work"]: row["ours"] for row in step("plain discriminator")}
    long_r = [row for row in r_rows if row["ours"] > 0.05 and _over_python(row, results)]
    networks = {row["work"] for row in rows if not row["about"].keys() & {"input", "weight"}}
    r_networks = [row for row in r_rows if row["work"] in networks and "ratio" in row]
    lines = {
        "R1 step": _listed(step("R1"), _speed),
        "Path-length step": _listed(step("path length"), _speed),
        "Our R1 step's time over our plain discriminator step's": _listed(
            step("R1"), lambda row: f"{row['ours'] / plain[row['work']]:.2f}x"
        ),
        "Convolution penalties, by kind": "; ".join(
            f"{kind} {x:.2f}x" for kind, x in means.items()
        ),
        "Their geometric mean": f"{statistics.geometric_mean(means.values()):.2f}x"
        if means
        else "",
        "`grid_sample` penalty, 16 channels or more": _listed(
            [row for row in smooth if row["about"]["input"][1] >= 16],
            lambda row: f"{_speed(row)} at {_memory(row):.2f} of the memory",
        ),
        "`grid_sample` penalty, 3 channels": _listed(
            [r for r in smooth if r["about"]["input"][1] == 3], _speed
        ),
        "Whole iterations": _iterations(rows),
        "Steps over 20 ms that are under 0.9x": _slow(rows, 0.02, 0.9),
        "Steps over 20 ms that are under 0.95x": _slow(rows, 0.02, 0.95),
        "First-order steps with over 1.25x PyTorch's peak memory": _misses(
            step("first order") + step("fixed grid") + step("plain"), _memory, 1.25, above=True
        ),
        **{
            f"Microseconds added to a tiny {name}": f"{both:.0f} for forward and backward"
            + (f"; {alone:.1f} with no gradient" if alone is not None else "")
            for name, (both, alone) in results["overheads"].items()
        },
        **{
            f"Ten times the {name}": f"{time:.1f}x the time, {memory:.1f}x the memory"
            for name, (time, memory) in results.get("scaling", {}).items()
        },
        "R: whole iterations": _iterations(r_networks),
        "R: network steps over 200 ms that are under 0.85x": _slow(r_networks, 0.2, 0.85),
        "R: network steps over 20 ms that are under 0.8x": _slow(r_networks, 0.02, 0.8),
        "R: R1 step": _listed(step("R1", r_rows), _speed),
        "R: path-length step": _listed(step("path length", r_rows), _speed),
        "R steps over 50 ms that take over 1.25x our Python's time": _misses(
            long_r, lambda row: _over_python(row, results) or 0, 1.25, above=True
        ),
        "The same without styleganfix in either language": _misses(
            [row for row in long_r if _over_python(row, results, "stock")],
            lambda row: _over_python(row, results, "stock") or 0,
            1.25,
            above=True,
        ),
    }
    return [[work, text] for work, text in lines.items() if text]


def _draw(python: list[Row], r: list[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    def penalties(rows: list[Row]) -> dict[str, float]:
        return {
            row["work"] + f", {row['step']}" * (row["step"] != "penalty"): row["ratio"]
            for row in rows
            if row["step"] in ("penalty", "R1", "path length") and "ratio" in row
        }

    labels = list(penalties(python))
    figure = Figure((7.5, 1.2 + 0.22 * len(labels)), layout="constrained")
    axes = figure.subplots()
    for name, rows, marker in (("Python", python, "o"), ("R", r, "x")):
        if ratios := penalties(rows):
            axes.plot(
                [ratios.get(label, float("nan")) for label in labels], labels, marker, label=name
            )
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xscale("log")
    axes.set_xticks([0.5, 1, 2, 4, 8], ["0.5x", "1x", "2x", "4x", "8x"])
    axes.minorticks_off()
    axes.set(xlabel="speed-up over PyTorch's own ops, on a penalty step", ylim=(len(labels), -1))
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=100)
