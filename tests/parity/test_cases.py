"""The shared cases in torch for R, against the oracle and against Python."""

import json

import pytest

import styleganfix
from reference import data, oracle
from support.probe import DEVICES, call, make_leaves, probe


@pytest.fixture(params=data.CASES)
def case(request, r_worker):
    if not r_worker.can_run(data.CASES[request.param]):
        pytest.skip("this torch for R rounds ties differently in 3-D")
    return data.CASES[request.param]


@pytest.mark.parametrize("device", DEVICES)
def test_r_matches_oracle_and_python_for_each_subset_of_gradients(r_worker, case, device):
    if device == "cuda" and not r_worker.call("cuda_is_available")[0]:
        pytest.skip("torch for R has no CUDA device")
    exact = device == "cpu" and oracle.is_exact(case, "float64")
    for wanted in oracle.subsets(case):
        found = r_worker.probe(case, "float64", wanted, device)
        oracle.assert_same(found, oracle.expected(case, wanted), "float64", exact)
        oracle.assert_same(found, probe(case, "float64", device, wanted), "float64", exact)


def test_r_matches_oracle_on_every_row_and_in_half_precision(r_worker, case):
    names, expected = data.tensor_names(case), oracle.expected(case)
    for choice in data.choices_for(case):
        found = r_worker.probe(case, "float32", names, kernels=choice)
        oracle.assert_same(found, expected, "float32", oracle.is_exact(case, "float32"))
    for dtype in ("float16", "bfloat16"):
        if r_worker.can_run(case, dtype) and not case["args"][names[0]].get("complex"):
            oracle.assert_same(r_worker.probe(case, dtype, names), expected, dtype)


def test_calls_without_a_tensor_match_the_oracle(r_worker):
    for case in data.CONSTANTS.values():
        oracle.assert_same(r_worker.probe(case, "float32", []), oracle.expected(case), "float32")


@pytest.mark.parametrize("case", data.ERRORS.values(), ids=data.ERRORS)
def test_error_is_worded_alike(r_worker, case):
    with pytest.raises(styleganfix.ArgumentError) as caught:
        call(case, make_leaves(case))
    assert r_worker.call("error_message", json.dumps(case)) == [str(caught.value)]
