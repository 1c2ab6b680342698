"""Reads the folders of the spec into the model, and gives each file its scope."""

from __future__ import annotations

import ast
from pathlib import Path

from . import model, read_contract, read_triton, source
from .read_code import CodeFile
from .read_contract import Contract
from .source import Place


def load(root: Path) -> model.Spec:
    def label(path: Path) -> str:
        return path.relative_to(root.parent).as_posix()

    contracts = [
        Contract(path.parent.name, source.read(path, label(path)))
        for path in sorted(root.glob("*/op.yaml"))
    ]
    files = [
        CodeFile(path.parent.name, path.stem, label(path), path.read_bytes())
        for path in sorted(root.glob("*/*.py"))
        if not read_triton.is_triton_file(path)
    ]
    spec = model.Spec()
    for module in [*(file.module for file in files), *(m for c in contracts for m in c.modules)]:
        spec.modules[module.folder, module.name] = module
    _fill_scopes(spec, contracts, files)

    for file in files:
        for definition in file.definitions(spec):
            spec.define(definition)
    types = {each.folder: each.types() for each in contracts}
    for contract in contracts:
        for folder, place in contract.uses.items():
            if folder not in types:
                raise source.SpecError(place, f"there is no op `{folder}`")
        seen = (types.get(folder, {}) for folder in (model.COMMON, *contract.uses))
        contract.read(spec, {name: each for found in seen for name, each in found.items()})
        read_triton.read_kernel(spec, root / contract.folder)
    for path in sorted(root.glob("*/cases.yaml")):
        for case in read_contract.cases(path.parent.name, source.read(path, label(path))):
            if case.name in spec.cases:
                raise model.already_defined(case, spec.cases[case.name])
            spec.cases[case.name] = case
    return spec


def _fill_scopes(spec: model.Spec, contracts: list[Contract], files: list[CodeFile]) -> None:
    """Code sees what it imports. YAML sees its folder, what it `uses`, and what is shared."""
    everything = [name for contract in contracts for name in contract.own_names()]
    for file in files:
        module = file.module
        for name, node in file.own_names():
            each = model.Named(name, Place(module.file, node.lineno), module.folder, module.name)
            everything.append(each)
            module.names[name] = each.key
            if isinstance(node, ast.ClassDef):
                spec.records.add(each.key)
    seen: dict[tuple[str, str], model.Named] = {}
    for each in everything:
        for owner in [each.folder, *[""] * (each.module == model.FUNCTIONS)]:
            if (old := seen.setdefault((owner, each.name), each)) is not each:
                raise model.already_defined(each, old)
    for file in files:
        file.import_names(spec, {each.key for each in everything})
    for contract in contracts:
        for owner in ("", model.COMMON, *contract.uses, contract.folder):
            visible = {name: each.key for (of, name), each in seen.items() if of == owner}
            contract.modules[0].names.update(visible)
