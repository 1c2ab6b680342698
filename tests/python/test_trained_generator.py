"""A trained generator: its pictures, its gradients, and its two commands."""

import copy

import numpy as np
import pytest
import safetensors.torch
import torch
from PIL import Image

from styleganfix import ArgumentError, load_generator
from styleganfix.__main__ import main
from support import snapshots
from support.r import ROOT

KINDS = ["skip", "resnet", "orig", "T", "R"]


def inputs(g, count=2):
    return g.latents(range(count)), torch.eye(count, g.c_dim)


@pytest.mark.parametrize("c_dim", [0, 3])
@pytest.mark.parametrize("kind", KINDS)
def test_pictures_are_as_the_papers_define_them(kind, c_dim, tmp_path):
    net = snapshots.generator(kind, c_dim)
    snapshots.loaded(net, tmp_path).save(tmp_path / "stored")
    g = load_generator(tmp_path / "stored")
    z, c = inputs(g)
    for psi, cutoff, mode in [(1, 100, "const"), (0.5, 2, "none"), (0.7, 100, "const")]:
        expected = [snapshots.draw(net, *each, psi, cutoff, mode == "const") for each in zip(z, c)]
        found = g(z, c if c_dim else None, psi, cutoff if cutoff < 100 else None, mode)
        torch.testing.assert_close(found, torch.stack(expected).float(), rtol=0, atol=2e-5)


def test_random_noise_differs_by_sample_and_follows_the_seed(tmp_path):
    g = snapshots.loaded(snapshots.generator("skip"), tmp_path)
    z = g.latents([3, 3])
    first, second = (torch.manual_seed(0) and g(z) for _ in range(2))
    assert first.equal(second) and not first[0].allclose(first[1], atol=0.01)


def test_a_seed_gives_numpys_latent(tmp_path):
    g = snapshots.loaded(snapshots.generator("skip"), tmp_path)
    assert g.latents(0)[0, :2].tolist() == pytest.approx([1.76405235, 0.40015721])
    assert g.latents([]).shape == (0, g.z_dim)


@pytest.mark.parametrize("kind", ["resnet", "R"])
def test_it_has_second_derivatives_and_every_parameter_learns(kind, tmp_path):
    g = snapshots.loaded(snapshots.generator(kind, 3), tmp_path).double()
    z, c = inputs(g)
    ws = g.mapping(z, c)

    def picture(ws):
        return g.synthesis(ws, "const")

    assert torch.autograd.gradgradcheck(picture, ws.detach().requires_grad_(), fast_mode=True)
    picture(ws).square().sum().backward()
    assert all(each.grad.any() for each in g.parameters())


def test_changed_weights_are_saved_and_added_ones_refused(tmp_path):
    g = copy.deepcopy(snapshots.loaded(snapshots.generator("T"), tmp_path))
    g.synthesis.input.transform.copy_(torch.eye(3))
    g.double().save(tmp_path / "tuned")
    z = g.float().latents([1])
    assert load_generator(tmp_path / "tuned")(z).equal(g(z))
    g.extra = torch.nn.Linear(1, 1)
    with pytest.raises(ArgumentError, match='such as "extra.bias"'):
        g.save(tmp_path / "tuned")


