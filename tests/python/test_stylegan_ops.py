"""What the shared cases cannot show of `bias_act`, the FIR ops and `filtered_lrelu`."""

import contextlib
import io
import math

import numpy as np
import onnxruntime
import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

import plain
import styleganfix
from reference import data
from reference.activation import ACTS
from styleganfix._generated.common.costs import SMALL
from styleganfix._generated.fir import pieces
from support.calls import kernel_calls, needs_torchscript, second_order
from support.probe import call, kernels, kernels_run, make_leaves

OPS = ("activation", "fir", "filtered")
IMAGES = {name: c for name, c in data.CASES.items() if c["op"] in OPS and "x" in c["args"]}
# Stock's `pad` cannot crop more than the image.
del IMAGES["upfirdn2d_only_padding"]
TAPS, SQUARE = torch.hann_window(14)[1:13] / 7, torch.rand(4, 4, generator=torch.Generator()) / 8
CALLS = {
    "lrelu": lambda ops, x, b: ops.bias_act(x, b, act="lrelu", clamp=2),
    "up": lambda ops, x, b: ops.upsample2d(x, SQUARE),
    "down": lambda ops, x, b: ops.downsample2d(x, TAPS),
    "phases": lambda ops, x, b: ops.upfirdn2d(x, SQUARE, 3, 2, [-2, 3, 40, 1]),
    "leak": lambda ops, x, b: ops.filtered_lrelu(x, TAPS, TAPS, b, 2, 2, [9, 8, 9, 8], clamp=1),
    "radial": lambda ops, x, b: ops.filtered_lrelu(x, TAPS, SQUARE, b, 4, 2, [-6, -9, -6, -9]),
}
every_call = pytest.mark.parametrize("op", CALLS.values(), ids=CALLS)


def image_and_bias(*shape, dtype=torch.float32):
    return [torch.randn(each).to(dtype).requires_grad_() for each in (shape, shape[1:2])]


def saved_by(function):
    saved = []
    with torch.autograd.graph.saved_tensors_hooks(lambda x: saved.append(x) or x, lambda x: x):
        return function(), saved


def distance(found, expected):
    return ((found - expected).norm() / expected.norm()).item()


@pytest.mark.parametrize("act", ACTS)
def test_bias_act_saves_one_tensor_of_full_size(act):
    x, b = image_and_bias(2, 3, SMALL)
    with kernels("stepwise" if act == "swish" else "auto"):
        y, saved = saved_by(lambda: styleganfix.bias_act(x, b, act=act, clamp=1))
    large = [each.data_ptr() for each in saved if each.shape == x.shape]
    assert large == [(x if act in ("swish", "linear") else y).data_ptr()]


@pytest.mark.parametrize("act", ACTS)
def test_bias_act_allocates_one_tensor(act):
    x, b = image_and_bias(2, 3, SMALL)
    choice = "stepwise" if act == "swish" else "auto"
    with kernels(choice), torch.profiler.profile(profile_memory=True) as profile:
        styleganfix.bias_act(x, b, act=act, gain=2, clamp=1)
    assert sum(each.self_cpu_memory_usage >= x.nbytes for each in profile.events()) == 1


@pytest.mark.parametrize("bias", [False, True])
def test_a_linear_result_can_be_edited_in_place(bias):
    x, b = image_and_bias(2, 3)
    styleganfix.bias_act(x, b if bias else None, gain=2).mul_(3).sum().backward()
    assert x.grad.eq(6).all()


@pytest.mark.parametrize("choice", ["auto", "portable"])
@pytest.mark.parametrize("act", ACTS)
def test_bias_act_survives_extreme_inputs(act, choice):
    x = torch.tensor([-1e30, -200, -20, 20, 200, 1e30, math.nan], requires_grad=True)
    with kernels(choice):
        results = [ops.bias_act(x, act=act) for ops in (styleganfix, plain)]
        slopes = [torch.autograd.grad(y.sum(), x)[0][:-1] for y in results]
    torch.testing.assert_close(*results, equal_nan=True)
    torch.testing.assert_close(*slopes)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32])
@pytest.mark.parametrize("clamp", [0, 1e-6, 0.1, 0.3, 0.7, 255.9, 1001.1])
def test_a_clamp_that_the_dtype_cannot_hold_still_stops_the_gradient(dtype, clamp):
    x = torch.tensor([-2000, 2000], dtype=dtype, requires_grad=True)
    for choice in ("auto", "portable"):
        with kernels(choice):
            y = styleganfix.bias_act(x, clamp=clamp)
            assert not torch.autograd.grad(y.sum(), x)[0].any()
        assert y.equal(x.clamp(-clamp, clamp))


