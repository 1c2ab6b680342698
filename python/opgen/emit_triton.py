"""Writes the `triton` kernel of each kernel table, which only Python has.

A folder's `triton_launch.py` launches the loops of its `triton_loop.py`. Both are copied as they
stand. What they import from `triton_maths` is printed there from the folder's own functions.
"""

from __future__ import annotations

import ast
from itertools import combinations

from . import backward, model
from .check import Program
from .emit_docs import banner
from .formatting import formatted, tidied
from .lower import call_of
from .print_triton import TritonPrinter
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
    for folder, fused in program.spec.triton.items():
        for name, text in fused.files.items():
            head = f"# {banner(f'spec/{folder}/{name}')}\n"
            found[f"{folder_of_package}/{folder}/{name}"] = head + text
        if fused.printed:
            head = f"# {banner(f'spec/{folder}/')}\n"
            code, names = TritonPrinter(program).module(fused.printed)
            stubs = ["from typing import Any", *(f"{name}: Any" for name in names)]
            path = f"{folder}/{model.TRITON_MATHS}.py"
            found[f"{folder_of_package}/{path}"] = formatted(tidied(head + _HEAD + code))
            found[f"spec/{path}i"] = formatted("\n".join([head, *stubs]), is_stub=True)
    return found


def choosers(program: Program, node: backward.Node) -> tuple[list[str], dict[str, str]]:
    """The code that offers a primitive's Triton entries first, and the choosers that it defines."""
    code, names = [], {}
    primitive, table = node.primitive, program.spec.triton.get(node.primitive.folder)
    for entry in (each for each in table.entries if each.serves(primitive)) if table else ():
        part = "choose_joint" if entry.among else "choose"
        usual = node.parts[part]
        portable = node.parts["grads"].name if entry.among else f"{primitive.name}_on_portable"
        name = f"{usual.name.removeprefix('choose_')}_on_{model.TRITON}"
        names[part] = f"{usual.name}_or_{model.TRITON}"
        listed = ", ".join(f"{key}: {kind}" for key, kind in program.args(usual).items())
        prepared = [name, portable, f"usual or {portable}" if entry.among else "usual", *usual.args]
        code += [
            *_function(program, name, listed, usual, entry),
            f"def {names[part]}({listed}) -> Any:",
            '    """The fused kernel where it applies, and otherwise the usual choice."""',
            f"    usual = {call_of(usual.name, usual.args)}",
            f"    if {_test(usual, entry)}:",
            f"        return {call_of('triton.prepare', prepared)}",
            "    return usual",
        ]
    return code, names


def _function(
    program: Program, name: str, listed: str, helper: model.Helper, entry: model.Entry
) -> list[str]:
    launchers = program.spec.triton[helper.folder].launchers
    return [
        f"def {name}({listed}) -> Any:",
        f'    """{entry.doc}"""',
        f"    from .triton_launch import {', '.join(sorted(names_in(entry.run) & {*launchers}))}",
        f"    return {ast.unparse(entry.run)}",
    ]


def _test(helper: model.Helper, entry: model.Entry) -> str:
    place = entry.place
    tensors = [key for key, kind in helper.args.items() if kind.is_tensor]
    tests = [formula(call_of(f"triton.takes{'_all' * bool(entry.among)}", tensors), place)]
    if entry.among:
        pairs = combinations([f"want_{key}" for key in entry.among], min(len(entry.among), 2))
        tests.append(formula(" or ".join(map(" and ".join, pairs)), place))
    tests += entry.needs
    if entry.pays:
        tests.append(formula(f"triton.is_named() or {ast.unparse(all_of(entry.pays))}", place))
    return ast.unparse(all_of(tests))
