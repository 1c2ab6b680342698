"""What printing a formula has in common across languages: precedence and templates."""

from __future__ import annotations

import ast
import json
import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable

from . import model, vocabulary
from .check import Program
from .kinds import Kind

WIDTH = 100

# How tightly printed text binds. R's %% and %/% bind more tightly than its * and /.
CHOICE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SPECIAL, SIGN, ATOM = range(10)

Text = tuple[str, int]

ARITHMETIC: dict[type, Text] = {
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.Div: ("/", PRODUCT),
}
COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_OPPOSITES = [(ast.Eq, ast.NotEq), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE)]
_OPPOSITE: dict[type, type] = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])}


def banner(module: str) -> str:
    return f"Generated from spec/{module}.yaml by `python -m opgen`. Do not edit."


def indented(lines: Iterable[str], prefix: str) -> list[str]:
    return [prefix + line if line else line for line in lines]


def comment(text: str) -> list[str]:
    return [f"# {line}".rstrip() for line in text.splitlines()]


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def in_chunks(text: str, width: int = 70) -> list[str]:
    """Cut text after spaces, losing nothing."""
    return textwrap.wrap(text, width, drop_whitespace=False, break_on_hyphens=False)


class Printer(ABC):
    """Prints the formulas of a checked program in one language."""

    operators: dict[type, Text]
    assign_keyword: str

    def __init__(self, program: Program) -> None:
        self.spec = program.spec
        self.notes = program.notes

    @abstractmethod
    def spelling(self, word: vocabulary.Word) -> str | None: ...

    @abstractmethod
    def particular(self, node: ast.expr) -> Text | None:
        """Print a node that this language spells in its own way."""

    def kind(self, node: ast.AST) -> Kind:
        return self.notes.kinds[node]

    def show(self, node: ast.expr, at_least: int = CHOICE) -> str:
        text, strength = self.particular(node) or self.common(node)
        return text if strength >= at_least else f"({text})"

    def common(self, node: ast.expr) -> Text:
        match node:
            case ast.Constant(str(text)):
                return quoted(text), ATOM
            case ast.Constant(value):
                return repr(value), ATOM
            case ast.Name(name):
                return name, ATOM
            case ast.BinOp(left, op, right):
                sign, strength = self.operators[type(op)]
                return (
                    f"{self.show(left, strength)} {sign} {self.show(right, strength + 1)}",
                    strength,
                )
            case ast.UnaryOp(ast.USub(), operand):
                return f"-{self.show(operand, SIGN)}", SIGN
            case ast.BoolOp(op, operands):
                sign, strength = self.operators[type(op)]
                parts = [self.show(operand, NOT if strength == OR else AND) for operand in operands]
                return f" {sign} ".join(parts), strength
            case ast.Compare(left, [op], [right]):
                return self.compare(left, type(op), right), COMPARE
            case ast.Attribute(owner, _):
                return self.fill(node, [owner], [])
            case ast.Call(function, args, keywords) if node in self.notes.words:
                is_method = ast.unparse(function) not in vocabulary.FUNCTIONS
                owners = (
                    [function.value] if is_method and isinstance(function, ast.Attribute) else []
                )
                return self.fill(node, [*owners, *args], keywords)
            case ast.Call(ast.Name(name), args, keywords):
                return f"{name}({', '.join(self.arguments(args, keywords))})", ATOM
        raise AssertionError(f"cannot print {ast.dump(node)}")

    def compare(self, left: ast.expr, op: type, right: ast.expr) -> str:
        return f"{self.show(left, SUM)} {COMPARISONS[op]} {self.show(right, SUM)}"

    def arguments(self, args: list[ast.expr], keywords: list[ast.keyword]) -> list[str]:
        named = [f"{each.arg}{self.assign_keyword}{self.show(each.value)}" for each in keywords]
        return [*map(self.show, args), *named]

    def fill(self, node: ast.expr, args: list[ast.expr], keywords: list[ast.keyword]) -> Text:
        """Print a vocabulary word."""
        template = self.spelling(self.notes.words[node])
        assert template is not None
        # An argument needs brackets unless the template gives it some.
        each = [
            self.show(arg, CHOICE if re.search(rf"[(\[]\{{{i}\}}[)\]]", template) else ATOM)
            if f"{{{i}}}" in template
            else ""
            for i, arg in enumerate(args)
        ]
        listed = self.arguments(args, keywords)
        text = template.format(*each, all=", ".join(listed), rest=", ".join(listed[1:]))
        return text, PRODUCT if " * " in template else SUM if " - " in template else ATOM

    def negated(self, node: ast.expr) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self.show(operand)
            case ast.Compare(left, [op], [right]) if type(op) in _OPPOSITE:
                return self.compare(left, _OPPOSITE[type(op)], right)
        return self.operators[ast.Not][0] + self.show(node, ATOM)

    def axis_number(self, node: ast.expr) -> int | None:
        """The value of `Layout.axis`, or of that plus a literal."""
        match node:
            case ast.Attribute(ast.Name(name), axis):
                layout = self.spec.definitions.get(name)
                return layout.number(axis) if isinstance(layout, model.Layout) else None
            case ast.BinOp(left, ast.Add(), ast.Constant(int(step))):
                number = self.axis_number(left)
                return None if number is None else number + step
        return None

    def owner_definition(self, node: ast.Attribute) -> model.Definition | None:
        """The record or layout that gives an attribute its meaning, if one does."""
        if node in self.notes.words:
            return None
        return self.spec.definitions[self.kind(node.value).label]
