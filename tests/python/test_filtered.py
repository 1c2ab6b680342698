"""The codes of `filtered_lrelu`, and the memory of its kernel for any device."""

import itertools
import weakref

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from styleganfix import filtered_lrelu
from styleganfix._generated.filtered import planes
from styleganfix._generated.filtered.codes import packed, unpacked
from styleganfix._generated.filtered.plan import backwards, plan_leak
from support.calls import second_order
from support.probe import kernels, kernels_run

TAPS = torch.hann_window(14)[1:13] / 7


def layer(x, b):
    return filtered_lrelu(x, TAPS, TAPS, b, 2, 2, [9, 8, 10, 8], clamp=1)


def test_a_byte_holds_any_four_codes():
    columns = torch.tensor([*itertools.product([-1, 0, 1], repeat=4)], dtype=torch.int8)
    codes = torch.cat([columns.T, columns.T[:3]])[None, None]
    held = packed(codes)
    assert held.shape == (1, 1, 2, 84) and held.dtype == torch.int8
    assert torch.equal(unpacked(held, 7, 81), codes)


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
@pytest.mark.parametrize("most", [2, 11], ids=["channels", "samples"])
def test_parts_give_the_result_of_the_whole(most, layout, monkeypatch):
    monkeypatch.setattr(planes, "PART_VALUES", most * 22 * 23)
    x = torch.randn(3, 5, 8, 8).contiguous(memory_format=layout).requires_grad_()
    b = torch.randn(5, requires_grad=True)
    with kernels("planes"), kernels_run() as names:
        found = [layer(x, b), *second_order(layer, [x, b])]
    with kernels("portable"):
        expected = [layer(x, b), *second_order(layer, [x, b])]
    assert names == {"leak_on_planes", "leak_gate_on_planes"}
    assert found[0].stride() == expected[0].stride()
    torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(("writer", "reader"), [("pieces", "planes"), ("planes", "pieces")])
def test_parts_and_pieces_read_each_others_codes(writer, reader, monkeypatch):
    monkeypatch.setattr(planes, "PART_VALUES", 2000)
    x = torch.randn(3, 7, 8, 8, requires_grad=True)
    with kernels(writer):
        y = layer(x, None)
        expected = torch.autograd.grad(y.sum(), x, retain_graph=True)
    with kernels(reader):
        torch.testing.assert_close(torch.autograd.grad(y.sum(), x), expected)


class PeakBytes(TorchDispatchMode):
    """The most that the results of a block's ops hold at once."""

    def __init__(self):
        super().__init__()
        self.live, self.peak = weakref.WeakSet(), 0

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        result = op(*args, **kwargs or {})
        if isinstance(result, torch.Tensor):
            self.live.add(result.untyped_storage())
            self.peak = max(self.peak, sum(each.nbytes() for each in self.live))
        return result


def test_parts_need_little_more_memory_than_their_results(monkeypatch):
    monkeypatch.setattr(planes, "PART_VALUES", 1)
    x = torch.randn(1, planes.MOST_PARTS, 70, 70).half()
    p = plan_leak(x, TAPS, TAPS, None, [2, 2], [2, 2], ([9, 9], [8, 8]), 1.4, 0.2, 256.0, False)
    with PeakBytes() as memory:
        y, codes = planes.leak_by_planes(x, TAPS, TAPS, None, True, p)
        dx = planes.leak_gate_by_planes(y, TAPS, TAPS, codes, backwards(p))
    fused = sum(each.nbytes for each in (x, y, codes, dx))
    assert codes.nbytes == len(x[0]) * 148 * 148 // 4
    assert fused <= x.nbytes + memory.peak < 1.3 * fused
