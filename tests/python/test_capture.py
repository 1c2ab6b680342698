"""Compilers, exporters and tensors without data."""

import contextlib
import io
import itertools
import re

import onnx
import onnxruntime
import pytest
import torch
from torch._subclasses import FakeTensor, FakeTensorMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

import styleganfix
from reference import data
from styleganfix._runtime import kernels as _kernels
from support.calls import needs_torchscript, second_order
from support.probe import as_function, call, each_of, make_leaves


class Generator(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.up = styleganfix.nn.ConvTranspose2d(3, 4, 3, stride=2, output_padding=1)
        self.conv = styleganfix.nn.Conv2d(4, 2, 3, padding=1)
        self.sample = styleganfix.nn.GridSample()

    def forward(self, x, grid):
        return self.sample(self.conv(self.up(x).tanh()), grid)


@pytest.fixture
def example():
    return Generator(), (torch.randn(2, 3, 4, 4), torch.rand(2, 3, 3, 2) * 2 - 1)


@pytest.fixture(autouse=True)
def fresh_compiler():
    torch.compiler.reset()


def compiled(case, **options):
    op = getattr(styleganfix, case["call"])
    return torch.compile(op, fullgraph=True, backend="aot_eager", **options)


def assert_first_order(case, **options):
    ours, args = as_function(case)
    args = [each.requires_grad_() for each in args]
    found, expected = (
        (y := f(*args), torch.autograd.grad(y.sin().sum(), args, materialize_grads=True))
        for f in (as_function(case, compiled(case, **options))[0], ours)
    )
    torch.testing.assert_close(found, expected)


@each_of(data.covering(data.choices_in, data.arguments_in))
def test_compiles_to_one_graph_at_first_order(case):
    assert_first_order(case, dynamic=False)


@each_of(data.covering(data.family_of))
def test_compiles_with_free_sizes(case):
    if torch.__version__ < "2.5" and case["call"].endswith(("_input", "_weight", "_lrelu")):
        pytest.skip("this torch's compiler fails inside this function when sizes are free")
    assert_first_order(case, dynamic=True)


class Call(torch.nn.Module):
    def __init__(self, case):
        super().__init__()
        self.op = as_function(case)[0]

    def forward(self, args):
        return self.op(*args)


def larger_calls(case, more):
    """The case with a larger batch or image, wherever the op takes one."""
    op, args = as_function(case)
    shape = args[0].shape
    for axis in [0, *range(2, len(shape))] if len(shape) > 1 else ():
        # Another tensor may have to grow along with the first.
        alike = [i for i, x in enumerate(args) if i and x.shape[axis : axis + 1] == (shape[axis],)]
        subsets = (c for n in range(len(alike) + 1) for c in itertools.combinations(alike[::-1], n))
        # An exporter takes a size of 0 or 1 as fixed.
        for others in subsets if shape[axis] > 1 else ():
            places = torch.arange(shape[axis] + more) % shape[axis]
            grown = [
                x.index_select(axis, places) if i in (0, *others) else x for i, x in enumerate(args)
            ]
            with contextlib.suppress(styleganfix.ArgumentError, RuntimeError):
                yield grown, op(*grown)
                break


@pytest.mark.skipif(torch.__version__ < "2.6", reason="this torch cannot infer the free sizes")
@each_of(data.covering(data.family_of, data.choices_in))
def test_exports_with_a_free_batch_and_image_size(case):
    op, args = as_function(case)
    free = [[torch.export.Dim.AUTO] * x.ndim for x in args]
    program = torch.export.export(Call(case), ([*args],), dynamic_shapes=(free,)).module()
    for grown, expected in [([*args], op(*args)), *larger_calls(case, 12)]:
        torch.testing.assert_close(program(grown), expected)
    # A program may hold only for sizes with the same remainder by a stride, but must then say so.
    for grown, expected in larger_calls(case, 5):
        try:
            found = program(grown)
        except (AssertionError, RuntimeError) as error:
            assert re.search("Guard failed|Runtime assertion failed|Expected input", str(error))
        else:
            torch.testing.assert_close(found, expected)


def test_compiles_under_autocast(example):
    model, args = example
    compiled = torch.compile(model, fullgraph=True, backend="aot_eager")
    with torch.autocast("cpu"):
        torch.testing.assert_close(compiled(*args), model(*args))


@each_of(data.covering(data.op_of))
def test_compiled_second_order_is_an_error_or_right(case):
    op, args = as_function(case)
    args = [each.requires_grad_() for each in args]
    try:
        found = second_order(as_function(case, compiled(case))[0], args)
    except RuntimeError as error:
        assert "double backward" in str(error) or "create_graph" in str(error)
    else:
        torch.testing.assert_close(found, second_order(op, args))


@pytest.mark.parametrize("strict", [False, True])
def test_exports_plain_nodes_with_a_free_batch(example, strict):
    model, args = example
    batch = {0: torch.export.Dim("batch", max=64)}
    program = torch.export.export(model, args, dynamic_shapes=(batch, batch), strict=strict)
    assert sum(str(node.target).startswith("aten.conv") for node in program.graph.nodes) == 2
    larger = [torch.cat([x, x / 2]) for x in args]
    torch.testing.assert_close(program.module()(*larger), model(*larger))


def test_exports_to_onnx(example, tmp_path):
    model, args = example
    path = str(tmp_path / "model.onnx")
    with contextlib.redirect_stdout(io.StringIO()):
        torch.onnx.export(model.eval(), args, path, input_names=["x", "grid"], opset_version=18)
    assert {"Conv", "ConvTranspose", "GridSample"} <= {
        n.op_type for n in onnx.load(path).graph.node
    }
    (found,) = onnxruntime.InferenceSession(path).run(
        None, {"x": args[0].numpy(), "grid": args[1].numpy()}
    )
    torch.testing.assert_close(torch.tensor(found), model(*args))


@needs_torchscript
def test_jit_trace_records_plain_nodes_without_warnings(example, recwarn):
    model, args = example
    traced = torch.jit.trace(model, args)
    assert "PythonOp" not in str(traced.inlined_graph)
    assert not [each for each in recwarn if each.category is torch.jit.TracerWarning]
    larger = [torch.cat([x, x / 2]) for x in args]
    torch.testing.assert_close(traced(*larger), model(*larger))


def test_fx_trace(example):
    model, args = example
    torch.testing.assert_close(torch.fx.symbolic_trace(model)(*args), model(*args))


@needs_torchscript
def test_a_converted_model_can_still_be_scripted():
    model = styleganfix.convert(
        torch.nn.Sequential(torch.nn.Conv2d(2, 3, 3), torch.nn.ConvTranspose2d(3, 1, 2))
    )
    x = torch.randn(1, 2, 5, 5)
    expected = model(x)
    torch.testing.assert_close(torch.jit.script(model)(x), expected)


@needs_torchscript
def test_a_layer_whose_padding_stock_lacks_is_not_scripted():
    layer = styleganfix.nn.Conv2d(1, 1, 2, padding="same_lower", padding_mode="reflect")
    with pytest.raises(styleganfix.ArgumentError, match="'same_lower' cannot be scripted"):
        torch.jit.script(layer)


@needs_torchscript
@pytest.mark.parametrize("size, points", [((6, 4), (2, 3)), ((4, 6), (3, 2))])
def test_a_traced_b_spline_refuses_other_sizes(size, points):
    args = torch.randn(1, 1, 4, 6), torch.rand(1, 2, 3, 2)
    traced = torch.jit.trace(styleganfix.nn.GridSample("bspline"), args)
    with pytest.raises(RuntimeError, match="unflatten"):
        traced(torch.randn(1, 1, *size), torch.rand(1, *points, 2))


@needs_torchscript
def test_a_traced_strided_same_padding_is_right_or_refuses():
    layer = styleganfix.nn.Conv2d(1, 1, 4, stride=(2, 3), padding="same_upper")
    traced = torch.jit.trace(layer, torch.randn(1, 1, 4, 5))
    x = torch.randn(2, 1, 8, 11)
    torch.testing.assert_close(traced(x), layer(x))
    for size in [(5, 5), (4, 6)]:
        with pytest.raises(RuntimeError, match="is invalid for input|unflatten"):
            traced(torch.randn(1, 1, *size))


@needs_torchscript
@pytest.mark.parametrize("settings", [{"up": 2}, {"down": 2}, {"padding": [-1, 2, 1, 0]}])
def test_a_traced_resampling_layer_takes_another_size(settings):
    w = torch.randn(3, 2, 1, 1)

    def layer(x):
        return styleganfix.conv2d_resample(x, w, **settings)

    x = torch.randn(1, 2, 7, 9)
    torch.testing.assert_close(torch.jit.trace(layer, torch.randn(1, 2, 4, 4))(x), layer(x))


def settings_in(case):
    """What can change the ops that a call runs, apart from its sizes."""
    for name, value in case["args"].items():
        if isinstance(value, dict):
            yield from ((case["op"], name, k, str(v)) for k, v in value.items() if k in KINDS)
            yield case["op"], name, len(value["shape"])
        else:
            yield case["op"], name, value if isinstance(value, str | bool) else str(type(value))


KINDS = ("layout", "complex")
VARIED = data.covering(data.function_of, settings_in) | {
    name: case
    for name, case in data.CASES.items()
    if any(0 in case["args"][each]["shape"] for each in data.tensor_names(case))
}


class OnlyOn(TorchDispatchMode):
    def __init__(self, device):
        super().__init__()
        self.device = device

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **(kwargs or {}))
        assert all(
            x.device.type == self.device for x in tree_leaves(result) if torch.is_tensor(x)
        ), func
        return result


