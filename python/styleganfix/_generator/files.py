"""Reads a generator's file of either kind, and writes ours."""

import json
import os
import threading
from pathlib import Path
from typing import Any

from torch import Tensor

from .._runtime.errors import refuse
from . import unpickle
from .translate import About, translate
from .unpickle import Unreadable

# Every release must read each earlier version. docs/generators.md describes them.
VERSION = "1"
_VERSION_KEY, _ABOUT_KEY = "styleganfix.version", "styleganfix.generator"


def read(path: Path) -> tuple[About, dict[str, Tensor]]:
    """The description and the tensors in a file, whose first bytes say what it is."""
    with path.open("rb") as file:
        start = file.read(10)
        if start[8:] == b'{"':
            return _read_stored(path)
        if start.startswith(b"PK"):
            raise Unreadable("is a zip archive, as `torch.save` writes, not a network's pickle.")
        if not start.startswith(b"\x80"):
            raise Unreadable(
                f"is neither a pickle nor a safetensors file: it starts with {start!r}."
            )
        file.seek(0)
        return translate(unpickle.read(file))


def _read_stored(path: Path) -> tuple[About, dict[str, Tensor]]:
    import safetensors

    try:
        stored: Any = safetensors.safe_open(path, "pt")
    except safetensors.SafetensorError as error:
        raise Unreadable(f"is cut short or damaged ({error}).") from error
    with stored:
        metadata = stored.metadata() or {}
        if _VERSION_KEY not in metadata:
            raise Unreadable("holds tensors, but `python -m styleganfix convert` did not write it.")
        if (version := metadata[_VERSION_KEY]) != VERSION:
            raise Unreadable(
                f"has format version {version}, and this release reads version {VERSION}. "
                "Upgrade styleganfix."
            )
        # A copy lets go of the file, which may then be replaced.
        tensors = {name: stored.get_tensor(name).clone() for name in stored.keys()}
        return json.loads(metadata[_ABOUT_KEY]), tensors


def write(path: Path, about: About, tensors: dict[str, Tensor]) -> None:
    import safetensors.torch

    plain = {name: each.float().cpu().contiguous() for name, each in tensors.items()}
    metadata = {_VERSION_KEY: VERSION, _ABOUT_KEY: json.dumps(about, separators=(",", ":"))}
    write_whole(path, safetensors.torch.save(plain, metadata))


def check_target(path: Path) -> None:
    if (path.exists() and not path.is_file()) or not path.parent.is_dir():
        refuse(f'"{path}" must name a file in a folder that exists.')


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file with all of these bytes, or leave it as it was."""
    check_target(path)
    path = path.resolve()
    partial = path.with_name(f"{path.name}.{threading.get_native_id()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