def test_a_penalty_alone_stays_joined_to_the_bias():
    """DDP waits for every parameter's hook, and stock's leaky ReLU would call this one."""
    (x, b), calls = image_and_bias(2, 3), []
    w = torch.ones(2, 3, requires_grad=True)
    with kernels("stepwise"):
        y = styleganfix.bias_act(x, b, act="lrelu")
    (slope,), saved = saved_by(lambda: torch.autograd.grad(y, x, w, create_graph=True))
    assert [each.data_ptr() for each in saved] == [y.data_ptr()]
    torch.autograd.graph.get_gradient_edge(b).node.register_hook(lambda *_: calls.append(b.grad))
    slope.square().sum().backward()
    assert len(calls) == 1 and not calls[0].any()


def test_a_fixed_filter_saves_no_image_and_the_leak_only_codes():
    x, b = image_and_bias(2, 8, 10, 10)
    _, saved = saved_by(lambda: CALLS["up"](styleganfix, x, b))
    assert [each.shape for each in saved] == [SQUARE.shape]
    _, saved = saved_by(lambda: CALLS["leak"](styleganfix, x, b))
    (codes,) = (each for each in saved if each.shape != TAPS.shape)
    assert codes.dtype == torch.int8 and codes.numel() == 2 * 8 * 28 * 28 // 4


def test_a_penalty_through_the_leak_saves_no_upsampled_floats():
    x, b = image_and_bias(2, 8, 10, 10)
    _, saved = saved_by(lambda: second_order(lambda *a: CALLS["leak"](styleganfix, *a), [x, b]))
    assert max(each.numel() for each in saved if each.is_floating_point()) <= x.numel()


@pytest.mark.parametrize(("up", "down"), [(2, 1), (1, 2), (3, 2), (2, 4)])
def test_no_product_is_wasted(up, down):
    """Each result meets 12 / up taps along each axis."""
    x = torch.randn(1, 1, 120, 120)
    with FlopCounterMode(display=False) as counter:
        y = styleganfix.upfirdn2d(x, torch.ones(12, 12), up, down, 11)
    assert 0 < counter.get_total_flops() <= 2 * y.numel() * (12 / up) ** 2


