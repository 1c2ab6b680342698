"""Layers, and the conversion of models."""

import copy
import inspect
import io
import pickle

import pytest
import torch
from torch import nn
from torch.nn.utils import parametrizations, parametrize

import styleganfix
from support.calls import is_ours, penalty

LAYERS = [
    ("Conv1d", {"stride": 2, "padding": 2, "padding_mode": "circular"}),
    ("Conv2d", {"padding": "same", "dilation": (1, 2), "groups": 2, "padding_mode": "reflect"}),
    ("Conv2d", {"padding": 1, "bias": False}),
    ("Conv3d", {"padding": (1, 0, 1), "padding_mode": "replicate"}),
    ("ConvTranspose1d", {"stride": 3, "output_padding": 1}),
    ("ConvTranspose2d", {"stride": 2, "padding": 1, "groups": 2, "dilation": 2}),
    ("ConvTranspose3d", {"stride": (1, 2, 2)}),
]


@pytest.mark.parametrize(("name", "options"), LAYERS)
@pytest.mark.usefixtures("our_nodes")
def test_layer_is_stocks_in_weights_values_and_penalty(name, options):
    layers = []
    for module in (styleganfix.nn, nn):
        torch.manual_seed(1)
        layers.append(getattr(module, name)(4, 2, 2, **options, dtype=torch.float64))
    ours, stock = layers
    torch.testing.assert_close(ours.state_dict(), stock.state_dict(), rtol=0, atol=0)
    stock.reset_parameters()
    ours.load_state_dict(stock.state_dict())
    x = torch.randn(2, 4, *[5] * int(name[-2]), dtype=torch.float64, requires_grad=True)
    assert is_ours(ours(x))
    for twin in (ours, copy.deepcopy(ours), pickle.loads(pickle.dumps(ours))):
        assert type(twin) is type(ours)
        torch.testing.assert_close(twin(x), stock(x))
        found, expected = (torch.autograd.grad(penalty(m(x), [x]), m.weight) for m in (twin, stock))
        torch.testing.assert_close(found, expected)


@pytest.mark.parametrize("output_size", [(9, 10), torch.Size([1, 2, 10, 9])])
def test_transposed_layer_takes_an_output_size(output_size):
    stock, x = nn.ConvTranspose2d(2, 2, 3, stride=2, output_padding=1), torch.randn(1, 2, 4, 4)
    ours = styleganfix.convert(copy.deepcopy(stock))
    torch.testing.assert_close(ours(x, output_size), stock(x, output_size))


def test_sampler_layer():
    layer = pickle.loads(pickle.dumps(styleganfix.nn.GridSample("bicubic", "border", True)))
    x, grid = torch.randn(1, 2, 4, 4), torch.randn(1, 3, 3, 2)
    torch.testing.assert_close(
        layer(x, grid), nn.functional.grid_sample(x, grid, "bicubic", "border", True)
    )
    assert "mode='bicubic'" in repr(layer)


@pytest.mark.usefixtures("our_nodes")
def test_convert_keeps_parameters_ties_hooks_and_the_optimiser():
    model = nn.Sequential(nn.Conv2d(2, 2, 3), nn.Tanh(), nn.Sequential(nn.ConvTranspose2d(2, 2, 3)))
    model[2][0].weight = model[0].weight
    stock, parameters, seen = copy.deepcopy(model), list(model.parameters()), []
    model[0].register_forward_hook(lambda _, args, y: seen.append(is_ours(y)))
    optimisers = [torch.optim.SGD(each.parameters(), 0.1) for each in (model, stock)]
    assert styleganfix.convert(model) is model
    assert [id(p) for p in model.parameters()] == [id(p) for p in parameters]
    x = torch.randn(1, 2, 5, 5, requires_grad=True)
    for each, optimiser in zip((model, stock), optimisers):
        penalty(each(x), [x]).backward()
        optimiser.step()
    assert seen == [True]
    torch.testing.assert_close(model.state_dict(), stock.state_dict())


@pytest.mark.usefixtures("our_nodes")
def test_convert_reaches_parametrized_and_lazy_layers_but_not_subclasses():
    class Custom(nn.Conv2d):
        pass

    model = nn.Sequential(
        parametrizations.weight_norm(nn.Conv2d(2, 2, 1)), nn.LazyConv2d(2, 1), Custom(2, 2, 1)
    )
    x = torch.randn(1, 2, 3, 3)
    expected = model[0](x)
    styleganfix.convert(model)(x)
    assert [is_ours(layer(x)) for layer in model] == [True, True, False]
    torch.testing.assert_close(model[0](x), expected)
    assert is_ours(parametrize.remove_parametrizations(model[0], "weight")(x))


