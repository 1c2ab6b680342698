"""Writes the Python package's share of the spec.

The spec's `.py` files run as they stand, so they are copied. Each `op.yaml` becomes three modules
beside them, and two stubs in the spec let editors and mypy follow an import of those.
"""

from __future__ import annotations

import ast
import re
import textwrap

from . import emit_docs, emit_triton, model, vocabulary
from .check import Program
from .emit_docs import banner
from .formatting import formatted, tidied
from .kinds import TENSOR
from .lower import call_of
from .model import Role
from .trees import packed

FOLDER = "python/styleganfix/_generated"

_IMPORTS = f"""
import math
from collections.abc import Sequence
from typing import Any
import torch
from torch import Tensor
from torch.overrides import has_torch_function
from styleganfix import _triton as triton
from styleganfix._runtime import autograd, overrides, replace
from styleganfix._runtime.plans import remember
from styleganfix._runtime import {", ".join(vocabulary.RUNTIME)}
"""


def emit(program: Program, flat_names: dict[str, str]) -> dict[str, str]:
    spec, files = program.spec, emit_triton.files(program, FOLDER)
    for module in spec.modules.values():
        path = f"{module.folder}/{module.name}.py"
        head = f"# {banner(module.file)}\n"
        files[f"{FOLDER}/{module.folder}/__init__.py"] = f"# {banner('spec/')}\n"
        if module.text is not None:
            files[f"{FOLDER}/{path}"] = head + _with_our_replace(module.text)
        elif definitions := spec.in_module(module):
            code = [line for each in definitions for line in _definition(program, each)]
            files[f"{FOLDER}/{path}"] = _module(module, [head, _doc(module.doc)], code)
            if stubs := _stubs(program, module):
                files[f"spec/{path}i"] = _module(module, [head], stubs, is_stub=True)
    kernels = sorted({name for folder in spec.entries for name in spec.kernels(folder)})
    kernels += [model.TRITON] * bool(spec.triton)
    index = [
        f"# {banner('spec/')}",
        '"""The public functions, and the names in the kernel tables."""',
        *(f"from .{each.folder}.{each.module} import {each.name}" for each in spec.functions),
        f"__all__ = {sorted(each.name for each in spec.functions)}",
        f"KERNEL_NAMES: list[str] = {kernels}",
        "# A pickle then refers to each function by its public name.",
        "for _name in __all__:",
        '    globals()[_name].__module__ = "styleganfix"',
    ]
    files[f"{FOLDER}/__init__.py"] = formatted(tidied("\n".join(index)))
    return files


def _with_our_replace(text: str) -> str:
    """A spec file, importing the `replace` that every compiler can follow."""
    ours = r"from dataclasses import dataclass\nfrom styleganfix._runtime import replace"
    text, count = re.subn(r"(?m)^from dataclasses import (dataclass, )?replace$", ours, text)
    return formatted(tidied(text)) if count else text


def _module(module: model.Module, head: list[str], code: list[str], is_stub: bool = False) -> str:
    imports = []
    for name, key in module.names.items():
        folder, source, _ = key.split(".")
        if (folder, source) != (module.folder, module.name):
            package = "" if folder == module.folder else f".{folder}."
            imports.append(f"from .{package}{source} import {name}")
    text = tidied("\n".join([*head, _IMPORTS, *imports, *code]))
    return formatted(text, is_stub=is_stub)


def _doc(text: str) -> str:
    return f'"""{text}\n"""' if "\n" in text else f'"""{text}"""'


def _block(*parts: str) -> list[str]:
    return [textwrap.indent(part, "    ") for part in parts]


def _signature(program: Program, name: str, helper: model.Helper) -> str:
    args = ", ".join(f"{key}: {kind}" for key, kind in program.args(helper).items())
    return f"def {name}({args}) -> {program.typed(helper)}:"


def _stubs(program: Program, module: model.Module) -> list[str]:
    """What the spec's code can import from a module that the YAML defines."""
    primitives = {each.key for each in program.spec.primitives}
    return [
        f"{_signature(program, each.name, each)} ..."
        for each in program.spec.in_module(module)
        if isinstance(each, model.Helper)
        and (module.name == model.CHECKS or each.key in primitives)
    ] + [
        f"{_function(program.spec, each)[0]} ..."
        for each in program.spec.in_module(module)
        if isinstance(each, model.Function)
    ]


