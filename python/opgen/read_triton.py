"""Reads a folder's `triton` row. Its entries and files are kept apart from what R sees."""

from __future__ import annotations

import ast
from pathlib import Path

from . import model, trees
from .source import Place, SpecError


def is_triton_file(path: Path) -> bool:
    return path.name.startswith(f"{model.TRITON}_")


def read_row(spec: model.Spec, folder: Path) -> None:
    everything = spec.entries[folder.name]
    row = model.TritonRow([each for each in everything if each.kernel == model.TRITON])
    spec.entries[folder.name] = [each for each in everything if each.kernel != model.TRITON]
    if not row.entries:
        return
    spec.triton[folder.name] = row
    scope = spec.modules[folder.name, model.PRIMITIVES].names
    mentioned = {name for e in row.entries for name in trees.names_in(e.run, *e.needs, *e.pays)}
    for path in sorted(filter(is_triton_file, folder.glob("*.py"))):
        file = f"spec/{folder.name}/{path.name}"
        row.files[path.name] = path.read_text(encoding="utf-8")
        for node in trees.statements(row.files[path.name], Place(file, 1)):
            match node:
                case ast.FunctionDef(name) if path.stem == "triton_launch":
                    row.launchers.add(name)
                case ast.ImportFrom(model.TRITON_MATHS, names, 1):
                    for each in names:
                        if each.name not in scope:
                            cause = f"there is no `{each.name}` to print as Triton"
                            raise SpecError(Place(file, node.lineno), cause)
                        row.printed.append(scope[each.name])
                case ast.ImportFrom(_, names, level) if level > 0:
                    mentioned |= {each.name for each in names}
    if "tiny_call" not in row.launchers:
        raise SpecError(row.entries[0].place, "there is no `triton_launch.py` with `tiny_call`")
    row.used += [*row.printed, *(scope[name] for name in sorted(mentioned) if name in scope)]
