"""What runs depends on the call alone, and users' hooks and tools see what they see on stock."""

import copy
import gc
import math
import pickle
import pickletools
import weakref

import pytest
import torch
from torch import nn
from torch.autograd import forward_ad
from torch.nn import functional
from torch.utils.checkpoint import checkpoint
from torch.utils.flop_counter import FlopCounterMode

import styleganfix
from reference import data
from styleganfix._runtime.plans import plans
from support.calls import penalty, random, tent_sample
from support.probe import kernels, kernels_run, probe

FIRST_CASES = {case["call"]: case for case in reversed(data.CASES.values())}


@pytest.mark.parametrize("case", FIRST_CASES.values(), ids=FIRST_CASES)
def test_a_repeated_step_makes_no_plan_and_gives_the_same_bits(case):
    plans.clear()
    first = probe(case, "float32", orders=1)
    count = len(plans)
    torch.testing.assert_close(probe(case, "float32", orders=1), first, rtol=0, atol=0)
    assert len(plans) == count


@pytest.mark.parametrize("change", [torch.Tensor.float, lambda w: w.to("meta"), lambda w: w[0]])
def test_a_bad_call_after_a_good_one_is_refused(change):
    x, w = random(1, 2, 5, 5), random(2, 2, 3, 3)
    styleganfix.conv2d(x, w)
    with pytest.raises(styleganfix.ArgumentError, match="weight"):
        styleganfix.conv2d(x, change(w))


def test_a_first_call_under_a_dispatch_mode_changes_no_later_one():
    x, grid = random(1, 2, 4, 4), random(1, 3, 3, 2)

    def step():
        with kernels_run() as names:
            penalty(styleganfix.grid_sample(x, grid, "bspline"), [grid]).backward()
        return names

    plans.clear()
    usual = step()
    plans.clear()
    with FlopCounterMode(display=False):
        assert step() != usual
    assert step() == usual


