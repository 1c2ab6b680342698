"""The modules that replace copied files, and `patch()`."""

import re
import subprocess
import sys

import pytest
import torch
from torch.nn import functional
from torch.nn.functional import conv2d as imported_early
from torch.utils.checkpoint import checkpoint

import styleganfix
from styleganfix import conv2d_gradfix, grid_sample_gradfix, nvidia
from styleganfix.nvidia import upfirdn2d as nvidia_upfirdn2d
from styleganfix.nvidia.bias_act import activation_funcs, bias_act
from styleganfix.nvidia.filtered_lrelu import filtered_lrelu
from styleganfix.rosinality.fused_act import FusedLeakyReLU, fused_leaky_relu
from styleganfix.rosinality.upfirdn2d import upfirdn2d as rosinality_upfirdn2d
from support.calls import is_ours, penalty, random, second_order, tent_sample
from support.r import ROOT


@pytest.mark.parametrize(
    ("module", "name", "shape"),
    [
        (conv2d_gradfix, "conv2d", (2, 2, 3, 3)),
        (conv2d_gradfix, "conv_transpose2d", (2, 2, 3, 3)),
        (grid_sample_gradfix, "grid_sample", (1, 3, 3, 2)),
    ],
)
@pytest.mark.usefixtures("our_nodes")
def test_enabled_starts_true_and_selects_stock(module, name, shape, monkeypatch):
    args = random(1, 2, 4, 4), random(*shape)
    assert module.enabled is True
    ours = getattr(module, name)(*args)
    monkeypatch.setattr(module, "enabled", False)
    stock = getattr(module, name)(*args)
    assert (is_ours(ours), is_ours(stock)) == (True, False)
    torch.testing.assert_close(ours, stock)


def test_the_attribute_and_the_block_are_one_switch(monkeypatch):
    with conv2d_gradfix.no_weight_gradients():
        assert conv2d_gradfix.weight_gradients_disabled is True
    assert conv2d_gradfix.weight_gradients_disabled is False
    monkeypatch.setattr(conv2d_gradfix, "weight_gradients_disabled", True)
    x, w = random(1, 2, 4, 4), random(2, 2, 3, 3)
    conv2d_gradfix.conv2d(input=x, weight=w, padding=[1, 1]).sum().backward()
    assert w.grad is None and x.grad is not None


