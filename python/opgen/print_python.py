"""Prints helpers as Python."""

from __future__ import annotations

import ast
import string

from . import model, printer, vocabulary
from .check import Program
from .kinds import Kind
from .printer import AND, ATOM, CHOICE, COMPARE, NOT, OR, PRODUCT, SIGN, SUM, Printer, Text


def block(lines: list[str]) -> list[str]:
    return printer.indented(lines, "    ")


def docstring(text: str) -> list[str]:
    return (f'"""{text}\n"""' if "\n" in text else f'"""{text}"""').splitlines()


class PythonPrinter(Printer):
    assign_keyword = "="
    loop_names = "{}"
    type_names = {"tensor": "Tensor", "any": "Any", "axis": "int", "none": "None"}

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.operators = {
            **printer.ARITHMETIC,
            ast.FloorDiv: ("//", PRODUCT),
            ast.Mod: ("%", PRODUCT),
            ast.And: ("and", AND),
            ast.Or: ("or", OR),
            ast.Not: ("not ", NOT),
        }
        self.elements: dict[ast.expr, str] | None = None

    def spelling(self, word: vocabulary.Word) -> str | None:
        return word.python

    def annotation(self, kind: Kind) -> str:
        text = self.type_names.get(kind.base, kind.label or kind.base)
        if kind.parts:
            holder = "Sequence" if kind.is_vector else kind.base
            text = f"{holder}[{', '.join(map(self.annotation, kind.parts))}]"
        return f"{text} | None" if kind.optional else text

    def signature(self, name: str, args: dict[str, Kind], returns: str) -> str:
        listed = ", ".join(f"{arg}: {self.annotation(kind)}" for arg, kind in args.items())
        return f"def {name}({listed}) -> {returns}:"

    def helper(self, helper: model.Helper) -> list[str]:
        head = self.signature(helper.name, helper.args, self.annotation(helper.returns))
        return [head, *block(docstring(helper.doc) + self.statements(helper.body, helper))]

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
            case ast.Assign([target], value):
                return [f"{self.unbracketed(target)} = {self.show(value)}"]
            case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                annotation = self.annotation(self.kind(node))
                if isinstance(value, ast.List):
                    annotation = annotation.replace("Sequence", "list", 1)
                return [f"{name}: {annotation} = {self.show(value)}"]
            case ast.Return(ast.expr() as value):
                return [f"return {self.unbracketed(value)}"]
            case ast.If(test, body, otherwise):
                lines = [f"if {self.show(test)}:", *block(self.statements(body, owner))]
                rest = self.statements(otherwise, owner)
                if len(otherwise) == 1 and isinstance(otherwise[0], ast.If):
                    return [*lines, f"el{rest[0]}", *rest[1:]]
                return lines + (["else:", *block(rest)] if rest else [])
            case ast.For(ast.Name(name), values, body):
                return [f"for {name} in {self.show(values)}:", *block(self.statements(body, owner))]
        raise AssertionError(f"cannot print {ast.dump(node)}")

    def unbracketed(self, node: ast.expr) -> str:
        return (
            ", ".join(map(self.show, node.elts)) if isinstance(node, ast.Tuple) else self.show(node)
        )

    def check(self, check: model.Check) -> list[str]:
        before: list[str] = []
        chunks = [""]
        for piece in check.message:
            if isinstance(piece, str):
                words = printer.in_chunks(piece, 12)
            else:
                text = self.show(piece)
                if self.kind(piece).is_vector:
                    text = f"runtime.listed({text})"
                if len(text) > 50 or '"' in text:
                    before.append(f"shown_{len(before) + 1} = {text}")
                    text = f"shown_{len(before)}"
                words = [f"{{{text}}}"]
            for word in words:
                if len(chunks[-1] + word) > 76:
                    chunks.append("")
                chunks[-1] += word
        message = " ".join("f" * ("{" in chunk) + printer.quoted(chunk) for chunk in chunks)
        return [
            f"if {self.negated(check.require)}:",
            *block([*before, f"raise runtime.ArgumentError({message})"]),
        ]

    def particular(self, node: ast.expr) -> Text | None:
        if self.elements and node in self.elements:
            return self.elements[node], ATOM
        if self.elements is None and self.is_elementwise(node):
            return self.comprehension(node), ATOM
        if (number := self.axis_number(node)) is not None:
            return str(number), ATOM if number >= 0 else SIGN
        match node:
            case ast.Attribute(owner, name) if definition := self.owner_definition(node):
                if isinstance(definition, model.Record):
                    return self.field(self.show(owner, ATOM), definition, name), ATOM
                assert isinstance(definition, model.Layout)
                return f"{self.show(owner, ATOM)}.shape[{_axis_index(definition, name)}]", ATOM
            case ast.Subscript(owner, ast.Slice(ast.expr() as lower)):
                return f"{self.show(owner, ATOM)}[{self.show(lower)}:]", ATOM
            case ast.Subscript(owner, index):
                return f"{self.show(owner, ATOM)}[{self.show(index)}]", ATOM
            case ast.Call(ast.Name("replace"), args, keywords):
                listed = ", ".join(self.arguments(args, keywords))
                return f"runtime.replace({self.kind(node)}, {listed})", ATOM
            case ast.List(items):
                return f"[{', '.join(map(self.show, items))}]", ATOM
            case ast.Starred(value):
                return f"*{self.show(value, SUM)}", ATOM
            case ast.UnaryOp(ast.Not(), operand):
                return f"not {self.show(operand, NOT)}", NOT
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], _):
                return (
                    f"{self.show(left, SUM)} is {'not ' * isinstance(op, ast.IsNot)}None",
                    COMPARE,
                )
            case ast.Compare(left, [ast.In()], [right]):
                return f"{self.show(left, SUM)} in {self.show(right, SUM)}", COMPARE
            case ast.IfExp(test, body, otherwise):
                return (
                    f"{self.show(body, OR)} if {self.show(test, OR)} else {self.show(otherwise)}",
                    CHOICE,
                )
        return None

    def negated(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, [ast.In()], [right]):
                return f"{self.show(left, SUM)} not in {self.show(right, SUM)}"
        return super().negated(node)

    def field(self, owner: str, record: model.Record, name: str) -> str:
        return f"{owner}.{name}"

    def is_elementwise(self, node: ast.expr) -> bool:
        is_extreme = isinstance(node, ast.Call) and ast.unparse(node.func) in ("min", "max")
        is_operator = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare)
        return (is_extreme or is_operator) and self.kind(node).is_vector

    def operands(self, node: ast.expr) -> list[ast.expr]:
        """The operands of an element-by-element formula that are not such formulas themselves."""
        if not self.is_elementwise(node):
            return [node]
        children = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        return [
            leaf
            for child in children
            if isinstance(child, ast.expr)
            for leaf in self.operands(child)
        ]

    def comprehension(self, node: ast.expr) -> str:
        taken = model.names_in(node) | {"l"}
        vectors: dict[str, str] = {}
        elements: dict[ast.expr, str] = {}
        for operand in self.operands(node):
            if not self.kind(operand).is_vector:
                elements[operand] = self.show(operand, PRODUCT + 1)
                continue
            text = self.show(operand)
            if text not in vectors:
                hint = getattr(operand, "attr", getattr(operand, "id", "n"))[0]
                vectors[text] = next(
                    c for c in hint + "nm" + string.ascii_lowercase if c not in taken
                )
                taken.add(vectors[text])
            elements[operand] = vectors[text]
        self.elements = elements
        formula = self.show(node)
        self.elements = None
        names, sources = ", ".join(vectors.values()), ", ".join(vectors)
        if len(vectors) > 1:
            names, sources = self.loop_names.format(names), f"zip({sources})"
        return f"[{formula} for {names} in {sources}]"


def _axis_index(layout: model.Layout, name: str) -> str:
    if name != layout.starred:
        return str(layout.number(name))
    following = len(layout.axes) - 1 - layout.number(name)
    return f"{layout.number(name)}:{-following or ''}"
