"""Reads a folder's `triton` kernel. Its entries and files are kept apart from what R sees."""

from __future__ import annotations

import ast
from pathlib import Path

from . import model, trees
from .source import Place, SpecError


def is_triton_file(path: Path) -> bool:
    return path.name.startswith(f"{model.TRITON}_")


def read_kernel(spec: model.Spec, folder: Path) -> None:
    everything = spec.entries[folder.name]
    fused = model.TritonKernel([each for each in everything if each.kernel == model.TRITON])
    spec.entries[folder.name] = [each for each in everything if each.kernel != model.TRITON]
    if not fused.entries:
        return
    spec.triton[folder.name] = fused
    scope = spec.modules[folder.name, model.PRIMITIVES].names
    mentioned = {name for e in fused.entries for name in trees.names_in(e.run, *e.needs, *e.pays)}
    for path in sorted(filter(is_triton_file, folder.glob("*.py"))):
        file = f"spec/{folder.name}/{path.name}"
        fused.files[path.name] = path.read_text(encoding="utf-8")
        for node in trees.statements(fused.files[path.name], Place(file, 1)):
            match node:
                case ast.FunctionDef(name, args) if path.stem == "triton_launch":
                    fused.launchers[name] = [each.arg for each in args.args]
                case ast.ImportFrom(model.TRITON_MATHS, names, 1):
                    for each in names:
                        if each.name not in scope:
                            cause = f"there is no `{each.name}` to print as Triton"
                            raise SpecError(Place(file, node.lineno), cause)
                        fused.printed.append(scope[each.name])
                case ast.ImportFrom(_, names, level) if level > 0:
                    mentioned |= {each.name for each in names}
    if "tiny_call" not in fused.launchers:
        raise SpecError(fused.entries[0].place, "there is no `triton_launch.py` with `tiny_call`")
    fused.used += [*fused.printed, *(scope[name] for name in sorted(mentioned) if name in scope)]
