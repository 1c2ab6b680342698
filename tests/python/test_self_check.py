"""The self-check notices a wrong rule or kernel in any op."""

import importlib
import re

import pytest

from reference import data
from styleganfix import _self_check
from styleganfix._generated.spline import primitives
from styleganfix._runtime.autograd import Primitive
from support.probe import kernels


def primitives_of(op):
    try:
        module = importlib.import_module(f"styleganfix._generated.{op}.primitives")
    except ModuleNotFoundError:
        return []
    return [each for each in vars(module).values() if isinstance(each, Primitive)]


CALLS = {case["op"]: case["call"] for case in reversed(data.CASES.values())}


def mismatches(capsys, monkeypatch, name):
    monkeypatch.setattr(_self_check, "LAYERS", {})
    monkeypatch.setattr(_self_check, "SAMPLES", {name: _self_check.SAMPLES[name]})
    with kernels("auto"):
        status = _self_check.main()
    return status, re.findall(r"(\w+) +MISMATCH", capsys.readouterr().out)


@pytest.mark.parametrize("op", [*filter(primitives_of, CALLS)])
def test_a_rule_that_is_wrong_by_a_factor_fails(op, capsys, monkeypatch):
    def spoilt(rules):
        return lambda *args: tuple(x if x is None else 1.01 * x for x in rules(*args))

    for each in primitives_of(op):
        monkeypatch.setattr(each, "grads", spoilt(each.grads))
    assert mismatches(capsys, monkeypatch, CALLS[op]) == (1, [CALLS[op]])


def test_a_wrong_kernel_fails_though_a_small_call_would_not_choose_it(capsys, monkeypatch):
    assert mismatches(capsys, monkeypatch, "spline_coefficients") == (0, [])
    monkeypatch.setattr(primitives, "solve_in_pieces", lambda x, *_: x * float("nan"))
    assert mismatches(capsys, monkeypatch, "spline_coefficients") == (1, ["spline_coefficients"])
