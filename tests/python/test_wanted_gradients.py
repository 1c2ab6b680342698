"""No gradient is computed in vain, and none is lost."""

import threading

import pytest
import torch
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

import styleganfix
from styleganfix import conv2d, conv_transpose2d, no_weight_gradients
from styleganfix._runtime import switch as _switch
from support.calls import arguments, convolutions, every_op, is_ours, kernel_calls, random
from support.probe import DEVICES, kernels


@pytest.fixture(autouse=True, params=["auto", "portable", "stock_node"])
def on_either_node(request):
    with kernels(request.param):
        yield


both = pytest.mark.parametrize("op", [conv2d, conv_transpose2d])


def layer(device="cpu"):
    return [
        each.detach().to(device).requires_grad_()
        for each in (random(2, 3, 5, 5), random(3, 3, 3, 3), random(3))
    ]


@pytest.mark.parametrize("is_leaf", [True, False])
@pytest.mark.parametrize(
    ("asked", "calls"),
    [([0], {"dx": 1}), ([1], {"dw": 1}), ([2], {}), ([0, 1], {"dx": 1, "dw": 1})],
)
def test_only_the_gradients_asked_for_are_computed(asked, calls, is_leaf):
    args = [each if is_leaf else each * 2 for each in layer()]
    y, inputs = conv2d(*args).sum(), [args[i] for i in asked]
    with kernel_calls() as counts:
        found = torch.autograd.grad(y, inputs, retain_graph=True)
    assert convolutions(counts) == calls
    torch.testing.assert_close(found, torch.autograd.grad(functional.conv2d(*args).sum(), inputs))
    with kernel_calls() as counts:
        y.backward(inputs=inputs)
    assert convolutions(counts) == calls