def _definition(program: Program, each: model.Definition) -> list[str]:
    if isinstance(each, model.Function):
        return _function(program.spec, each)
    assert isinstance(each, model.Helper)
    if each.role == Role.NODE:
        return _primitive(program, each)
    before = _remember(program.spec, each) if each.role == Role.REMEMBERED else []
    body = [ast.unparse(ast.fix_missing_locations(line)) for line in each.body]
    return [*before, _signature(program, each.name, each), *_block(_doc(each.doc), *body)]


def _tuple(items: list[str]) -> str:
    return f"({packed(items) if len(items) == 1 else ', '.join(items)})"


def _remember(spec: model.Spec, helper: model.Helper) -> list[str]:
    """The function that lists what a helper depends on, and the decorator that uses it."""
    parts = [repr(helper.name)]
    family = next(each for each in spec.families if helper.name == f"read_{each.name}")
    for name, kind in helper.args.items():
        part = f"{name}.shape, {name}.dtype, {name}.device" if kind.is_tensor else name
        if name in family.parameters and "Sequence" in family.parameters[name].type.annotation:
            part = f"tuple({name}) if type({name}) is list else {name}"
        parts.append(f"None if {name} is None else ({part})" if kind == TENSOR.or_none() else part)
    args = ", ".join(f"{key}: {kind}" for key, kind in helper.args.items())
    return [
        f"def {helper.name}_key({args}) -> tuple[Any, ...]:",
        f"    return {_tuple(parts)}",
        f"@remember({helper.name}_key)",
    ]


def _primitive(program: Program, helper: model.Helper) -> list[str]:
    node = program.nodes[helper.key]
    primitive = node.primitive
    places = [*primitive.tensors, *primitive.outputs].index
    fused, names = emit_triton.choosers(program, node)
    tangents = (getattr(node.tangents.get(key), "name", "None") for key in primitive.tensors)
    about = {
        "name": repr(primitive.name.title().replace("_", "")),
        "count": len(primitive.tensors),
        **{key: part.name for key, part in node.parts.items()},
        **names,
        "tangents": f"[{', '.join(tangents)}]",
        "saved": {places(key): list(map(places, users)) for key, users in node.saved.items()},
        "weight": primitive.weight and tuple(map([*primitive.args].index, primitive.weight)),
        "keeps": bool(primitive.keeps) or None,
        "fills_zeros": primitive.fills_zeros or None,
    }
    listed = (f"{key}={value}" for key, value in about.items() if value is not None)
    return [*fused, f"# {helper.doc}", f"{helper.name} = {call_of('autograd.Primitive', listed)}"]


def _function(spec: model.Spec, function: model.Function) -> list[str]:
    family, listed = function.family, []
    doc = [f"{family.title}.", "", *textwrap.wrap(family.doc, 92), "", "Args:"]
    for name, each in family.parameters.items():
        default = "" if each.default is None else f" = {ast.unparse(each.default)}"
        listed.append(f"{name}: {each.type.annotation}{' | None' * each.optional}{default}")
        text = f"{name}: {emit_docs.parameter_doc(each)}"
        doc += textwrap.wrap(text, 92, initial_indent="    ", subsequent_indent="        ")
    example = formatted(emit_docs.python_example(spec, function.name), 88).rstrip()
    doc += ["", "Returns:", f"    {family.returns}", "", "Example::", "", *_block(example)]
    fixed = list(map(str, family.variants[function.name].values()))
    run, args = f"run_{family.name}", list(family.parameters)
    body = [f"return {call_of(run, fixed + args)}"]
    handover = call_of("overrides.dispatch", [function.name, "tensors", "args", run, *fixed])
    if tensors := [name for name, each in family.parameters.items() if each.type.is_tensor]:
        body[:0] = [
            f"if has_torch_function(tensors := {_tuple(tensors)}):",
            f"    args = {_tuple(args)}",
            f"    return {handover}",
        ]
    return [
        f"def {function.name}({', '.join(listed)}) -> Tensor:",
        *_block(_doc("\n".join(doc)), *body),
    ]
