"""Benchmarks styleganfix beside stock torch, in Python and in R."""

import argparse
import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
import yaml

ROOT = Path(__file__).resolve().parents[1]
sys.path += [str(ROOT / "examples"), str(ROOT / "python")]

import measure  # noqa: E402
import networks  # noqa: E402
import probes  # noqa: E402
import report  # noqa: E402
import steps  # noqa: E402

Row = dict[str, Any]


def summary(stock: list[float], ours: list[float]) -> Row:
    row: Row = {"ours": statistics.median(ours)}
    if stock:
        low, middle, high = statistics.quantiles(
            [a / b for a, b in zip(stock, ours)], method="inclusive"
        )
        row |= {"stock": statistics.median(stock), "ratio": middle, "spread": [low, high]}
    return row


def show(language: str, row: Row) -> None:
    ratio = f"{row['stock'] * 1e3:9.1f} ms {row['ratio']:5.2f}x" if "stock" in row else ""
    memory = f"memory {row['memory'][1] / row['memory'][0]:.2f}" if "memory" in row else ""
    label = f"{language} {row['work']}, {row['step']}"
    print(f"{label:52} {row['ours'] * 1e3:9.1f} ms {ratio} {memory}", flush=True)


def run_python(work: steps.Workload, name: str, device: str, budget: float) -> Row:
    stock, ours = steps.make_steps(work, name, device)
    found = ours()
    try:
        expected = stock()
    except (RuntimeError, NotImplementedError) as error:
        print(f"stock cannot run this step: {str(error).splitlines()[0]}")
        return summary([], measure.alternate([ours], device, budget)[0])
    # Rounding moves a few of a network's activations across zero, and the GPU's default is TF32.
    is_one_op = bool(work.keys() & {"input", "weight"})
    allowed = 0.1 if work.get("autocast") else 1e-4 if is_one_op and device == "cpu" else 2e-2
    if not (error_size := measure.disagreement(expected, found)) < allowed:
        raise SystemExit(f"the results of {work}, {name} differ by {error_size:.1e}")
    del expected, found
    row = summary(*measure.alternate([stock, ours], device, budget))
    row["memory"] = [measure.peak_bytes(step, device) for step in (stock, ours)]
    return row


def run_r(jobs: list[Row], device: str, budget: float) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        request, answer = Path(folder, "request.json"), Path(folder, "answer.json")
        request.write_text(json.dumps({"jobs": jobs, "device": device, "budget": budget}))
        subprocess.run(
            ["R", "CMD", "INSTALL", f"--library={folder}", ROOT], check=True, capture_output=True
        )
        libraries = os.pathsep.join([folder, os.environ.get("R_LIBS", "")])
        command = ["Rscript", "benchmarks/run.R", str(request), str(answer)]
        subprocess.run(command, check=True, cwd=ROOT, env=os.environ | {"R_LIBS": libraries})
        found = json.loads(answer.read_text())
    rows = [
        {"work": job["work"], "step": job["step"], **summary(each["stock"], each["ours"])}
        for job, each in zip(jobs, found["times"])
        if each["ours"]
    ]
    for row in rows:
        show("R", row)
    return {"version": found["version"], "rows": rows}


def has_r(device: str) -> bool:
    ready = "torch::torch_is_installed()" + " && torch::cuda_is_available()" * (device != "cpu")
    command = ["Rscript", "-e", f"quit(status = !({ready}))"]
    return bool(shutil.which("Rscript")) and subprocess.run(command).returncode == 0


def hardware(device: str) -> str:
    if device != "cpu":
        return torch.cuda.get_device_name()
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    name = model[1] if model else platform.processor()
    return f"{name}, {torch.backends.cpu.get_cpu_capability()}, {torch.get_num_threads()} threads"


def main() -> None:
    workloads = yaml.safe_load((ROOT / "benchmarks/workloads.yaml").read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=workloads, default="held_out")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument(
        "--only", default="", help="a pattern for 'workload, step'; writes no report"
    )
    parser.add_argument("--languages", nargs="+", choices=["python", "r"], default=["python", "r"])
    parser.add_argument("--seconds", type=float, default=1.0, help="time to spend on each step")
    parser.add_argument(
        "--output", type=Path, default=ROOT / "docs/results", help="folder for the report"
    )
    options = parser.parse_args()
    device, budget = options.device, options.seconds
    if device == "cuda" and not torch.cuda.is_available():
        parser.error("--device is cuda, but torch sees no CUDA device")
    torch.backends.cudnn.benchmark = True

    jobs = [
        {"work": label, "step": name, "about": work}
        for label, work in workloads[options.set].items()
        for name in steps.step_names(work)
        if re.search(options.only, f"{label}, {name}")
        and (device == "cpu" or work["call"] not in networks.NETWORKS)
    ]
    rate, bandwidth = measure.peak_rates(device)
    results: Row = {"set": options.set, "hardware": hardware(device), "torch": torch.__version__}
    results |= {"rate": rate, "bandwidth": bandwidth, "python": []}
    for job in jobs if "python" in options.languages else ():
        row = job | run_python(job["about"], job["step"], device, budget)
        if job["about"].keys() & {"input", "weight"}:
            operations, size = steps.least_work(job["about"], job["step"])
            row["floor"] = max(operations / rate, size / bandwidth)
        results["python"].append(row)
        show("Python", row)
    if "r" in options.languages:
        if has_r(device):
            results["r"] = run_r(jobs, device, budget)
        else:
            print(f"R was not measured: it needs torch for R with a native backend for {device}.")
    if options.only:
        return
    if options.set != "smoke":
        results["scaling"] = probes.scaling(device, budget)
    results["overheads"] = probes.overheads(budget)

    for path in report.write(results, options.output, f"{device}-{options.set.replace('_', '-')}"):
        print(f"wrote {path}")


if __name__ == "__main__":
    main()