class Calling(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.forward = function


def depthwise(ops):
    return lambda x, w: ops.conv2d(x, w, groups=16)


PAIRS = {
    "depthwise": (depthwise(styleganfix), depthwise(functional), [(2, 16, 5, 5), (16, 1, 3, 3)]),
    "sampler": (styleganfix.grid_sample, tent_sample, [(2, 2, 4, 4), (2, 3, 3, 2)]),
}
every_pair = pytest.mark.parametrize(("ours", "stock", "shapes"), PAIRS.values(), ids=PAIRS)


@every_pair
@pytest.mark.filterwarnings("ignore:Using a non-full backward hook")
def test_a_modules_backward_hook_is_part_of_a_penalty(ours, stock, shapes):
    x, other = (random(*shape) for shape in shapes)
    layer, seed = Calling(ours), torch.randn_like(ours(x, other))
    layer.register_backward_hook(lambda _, grads, __: (-grads[0], *grads[1:]))
    found, plain = (
        torch.autograd.grad(y, x, seed, create_graph=True)[0]
        for y in (layer(x, other), stock(x, other))
    )
    torch.testing.assert_close(*(torch.autograd.grad(g.sum(), other) for g in (found, -plain)))


@every_pair
def test_a_dual_seed_gives_a_gradient_its_tangent(ours, stock, shapes):
    args = [random(*shape) for shape in shapes]
    y = ours(*args)
    seed, step = torch.randn_like(y), torch.randn_like(y)
    with forward_ad.dual_level():
        found = torch.autograd.grad(y, args, forward_ad.make_dual(seed, step), create_graph=True)
        tangents = [forward_ad.unpack_dual(each).tangent for each in found]
    torch.testing.assert_close(tangents, list(torch.autograd.grad(stock(*args), args, step)))


def test_a_pack_hook_is_shown_the_parameter_itself():
    layer, seen = styleganfix.nn.Conv2d(2, 2, 3), []
    with torch.autograd.graph.saved_tensors_hooks(lambda x: seen.append(x) or x, lambda x: x):
        layer(torch.randn(1, 2, 4, 4, requires_grad=True))
    assert any(each is layer.weight for each in seen)


def test_new_data_for_a_weight_reaches_the_backward_pass_as_in_stock():
    x, w = random(1, 2, 4, 4), random(2, 2, 3, 3)
    outputs = [ops.conv2d(x, w).sum() for ops in (styleganfix, functional)]
    w.data = torch.randn_like(w)
    torch.testing.assert_close(*(torch.autograd.grad(y, x) for y in outputs))


def test_a_block_can_begin_while_a_graph_of_a_chunk_of_an_updated_parameter_lives():
    x, p = random(1, 2, 4, 4), random(4, 2, 3, 3)
    old = styleganfix.conv2d(x, p.chunk(2)[0])
    with torch.no_grad():
        p -= 1
    with styleganfix.no_weight_gradients():
        styleganfix.conv2d(x, p.chunk(2)[0]).sum().backward()
    assert old.requires_grad and x.grad is not None and p.grad is None


def test_only_a_pass_that_asks_for_a_weight_computes_the_others():
    x, weights = random(1, 2, 6, 6), [random(2, 2, 2, 2) for _ in range(2)]
    y = styleganfix.conv2d(styleganfix.conv2d(x, weights[0]), weights[1]).sum()
    torch.autograd.grad(y, weights, retain_graph=True)
    with kernels_run() as names:
        torch.autograd.grad(y, x)
    assert names == {"conv_dx_on_portable"}


def uneven(x, w):
    return styleganfix.conv_transpose1d(x, w, None, 2, 0, 1).sin().sum()


def test_order_three_on_an_uneven_stride_with_the_first_gradient_checkpointed():
    args = random(1, 1, 4), random(1, 1, 3)

    def third(run):
        y = uneven(*args)
        first = run(lambda seed: torch.autograd.grad(y, args, seed, create_graph=True), y * 1)
        second = penalty(sum(each.square().sum() for each in first), args)
        return torch.autograd.grad(second, args)

    found = third(lambda *given: checkpoint(*given, use_reentrant=False))
    torch.testing.assert_close(found, third(lambda function, seed: function(seed)))


def test_order_three_on_an_uneven_stride_with_a_weight_unfrozen_after_the_forward_pass():
    x, w = random(1, 1, 4), random(1, 1, 3).detach()
    ys = [uneven(x, w), uneven(x, w.clone())]
    w.requires_grad_()
    torch.testing.assert_close(*(torch.autograd.grad(penalty(penalty(y, [x]), [x]), x) for y in ys))


every_size = pytest.mark.parametrize("size", [3, 2**20 + 3])


@every_size
@pytest.mark.parametrize("options", [{}, {"clamp": 2}, {"alpha": -0.5}, {"act": "relu"}])
def test_a_penalty_alone_gives_a_bias_zeros(size, options):
    x, b, seed = random(size, 1), random(1), random(size, 1)
    y = styleganfix.bias_act(x, b, **{"act": "lrelu"} | options)
    (slope,) = torch.autograd.grad(y, x, seed, create_graph=True)
    assert not any(each.any() for each in torch.autograd.grad(slope.square().sum(), [b, x]))


@every_size
def test_a_clamped_linear_result_can_be_edited_in_place(size):
    x = random(size, 1)
    styleganfix.bias_act(x, torch.ones(1), clamp=1).mul_(3).sum().backward()
    assert x.grad.equal(3.0 * ((x + 1).abs() < 1).double())


@pytest.mark.parametrize("size", [1, 67])
@pytest.mark.parametrize("kernel", ["auto", "portable", "stepwise", "stock_node"])
def test_odd_points_have_the_reference_paths_derivatives(size, kernel):
    def derivative(value, order=1, dtype=torch.float32, **options):
        x = torch.full([size], value, dtype=dtype, requires_grad=True)
        y = styleganfix.bias_act(x, gain=1, **options)
        for _ in range(order):
            (y,) = torch.autograd.grad(y.sum(), x, create_graph=True)
        return y.tolist()

    with kernels(kernel):
        for clamp in (None, 5):
            for act in ("elu", "selu"):
                assert derivative(0, 2, act=act, clamp=clamp) == [0] * size
            for act, slope in {"linear": 1, "relu": 1, "lrelu": 0.2}.items():
                found = derivative(math.nan, act=act, clamp=clamp)
                assert found == pytest.approx([0 if clamp else slope] * size)
            for act in ("tanh", "sigmoid", "softplus", "swish"):
                assert all(map(math.isnan, derivative(math.nan, act=act, clamp=clamp)))
        found = derivative(-7, 1, torch.bfloat16, act="softplus", clamp=5)
    assert found == pytest.approx([1 / (1 + math.exp(7))] * size, rel=0.02)


def test_a_shallow_copy_of_a_converted_layer_has_its_own_settings():
    layer, x = styleganfix.convert(nn.Conv2d(1, 1, 3)), torch.randn(1, 1, 5, 5)
    twin = copy.copy(layer)
    twin.padding = "same_upper"
    assert twin.weight is layer.weight and [layer(x).shape[-1], twin(x).shape[-1]] == [3, 5]


def test_a_converted_model_is_freed_at_once():
    model = styleganfix.convert(nn.Sequential(nn.Conv2d(1, 1, 3), nn.ConvTranspose2d(1, 1, 3)))
    model(torch.randn(1, 1, 5, 5)).sum().backward()
    weights = [weakref.ref(layer.weight) for layer in model]
    gc.disable()
    try:
        del model
        assert [ref() for ref in weights] == [None, None]
    finally:
        gc.enable()


def test_a_new_pickle_names_only_public_names():
    model = nn.Sequential(styleganfix.convert(nn.Conv2d(1, 1, 1)), styleganfix.nn.Conv2d(1, 1, 1))
    for each in (model, torch.fx.symbolic_trace(model)):
        saved = pickle.dumps(each)
        assert not any("styleganfix._" in str(arg) for _, arg, _ in pickletools.genops(saved))
        x = torch.randn(1, 1, 2, 2)
        torch.testing.assert_close(pickle.loads(saved)(x), model(x))
