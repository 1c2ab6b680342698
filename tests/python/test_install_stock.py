"""What `install()` does to stock's calls, and what it must not do to the tools around them."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from torch import nn
from torch.nn import functional
from torch.nn.functional import conv2d as imported_early
from torch.nn.utils._per_sample_grad import call_for_per_sample_grads
from torch.testing._internal.two_tensor import TwoTensor
from torch.utils.checkpoint import checkpoint

import styleganfix
from styleganfix._install import dispatcher as _dispatcher
from support.calls import (
    convolutions,
    is_ours,
    kernel_calls,
    needs_torchscript,
    penalty,
    random,
    second_order,
    tent_sample,
)


@pytest.fixture(autouse=True)
def installed():
    styleganfix.install(quiet=True)
    yield
    styleganfix.uninstall()


def sample(x, grid):
    return functional.grid_sample(x, grid, align_corners=False)


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.up, self.conv = nn.ConvTranspose2d(2, 2, 2, 2), nn.Conv2d(2, 2, 3, padding="same")

    def forward(self, x, grid):
        return self.conv(sample(self.up(x), grid))


@pytest.fixture
def example():
    return Model(), (torch.randn(2, 2, 3, 3), torch.rand(2, 3, 3, 2) * 2 - 1)


@pytest.mark.usefixtures("our_nodes")
def test_every_stock_call_is_ours_until_it_is_undone():
    x, w, grid = random(1, 2, 4, 4), random(2, 2, 3, 3), random(1, 2, 2, 2)
    calls = [
        lambda: imported_early(x, w, None, (2,), [1]),
        lambda: torch.conv2d(x, weight=w, groups=1),
        lambda: functional.grid_sample(x, grid, "bicubic", "reflection", True),
        lambda: functional.grid_sample(x[None], random_grid, "nearest", "border", False),
    ]
    random_grid = random(1, 2, 2, 2, 3)
    for rank in (1, 2, 3):
        y = random(1, 2, *[4] * rank)
        layers = [getattr(nn, f"Conv{rank}d")(2, 4, 3, padding=p, groups=2) for p in (1, "same")]
        layers.append(getattr(nn, f"ConvTranspose{rank}d")(2, 4, 3, 2, 1, 1, 2, dilation=2))
        calls += [lambda layer=layer, y=y: layer.double()(y) for layer in layers]
    inside = [each() for each in calls]
    styleganfix.uninstall()
    outside = [each() for each in calls]
    assert all(map(is_ours, inside)) and not any(map(is_ours, outside))
    torch.testing.assert_close(inside, outside)


def test_torch_keeps_its_own_functions_and_gets_no_mode():
    assert functional.conv2d is imported_early is torch.conv2d
    assert functional.grid_sample.__code__.co_filename == functional.__file__
    assert not torch.overrides.has_torch_function([torch.ones(1)])


@pytest.mark.usefixtures("our_nodes")
def test_it_reaches_a_thread_that_was_already_running():
    styleganfix.uninstall()
    x = random(1, 1, 2, 2)
    with ThreadPoolExecutor(1) as pool:
        assert not is_ours(pool.submit(functional.conv2d, x, x).result())
        styleganfix.install(quiet=True)
        assert is_ours(pool.submit(functional.conv2d, x, x).result())


def test_a_penalty_inside_a_checkpoint():
    args, nodes = [random(1, 2, 4, 4), random(1, 2, 2, 2)], []

    def block(x, grid):
        nodes.append(is_ours(y := sample(x, grid)))
        return y.exp()

    found = second_order(lambda *a: checkpoint(block, *a, use_reentrant=False), args)
    assert len(nodes) > 1 and all(nodes)
    torch.testing.assert_close(found, second_order(lambda *a: tent_sample(*a).exp(), args))


def test_torch_func_gets_the_samplers_forward_mode():
    x, grids = random(1, 2, 4, 4), random(3, 1, 2, 2, 2)
    found, expected = (
        torch.vmap(torch.func.hessian(lambda grid, f=f: f(x, grid).sin().sum()))(grids)
        for f in (sample, tent_sample)
    )
    torch.testing.assert_close(found, expected)


@pytest.mark.parametrize("way", ["direct", "patch", "convert"])
def test_our_own_calls_of_stock_do_no_more_work(way):
    def work():
        layer, x = nn.Conv2d(2, 2, 3).double(), random(1, 2, 5, 5)
        calls = {
            "direct": lambda: styleganfix.conv2d(x, layer.weight),
            "patch": styleganfix.patch(lambda: layer(x)),
            "convert": lambda: styleganfix.convert(layer)(x),
        }
        with kernel_calls() as counts:
            penalty(calls[way](), [x]).backward()
        return convolutions(counts)

    inside = work()
    styleganfix.uninstall()
    assert inside == work()


@pytest.mark.usefixtures("our_nodes")
def test_an_error_names_the_argument_and_leaves_it_on():
    x = random(1, 2, 4, 4)
    with pytest.raises(RuntimeError, match="`weight`"):
        functional.conv2d(x, random(1, 3, 2, 2))
    assert is_ours(functional.conv2d(x, x))


@pytest.mark.parametrize("groups", [1, 2])
def test_stocks_own_node_is_taken_once(groups):
    x, w = random(1, 2, 6, 6), random(2, 2 // groups, 3, 3)
    calls = [
        lambda ops=ops: ops.conv2d(x, w, None, 2, 0, 1, groups) for ops in (styleganfix, torch)
    ]
    inside = [history(call()) for call in calls]
    styleganfix.uninstall()
    assert inside == [history(calls[0]())] * 2 != [history(calls[1]())] * 2


def history(y):
    nodes = [y.grad_fn]
    for node in nodes:
        nodes += [each for each, _ in node.next_functions if each is not None]
    return [node.name() for node in nodes]


def test_convolutions_without_a_gradient_stay_stock(monkeypatch):
    styleganfix.uninstall()
    monkeypatch.setitem(_dispatcher._OPERATORS, "conv2d", None)
    styleganfix.install(quiet=True)
    x = torch.ones(1, 1, 2, 2)
    assert functional.conv2d(x, x).item() == functional.conv2d(x.long(), x.long()).item() == 4


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_evaluation_agrees_with_training(mode):
    x, grid = random(1, 2, 300, 300), torch.rand(1, 5, 5, 2) * 2 - 1
    calls = [
        lambda: sample(x.bfloat16(), grid.bfloat16()),
        lambda: sample(x.half(), grid),
        lambda: functional.grid_sample(x[None], x[:, None, :1, :2, :3], "bicubic", "border", True),
        lambda: functional.conv2d(x, x[..., :2, :2], padding="same_lower"),
    ]
    trained = [call() for call in calls]
    with mode():
        torch.testing.assert_close([call() for call in calls], trained)
        assert sample(x.to("meta"), grid.double().to("meta")).shape == (1, 2, 5, 5)


@pytest.mark.parametrize("is_first", [False, True])
@pytest.mark.parametrize("key", ["CPU", "AutogradCPU", "Autograd"])
@pytest.mark.parametrize("operator", ["conv2d", "grid_sampler"])
@pytest.mark.filterwarnings("ignore:(?s).*kernel")
def test_another_librarys_kernel_is_not_bypassed(operator, key, is_first):
    x = random(1, 1, 2, 2)
    call = functional.conv2d if operator == "conv2d" else sample
    if is_first:
        styleganfix.uninstall()
    elif key == "AutogradCPU" and torch.__version__ < "2.14":
        pytest.skip("an older torch may refuse a second Python kernel for one key")
    with torch.library._scoped_library("aten", "IMPL") as library:
        library.impl(operator, lambda x, *_: x * 7, key)
        styleganfix.install(quiet=True)
        for mode in (torch.enable_grad, torch.no_grad, *[torch.inference_mode] * (key == "CPU")):
            with mode():
                assert call(x, x).equal(x * 7)
    assert not call(x, x).equal(x * 7)


@pytest.mark.usefixtures("our_nodes")
def test_autocast_gives_stocks_dtypes(example):
    model, args = example
    with torch.autocast("cpu"):
        inside = model(*args)
        styleganfix.uninstall()
        torch.testing.assert_close(inside, model(*args), atol=0.02, rtol=0.02)
    assert is_ours(inside) and inside.dtype == torch.bfloat16


def test_a_pickle_does_not_mention_us(example):
    saved = pickle.dumps([example[0], functional.conv2d, functional.grid_sample])
    assert b"styleganfix" not in saved


def graphs(model, args):
    torch.compiler.reset()
    compiled = []
    torch.compile(model, fullgraph=True, backend=lambda g, _: compiled.append(g) or g)(*args)
    exported = torch.export.export(model, args)
    captured = [*compiled, torch.fx.symbolic_trace(model), exported, exported.run_decompositions()]
    return [[str(node.target) for node in each.graph.nodes] for each in captured]


def test_compile_fx_and_export_capture_the_same_graphs(example):
    inside = graphs(*example)
    styleganfix.uninstall()
    assert inside == graphs(*example)


@pytest.mark.skipif(torch.__version__ < "2.5", reason="this torch cannot export such a vmap")
def test_transforms_inside_a_compiler_or_an_exporter(example):
    model, (x, grid) = example

    class Mapped(nn.Module):
        def forward(self, x):
            return torch.vmap(functional.conv2d, (0, None))(x, x[0])

    torch.compiler.reset()
    slope = torch.func.grad(lambda x: model(x, grid).sin().sum())
    compiled = torch.compile(slope, fullgraph=True, backend="aot_eager")
    torch.testing.assert_close(compiled(x), slope(x))
    exported = torch.export.export(Mapped(), (x[None],))
    torch.testing.assert_close(exported.module()(x[None]), Mapped()(x[None]))


@pytest.mark.filterwarnings("error:.*autograd kernel was not registered")
def test_a_compiled_model_trains_before_and_after_uninstall(example):
    model, args = example
    weights = list(model.parameters())
    for _ in range(2):
        torch.compiler.reset()
        compiled = torch.compile(model, fullgraph=True, dynamic=True, backend="aot_eager")
        torch.testing.assert_close(
            *(torch.autograd.grad(f(*args).sin().sum(), weights) for f in (compiled, model))
        )
        styleganfix.uninstall()


@pytest.mark.usefixtures("our_nodes")
def test_the_compiler_leaves_our_kernel_alone_between_graphs():
    torch.compiler.reset()
    x, compiled = random(1, 1, 2, 2), []
    skipped = torch.compiler.disable(lambda: functional.conv2d(x, x), recursive=False)
    y = torch.compile(lambda: skipped(), backend=lambda g, _: compiled.append(g) or g)()
    assert is_ours(y) and compiled == []


@needs_torchscript
def test_torchscript_scripts_and_traces(example):
    model, args = example
    for captured in (torch.jit.script(model), torch.jit.trace(model, args)):
        assert "PythonOp" not in str(captured.inlined_graph)
        torch.testing.assert_close(captured(*args), model(*args))


def test_a_subclass_is_shown_stocks_function_once():
    seen = []

    class Noting(torch.Tensor):
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            seen.append(func)
            return super().__torch_function__(func, types, args, kwargs)

    x = random(1, 1, 2, 2)
    assert type(functional.conv2d(x.as_subclass(Noting), x)) is Noting
    assert seen.count(functional.conv2d) == 1


@pytest.mark.usefixtures("our_nodes")
def test_a_subclass_with_kernels_of_its_own_keeps_stocks_node():
    x = torch.randn(1, 1, 2, 2)
    y = functional.conv2d(TwoTensor(x, 2 * x), random(1, 1, 2, 2, dtype=torch.float32))
    assert not is_ours(y)
    torch.testing.assert_close(2 * y.a, y.b)


def test_per_sample_gradients_through_expanded_weights():
    layer, x, found = nn.Conv2d(2, 4, 3, padding="same"), torch.randn(3, 2, 6, 6), []
    for each in (copy.deepcopy(layer), layer):
        call_for_per_sample_grads(each)(x).square().sum().backward()
        found.append([weight.grad_sample for weight in each.parameters()])
        styleganfix.uninstall()
    torch.testing.assert_close(*found)
