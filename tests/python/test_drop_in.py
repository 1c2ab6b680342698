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
from styleganfix import conv2d_gradfix, grid_sample_gradfix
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


@pytest.mark.parametrize("package", ["torch_utils.ops", "op"])
def test_the_documented_replacement_files(package, tmp_path):
    folder = tmp_path.joinpath(*package.split("."))
    folder.mkdir(parents=True)
    files = re.findall(
        r"`(\w+_gradfix\.py)`:\n\n```python\n(.*?)```",
        (ROOT / "docs/switching.md").read_text(),
        re.S,
    )
    assert [len(code.splitlines()) for _, code in files] == [3, 3]
    for name, code in files:
        (folder / name).write_text(code)
    program = f"""
import sys; sys.path.append({str(ROOT / "python")!r})
from {package} import conv2d_gradfix
import {package}.grid_sample_gradfix as sampler
import styleganfix
conv2d_gradfix.enabled = sampler.enabled = False
conv2d_gradfix.weight_gradients_disabled = True
assert not styleganfix.conv2d_gradfix.enabled and not styleganfix.grid_sample_gradfix.enabled
assert styleganfix.conv2d_gradfix.weight_gradients_disabled
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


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
