"""Checks the statements of a helper."""

from __future__ import annotations

import ast

from . import list_changes, model, trees
from .infer import Expressions
from .kinds import ANY, BOOL, FAULTY, NONE, Kind
from .source import SpecError, report


class Body(Expressions):
    def check(self, helper: model.Helper, args: dict[str, Kind]) -> Kind:
        """The type of the result, which is inferred where the helper declares none."""
        self.helper = helper
        self.returns = helper.returns
        self.names = dict(args)
        self.changes: list[tuple[ast.stmt, ast.expr]] = []
        self.block(helper.body)
        for node, values in self.changes:
            if not list_changes.is_safe(helper, node, values, self.notes.kinds):
                report(self.refusal(node, ": only a list made here, and held once, can change"))
        self.uses.variables |= self.names.keys()
        if helper.returns != NONE and not _always_returns(helper.body):
            report(self.fault(helper.body[-1], f"`{helper.name}` can end without a `return`"))
        return self.returns

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            try:
                self.statement(statement)
            except SpecError as error:
                self.note_fault(statement, error)
                for each in ast.walk(statement):
                    if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                        self.names.setdefault(each.id, FAULTY)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(values, "append"), [value], []) as call):
                self.kind(call)
                self.change(node, values, value)
            case ast.Expr(ast.Call() as value):
                self.kind(value)
            case ast.Assign([ast.Name(name)], value):
                self.bind(node, name, self.kind(value))
            case ast.Assign([ast.Subscript(values, index) as target], value) if not isinstance(
                index, ast.Slice
            ):
                self.kind(target)
                self.change(node, values, value)
            case ast.Assign([ast.Tuple(targets)], value):
                kind = self.kind(value)
                names = [target.id for target in targets if isinstance(target, ast.Name)]
                parts = kind.parts * (len(targets) if kind.base == "list" else 1)
                if not len(parts) == len(names) == len(targets):
                    raise self.fault(node, f"cannot unpack {kind} into {len(targets)} names")
                for name, part in zip(names, parts):
                    self.bind(node, name, part)
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                kind = self.spec.kind(annotation, self.spec.module_of(self.owner))
                self.expect(value, kind)
                self.names[name] = self.notes.kinds[node] = kind
            case ast.Return(ast.expr() as value):
                self.expect(value, self.helper.returns)
                if self.helper.returns == ANY:
                    self.returns = self.kind(value)
            case ast.If(test, body, otherwise):
                self.expect(test, BOOL)
                self.block(body + otherwise)
            case ast.For(target, values, body, []):
                # After a loop over nothing, R has forgotten the variable and Python has not.
                looped = trees.names_in(target)
                for name in looped & self.names.keys():
                    report(self.fault(node, f"`{name}` is in use, so a loop needs another name"))
                self.bind_loop(target, values)
                self.block(body)
                self.uses.variables |= self.names.keys()
                self.names = {k: kind for k, kind in self.names.items() if k not in looped}
            case _:
                raise self.refusal(node)

    def bind(self, node: ast.stmt, name: str, kind: Kind) -> None:
        old = self.names.get(name, ANY)
        if kind.parts == (ANY,) and old == ANY:
            raise self.fault(node, f"`{name}` needs a type, as in `{name}: list[int] = []`")
        if old == ANY:
            self.names[name] = kind
        elif not old.accepts(kind):
            raise self.fault(node, f"`{name}` is {old}, and cannot become {kind}")

    def change(self, node: ast.stmt, values: ast.expr, value: ast.expr) -> None:
        self.changes.append((node, values))
        if self.item(values).optional:
            raise self.refusal(node, ": a list that may hold None cannot change")
        self.expect(value, self.item(values))


def _always_returns(body: list[ast.stmt]) -> bool:
    match body:
        case [*_, ast.If(_, first, second)]:
            return _always_returns(first) and _always_returns(second)
    return bool(body) and isinstance(body[-1], ast.Return)
