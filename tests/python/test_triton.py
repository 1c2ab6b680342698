"""The `triton` kernels give the oracle's results, and compile for real cards."""

import importlib
import random
import subprocess
import sys

import pytest

from reference import data, oracle
from support.fused import DEVICE, IS_FULL, OPS, needs_triton, on_triton
from support.probe import probe
from support.r import ROOT

pytestmark = needs_triton

CASES = {name: case for name, case in data.CASES.items() if case["op"] in OPS}
OTHER_DTYPES = ["float64", "float16", "bfloat16"]


def assert_matches_oracle(case, dtype, wanted=None, checked=IS_FULL, orders=2):
    orders = data.ORDERS if IS_FULL else orders
    with on_triton(checked) as launches:
        found = probe(case, dtype, DEVICE, wanted, orders)
    expected = oracle.expected(case, wanted)
    expected = {key: each for key, each in expected.items() if key == "y" or int(key[-1]) <= orders}
    oracle.assert_same(found, expected, dtype, DEVICE == "cpu" and oracle.is_exact(case, dtype))
    return launches


@pytest.mark.parametrize("dtype", ["float32", *OTHER_DTYPES * IS_FULL])
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case_matches_oracle(case, dtype):
    # A cubic mode in 3-D has 64 taps. Each mode reaches order 2 there with one padding.
    args = case["args"]
    is_slow = args.get("mode") in ("bicubic", "bspline") and len(args["grid"]["shape"]) == 5
    is_repeat = is_slow and args.get("padding_mode", "zeros") != "zeros"
    launches = assert_matches_oracle(case, dtype, orders=1 if is_repeat else 2)
    # A linear activation with no clamp is made of stock's ops.
    is_stocks = case["call"] == "bias_act" and case["args"].get("act", "linear") == "linear"
    is_empty = any(each.size == 0 for each in data.inputs(case).values())
    assert launches or is_stocks or is_empty or case["call"] == "setup_filter"


@pytest.mark.parametrize("seed", range(1, 49 if IS_FULL else 7))
@pytest.mark.parametrize("op", OPS)
def test_random_call_matches_oracle(op, seed):
    rng = random.Random(seed)
    call, args = oracle.of(op).random_case(rng)
    case = {"op": op, "call": call, "args": args}
    wanted = rng.choice(oracle.subsets(case)[1:])
    dtype = oracle.random_dtype(op, ["float32", *OTHER_DTYPES][seed % 4])
    assert_matches_oracle(case, dtype, wanted)


@pytest.mark.parametrize("op", OPS)
def test_each_entry_passes_its_check_and_runs(op):
    module = sys.modules[f"styleganfix._generated.{op}.primitives"]
    left = {name for name in vars(module) if name.endswith("_on_triton")}
    cases = (case for case in CASES.values() if case["op"] == op)
    assert left
    while left:
        launches = assert_matches_oracle(next(cases), "float32", checked=True)
        left -= {each.entry for each in launches}


def test_kernels_compile_for_real_cards_once_and_without_spills():
    done = subprocess.run([sys.executable, ROOT / "tests/build_triton.py"], capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def test_counts_meet_their_aims(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    for step in importlib.import_module("counts").steps():
        fused = step.count("triton")
        if "penalty" in step.name:
            lean = step.count("portable")
            # Each of the tri-plane's three passes turns the planes, and the last their gradient.
            assert fused.launches == (8 if "Tri-plane" in step.name else 4)
            assert lean.launches <= (186 if "Volume" in step.name else 84)
        elif "float16" not in step.name:
            stock = step.count("stock")
            turns = 3 * (step.name == "Tri-plane, first order")
            assert fused.launches <= stock.launches + turns, step.name
            assert fused.bytes <= stock.bytes * (1.2 if turns else 1), step.name