@pytest.mark.parametrize("groups", [1, 16])
@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.usefixtures("our_nodes")
def test_a_penalty_takes_the_fewest_kernel_calls_whatever_the_groups(groups, frozen):
    x, w = random(1, 32, 5, 5), random(32, 32 // groups, 3, 3).requires_grad_(not frozen)
    with kernel_calls() as counts:
        (slope,) = torch.autograd.grad(
            conv2d(x, w, groups=groups).square().sum(), x, create_graph=True
        )
        slope.square().sum().backward()
    assert convolutions(counts) == {"conv": 2, "dx": 2} | ({} if frozen else {"dw": 2})


@both
@pytest.mark.parametrize(("needs", "kept"), [([0], [1]), ([1], [0]), ([2], []), ([0, 1], [0, 1])])
@pytest.mark.usefixtures("our_nodes")
def test_only_the_tensors_in_use_are_saved(op, needs, kept):
    args = [each.requires_grad_(i in needs) for i, each in enumerate(layer())]
    saved = []
    with torch.autograd.graph.saved_tensors_hooks(
        lambda x: saved.append(x.data_ptr()), lambda x: x
    ):
        op(*args)
    assert saved == [args[i].data_ptr() for i in kept]


@pytest.mark.usefixtures("our_nodes")
def test_a_fixed_grid_saves_no_image():
    grid, saved = torch.zeros(1, 2, 2, 2).double(), []
    with torch.autograd.graph.saved_tensors_hooks(lambda x: saved.append(x.shape), lambda x: x):
        styleganfix.grid_sample(random(1, 3, 4, 4), grid)
    assert saved == [grid.shape]


@every_op
@pytest.mark.usefixtures("our_nodes")
def test_our_node_is_used_exactly_when_a_gradient_is_needed(ours, formula, shapes):
    args = arguments(shapes)
    assert is_ours(ours(*args))
    with torch.no_grad():
        assert ours(*args).grad_fn is None


@both
@pytest.mark.parametrize("device", DEVICES)
def test_a_block_drops_only_the_weight_gradient(op, device):
    x, w, b = layer(device)
    y = op(x, w, b).square().sum()
    expected = torch.autograd.grad(y, [x, b], retain_graph=True)
    with no_weight_gradients():
        y.backward()
    assert w.grad is None
    torch.testing.assert_close((x.grad, b.grad), expected)


def has_weight_gradient():
    x, w, b = layer()
    conv2d(x, w, b).sum().backward()
    return w.grad is not None


def test_the_switch_is_read_during_backward():
    x, w, _ = layer()
    with no_weight_gradients():
        (slope,) = torch.autograd.grad(conv2d(x, w).square().sum(), x, create_graph=True)
    (expected,) = torch.autograd.grad(functional.conv2d(x, w).square().sum(), x, create_graph=True)
    torch.testing.assert_close(
        *(torch.autograd.grad(each.square().sum(), w) for each in (slope, expected))
    )


def test_a_block_keeps_input_gradients_that_pass_through_a_filter_slot():
    x, w, _ = layer()
    (meta,) = torch.autograd.grad(conv2d(x, w).sin().sum(), w, create_graph=True)
    (third,) = torch.autograd.grad(meta.square().sum(), x, create_graph=True)
    expected = torch.autograd.grad(third.square().sum(), x, retain_graph=True)
    with no_weight_gradients():
        torch.testing.assert_close(torch.autograd.grad(third.square().sum(), x), expected)


def test_blocks_nest_and_false_changes_nothing():
    with no_weight_gradients(False):
        assert has_weight_gradient()
    with no_weight_gradients():
        for flag in (True, False):
            with no_weight_gradients(flag):
                assert not has_weight_gradient()
            assert not has_weight_gradient()
    assert has_weight_gradient()


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_the_switch_is_restored_after_an_error(error):
    with pytest.raises(error), no_weight_gradients():
        raise error
    assert has_weight_gradient()


def test_a_block_does_not_reach_another_threads_backward_pass():
    seen = []
    with no_weight_gradients():
        thread = threading.Thread(target=lambda: seen.append(has_weight_gradient()))
        thread.start()
        thread.join()
    assert seen == [True]


@pytest.mark.skipif(not _switch._HAS_STORE, reason="this torch cannot empty a thread's store")
def test_a_block_reaches_the_engines_own_threads():
    """Deeply nested backward passes move to an engine thread, as a GPU's always do."""
    seen = []

    class Nest(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, depth):
            ctx.depth = depth
            return x.clone()

        @staticmethod
        def backward(ctx, grad):
            with torch.enable_grad():
                if ctx.depth:
                    Nest.apply(random(1), ctx.depth - 1).backward()
                else:
                    seen.append((threading.get_ident(), has_weight_gradient()))
            return grad, None

    with no_weight_gradients():
        Nest.apply(random(1), 65).backward()
    ((thread, has_gradient),) = seen
    assert thread != threading.get_ident()
    assert not has_gradient


def modulated(ops, x, w, style):
    """The style reaches the result through the weight, and past it."""
    weight = w * style[None, :, None, None]
    return (ops.conv2d(x, weight) / weight.square().sum().sqrt()).square().sum()


@pytest.mark.parametrize("asked", [[2], [0, 2], [1, 2], [1]])
def test_a_block_leaves_gradients_through_a_computed_weight_exact(asked):
    args = layer()
    inputs = [args[i] for i in asked]
    expected = torch.autograd.grad(modulated(functional, *args), inputs)
    with no_weight_gradients():
        torch.testing.assert_close(
            torch.autograd.grad(modulated(styleganfix, *args), inputs), expected
        )
        modulated(styleganfix, *args).backward(inputs=inputs)
    torch.testing.assert_close(tuple(each.grad for each in inputs), expected)


@pytest.mark.parametrize("is_leaf", [True, False])
@pytest.mark.parametrize("is_first_layer", [True, False])
def test_a_weight_that_is_asked_for_in_a_block_is_absent_or_exact(is_leaf, is_first_layer):
    x, w, _ = layer()
    x.requires_grad_(not is_first_layer)
    w = w if is_leaf else w * 2

    def asked(ops, decay):
        y = ops.conv2d(x, w).sin().sum() + ops.conv_transpose2d(x, w).sin().sum()
        y = y + w.square().sum() if decay else y
        return torch.autograd.grad(y, w, allow_unused=True, retain_graph=True)[0]

    with no_weight_gradients():
        alone = None if is_leaf else asked(functional, decay=False)
        torch.testing.assert_close(asked(styleganfix, decay=False), alone)
        torch.testing.assert_close(asked(styleganfix, decay=True), asked(functional, decay=True))


def test_a_block_applies_to_a_checkpointed_layer():
    x, w, _ = layer()
    y = checkpoint(conv2d, x, w, use_reentrant=False).sum()
    with no_weight_gradients():
        y.backward()
    assert w.grad is None and x.grad is not None


def test_a_parameters_own_hook_never_sees_part_of_its_gradient():
    x, w, _ = layer()
    w.register_hook(lambda grad: grad.clamp(-1, 1))
    with no_weight_gradients():
        found, expected = (
            torch.autograd.grad(ops.conv2d(x, w).sum() + w.square().sum(), w)
            for ops in (styleganfix, functional)
        )
    torch.testing.assert_close(found, expected)


@pytest.mark.parametrize("stride", [1, 3])
def test_a_block_drops_the_weights_share_of_a_penalty(stride):
    x, w, _ = layer()
    (slope,) = torch.autograd.grad(conv2d(x, w, stride=stride).sin().sum(), x, create_graph=True)
    with no_weight_gradients():
        slope.square().sum().backward()
    assert w.grad is None and x.grad is not None


def test_a_block_does_not_turn_a_transforms_gradient_into_zeros():
    x, w, _ = (each.detach() for each in layer())
    ours, stock = (
        torch.func.grad(lambda w, ops=ops: ops.conv2d(x, w).sin().sum())
        for ops in (styleganfix, functional)
    )
    with no_weight_gradients():
        torch.testing.assert_close(ours(w), stock(w))
