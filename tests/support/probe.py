"""Runs a shared case in Python. helper-probe.R does the same in R."""

import contextlib
import sys
from unittest import mock

import pytest
import torch

import styleganfix
from reference import data
from styleganfix._runtime.plans import plans

DEVICES = ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]


@contextlib.contextmanager
def kernels(choice):
    """Run a block as if STYLEGANFIX_KERNELS had this value, and with plans of its own."""
    with mock.patch.object(styleganfix._runtime.kernels, "choice", choice):
        plans.clear()
        yield
    plans.clear()


@contextlib.contextmanager
def kernels_run():
    """Collect the names, such as `conv_on_depthwise`, of the table's kernels that a block runs."""
    names = set()

    def note(frame, event, _):
        code = frame.f_code
        if (
            event == "call"
            and "_on_" in code.co_name
            and code.co_filename.endswith("primitives.py")
        ):
            names.add(code.co_name)

    sys.setprofile(note)
    try:
        yield names
    finally:
        sys.setprofile(None)


def make_leaves(case, dtype="float32", device="cpu", wanted=()):
    leaves = {}
    for name, array in data.inputs(case).items():
        about = case["args"][name]
        leaf = torch.tensor(array).to(
            about.get("device", device), getattr(torch, about.get("dtype", dtype))
        )
        leaves[name] = leaf.requires_grad_(name in wanted)
    return leaves


def laid_out(leaf, about):
    x = torch.view_as_complex(leaf.contiguous()) if about.get("complex") else leaf
    if about.get("layout") == "channels_last":
        return x.movedim(1, -1).contiguous().movedim(-1, 1)
    return torch.stack([x, x], -1)[..., 0] if about.get("layout") == "gapped" else x


def call(case, leaves, op=None):
    args = case["args"] | {name: laid_out(x, case["args"][name]) for name, x in leaves.items()}
    return (op or getattr(styleganfix, case["call"]))(**args)


def as_real(y):
    return torch.view_as_real(y) if y.is_complex() else y


def as_function(case, op=None):
    """The call as a function of its tensors, and float64 values for them."""
    leaves = make_leaves(case, "float64")
    op = op or getattr(styleganfix, case["call"])
    return lambda *xs: as_real(call(case, dict(zip(leaves, xs)), op)), tuple(leaves.values())


def each_of(cases):
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


def weighted(x, order, position):
    weights = torch.tensor(data.direction(x.numel(), order, position)).to(x)
    return (x * weights.reshape(x.shape)).sum()


def gradients(loss, leaves, create_graph):
    if not loss.requires_grad:
        return [torch.zeros_like(leaf) for leaf in leaves]
    options = {"retain_graph": True, "create_graph": create_graph, "allow_unused": True}
    found = torch.autograd.grad(loss, leaves, **options)
    return [torch.zeros_like(leaf) if each is None else each for each, leaf in zip(found, leaves)]


def probe_tensors(case, leaves, wanted, orders=data.ORDERS):
    y = as_real(call(case, leaves))
    results = {"y": y}
    loss = weighted(y * y, 0, 0)
    for order in range(1, orders + 1) if wanted else ():
        for suffix in (" last", ""):
            found = gradients(loss, [leaves[name] for name in wanted], create_graph=not suffix)
            results |= {f"{name} {order}{suffix}": each for name, each in zip(wanted, found)}
        loss = sum(weighted(each, order, position) for position, each in enumerate(found, 1))
    return results


def probe(case, dtype, device="cpu", wanted=None, orders=data.ORDERS):
    wanted = data.tensor_names(case) if wanted is None else wanted
    results = probe_tensors(case, make_leaves(case, dtype, device, wanted), wanted, orders)
    assert results["y"].requires_grad == bool(wanted)
    assert all(each.dtype == getattr(torch, dtype) for each in results.values())
    return {key: each.detach().double().cpu().numpy() for key, each in results.items()}
