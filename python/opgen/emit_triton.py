"""Writes the `triton` row of each kernel table, which only Python has.

A folder's `triton_launch.py` launches the loops of its `triton_loop.py`. Both are copied as they
stand. What they import from `triton_maths` is printed there from the folder's own functions.
"""

from __future__ import annotations

import ast
from itertools import combinations

from . import model
from .check import Program
from .emit_docs import banner
from .formatting import formatted, tidied
from .lower import call_of
from .print_triton import TritonPrinter
from .source import SpecError
from .trees import all_of, formula, names_in

_HEAD = '''"""The maths of one point, as Triton."""
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
import triton
import triton.language as tl
from styleganfix._triton import words
from styleganfix._triton.words import libdevice
'''


def files(program: Program, folder_of_package: str) -> dict[str, str]:
    found = {}
    for folder, row in program.spec.triton.items():
        for name, text in row.files.items():
            head = f"# {banner(f'spec/{folder}/{name}')}\n"
            found[f"{folder_of_package}/{folder}/{name}"] = head + text
        if row.printed:
            head = f"# {banner(f'spec/{folder}/')}\n"
            code, names = TritonPrinter(program).module(row.printed)
            stubs = ["from typing import Any", *(f"{name}: Any" for name in names)]
            path = f"{folder}/{model.TRITON_MATHS}.py"
            found[f"{folder_of_package}/{path}"] = formatted(tidied(head + _HEAD + code))
            found[f"spec/{path}i"] = formatted("\n".join([head, *stubs]), is_stub=True)
    return found


def with_row(
    program: Program, helper: model.Helper, body: list[str]
) -> tuple[list[str], list[str]]:
    """The function that runs a helper's Triton entry, and the helper's body with a try of that."""
    spec = program.spec
    for primitive in spec.primitives:
        row = spec.triton.get(primitive.folder)
        for entry in row.entries if row else ():
            owner = f"{primitive.key}_{'grads' if entry.among else 'kernel'}"
            if entry.primitive == primitive.name and helper.key == owner:
                name = f"{helper.name.removesuffix('_kernel')}_on_{model.TRITON}"
                # A helper of gradients starts by dropping those that it skips.
                start = len(primitive.skip) if entry.among else 0
                tried = [*body[:start], _attempt(name, helper, entry), *body[start:]]
                return _function(program, name, helper, entry), tried
    return [], body


def _function(program: Program, name: str, helper: model.Helper, entry: model.Entry) -> list[str]:
    launchers = program.spec.triton[helper.folder].launchers
    known = {*helper.args, *launchers, *program.spec.module_of(helper).names}
    for unknown in sorted(names_in(entry.run) - known):
        raise SpecError(entry.place, f"unknown name `{unknown}`")
    listed = ", ".join(f"{key}: {kind}" for key, kind in program.args(helper).items())
    return [
        f"def {name}({listed}) -> {program.typed(helper)}:",
        f'    """{entry.doc}"""',
        f"    from .triton_launch import {', '.join(sorted(names_in(entry.run) & launchers))}",
        f"    return {ast.unparse(entry.run)}",
    ]


def _attempt(name: str, helper: model.Helper, entry: model.Entry) -> str:
    place = entry.place
    tensors = [key for key, kind in helper.args.items() if kind.is_tensor]
    tests = [formula(call_of(f"triton.takes{'_all' * bool(entry.among)}", tensors), place)]
    if entry.among:
        pairs = combinations([f"want_{key}" for key in entry.among], min(len(entry.among), 2))
        tests.append(formula(" or ".join(map(" and ".join, pairs)), place))
    tests += entry.needs
    if entry.pays:
        tests.append(formula(f"triton.is_named() or {ast.unparse(all_of(entry.pays))}", place))
    return (
        f"if {ast.unparse(all_of(tests))}:\n"
        f"    fused = {call_of('triton.attempt', [name, helper.name, *helper.args])}\n"
        "    if fused is not None:\n"
        "        return fused"
    )
