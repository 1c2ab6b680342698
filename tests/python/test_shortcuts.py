"""A repeated call skips its checks and rules, and nothing else about it changes."""

import threading

import pytest
import torch
from torch.nn import functional

import styleganfix
from reference import data
from styleganfix._generated.conv import functions
from support.calls import is_ours, random, second_order, tent_sample
from support.probe import kernels, probe

pytestmark = pytest.mark.skipif(
    styleganfix._runtime.private.has_unusual_autograd(),
    reason="this torch does not say whether saved tensors are hooked",
)
CASES = {
    name: case
    for name, case in data.CASES.items()
    if case["op"] in ("conv", "sampler") and case.get("rows")
}


@pytest.fixture
def checked(monkeypatch):
    """The calls of `conv2d` that have gone the long way."""
    calls, real = [], functions.read_conv
    monkeypatch.setattr(functions, "read_conv", lambda *args: calls.append(args) or real(*args))
    return calls


def warmed(*args, **options):
    styleganfix.conv2d(*args, **options)
    return styleganfix.conv2d(*args, **options)


@pytest.mark.parametrize("padding", [1, (1, 1), [1, 1]])
def test_a_repeated_call_is_not_checked_again(padding, checked):
    x, w = random(2, 3, 6, 6), random(4, 3, 3, 3)
    styleganfix.conv2d(x, w, None, 2, padding)
    checked.clear()
    assert styleganfix.conv2d(x + 1, w, None, 2, padding).equal(
        functional.conv2d(x + 1, w, None, 2, 1)
    )
    assert not checked
    with kernels("portable"):
        assert is_ours(styleganfix.conv2d(x, w, None, 2, padding))


@pytest.mark.parametrize("name", CASES)
def test_a_shared_case_gives_the_same_bits_by_its_shortcut(name, monkeypatch):
    *_, found = (probe(CASES[name], "float32", orders=2) for _ in range(2))
    monkeypatch.setattr(styleganfix._runtime.shortcuts, "has_unusual_autograd", lambda: True)
    expected = probe(CASES[name], "float32", orders=2)
    torch.testing.assert_close(found, expected, rtol=0, atol=0, equal_nan=True)


def test_a_shortcut_still_hands_over():
    x, w = random(1, 16, 5, 5), random(16, 1, 3, 3)
    for args in ([x.detach(), w.detach()], [x, w]):
        y = warmed(*args, groups=16)
    assert is_ours(torch.autograd.grad(y.square().sum(), x, create_graph=True)[0])


def test_a_block_that_begins_later_reaches_a_shortcuts_weight():
    x, w = random(1, 2, 5, 5), random(2, 2, 3, 3)
    with torch.no_grad():
        warmed(x, w)
    y = warmed(x, w)
    with styleganfix.no_weight_gradients():
        y.sum().backward()
    assert w.grad is None and x.grad is not None


def test_views_that_other_threads_make_while_a_block_begins_are_not_missed():
    x, w, results = random(1, 1, 3, 3), random(1, 1, 2, 2), []
    worker = threading.Thread(target=lambda: results.extend(warmed(x, w) for _ in range(1500)))
    worker.start()
    while worker.is_alive():
        with styleganfix.no_weight_gradients():
            pass
    with styleganfix.no_weight_gradients():
        torch.stack(results).sum().backward()
    assert w.grad is None


@pytest.mark.parametrize("change", [torch.Tensor.float, lambda w: w.to("meta"), lambda w: w[0]])
def test_a_bad_call_after_good_ones_is_refused(change):
    x, w = random(1, 2, 5, 5), random(2, 2, 3, 3)
    warmed(x, w)
    with pytest.raises(styleganfix.ArgumentError, match="weight"):
        styleganfix.conv2d(x, change(w))


def test_a_verdict_on_values_is_not_remembered():
    """Under this padding, stock's backward kernel is unsafe for a NaN."""
    x, grid = random(1, 1, 4, 4), random(1, 2, 2, 2)
    for points, is_spoilt in ((grid, False), (grid, False), (grid * torch.nan, True)):
        assert is_ours(styleganfix.grid_sample(x, points, padding_mode="border")) == is_spoilt


def test_a_fixed_grid_has_its_second_order():
    x, grid = random(1, 2, 4, 4), random(1, 3, 3, 2).detach()
    expected = second_order(lambda x: tent_sample(x, grid), [x])
    for _ in range(2):
        found = second_order(lambda x: styleganfix.grid_sample(x, grid), [x])
        torch.testing.assert_close(found, expected)
