"""Fixtures that put the stand-in projects on the path, and that refuse to compile."""

import importlib
import shutil
import sys

import pytest
from torch.utils import cpp_extension

import styleganfix
from support.r import ROOT

PROJECTS = ROOT / "tests/python/projects"
TOP_LEVEL = {"torch_utils", "training", "op", "fork", *(path.stem for path in PROJECTS.iterdir())}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(PROJECTS, tmp_path, dirs_exist_ok=True)
    for each in ("", "nvidia_like", "rosinality_like"):
        monkeypatch.syspath_prepend(tmp_path / each)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path
    styleganfix.uninstall()
    for name in [name for name in sys.modules if name.partition(".")[0] in TOP_LEVEL]:
        del sys.modules[name]


@pytest.fixture(autouse=True)
def builds(monkeypatch):
    """The names of the extensions that reach torch's compiler, which here refuses them."""
    names = []

    def refuse(name, *args, **kwargs):
        names.append(name)
        raise OSError("no compiler")

    monkeypatch.setattr(cpp_extension, "_jit_compile", refuse)
    return names


def fork(folder, name, code):
    (folder / "fork").mkdir(exist_ok=True)
    (folder / "fork" / f"{name}.py").write_text(code)
    importlib.invalidate_caches()
    return importlib.import_module(f"fork.{name}")
