"""Exported graphs: free image sizes, ONNX from a trace, and NumPy's numbers."""

import io

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.export import Dim

import styleganfix as ops
from styleganfix._generated.fir import exported as _exported
from styleganfix.nvidia import bias_act, filtered_lrelu, upfirdn2d
from styleganfix.rosinality import fused_act
from support.calls import needs_torchscript

pytestmark = pytest.mark.filterwarnings("ignore:.*(deprecated|legacy)")
SQUARE, LINE = torch.arange(16.0).view(4, 4).sin(), torch.arange(12.0).cos()
W, GRID = torch.arange(54.0).view(2, 3, 3, 3).sin(), torch.arange(24.0).view(1, 3, 4, 2).sin() * 1.2
FILTERS = {
    "upsample": lambda x: ops.upsample2d(x, SQUARE),
    "downsample": lambda x: ops.downsample2d(x, SQUARE),
    "separable": lambda x: ops.filter2d(x, LINE),
    "cropped": lambda x: ops.upfirdn2d(x, SQUARE, [3, 2], [2, 3], [-2, 5, 4, -1]),
    "no_filter": lambda x: ops.upfirdn2d(x, None, 2),
    "filtered": lambda x: ops.filtered_lrelu(x, LINE, LINE, SQUARE[0, :3], 4, 2, [11, 9, -2, 14]),
    "layer_down": lambda x: ops.conv2d_resample(x, W, SQUARE, down=2, padding=1),
    "layer_up": lambda x: ops.modulated_conv2d(x, W, SQUARE[:1, :3], None, 2, 1, 1, SQUARE),
}
SAMPLERS = {
    "bspline": lambda x: ops.grid_sample(x, GRID, "bspline"),
    "bspline_border": lambda x: ops.grid_sample(x, GRID, "bspline", "border", True),
    "bspline_reflection": lambda x: ops.grid_sample(x, GRID, "bspline", "reflection"),
}
CALLS = FILTERS | SAMPLERS


class Call(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def other_sizes():
    return torch.randn(1, 3, 21, 16), torch.randn(1, 3, 12, 13)


@pytest.mark.parametrize("name", CALLS)
def test_exports_with_a_free_height_and_width(name):
    strict = name in ("cropped", "bspline_border") and torch.__version__ >= "2.14"
    free = {2: Dim("height", min=12, max=4096), 3: Dim("width", min=12)}
    model, args = Call(CALLS[name]), (torch.randn(1, 3, 16, 19),)
    program = torch.export.export(model, args, dynamic_shapes=[free], strict=strict).module()
    for x in other_sizes():
        torch.testing.assert_close(program(x), model(x), atol=1e-4, rtol=1e-4)


@needs_torchscript
@pytest.mark.parametrize("name", CALLS)
def test_the_tracing_exporter_writes_onnx_that_runs(name):
    layout = torch.channels_last
    model, x, file = Call(CALLS[name]), torch.randn(1, 3, 16, 19), io.BytesIO()
    names = {"input_names": ["x"], "dynamic_axes": {"x": [2, 3]}}
    torch.onnx.export(model, (x.contiguous(memory_format=layout),), file, dynamo=False, **names)
    kinds = [node.op_type for node in onnx.load_from_string(file.getvalue()).graph.node]
    assert kinds.count("ConvTranspose") == (name == "layer_up")
    session = onnxruntime.InferenceSession(file.getvalue())
    for each in (x, *(other_sizes() if name in FILTERS else ())):
        (found,) = session.run(None, {"x": each.numpy()})
        torch.testing.assert_close(torch.tensor(found), model(each), atol=1e-4, rtol=1e-4)


def pairs(low, high, count=2):
    return st.lists(st.integers(low, high), min_size=count, max_size=count)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    pairs(1, 6),
    pairs(1, 5),
    st.integers(0, 2),
    pairs(1, 4),
    pairs(1, 3),
    pairs(-4, 8, 4),
    st.booleans(),
)
def test_the_exported_steps_give_the_ops_values(size, taps, rank, up, down, padding, flip):
    x, f = torch.randn(2, 2, *size).double(), torch.randn(taps[:rank]).double() if rank else None
    x[0, 0, 0, 0] = torch.nan
    try:
        expected = ops.upfirdn2d(x, f, up, down, padding, flip, 1.5)
    except ops.ArgumentError:
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_exported, "is_exporting", lambda: True)
        found = ops.upfirdn2d(x, f, up, down, padding, flip, 1.5)
    torch.testing.assert_close(found, expected, equal_nan=True)


@pytest.mark.skipif(torch.__version__ < "2.14", reason="an older compiler may stop at float()")
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
def test_numpys_numbers_compile_to_one_graph(dtype):
    def layers(x, gain):
        # NVIDIA's layers multiply the gain, and the compiler cannot tell the product.
        gain, size = gain * 1, gain * gain + 0.5
        return (
            ops.bias_act(x, act="lrelu", alpha=gain, gain=gain, clamp=size),
            ops.bias_act(x, x[0, :, 0, 0], gain=gain),
            ops.upsample2d(x, LINE, gain=gain),
            ops.filtered_lrelu(x, gain=size, slope=size, clamp=size),
            bias_act.bias_act(x, act="swish", gain=gain, clamp=size),
            upfirdn2d.filter2d(x, SQUARE, gain=np.sqrt(2)),
            filtered_lrelu.filtered_lrelu(x, gain=size, clamp=size),
            fused_act.fused_leaky_relu(x, scale=gain),
        )

    torch.compiler.reset()
    compiled = torch.compile(layers, fullgraph=True, backend="aot_eager")
    x = torch.randn(1, 2, 4, 4).to(dtype).requires_grad_()
    for gain in (np.sqrt(2), np.float64(-0.5), np.float64(0)):
        found, expected = compiled(x, gain), layers(x, gain)
        torch.testing.assert_close(found, expected, atol=1e-2, rtol=1e-2)
        slopes = [torch.autograd.grad(sum(y.sum() for y in ys), x) for ys in (found, expected)]
        torch.testing.assert_close(*slopes, atol=1e-2, rtol=1e-2)
