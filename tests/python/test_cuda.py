"""What only a GPU shows. The tests that take a `device` run on the CPU as well."""

import os

import pytest
import torch

import styleganfix
from reference import data, oracle
from styleganfix import _triton
from styleganfix._runtime.plans import plans
from support.calls import arguments, every_op, second_order
from support.fused import needs_triton
from support.probe import DEVICES, kernels_run, probe

os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")

needs_cuda = pytest.mark.skipif("cuda" not in DEVICES, reason="no CUDA device")
every_device = pytest.mark.parametrize("device", DEVICES)


@every_device
@pytest.mark.parametrize("tf32", [False, True])
@pytest.mark.parametrize("benchmark", [False, True])
def test_float32_under_cudnns_settings(device, tf32, benchmark):
    with torch.backends.cudnn.flags(enabled=True, benchmark=benchmark, allow_tf32=tf32):
        for case in data.CASES.values():
            # TF32 has the precision of float16.
            precision = "float16" if tf32 else "float32"
            oracle.assert_same(probe(case, "float32", device), oracle.expected(case), precision)


@every_device
def test_deterministic_algorithms_give_the_same_bits(device):
    crowded = {
        "input": {"shape": [2, 4, 4, 4], "fill": "real"},
        "grid": {"shape": [2, 99, 99, 2], "fill": "real"},
    }
    # Stock has no deterministic kernel on CUDA for the gradient of its own edge padding.
    cases = [
        c
        for c in data.CASES.values()
        if c["args"].get("padding_mode") not in ("reflect", "replicate")
    ]
    torch.use_deterministic_algorithms(True)
    try:
        for case in [*cases, {"call": "grid_sample", "args": crowded}]:
            first, second = (probe(case, "float32", device) for _ in range(2))
            assert all((first[key] == second[key]).all() for key in first)
    finally:
        torch.use_deterministic_algorithms(False)


@needs_cuda
@every_op
@pytest.mark.parametrize("is_first_use", [False, True])
def test_a_penalty_step_is_captured_in_a_cuda_graph(
    ours, formula, shapes, is_first_use, monkeypatch
):
    args = [x.detach().cuda().requires_grad_() for x in arguments(shapes)]
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        second_order(ours, args)
    torch.cuda.current_stream().wait_stream(stream)
    if is_first_use:
        monkeypatch.setattr(_triton, "passed", set())
        plans.clear()
    with torch.cuda.graph(graph):
        found = second_order(ours, args)
    with torch.no_grad():
        args[0].mul_(0.5)
    graph.replay()
    expected = second_order(formula, [x.detach().cpu().requires_grad_() for x in args])
    torch.testing.assert_close(found, expected, check_device=False)


@needs_cuda
def test_cuda_takes_no_cpu_kernel():
    x = torch.randn(16, 3, 256, 256, device="cuda", requires_grad=True)
    with kernels_run() as names:
        styleganfix.conv2d(x, torch.randn(3, 1, 5, 5, device="cuda"), groups=3)
    assert names == {"conv_on_stock"}


@needs_cuda
@needs_triton
@pytest.mark.skipif(bool(os.environ.get("STYLEGANFIX_KERNELS")), reason="a kernel is named")
@pytest.mark.parametrize("index", range(max(torch.cuda.device_count(), 1)))
def test_cuda_takes_triton_by_default_on_each_device(index):
    x = torch.randn(2, 3, 4, 5, device=f"cuda:{index}")
    plans.clear()
    with kernels_run() as names:
        y = styleganfix.bias_act(x, act="relu", gain=1)
    assert "activate_on_triton" in names and not _triton.reported
    assert torch.equal(y, x.relu())