@pytest.mark.parametrize("name", list(CALLS)[1:])
@pytest.mark.parametrize("shape", [(3, 23, 9, 9), (1, 18, 70, 12)], ids=["groups", "bands"])
def test_many_pieces_give_the_plain_result(name, shape, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_VALUES", 12000)
    x, b = image_and_bias(*shape)
    with kernels("pieces"), kernels_run() as names:
        found, expected = (
            [CALLS[name](ops, x, b), *second_order(lambda x, ops=ops: CALLS[name](ops, x, b), [x])]
            for ops in (styleganfix, plain)
        )
    assert names in ({"fir_on_pieces"}, {"leak_on_pieces", "leak_gate_on_pieces"})
    assert max(map(distance, found, expected)) < 1e-4


@pytest.mark.parametrize(("first", "second"), [("pieces", "portable"), ("portable", "pieces")])
def test_each_row_reads_the_others_codes(first, second):
    x, b = image_and_bias(3, 7, 8, 8)
    with kernels(first):
        y = CALLS["leak"](styleganfix, x, b)
    with kernels(second):
        (found,) = torch.autograd.grad(y.sum(), x)
    assert distance(found, torch.autograd.grad(CALLS["leak"](plain, x, b).sum(), x)[0]) < 1e-5


@pytest.mark.skipif(
    not styleganfix._runtime.kernels.has_x86_onednn(), reason="pieces pay only with oneDNN"
)
def test_pieces_run_unasked_and_a_fixed_filter_gets_no_gradient():
    x, b = image_and_bias(2, 3, 80, 80)
    with kernels_run() as names:
        sum(CALLS[name](styleganfix, x, b).sum() for name in ("up", "leak")).backward()
    assert names == {"fir_on_pieces", "leak_on_pieces", "leak_gate_on_pieces"}
    with kernel_calls() as counts:
        second_order(lambda x: CALLS["leak"](styleganfix, x, b), [x])
    assert counts["conv"] and not counts["dw"]


@every_call
@pytest.mark.parametrize("choice", ["auto", "portable", "pieces"])
@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
def test_result_and_gradient_keep_the_layout(op, choice, layout, dtype):
    x, b = image_and_bias(2, 3, 8, 8, dtype=dtype)
    x = x.contiguous(memory_format=layout)
    with kernels(choice):
        y = op(styleganfix, x, b)
        (dx,) = torch.autograd.grad(y, x, y)
    assert y.is_contiguous(memory_format=layout) and dx.is_contiguous(memory_format=layout)


@pytest.mark.parametrize("name", list(CALLS)[1:])
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_is_rounded_once(name, dtype):
    x, b = image_and_bias(2, 3, 8, 8, dtype=dtype)
    wide = CALLS[name](styleganfix, x.float(), b.float())
    assert CALLS[name](styleganfix, x, b).equal(wide.to(dtype))


@every_call
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_autocast_changes_nothing(op, dtype):
    x, b = image_and_bias(2, 3, 8, 8)
    x = x.to(dtype)

    def results():
        y = op(styleganfix, x, b)
        return y, *second_order(lambda x: op(styleganfix, x, b), [x])

    expected = results()
    with torch.autocast("cpu"):
        torch.testing.assert_close(results(), expected, rtol=0, atol=0)
    assert expected[0].dtype == dtype


@pytest.mark.parametrize("case", IMAGES.values(), ids=IMAGES)
def test_the_benchmarks_plain_composition_agrees(case):
    leaves = make_leaves(case, "float64")
    expected = call(case, leaves, getattr(plain, case["call"]))
    torch.testing.assert_close(call(case, leaves), expected)


def test_an_infinite_pixel_reaches_only_its_neighbours():
    x = torch.zeros(1, 17, 12, 12)
    x[0, 3, 5, 5] = math.inf
    assert (~styleganfix.upsample2d(x, SQUARE).isfinite()).sum() == 16


class Layers(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.b = torch.nn.Parameter(torch.randn(3))

    def forward(self, x):
        for op in CALLS.values():
            x = op(styleganfix, x, self.b)
        return styleganfix.bias_act(x, act="swish")


@pytest.fixture
def example():
    torch.compiler.reset()
    return Layers(), torch.randn(2, 3, 8, 8), torch.randn(5, 3, 8, 8)


@pytest.mark.parametrize("strict", [False, True])
def test_exports_plain_nodes_with_a_free_batch(example, strict):
    model, x, larger = example
    batch = {0: torch.export.Dim("batch", max=64)}
    program = torch.export.export(model, (x,), dynamic_shapes=(batch,), strict=strict)
    calls = [str(node.target) for node in program.graph.nodes if node.op == "call_function"]
    assert all(name.startswith(("aten.", "<built-in")) for name in calls)
    torch.testing.assert_close(program.module()(larger), model(larger))


def test_exports_to_onnx(example, tmp_path):
    model, x, _ = example
    path = str(tmp_path / "model.onnx")
    with contextlib.redirect_stdout(io.StringIO()):
        torch.onnx.export(model.eval(), (x,), path, input_names=["x"], opset_version=18)
    (found,) = onnxruntime.InferenceSession(path).run(None, {"x": x.numpy()})
    torch.testing.assert_close(torch.tensor(found), model(x))


@needs_torchscript
def test_traces_to_plain_nodes_without_warnings(example, recwarn):
    model, x, larger = example
    traced = torch.jit.trace(model, x)
    assert "PythonOp" not in str(traced.inlined_graph)
    assert not [each for each in recwarn if each.category is torch.jit.TracerWarning]
    torch.testing.assert_close(traced(larger), model(larger))
    torch.testing.assert_close(torch.fx.symbolic_trace(model)(x), model(x))


def test_compiles_under_autocast_with_the_same_dtype(example):
    model, x, _ = example
    with torch.autocast("cpu"):
        found = torch.compile(model, fullgraph=True, backend="eager")(x)
    assert found.dtype == x.dtype and distance(found, model(x)) < 0.05


@pytest.mark.parametrize("taps", [[1, 3, 3, 1], (1.0, 3, 3, 1), np.array([1.0, 3, 3, 1])])
def test_setup_filter_takes_plain_numbers(taps):
    row = torch.tensor([1, 3, 3, 1]) / 8
    torch.testing.assert_close(styleganfix.setup_filter(taps), row.outer(row))
    assert styleganfix.setup_filter(taps, torch.device("meta")).is_meta


def test_setup_filter_gives_a_new_tensor_each_time():
    taps = [1, 1]
    styleganfix.setup_filter(taps).zero_()
    assert styleganfix.setup_filter(taps).sum() == 1
    taps.append(2)
    assert styleganfix.setup_filter([1, 1]).shape == (2, 2)
    assert styleganfix.setup_filter(None).tolist() == [[1]]
    assert styleganfix.setup_filter(torch.tensor([2] * 8)).tolist() == [0.125] * 8


def test_calls_with_little_to_gain_take_the_simplest_rows():
    x, b = image_and_bias(2, 3, 9, 9)
    with kernels_run() as names:
        styleganfix.upfirdn2d(styleganfix.bias_act(x, b, act="tanh"), torch.ones(3, 3), 3, 2)
    assert names == {"activate_on_stock_node", "fir_on_at_once"}