def test_the_documented_replacement_files(tmp_path):
    page = (ROOT / "docs/switching.md").read_text()
    (example,) = re.findall(r"(?s)```python\n(import sys\n.*?)```", page)
    rows = re.findall(r"(?m)^\| `(\S+)/(\w+)\.py` \| `(from .*)` \|$", page)
    assert len(rows) == 8
    for folder, name, line in rows:
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        code = example.replace(example.splitlines()[1], line).replace(
            "= conv2d_gradfix", f"= {name}"
        )
        (tmp_path / folder / f"{name}.py").write_text(code)
    (tmp_path / "op/__init__.py").write_text("from .upfirdn2d import upfirdn2d")
    program = f"""
import sys; sys.path.append({str(ROOT / "python")!r})
from torch_utils.ops import bias_act, conv2d_gradfix, filtered_lrelu
from torch_utils.ops.upfirdn2d import _get_filter_size, _parse_padding, upsample2d
import torch_utils.ops.grid_sample_gradfix as sampler
import op.conv2d_gradfix
from op.fused_act import FusedLeakyReLU, fused_leaky_relu
import styleganfix
for each in bias_act.bias_act, filtered_lrelu.filtered_lrelu, upsample2d, op.upfirdn2d:
    assert each.__module__.startswith("styleganfix.")
conv2d_gradfix.enabled = sampler.enabled = False
op.conv2d_gradfix.weight_gradients_disabled = True
assert not styleganfix.conv2d_gradfix.enabled and not styleganfix.grid_sample_gradfix.enabled
assert styleganfix.conv2d_gradfix.weight_gradients_disabled
styleganfix.install()
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0 and done.stderr.count(b"styleganfix:") == 1, done.stderr


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("upfirdn2d", {"up": [2, 1], "down": [1, 2]}),
        ("filter2d", {}),
        ("upsample2d", {"up": 3}),
        ("downsample2d", {"down": 3}),
    ],
)
def test_nvidias_resamplers_pass_every_argument_on(name, settings):
    filtering = {"normalize": False, "flip_filter": True, "gain": 3, "separable": True}
    f = nvidia_upfirdn2d.setup_filter([1, 2, 4], device=torch.device("cpu"), **filtering)
    torch.testing.assert_close(f, styleganfix.setup_filter([1, 2, 4], **filtering))
    x, settings = (
        random(1, 2, 6, 7),
        {"padding": [1, 2], "flip_filter": True, "gain": 2, **settings},
    )
    found = getattr(nvidia_upfirdn2d, name)(x, f, impl="ref", **settings)
    torch.testing.assert_close(found, getattr(styleganfix, name)(x, f, **settings))


def test_nvidias_looser_arguments_are_taken():
    x, f, two, no_limit = (
        random(1, 2, 4, 4),
        torch.tensor([1.0, 3]),
        torch.tensor(2.0),
        float("inf"),
    )
    torch.testing.assert_close(bias_act(x, None, 1, "lrelu", two / 2, two, no_limit), 2 * x)
    torch.testing.assert_close(filtered_lrelu(x, gain=two, slope=1, clamp=no_limit), 2 * x)
    found = nvidia_upfirdn2d.upfirdn2d(x, f, flip_filter=1, gain=two)
    torch.testing.assert_close(found, styleganfix.upfirdn2d(x, f, flip_filter=True, gain=2))


def test_the_helpers_that_nvidias_other_files_import():
    amounts = [nvidia_upfirdn2d._parse_padding(each) for each in (1, [1, 2], [1, 2, 3, 4])]
    assert amounts == [(1, 1, 1, 1), (1, 1, 2, 2), (1, 2, 3, 4)]
    filters = None, torch.ones(3), torch.ones(2, 5)
    assert list(map(nvidia_upfirdn2d._get_filter_size, filters)) == [(1, 1), (3, 3), (5, 2)]


@pytest.mark.parametrize("name", activation_funcs)
def test_nvidias_table_of_activations_has_our_defaults(name):
    x, entry = random(2, 8), activation_funcs[name]
    found = entry.func(x, alpha=entry.def_alpha) * entry.def_gain
    torch.testing.assert_close(found, styleganfix.bias_act(x, act=name))


def test_what_nvidias_files_offer_beside_their_ops():
    assert all(each._init() for each in (nvidia.bias_act, nvidia.filtered_lrelu, nvidia.upfirdn2d))
    assert activation_funcs["lrelu"]["def_gain"] == activation_funcs["lrelu"].def_gain
    assert [activation_funcs["swish"][k] for k in ("cuda_idx", "ref", "has_2nd_grad")] == [
        9,
        "x",
        1,
    ]
    assert nvidia_upfirdn2d._parse_scaling(2) == nvidia_upfirdn2d._parse_scaling([2, 2]) == (2, 2)
    f = nvidia_upfirdn2d.setup_filter(torch.tensor([1.0, 3]).double(), "cpu", 1, 1, 1, 1)
    torch.testing.assert_close(f, torch.tensor([0.75, 0.25]))


@pytest.mark.parametrize("act", ["linear", "lrelu"])
def test_nvidias_activation_lays_its_result_out_as_the_plugin_does(act):
    for x in torch.randn(3, 2).T, torch.randn(2, 4, 3).mT, torch.randn(2, 3, 4, 5).mT:
        y = bias_act(x, torch.ones(3), act=act)
        torch.testing.assert_close(y.view(-1), styleganfix.bias_act(x + 1, act=act).flatten())
    x = torch.randn(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)
    assert bias_act(x, torch.ones(3), act=act).stride() == x.stride()


@pytest.mark.parametrize("shape", [(1, 3, 1, 1), (3, 1), (1,), (), (0,)])
def test_rosinalitys_bias_has_any_shape_that_the_extension_takes(shape):
    x, b = random(2, 3, 4, 5), random(*shape)
    expected = functional.leaky_relu(x + b.reshape(-1, 1, 1) if b.numel() else x, 0.1) * 2
    found, leaves = fused_leaky_relu(x, b, 0.1, torch.tensor(2)), [x, b][: 1 + (b.numel() > 0)]
    torch.testing.assert_close(
        *((y, *torch.autograd.grad(y.sin().sum(), leaves)) for y in (found, expected))
    )


def test_rosinalitys_results_can_be_viewed_flat():
    x = torch.randn(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)
    for y in FusedLeakyReLU(3)(x), rosinality_upfirdn2d(x, torch.ones(2, 2), pad=(1, 0)):
        assert y.view(2, -1).shape == (2, 60)


def test_rosinalitys_activation_layer():
    layer, x = FusedLeakyReLU(3, negative_slope=0.1, scale=2), torch.randn(2, 3, 4)
    layer.load_state_dict({"bias": (b := torch.randn(3))})
    torch.testing.assert_close(layer(x), 2 * functional.leaky_relu(x + b[:, None], 0.1))
    assert not FusedLeakyReLU(3, bias=False).state_dict()
    # Older copies of the layer took the slope in this place.
    with pytest.raises(styleganfix.ArgumentError, match="`bias`"):
        FusedLeakyReLU(3, 0.1)


@pytest.mark.usefixtures("our_nodes")
def test_patch_routes_modules_and_functions_and_leaves_nothing_behind():
    x, w, grid = random(1, 2, 4, 4), random(2, 2, 3, 3), random(1, 2, 2, 2)
    layer, up = torch.nn.Conv1d(2, 2, 3).double(), torch.nn.ConvTranspose3d(1, 1, 2).double()
    calls = [
        lambda: layer(x[:, :, 0]),
        lambda: up(x[None]),
        lambda: imported_early(x, w, padding="same"),
        lambda: functional.conv_transpose2d(x, weight=w, stride=2, output_padding=1),
        lambda: functional.grid_sample(x, grid, align_corners=True),
    ]
    with pytest.raises(ZeroDivisionError), styleganfix.patch():
        inside = [each() for each in calls]
        print(1 / 0)
    outside = [each() for each in calls]
    assert all(map(is_ours, inside)) and not any(map(is_ours, outside))
    torch.testing.assert_close(inside, outside)


def test_patch_gives_the_sampler_second_derivatives():
    args = [random(1, 2, 4, 4), random(1, 2, 2, 2)]
    with styleganfix.patch():
        found = second_order(functional.grid_sample, args)
    torch.testing.assert_close(found, second_order(tent_sample, args))


def test_patch_does_not_break_a_checkpoint():
    x, blur = random(1, 2, 5, 5), torch.ones(2, 2, 3, 3).double()
    expected = torch.autograd.grad(penalty(functional.conv2d(x, blur), [x]), x)
    with styleganfix.patch():
        y = checkpoint(lambda x: functional.conv2d(x, blur), x, use_reentrant=False)
        torch.testing.assert_close(torch.autograd.grad(penalty(y, [x]), x), expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("decorator", [lambda: styleganfix.patch, styleganfix.patch])
@pytest.mark.usefixtures("our_nodes")
def test_patch_decorates_a_function_or_method(decorator):
    class Model:
        @decorator()
        def step(self, x, depth):
            """Its own words."""
            return self.step(x, depth - 1) if depth else functional.conv2d(x, x)

    x = random(1, 1, 2, 2)
    assert is_ours(Model().step(x, 0)) and is_ours(Model().step(x, depth=2))
    assert not is_ours(functional.conv2d(x, x))
    assert Model.step.__doc__ == "Its own words."


@pytest.mark.parametrize(
    ("value", "kind"),
    [(lambda: (yield), "a generator"), (torch.nn.Conv2d, "a class"), (torch.nn.ReLU(), "ReLU")],
)
def test_patch_refuses_to_decorate_what_it_would_not_cover(value, kind):
    with pytest.raises(styleganfix.ArgumentError, match=kind):
        styleganfix.patch(value)


def test_a_bare_patch_warns_at_its_line():
    with pytest.warns(RuntimeWarning, match=r"install\(\)") as caught:
        styleganfix.patch()
    assert caught[0].filename == __file__
