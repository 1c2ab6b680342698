"""The file of results from a real GPU, which every machine compares itself with."""

import functools
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import torch
from safetensors import safe_open
from safetensors.numpy import save_file

from reference import data, oracle
from styleganfix import _triton

from .probe import probe

PATH = Path(__file__).parents[1] / "parity/cuda.safetensors"
MOST_BYTES = 2_000_000


def to_order_two(results):
    return {key: value for key, value in results.items() if not key.endswith(("3", "last"))}


def record(path, device):
    if device != "cuda" and path.resolve() == PATH.resolve():
        raise SystemExit(f"only a run on a GPU may write {PATH.name} into the checkout")
    torch.backends.cudnn.allow_tf32 = False
    arrays = {}
    for name, case in data.CASES.items():
        # The references come from stock's CUDA kernels, and so wait for no compiler.
        with mock.patch.object(_triton, "runs_on", lambda _: False):
            results = to_order_two(probe(case, "float32", device, orders=2))
        oracle.assert_same(results, to_order_two(oracle.expected(case)), "float32")
        arrays |= {f"{name}/results/{key}": value for key, value in results.items()}
        arrays |= {f"{name}/inputs/{key}": value for key, value in data.inputs(case).items()}
    about = {
        "device": torch.cuda.get_device_name() if device == "cuda" else "cpu",
        "torch": str(torch.__version__),
        "cuda": str(torch.version.cuda),
        "cudnn": str(torch.backends.cudnn.version() if device == "cuda" else None),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file({key: np.ascontiguousarray(x, np.float32) for key, x in arrays.items()}, path, about)
    assert path.stat().st_size < MOST_BYTES
    return path


@functools.cache
def read(path):
    """The recording's device, and each case's inputs and results."""
    with safe_open(path, "numpy") as file:
        recorded = {}
        for key in file.keys():
            name, part, item = key.split("/")
            recorded.setdefault(name, {}).setdefault(part, {})[item] = file.get_tensor(key)
        return file.metadata()["device"], recorded


def compare(path, name, run):
    """Compare `run(case)` with one recorded case, and return the recording's device."""
    device, recorded = read(path)
    if name not in recorded:
        pytest.skip("the case is newer than the CUDA references")
    for key, value in data.inputs(data.CASES[name]).items():
        np.testing.assert_array_equal(value.astype(np.float32), recorded[name]["inputs"][key])
    oracle.assert_same(to_order_two(run(data.CASES[name])), recorded[name]["results"], "float32")
    return device