def test_convert_rejects_what_is_not_a_module():
    with pytest.raises(
        styleganfix.ArgumentError, match="`model` must be a module, not an object of class dict"
    ):
        styleganfix.convert({})


def converted_block():
    return styleganfix.convert(
        nn.Sequential(nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.ReLU(), nn.ConvTranspose2d(4, 2, 2))
    ).eval()


def test_a_converted_layer_keeps_its_exact_class_and_can_be_fused():
    model, x = converted_block(), torch.randn(1, 2, 5, 5)
    assert [type(model[0]), type(model[3])] == [nn.Conv2d, nn.ConvTranspose2d]
    fused = torch.ao.quantization.fuse_modules(model, [["0", "1", "2"]])
    torch.testing.assert_close(fused(x), model(x))


def reloaded(model):
    file = io.BytesIO()
    torch.save(model, file)
    return torch.load(io.BytesIO(file.getvalue()), weights_only=False)


def replica(layer):
    """As `DataParallel` makes one."""
    twin = layer._replicate_for_data_parallel()
    twin.weight, twin.bias = (
        x.detach().clone().requires_grad_() for x in (layer.weight, layer.bias)
    )
    return twin


@pytest.mark.parametrize("make_copy", [copy.deepcopy, reloaded, replica])
@pytest.mark.parametrize("kind", [nn.Conv2d, nn.ConvTranspose2d])
@pytest.mark.usefixtures("our_nodes")
def test_a_copy_of_a_converted_layer_is_ours_and_has_its_own_weights(kind, make_copy):
    layer, x = styleganfix.convert(kind(2, 2, 3)), torch.randn(1, 2, 4, 4)
    twin, expected = make_copy(layer), layer(x).detach()
    nn.init.zeros_(layer.weight)
    assert is_ours(twin(x))
    torch.testing.assert_close(twin(x), expected)


def test_a_deep_copy_of_a_parametrized_converted_layer_has_its_own_weights():
    layer = styleganfix.convert(parametrizations.weight_norm(nn.Conv2d(2, 2, 1)))
    twin, x = copy.deepcopy(layer), torch.randn(1, 2, 3, 3)
    expected = layer(x).detach()
    del layer
    assert is_ours(twin(x)) and twin(x).equal(expected)


@pytest.mark.skipif(torch.__version__ < "2.5", reason="this torch exports one only inside a model")
def test_a_converted_layer_is_a_model_by_itself():
    layer, x = styleganfix.convert(nn.Conv2d(2, 2, 1)), torch.randn(1, 2, 3, 3)
    torch.compiler.reset()
    for twin in (torch.compile(layer, backend="eager"), torch.export.export(layer, (x,)).module()):
        torch.testing.assert_close(twin(x), layer(x))
    assert list(inspect.signature(layer.forward).parameters) == ["input"]


def test_a_converted_model_compiles_exports_and_traces():
    model, x = converted_block(), torch.randn(1, 2, 5, 5)
    torch.compiler.reset()
    for twin in (
        torch.compile(model, fullgraph=True, backend="aot_eager"),
        torch.export.export(model, (x,)).module(),
        torch.fx.symbolic_trace(model),
    ):
        torch.testing.assert_close(twin(x), model(x))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Conv2d", {"stride": 2, "padding": "same_upper"}),
        ("Conv2d", {"stride": 2, "padding": "same_lower", "padding_mode": "replicate"}),
        ("Conv2d", {"padding": [(0, 2), 1]}),
        ("Conv1d", {"padding": [(2, 0)]}),
        ("ConvTranspose2d", {"stride": 2, "padding": "same"}),
        ("ConvTranspose3d", {"padding": "valid"}),
        ("ConvTranspose1d", {"stride": 2, "padding": [(1, 0)]}),
    ],
)
def test_a_layer_takes_every_padding_of_its_function(name, options):
    layer = reloaded(getattr(styleganfix.nn, name)(2, 2, 3, **options))
    x = torch.randn(1, 2, *[6] * int(name[-2]))
    op = getattr(styleganfix, name.replace("Transpose", "_transpose").lower())
    torch.testing.assert_close(layer(x), op(x, layer.weight, layer.bias, **options))
    assert f"padding={options['padding']}" in repr(layer)


def test_a_layer_refuses_an_unknown_padding_at_once():
    with pytest.raises(styleganfix.ArgumentError, match='`padding` must be one of .* not "full"'):
        styleganfix.nn.ConvTranspose2d(2, 2, 3, 1, "full")