def three_orders(case, leaves):
    y, inputs = call(case, leaves), list(leaves.values())
    loss = y.abs().square().sum()
    for create_graph in (True, True, False):
        found = torch.autograd.grad(loss, inputs, create_graph=create_graph, allow_unused=True)
        assert all(
            g is None or (g.shape, g.device) == (x.shape, x.device) for g, x in zip(found, inputs)
        )
        loss = sum(g.square().sum() for g in found if g is not None)
    return y


@each_of(VARIED)
def test_every_order_stays_on_a_device_without_data(case):
    """Meta tensors cannot be read back, and take the rows that a GPU does."""
    leaves = make_leaves(case, device="meta", wanted=data.tensor_names(case))
    with OnlyOn("meta"):
        y = three_orders(case, leaves)
    assert y.shape == call(case, make_leaves(case)).shape


def our_nodes(tensors):
    pending, seen = [x.grad_fn for x in tensors if x is not None], set()
    while pending:
        if (node := pending.pop()) is not None and node not in seen:
            seen.add(node)
            pending += [each for each, _ in node.next_functions]
    return {node for node in seen if isinstance(node, torch.autograd.function.BackwardCFunction)}


@pytest.mark.skipif(
    torch.__version__ < "2.14" and not torch.cuda.is_available(),
    reason="an older torch may abort on a fake CUDA graph node where there is no driver",
)
@pytest.mark.skipif(not torch.backends.cuda.is_built(), reason="this torch is built without CUDA")
@each_of(VARIED)
def test_every_order_on_fake_cuda_tensors(case, monkeypatch):
    """The engine wants a real device, so this calls each node itself. Reading a value raises."""
    monkeypatch.setattr(_kernels, "_PLAIN", (FakeTensor,))
    # The sampler of cuDNN has no fake form.
    with torch.backends.cudnn.flags(enabled=False), FakeTensorMode(), OnlyOn("cuda"):
        args = dict(case["args"])
        for name in data.tensor_names(case):
            dtype = torch.complex64 if args[name].get("complex") else torch.float32
            args[name] = torch.empty(
                args[name]["shape"], dtype=dtype, device="cuda", requires_grad=True
            )
        nodes, done = our_nodes([getattr(styleganfix, case["call"])(**args)]), set()
        is_linear = case["call"] == "bias_act" and args.get("act", "linear") == "linear"
        assert nodes or is_linear or case["call"] == "setup_filter"
        for _ in range(3):
            done |= nodes
            results = []
            for node in nodes:
                grad = torch.empty(node._input_metadata[0].shape, device="cuda", requires_grad=True)
                with torch.no_grad():
                    node.apply(grad)
                results += node.apply(grad)
            # One node of each kind and order stands for the rest.
            fresh = our_nodes(results) - done
            nodes = set({(node.name(), getattr(node, "order", 0)): node for node in fresh}.values())


@each_of(data.covering(data.op_of))
def test_fake_tensors(case):
    with FakeTensorMode():
        op, args = as_function(case)
        found = second_order(op, [each.requires_grad_() for each in args])
    assert [each.shape for each in found] == [each.shape for each in args]
