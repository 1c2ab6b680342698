"""Parses formulas, and builds syntax trees around them."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterable

from .source import Place, SpecError, reporting

# The name that stands for a formula that could not be read.
UNREADABLE = "<unreadable>"


def statements(text: str | bytes, place: Place) -> list[ast.stmt]:
    try:
        tree = ast.parse(text)
    except SyntaxError as error:
        line = place.line + (error.lineno or 1) - 1
        raise SpecError(Place(place.file, line), f"bad Python: {error.msg}") from None
    return ast.increment_lineno(tree, place.line - 1).body


def expression(text: str, place: Place) -> ast.expr:
    with reporting():
        match statements(text, place):
            case [ast.Expr(value)]:
                return value
        raise SpecError(place, f"expected one expression, not `{text}`")
    return ast.Name(UNREADABLE, lineno=place.line)


def names_in(*trees: ast.AST | None) -> set[str]:
    nodes = (node for tree in trees if tree for node in ast.walk(tree))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


class _Substitute(ast.NodeTransformer):
    def __init__(self, values: dict[str, ast.expr]) -> None:
        self.values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copy.deepcopy(self.values.get(node.id, node))


def substituted(tree: ast.expr, place: Place, **values: ast.expr) -> ast.expr:
    """A copy of a formula with values for some names, blamed on `place`."""
    result: ast.expr = _Substitute(values).visit(copy.deepcopy(tree))
    for node in ast.walk(result):
        vars(node)["lineno"] = place.line
    return result


def filled(template: str, place: Place, **holes: ast.expr) -> list[ast.stmt]:
    """Statements with a formula for each upper-case name. The formulas keep their own lines."""
    tree = ast.parse(template)
    for node in ast.walk(tree):
        vars(node)["lineno"] = place.line
    body: list[ast.stmt] = _Substitute(holes).visit(tree).body
    return body


def formula(template: str, place: Place, **holes: ast.expr) -> ast.expr:
    (statement,) = filled(template, place, **holes)
    assert isinstance(statement, ast.Expr)
    return statement.value


def all_of(conditions: Iterable[ast.expr]) -> ast.expr:
    parts: list[ast.expr] = []
    for each in conditions:
        is_and = isinstance(each, ast.BoolOp) and isinstance(each.op, ast.And)
        parts += vars(each)["values"] if is_and else [each]
    return parts[0] if len(parts) == 1 else ast.BoolOp(ast.And(), parts, lineno=parts[0].lineno)


def packed(names: Iterable[str]) -> str:
    """Names as the text of a tuple."""
    return "".join(f"{name}, " for name in names).rstrip()