@pytest.mark.parametrize("kind", ["skip", "R"])
def test_it_takes_a_device_and_autocast_and_exports(kind, tmp_path):
    g = snapshots.loaded(snapshots.generator(kind), tmp_path)
    elsewhere = load_generator(tmp_path / "network.pkl", "meta")
    assert elsewhere(elsewhere.latents([0])).is_meta
    z, settings = g.latents(range(5)), {"noise_mode": "const"}
    expected = g(z, **settings)
    with torch.autocast("cpu", torch.float16):
        torch.testing.assert_close(g(z, **settings), expected, rtol=0, atol=0.1)
    batch = {"z": {0: torch.export.Dim("batch")}, "noise_mode": None}
    exported = torch.export.export(
        g, (z[:2].clone(),), settings, dynamic_shapes=batch, strict=False
    ).module()
    torch.testing.assert_close(exported(z, **settings), expected, rtol=0, atol=2e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g, z, c: g(z), "has 3 classes, so `c` must be a tensor"),
        (lambda g, z, c: g(z[0], c), r"`z` must have a batch axis and then \(6\).* is \(6\)"),
        (lambda g, z, c: g(z, c[:, :2]), r"`c` must .* \(3\), but its shape is \(2, 2\)"),
        (lambda g, z, c: g(z, c[:1]), "`z` has 2 rows, but `c` has 1"),
        (lambda g, z, c: g(z, c, "1"), "`truncation_psi` must be a finite number"),
        (lambda g, z, c: g(z, c, 0.5, -1), "`truncation_cutoff` must be .* not -1"),
        (lambda g, z, c: g(z, c, noise_mode="fixed"), "`noise_mode` must be one of"),
        (lambda g, z, c: g.synthesis(z), r"`ws` must have a batch axis and then \(6, 8\)"),
        (lambda g, z, c: g.latents([-1]), "`seeds` must be whole numbers .* not -1"),
    ],
)
def test_bad_arguments_are_named(call, message, tmp_path):
    g = snapshots.loaded(snapshots.generator("skip", 3), tmp_path)
    with pytest.raises(ArgumentError, match=message):
        call(g, *inputs(g))


@pytest.mark.parametrize("name", ["stylegan2", "stylegan3"])
def test_files_of_version_1_still_give_their_pictures(name):
    folder = ROOT / "tests/testthat/generators"
    g = load_generator(folder / f"{name}-v1.safetensors")
    expected = safetensors.torch.load_file(folder / "pictures.safetensors")[name]
    torch.testing.assert_close(g(*inputs(g), 0.7, 2, "const"), expected, rtol=0, atol=2e-5)


@pytest.mark.parametrize("colours", [1, 3])
def test_the_commands_go_from_a_pickle_to_a_grid(colours, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    net = snapshots.generator("skip", 3, colours=colours)
    g = snapshots.loaded(net, tmp_path)
    assert main(["convert", "network.pkl", "network.safetensors"]) == 0
    options = "--seeds 0-8,42 --class 2 --trunc 0.5 --out grid.png".split()
    assert main(["generate", "network.safetensors", *options]) == 0
    said = capsys.readouterr()
    assert "StyleGAN2, 16 x 16 pixels, 3 classes" in said.out and "8 of 10 pictures" in said.err
    grid = np.atleast_3d(Image.open("grid.png"))
    assert grid.shape == (48, 64, colours) and not grid[32:, 32:].any()
    last = snapshots.draw(net, g.latents(42)[0], torch.eye(3)[2], 0.5).permute(1, 2, 0)
    assert abs(grid[32:, 16:32] + 0.5 - (last * 127.5 + 128).clamp(0, 255).numpy()).max() < 0.51
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("convert network.pkl network.pkl", "is the network itself"),
        ("convert network.pkl missing/out", "must name a file in a folder that exists"),
        ("convert missing.pkl out", "No such file or directory: 'missing.pkl'"),
        ("generate network.pkl --out a.png", "has 3 classes: give --class, from 0 to 2"),
        ("generate network.pkl --out a.png --class 3", "from 0 to 2"),
        ("generate network.pkl --out a.txt", "--out must end as a picture does"),
        ("generate network.pkl --out a.png --device gpu", "--device gpu cannot be used"),
        ("generate network.pkl --out a.png --columns 0", "--columns must be at least 1"),
        ("generate network.pkl --out a.png --class 0 --trunc nan", "must be a finite number"),
        ("generate network.pkl --out a.png --seeds 5-2", '"5-2" is not a seed'),
    ],
)
def test_a_command_that_fails_says_why_and_writes_nothing(
    words, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    snapshots.loaded(snapshots.generator("skip", 3), tmp_path)
    with pytest.raises(SystemExit, match="[12]"):
        raise SystemExit(main(words.split()))
    assert message in capsys.readouterr().err
    assert [each.name for each in tmp_path.iterdir()] == ["network.pkl"]
    load_generator("network.pkl")


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    snapshots.loaded(snapshots.generator("skip"), tmp_path)
    page = (ROOT / "docs/generators.md").read_text()
    exec(page.split("```py\n")[1].split("```")[0], names := {})
    assert names["halfway"].shape == (1, 3, 16, 16)
