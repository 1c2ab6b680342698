"""Writes the kernels as TorchScript, which the R package compiles on first use.

R has no binding for some of the stock kernels, and frees a temporary tensor only at its next
garbage collection. TorchScript has every kernel and frees temporaries at once.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import groupby

from . import model, vocabulary
from .check import Program
from .emit_python import formatted
from .kinds import Kind
from .print_python import PythonPrinter, docstring
from .printer import AND, ATOM, SUM, Text

PATH = "inst/kernels.torchscript"

_PRELUDE = '''# Generated from spec/ by `python -m opgen`. Do not edit.
# A record is a tuple of its fields, in the order that the spec gives them.

def prod(values: List[int]) -> int:
    """The product of some numbers."""
    result = 1
    for value in values:
        result *= value
    return result
'''


def emit(program: Program) -> dict[str, str]:
    out = _ScriptPrinter(program)
    lines = [_PRELUDE]
    for each in program.spec.definitions.values():
        if isinstance(each, model.Helper) and each.name in program.in_script:
            lines += out.helper(each)
    for kernel in entry_points(program.spec):
        lines += out.helper(kernel)
    return {PATH: formatted("\n".join(lines))}


def entry_points(spec: model.Spec) -> Iterator[model.Helper]:
    for each in spec.definitions.values():
        if isinstance(each, model.Primitive):
            yield each.kernel
            if each.joint:
                yield each.joint.kernel


class _ScriptPrinter(PythonPrinter):
    loop_names = "({})"

    def spelling(self, word: vocabulary.Word) -> str | None:
        return word.script

    def record(self, name: str) -> model.Record:
        record = self.spec.definitions[name]
        assert isinstance(record, model.Record)
        return record

    def annotation(self, kind: Kind) -> str:
        text = self.type_names.get(kind.base, kind.base)
        if kind.base == "record":
            text = self.annotation(Kind("tuple", tuple(self.record(kind.label).fields.values())))
        elif kind.parts:
            text = f"{kind.base.title()}[{', '.join(map(self.annotation, kind.parts))}]"
        return f"Optional[{text}]" if kind.optional else text

    def field(self, owner: str, record: model.Record, name: str) -> str:
        element = f"{owner}[{list(record.fields).index(name)}]"
        if owner not in self.arguments_in_scope:
            return element
        self.named_fields[f"{owner}_{name}"] = element
        return f"{owner}_{name}"

    def helper(self, helper: model.Helper) -> list[str]:
        """As in Python, after lines that name the fields that it reads from its arguments."""
        self.arguments_in_scope = set(helper.args)
        self.named_fields: dict[str, str] = {}
        lines = super().helper(helper)
        start = 1 + len(docstring(helper.doc))
        lines[start:start] = [
            f"    {name} = {element}" for name, element in self.named_fields.items()
        ]
        return lines

    def particular(self, node: ast.expr) -> Text | None:
        match node:
            case _ if self.elements and node in self.elements:
                return self.elements[node], ATOM
            case ast.Name(name) if isinstance(
                constant := self.spec.definitions.get(name), model.Constant
            ):
                return repr(constant.value), ATOM
            case ast.Call(ast.Name(name), args, keywords) if name in (
                "replace",
                self.kind(node).label,
            ):
                record = self.record(self.kind(node).label)
                given = {each.arg: self.show(each.value) for each in keywords}
                fields = [
                    given.get(key) or f"{self.show(args[0], ATOM)}[{i}]"
                    for i, key in enumerate(record.fields)
                ]
                return f"({', '.join(fields)})", ATOM
            case ast.List(items) if any(isinstance(item, ast.Starred) for item in items):
                parts = []
                for is_starred, run in groupby(items, lambda item: isinstance(item, ast.Starred)):
                    shown = [self.show(item).removeprefix("*") for item in run]
                    parts += shown if is_starred else [f"[{', '.join(shown)}]"]
                return " + ".join(parts), SUM
            case ast.BoolOp(ast.And(), [*operands, last]) if self.show(last) == "True":
                return " and ".join(self.show(each, AND) for each in operands), AND
        return super().particular(node)
