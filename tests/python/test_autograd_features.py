"""Autocast, checkpoints, hooks and the other things that stock ops allow."""

import contextlib
import sys

import pytest
import torch
from torch._subclasses import FakeTensorMode
from torch.nn import functional
from torch.nn.utils._per_sample_grad import call_for_per_sample_grads
from torch.utils.checkpoint import checkpoint

import styleganfix
from reference import data
from styleganfix._runtime.autograd import Primitive
from support.calls import OPS, arguments, every_op, penalty, random, second_order
from support.probe import DEVICES, call, kernels, make_leaves


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("inside", [False, True])
@pytest.mark.parametrize("name", ["conv2d", "conv_transpose2d_everything", "conv3d"])
def test_autocast_gives_stocks_dtypes_and_values_at_two_orders(name, inside, device):
    case = data.CASES[name]
    leaves = make_leaves(case, device=device, wanted=data.tensor_names(case))
    inputs = list(leaves.values())

    def results(ops):
        with torch.autocast(device, torch.bfloat16):
            y = call(case, leaves, getattr(ops, case["call"]))
        with torch.autocast(device, torch.bfloat16, enabled=inside):
            first = torch.autograd.grad(y.float().square().sum(), inputs, create_graph=True)
            return y, *first, *torch.autograd.grad(sum(g.square().sum() for g in first), inputs)

    for found, expected in zip(results(styleganfix), results(functional)):
        torch.testing.assert_close(found, expected, rtol=0, atol=0.03 * expected.abs().max().item())


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("grid_dtype", [torch.float32, torch.bfloat16])
def test_autocast_gives_the_sampler_stocks_dtype(device, grid_dtype):
    x = torch.randn(1, 2, 4, 4, device=device, dtype=torch.bfloat16, requires_grad=True)
    grid = torch.rand(1, 3, 3, 2, device=device, dtype=grid_dtype, requires_grad=True)
    with torch.autocast(device, torch.bfloat16):
        y = styleganfix.grid_sample(x, grid)
        torch.testing.assert_close(
            y, functional.grid_sample(x, grid, align_corners=False), atol=0.03, rtol=0
        )
        found = torch.autograd.grad(penalty(y, [x, grid]), [x, grid])
    assert [each.dtype for each in found] == [x.dtype, grid.dtype]


def test_autocast_with_a_padding_mode():
    layer = torch.nn.Conv2d(2, 2, 3, padding=1, padding_mode="reflect")
    x = torch.randn(1, 2, 4, 4)
    with torch.autocast("cpu"):
        expected = layer(x)
        torch.testing.assert_close(styleganfix.convert(layer)(x), expected)


@every_op
def test_a_backward_pass_under_autocast_keeps_float32(ours, formula, shapes):
    args = arguments(shapes, torch.float32)
    expected, y = second_order(ours, args), ours(*args)
    with torch.autocast("cpu"):
        torch.testing.assert_close(torch.autograd.grad(penalty(y, args), args), expected)


@every_op
def test_checkpoints_and_saved_tensor_hooks(ours, formula, shapes):
    args = arguments(shapes)
    expected = second_order(formula, args)
    torch.testing.assert_close(
        second_order(lambda *a: checkpoint(ours, *a, use_reentrant=False), args), expected
    )
    with torch.autograd.graph.saved_tensors_hooks(
        lambda x: [x.detach().clone()], lambda box: box[0]
    ):
        torch.testing.assert_close(second_order(ours, args), expected)


@every_op
def test_inference_mode(ours, formula, shapes):
    args = arguments(shapes)
    with torch.inference_mode():
        y = ours(*args)
    assert y.is_inference()
    torch.testing.assert_close(y, formula(*args))


def saves_result(op):
    """An activation does, as stock's do."""
    module = sys.modules.get(f"styleganfix._generated.{op}.primitives", styleganfix)
    primitives = [each for each in vars(module).values() if isinstance(each, Primitive)]
    return any(each.count in each.saved for each in primitives)


