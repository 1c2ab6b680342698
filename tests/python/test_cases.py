"""The shared cases against the oracle, finite differences and stock."""

import json
import warnings

import pytest
import torch
from torch.nn import functional

import styleganfix
from reference import data, oracle
from support.probe import DEVICES, as_real, call, kernels, make_leaves, probe, probe_tensors

every_case = pytest.mark.parametrize("case", data.CASES.values(), ids=data.CASES)
every_device = pytest.mark.parametrize("device", DEVICES)


@every_case
@every_device
def test_matches_oracle_for_each_subset_of_gradients(case, device):
    for wanted in oracle.subsets(case):
        expected = oracle.expected(case, wanted)
        found = probe(case, "float64", device, wanted)
        oracle.assert_same(
            found, expected, "float64", device == "cpu" and oracle.is_exact(case, "float64")
        )


def with_choices(names):
    pairs = [(name, each) for name in names for each in data.choices_for(data.CASES[name])]
    return pytest.mark.parametrize(("name", "choice"), pairs)


@with_choices(data.CASES)
def test_matches_oracle_on_every_row(name, choice):
    case = data.CASES[name]
    with kernels(choice):
        for wanted in oracle.subsets(case):
            found = probe(case, "float32", wanted=wanted)
            exact = oracle.is_exact(case, "float32")
            oracle.assert_same(found, oracle.expected(case, wanted), "float32", exact)


@every_case
@every_device
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_matches_oracle_in_half_precision(case, device, dtype):
    if case["args"].get("input", {}).get("complex"):
        dtype = "float32"  # Torch has no complex kernels in half precision.
    if case["args"].get("padding_mode") in ("reflect", "replicate") and (dtype, device) == (
        "float16",
        "cpu",
    ):
        if torch.__version__ < "2.5":
            pytest.skip("this torch cannot reflect or replicate float16 on a CPU")
    oracle.assert_same(probe(case, dtype, device), oracle.expected(case), dtype)


def check_differences(function, leaves, order):
    """Check a derivative along random directions, then call itself on that derivative."""
    steps = [torch.randn_like(x) for x in leaves]
    weights = torch.randn_like(function(leaves))

    def slope(xs):
        found = torch.autograd.grad(function(xs), xs, weights, create_graph=True, allow_unused=True)
        return sum((g * step).sum() for g, step in zip(found, steps) if g is not None)

    ahead, behind = (function([x + h * s for x, s in zip(leaves, steps)]) for h in (1e-6, -1e-6))
    numeric = ((ahead - behind) * weights).sum() / 2e-6
    torch.testing.assert_close(slope(leaves), numeric, rtol=1e-5, atol=1e-6)
    if order > 1:
        check_differences(slope, leaves, order - 1)


@pytest.mark.parametrize(
    "name", [name for name, case in data.CASES.items() if oracle.is_smooth(case)]
)
@every_device
def test_matches_finite_differences_to_order_four(name, device):
    case = data.CASES[name]
    leaves = make_leaves(case, "float64", device, data.tensor_names(case))

    def function(xs):
        return (as_real(call(case, dict(zip(leaves, xs)))) / 8).sin()

    check_differences(function, list(leaves.values()), order=4)


def stock_result(case, leaves):
    op = getattr(functional, case["call"], None) or getattr(torch.nn.grad, case["call"], None)
    if op is None:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return call(case, leaves, op)
    except (TypeError, ValueError, RuntimeError):
        return None


STOCK_CASES = [
    name for name, case in data.CASES.items() if stock_result(case, make_leaves(case)) is not None
]


@with_choices(STOCK_CASES)
@pytest.mark.parametrize("tracked", [False, True])
def test_value_dtype_and_layout_are_stocks(name, choice, tracked):
    case = data.CASES[name]
    leaves = make_leaves(case, wanted=data.tensor_names(case) * tracked)
    with kernels(choice):
        ours, stock = call(case, leaves), stock_result(case, leaves)
    torch.testing.assert_close(ours, stock)
    assert ours.is_contiguous() == stock.is_contiguous()
    assert ours.movedim(1, -1).is_contiguous() == stock.movedim(1, -1).is_contiguous()


@every_case
def test_gradients_taken_without_a_graph_have_none(case):
    names = data.tensor_names(case)
    results = probe_tensors(case, make_leaves(case, wanted=names), names)
    assert not any(each.requires_grad for key, each in results.items() if key.endswith("last"))


def test_calls_without_a_tensor_match_the_oracle():
    for case in data.CONSTANTS.values():
        oracle.assert_same(probe(case, "float32"), oracle.expected(case), "float32")


@pytest.mark.parametrize("case", data.ERRORS.values(), ids=data.ERRORS)
def test_error_message(case):
    with pytest.raises(styleganfix.ArgumentError) as caught:
        call(case, make_leaves(case))
    assert str(caught.value) == case["message"]


def test_digests_for_r_are_current():
    recorded = json.loads((data.FOLDER / "expected.json").read_text())
    hint = "run `python -m tests.reference`"
    assert list(recorded) == list(data.PASSING), hint
    for name, case in data.PASSING.items():
        assert recorded[name] == pytest.approx(oracle.digests(case), rel=1e-10, abs=1e-10), hint
