"""The loader runs nothing from a file, and says what is wrong with one that it cannot use."""

import io
import os
import pickle

import pytest
import safetensors.torch
import torch

from styleganfix import ArgumentError, load_generator
from styleganfix.__main__ import main
from support import snapshots
from support.snapshots import Node, dumps


class Calls:
    """Pickles as a call."""

    def __init__(self, function, *args):
        self.call = function, args

    def __reduce__(self):
        return self.call


@pytest.fixture
def refused(tmp_path, monkeypatch, capsys):
    """Gives the error for a file of some bytes. An earlier result must outlast the attempt."""
    monkeypatch.chdir(tmp_path)

    def error_for(data):
        (tmp_path / "network").write_bytes(data)
        (tmp_path / "out").write_text("earlier")
        assert main(["convert", "network", "out"]) == 1
        assert sorted(os.listdir()) == ["network", "out"]
        assert (tmp_path / "out").read_text() == "earlier"
        error = capsys.readouterr().err
        assert 'error: "network" ' in error
        return error

    return error_for


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_each_protocol_and_place_of_the_generator_is_read(protocol, tmp_path):
    net, other = snapshots.generator("R"), snapshots.generator("skip")
    for contents in ({"G": other, "D": Node("Discriminator"), "G_ema": net}, {"G": net}, net):
        (tmp_path / "network.pkl").write_bytes(dumps(contents, protocol))
        g = load_generator(tmp_path / "network.pkl")
        assert g.mapping.fc0.weight.equal(net.mapping.fc0.weight)


@pytest.mark.parametrize("nested", [False, True])
def test_any_other_name_is_refused_and_not_called(refused, nested):
    call = Calls(os.mkdir, "made")
    if nested:
        file = io.BytesIO()
        torch.save(call, file, _use_new_zipfile_serialization=False)
        call = Calls(torch.storage._load_from_bytes, file.getvalue())
    error = refused(dumps({"G_ema": snapshots.generator("skip"), "D": call}))
    assert ".mkdir', which the files of" in error


def test_a_file_that_is_cut_short_anywhere_is_refused(refused, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    snapshots.loaded(snapshots.generator("T"), folder).save(folder / "stored")
    for data in (each.read_bytes() for each in folder.iterdir()):
        for length in [*range(20, len(data), len(data) // 12), len(data) - 1]:
            assert "is cut short or damaged" in refused(data[:length])


def zipped():
    torch.save({"g_ema": {}}, file := io.BytesIO())
    return file.getvalue()


def stored(**metadata):
    return safetensors.torch.save({"x": torch.ones(1)}, metadata or None)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "neither a pickle nor a safetensors file"),
        (b"<!DOCTYPE html>", "it starts with b'<!DOCTYPE '"),
        (b"\x80\x03cdnnlib.tflib.network\nNetwork\n)\x81.", "from a TensorFlow version"),
        (zipped(), "is a zip archive"),
        (pickle.dumps({"G": 1}), "holds no generator"),
        (stored(), "`python -m styleganfix convert` did not write it"),
        (stored(**{"styleganfix.version": "2"}), "version 2, and this release reads version 1"),
        (stored(**{"styleganfix.version": "1", "styleganfix.generator": "[]"}), "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_told_apart(refused, data, message):
    assert message in refused(data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda g: setattr(g, "kind", "TriPlane"), "the generator is a 'TriPlane', not a"),
        (lambda g: setattr(g.synthesis, "stem", Node("Stem")), "`synthesis` has an unexpected"),
        (lambda g: setattr(g.mapping.fc0, "mask", torch.ones(1)), "unexpected 'mask'"),
        (lambda g: delattr(g.synthesis.b8, "conv0"), "`synthesis.b8` has no part `conv0`"),
        (lambda g: delattr(g.synthesis.b4.conv1, "bias"), "has no tensor `bias`"),
        (lambda g: setattr(g.synthesis.b8.conv1, "bias", torch.ones(9)), "do not fit together"),
        (lambda g: setattr(g, "img_resolution", 32), "pictures have shape (3, 16, 16)"),
    ],
)
def test_another_architecture_is_refused(refused, change, message):
    change(net := snapshots.generator("skip"))
    error = refused(dumps({"G_ema": net}))
    assert "architecture other than StyleGAN2" in error and message in error


def test_a_write_that_fails_leaves_the_earlier_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    g = snapshots.loaded(snapshots.generator("skip"), tmp_path)
    (tmp_path / "out").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError):
        g.save(tmp_path / "out")
    assert sorted(os.listdir(tmp_path)) == ["network.pkl", "out"]
    assert (tmp_path / "out").read_text() == "earlier"
    with pytest.raises(ArgumentError):
        load_generator(tmp_path / "out")
