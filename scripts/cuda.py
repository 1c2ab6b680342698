"""Records the CUDA references, runs the tests on a GPU, and runs the GPU benchmarks.

It needs only torch, its Triton, NumPy, pytest, PyYAML and safetensors. Each stage can run alone,
and is stopped after eight minutes. Triton keeps what it compiled, so a second try gets further.
Without a GPU, `--rehearse` runs a sample of each stage on the CPU, and writes nothing here.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import torch
from workbench import ROOT

MOST_SECONDS = 480
# Compiling takes most of a test stage's time, so several processes share the tests and the GPU.
MOST_WORKERS = 12
# A rehearsal runs one test in this many.
REHEARSED = 25
ON_EACH_DEVICE = ["cases", "cuda", "wanted_gradients", "autograd_features", "sampler_edges"]
EDGES = [f"triton_{name}" for name in "sampler images filtered modulated accuracy".split()]


@dataclass
class Stage:
    """Commands that run side by side. A stage that `lacks` something is skipped."""

    commands: list[list[str]]
    variables: dict[str, str] = field(default_factory=dict)
    lacks: str = ""


def stages(
    is_rehearsal: bool, workers: int, output: Path | None, checkout: Path | None
) -> dict[str, Stage]:
    device = "cpu" if is_rehearsal else "cuda"
    to_output = [f"--output={output.resolve()}"] if output else []

    def script(*arguments: str) -> Stage:
        return Stage([[sys.executable, *arguments, f"--device={device}"]])

    def tests(
        files: list[str], pattern: str = "", wrapper: tuple[str, ...] = ()
    ) -> list[list[str]]:
        command = [*wrapper, sys.executable, "-m", "pytest", "-q", "-p", "support.shards"]
        # A Triton kernel that fails must fail its test, and not hand over to another kernel.
        command += ["-W", "error:The Triton kernel", "-W", "error:Triton could not"]
        command += ["-k", pattern, *(f"tests/python/test_{name}.py" for name in files)]
        shards = [f"0/{REHEARSED}"] if is_rehearsal else [f"{i}/{workers}" for i in range(workers)]
        return [[*command, f"--shard={each}"] for each in shards]

    # Each test's name holds its device.
    on_device = tests(ON_EACH_DEVICE, f"{device} or cuda")
    sanitizer = () if is_rehearsal else ("compute-sanitizer", "--error-exitcode=1")
    seconds = f"--seconds={0.01 if is_rehearsal else 0.4}"
    workloads = f"--set={'smoke' if is_rehearsal else 'gpu'}"
    return {
        "references": script("tests/record_cuda.py", *to_output),
        "portable": Stage(on_device, {"STYLEGANFIX_KERNELS": "portable"}),
        "triton-edges": Stage(tests([*EDGES, "triton_safety", "triton_launches"])),
        "triton-sampler": Stage(tests(["triton"], "sample")),
        "triton-others": Stage(tests(["triton"], "not sample and not compile")),
        "default": Stage(on_device),
        "sanitizer": Stage(
            tests(EDGES, wrapper=sanitizer),
            # Torch's allocator would hide a read past a tensor's end.
            {"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"},
            sanitizer[0] if sanitizer and not shutil.which(sanitizer[0]) else "",
        ),
        "benchmark": script(
            "benchmarks/run.py", workloads, seconds, "--languages=python", *to_output
        ),
        "benchmark-stylegan": script(
            "benchmarks/stylegan_ops.py", seconds, *["--only=down, 4x4"] * is_rehearsal
        ),
        "benchmark-plugins": Stage(
            [
                [
                    sys.executable,
                    "benchmarks/plugins.py",
                    str(checkout),
                    *["--rehearse"] * is_rehearsal,
                ]
            ],
            lacks="" if checkout else "--stylegan3",
        ),
    }


def run(stage: Stage) -> str:
    if stage.lacks:
        return f"skipped, for want of {stage.lacks},"
    paths = [str(ROOT / "python"), str(ROOT / "tests"), os.environ.get("PYTHONPATH", "")]
    env = os.environ | stage.variables | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
    deadline = time.monotonic() + MOST_SECONDS
    running = [subprocess.Popen(command, cwd=ROOT, env=env) for command in stage.commands]
    try:
        codes = [each.wait(max(deadline - time.monotonic(), 0)) for each in running]
    except subprocess.TimeoutExpired:
        return "FAILED, out of time,"
    finally:
        for each in running:
            each.kill()
    return "FAILED" if any(codes) else "done"


def main() -> int:
    names = list(stages(True, 1, None, None))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument("--rehearse", action="store_true")
    parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, MOST_WORKERS))
    parser.add_argument(
        "--output", type=Path, help="a folder for the files, in place of their homes"
    )
    parser.add_argument("--stylegan3", type=Path, help="a checkout of NVlabs/stylegan3 to time")
    options = parser.parse_args()
    for name in set(options.stages) - set(names):
        parser.error(f"there is no stage {name}; choose from {', '.join(names)}")
    if options.workers < 1:
        parser.error(f"--workers must be at least 1, not {options.workers}")
    if not options.rehearse and not torch.cuda.is_available():
        parser.error("torch sees no CUDA device; --rehearse runs on the CPU")
    output = options.output or (Path(tempfile.mkdtemp()) if options.rehearse else None)

    checkout = options.stylegan3 and options.stylegan3.resolve()

    outcomes = []
    for name, stage in stages(options.rehearse, options.workers, output, checkout).items():
        if name in (options.stages or names):
            start = time.monotonic()
            outcomes.append(f"{name}: {run(stage)} in {time.monotonic() - start:.0f} s")
    print("On the CPU, as a rehearsal" if options.rehearse else torch.cuda.get_device_name())
    print(*outcomes, sep="\n")
    return int(any("FAILED" in each for each in outcomes))


if __name__ == "__main__":
    sys.exit(main())