EDITABLE = {name: case for name, case in data.CASES.items() if not saves_result(case["op"])}


@pytest.mark.parametrize("case", EDITABLE.values(), ids=EDITABLE)
def test_an_output_can_be_edited_in_place(case):
    leaves = make_leaves(case, wanted=data.tensor_names(case))
    for choice in data.choices_for(case):
        with kernels(choice):
            edited, copied = call(case, leaves).mul_(2), call(case, leaves) * 2
        torch.testing.assert_close(
            *(torch.autograd.grad(y.abs().sum(), list(leaves.values())) for y in (edited, copied))
        )


def test_editing_a_saved_input_is_torchs_error():
    x = random(1, 2, 4, 4) * 1
    y = styleganfix.conv2d(x, random(2, 2, 3, 3))
    x.mul_(2)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        y.sum().backward()


@every_op
def test_a_tensor_subclass_is_kept(ours, formula, shapes):
    class Tagged(torch.Tensor):
        pass

    first, *rest = arguments(shapes)
    y = ours(first.as_subclass(Tagged), *rest)
    assert type(y) is Tagged
    torch.testing.assert_close(y.as_subclass(torch.Tensor), formula(first, *rest))


def test_a_subclass_sees_stocks_functions_and_still_gets_every_order():
    seen = []

    class Noting(torch.Tensor):
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            seen.append(func)
            return super().__torch_function__(func, types, args, kwargs)

    for name, stock in [("conv", functional.conv2d), ("sampler", functional.grid_sample)]:
        ours, formula, shapes = OPS[name]
        first, *rest = arguments(shapes)
        y = ours(first.as_subclass(Noting), *rest)
        assert stock in seen
        found = torch.autograd.grad(penalty(y, [first, *rest]), [first, *rest])
        torch.testing.assert_close(
            [each.as_subclass(torch.Tensor) for each in found],
            second_order(formula, [first, *rest]),
        )


@pytest.mark.parametrize("switch", ["convert", "patch", "layer"])
@pytest.mark.parametrize("padding_mode", ["zeros", "reflect"])
def test_per_sample_gradients_through_expanded_weights(switch, padding_mode):
    x, found = torch.randn(3, 2, 6, 6), []
    for is_ours in (False, True):
        torch.manual_seed(1)
        module = styleganfix.nn if is_ours and switch == "layer" else torch.nn
        layer = module.Conv2d(2, 4, 3, stride=2, padding=1, padding_mode=padding_mode)
        if is_ours and switch == "convert":
            styleganfix.convert(layer)
        with styleganfix.patch() if is_ours and switch == "patch" else contextlib.nullcontext():
            call_for_per_sample_grads(layer)(x).square().sum().backward()
        found.append([each.grad_sample for each in layer.parameters()])
    torch.testing.assert_close(*found)


@pytest.mark.skipif(
    not torch.amp.is_autocast_available("mps"), reason="this torch has no MPS autocast"
)
def test_mps_autocast_casts_each_layer():
    with FakeTensorMode():
        x, w = torch.empty(1, 2, 5, 5, device="mps"), torch.empty(2, 2, 1, 1, device="mps")
        torch.set_autocast_enabled("mps", True)
        try:
            y = styleganfix.conv2d(styleganfix.conv2d(x, w), w)
        finally:
            torch.set_autocast_enabled("mps", False)
    assert y.dtype == torch.get_autocast_dtype("mps")


@pytest.mark.parametrize("wrap", [lambda n: n, lambda n: (n, n), lambda n: [[n, n], n]])
def test_a_tensor_given_as_padding_is_read_on_each_call(wrap):
    x, w, amount = torch.randn(1, 1, 4, 4), torch.randn(1, 1, 1, 1), torch.tensor(1)
    padding = wrap(amount)
    assert styleganfix.conv2d(x, w, padding=padding).shape[-1] == 6
    amount += 1
    assert styleganfix.conv2d(x, w, padding=padding).shape[-1] == 8
