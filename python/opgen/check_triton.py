"""Checks the formulas of the `triton` entries. Only a launcher's own body is left to mypy."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from .infer import Expressions
from .kinds import BOOL, FAULTY, Kind
from .source import SpecError, report

if TYPE_CHECKING:
    from .check import Program


class _WithLaunchers(Expressions):
    launchers: dict[str, list[str]]

    def _kind(self, node: ast.expr) -> Kind:
        match node:
            case ast.Call(ast.Name(name), args, keywords) if name in self.launchers:
                parameters = self.launchers[name]
                if len(args) != len(parameters) or keywords:
                    raise self.fault(node, f"`{name}` takes {', '.join(parameters)}, by position")
                for each in args:
                    self.kind(each)
                # Nothing is known of the result, so no use of it is a fault.
                return FAULTY
        return super()._kind(node)


def check_entries(program: Program) -> None:
    for node in program.nodes.values():
        primitive, fused = node.primitive, program.spec.triton.get(node.primitive.folder)
        for entry in (each for each in fused.entries if each.serves(primitive)) if fused else ():
            for key in sorted({*entry.among} - {*primitive.grads}):
                report(SpecError(entry.place, f"`{key}` has no gradient"))
            chooser = node.parts["choose_joint" if entry.among else "choose"]
            scope = _WithLaunchers(program.spec, program.notes, chooser, program.typed)
            scope.names, scope.launchers = program.args(chooser), {}
            for test in (*entry.needs, *entry.pays):
                try:
                    scope.expect(test, BOOL)
                except SpecError as error:
                    report(error)
            scope.launchers = program.spec.triton[primitive.folder].launchers
            scope.kind(entry.run)
