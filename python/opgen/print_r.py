"""Prints helpers as R. Only this file knows that R counts from 1."""

from __future__ import annotations

import ast

from . import model, printer, vocabulary
from .check import Program
from .kinds import AXIS
from .printer import AND, ATOM, CHOICE, NOT, OR, SIGN, SPECIAL, SUM, Printer, Text

_LITERALS = {"None": "NULL", "True": "TRUE", "False": "FALSE"}


def braces(head: str, body: list[str], tail: str = "") -> list[str]:
    return [f"{head} {{", *printer.indented(body, "  "), "}" + tail]


def literal(value: object) -> str:
    """Plain data as R. A list of lists stays a list; any other becomes a vector."""
    if isinstance(value, list):
        holder = "list" if any(isinstance(item, list) for item in value) else "c"
        return f"{holder}({', '.join(map(literal, value))})"
    return (
        printer.quoted(value) if isinstance(value, str) else _LITERALS.get(repr(value), repr(value))
    )


class RPrinter(Printer):
    assign_keyword = " = "

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.operators = {
            **printer.ARITHMETIC,
            ast.FloorDiv: ("%/%", SPECIAL),
            ast.Mod: ("%%", SPECIAL),
            ast.And: ("&&", AND),
            ast.Or: ("||", OR),
            ast.Not: ("!", NOT),
        }

    def spelling(self, word: vocabulary.Word) -> str | None:
        return word.r

    def helper(self, helper: model.Helper) -> list[str]:
        head = f"{helper.name} <- function({', '.join(helper.args)})"
        body = self.body(helper)
        if helper.memoize:
            facts = [f"facts_of({n})" if kind.is_tensor else n for n, kind in helper.args.items()]
            key = f"key <- list({', '.join([literal(helper.name), *facts])})"
            body = [key, *braces("memoize(key, function()", body, ")")]
        return printer.comment(helper.doc) + braces(head, body)

    def body(self, helper: model.Helper) -> list[str]:
        match helper.body:
            case [*leading, ast.Return(ast.expr() as value)]:
                return [*self.statements(leading, helper), self.show(value)]
        return self.statements(helper.body, helper)

    def statements(self, nodes: list[ast.stmt], owner: model.Helper) -> list[str]:
        return [line for node in nodes for line in self.statement(node, owner)]

    def statement(self, node: ast.stmt, owner: model.Helper) -> list[str]:
        match node:
            case ast.Expr(ast.Constant(str(text))):
                return printer.comment(text)
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Name(name)])):
                return self.check(owner.checks[name])
            case ast.Expr(value):
                return [self.show(value)]
            case ast.Assign([ast.Tuple(targets)], value):
                picks = [f"{self.show(each)} <- parts[[{i}]]" for i, each in enumerate(targets, 1)]
                return [f"parts <- {self.show(value)}", *picks]
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return [f"{self.show(target)} <- {self.show(value)}"]
            case ast.Return(ast.expr() as value):
                return [f"return({self.show(value)})"]
            case ast.If(test, body, otherwise):
                lines = braces(f"if ({self.show(test)})", self.statements(body, owner))
                return (
                    lines[:-1] + braces("} else", self.statements(otherwise, owner))
                    if otherwise
                    else lines
                )
            case ast.For(ast.Name(name), values, body):
                return braces(f"for ({name} in {self.show(values)})", self.statements(body, owner))
        raise AssertionError(f"cannot print {ast.dump(node)}")

    def check(self, check: model.Check) -> list[str]:
        pieces: list[str] = []
        for piece in check.message:
            if isinstance(piece, str):
                pieces += map(printer.quoted, printer.in_chunks(piece))
            else:
                pieces.append(
                    f"listed({self.show(piece)})"
                    if self.kind(piece).is_vector
                    else self.show(piece)
                )
        return braces(
            f"if ({self.negated(check.require)})", [f"abort_argument({', '.join(pieces)})"]
        )

    def particular(self, node: ast.expr) -> Text | None:
        if (number := self.axis_number(node)) is not None:
            return (str(number + 1), ATOM) if number >= 0 else (str(number), SIGN)
        match node:
            case ast.Constant(value):
                return literal(value), ATOM
            case ast.Name(name) if isinstance(self.spec.definitions.get(name), model.Constant):
                return name.lower(), ATOM
            case ast.Attribute(owner, name) if definition := self.owner_definition(node):
                if isinstance(definition, model.Record):
                    return f"{self.show(owner, ATOM)}${name}", ATOM
                assert isinstance(definition, model.Layout)
                return _axis_size(f"shape_of({self.show(owner)})", definition, name), ATOM
            case ast.Subscript(owner, index):
                return self.subscript(owner, index), ATOM
            case ast.List([]):
                return "numeric()", ATOM
            case ast.List(items):
                is_flat = self.kind(node).is_vector or self.kind(node).parts[0] == AXIS
                return f"{'c' if is_flat else 'list'}({', '.join(map(self.show, items))})", ATOM
            case ast.Tuple(items):
                return f"list({', '.join(map(self.show, items))})", ATOM
            case ast.Starred(value):
                return self.show(value), CHOICE
            case ast.UnaryOp(ast.Not(), operand):
                return f"!{self.show(operand, ATOM)}", NOT
            case ast.Compare(left, [ast.Is()], _):
                return f"is.null({self.show(left)})", ATOM
            case ast.Compare(left, [ast.IsNot()], _):
                return f"!is.null({self.show(left)})", NOT
            case ast.Compare(left, [ast.In()], [right]):
                return f"{self.show(left, SIGN)} %in% {self.show(right, SIGN)}", SPECIAL
            case ast.IfExp(test, body, otherwise):
                return (
                    f"if ({self.show(test)}) {self.show(body, OR)} else {self.show(otherwise)}",
                    CHOICE,
                )
            case ast.Call(ast.Name(name), args, keywords) if name in (
                "replace",
                self.kind(node).label,
            ):
                maker = "update_record" if args else "list"
                return f"{maker}({', '.join(self.arguments(args, keywords))})", ATOM
        return None

    def subscript(self, owner: ast.expr, index: ast.expr) -> str:
        values = self.show(owner, ATOM)
        match index:
            case ast.Slice(ast.expr() as lower):
                number = self.axis_number(lower)
                return f"drop_first({values}, {self.show(lower) if number is None else number})"
            case ast.UnaryOp(ast.USub(), count):
                return f"rev({values})[[{self.show(count)}]]"
            case ast.Constant(int(number)):
                return f"{values}[[{number + 1}]]"
        shown = self.show(index, SUM)
        if self.kind(index) != AXIS:
            shown = shown.removesuffix(" - 1") if shown.endswith(" - 1") else f"{shown} + 1"
        return f"{values}[[{shown}]]"


def _axis_size(shape: str, layout: model.Layout, name: str) -> str:
    number = layout.number(name)
    if name != layout.starred:
        return f"{shape}[[{number + 1}]]" if number >= 0 else f"rev({shape})[[{-number}]]"
    following = len(layout.axes) - 1 - number
    kept = f"drop_first({shape}, {number})"
    return f"utils::head({kept}, -{following})" if following else kept
