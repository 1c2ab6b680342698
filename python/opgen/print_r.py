"""Prints helpers as R. Numbers count from 0 there too, until they index or name an axis."""

from __future__ import annotations

import ast
import json
from collections.abc import Sequence

from . import layout_r, model, names, trees, vocabulary
from .check import Program
from .kinds import FLOAT, INT, TENSOR, Kind
from .layout_r import Around, Call, Choice, Code, Infix, lines, named

# How tightly code binds. R's %% and %/% bind more tightly than its * and /.
CHOICE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SPECIAL, SIGN, POWER, ATOM = range(11)

_OPERATORS: dict[type, tuple[str, int]] = {
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.Div: ("/", PRODUCT),
    ast.FloorDiv: ("%/%", SPECIAL),
    ast.Mod: ("%%", SPECIAL),
    ast.And: ("&&", AND),
    ast.Or: ("||", OR),
    ast.Eq: ("==", COMPARE),
    ast.NotEq: ("!=", COMPARE),
    ast.Lt: ("<", COMPARE),
    ast.LtE: ("<=", COMPARE),
    ast.Gt: (">", COMPARE),
    ast.GtE: (">=", COMPARE),
}
_EMPTY = {"int": "numeric", "float": "numeric", "bool": "logical", "str": "character"}
# Operators and functions that R applies to each element of a vector.
_VECTORISED = {"&&": "&", "||": "|", "min": "pmin", "max": "pmax", "abs": "abs"}


def literal(value: object) -> Code:
    """Plain data as R. A list of lists stays a list, and any other becomes a vector."""
    if isinstance(value, list):
        holder = "list" if any(isinstance(item, list) for item in value) else "c"
        return Call(holder, list(map(literal, value)))
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return {"None": "NULL", "True": "TRUE", "False": "FALSE"}.get(repr(value), repr(value))


def comment(text: str, depth: int = 0) -> list[str]:
    return [f"{'  ' * depth}# {line}".rstrip() for line in text.splitlines()]


class RPrinter:
    def __init__(self, program: Program, flat_names: dict[str, str]) -> None:
        self.program = program
        self.notes = program.notes
        self.flat_names = flat_names
        self.variables: dict[str, str] = {}
        self.comments: dict[int, str] = {}
        # Inside a comprehension that is printed on whole vectors, what each loop variable means.
        self.elements: dict[str, tuple[Code, int]] = {}

    def enter(self, helper: model.Helper) -> list[str]:
        """Choose the names of a helper's variables, and give those of its arguments."""
        own = self.program.uses[helper.key].variables | helper.args.keys()
        self.variables = {name: name for name in own}
        for name in sorted(own):
            if name in names.R_KEYWORDS or name.startswith("_"):
                self.variables[name] = self.fresh(name)
        self.comments = helper.comments
        return [self.variables[name] for name in helper.args]

    def fresh(self, name: str) -> str:
        return names.fresh(name, {*self.variables.values(), *self.flat_names.values()})

    def function(self, helper: model.Helper, body: list[str]) -> list[str]:
        head = layout_r.signature(self.flat_names[helper.key], self.enter(helper))
        return [*comment(helper.doc), *head, *body, "}"]

    def helper(self, helper: model.Helper) -> list[str]:
        return self.function(helper, self.body(helper, 1))

    def body(self, helper: model.Helper, depth: int) -> list[str]:
        self.enter(helper)
        match helper.body:
            case [*leading, ast.Return(ast.expr() as value) as last]:
                above = comment(self.comments.get(last.lineno, ""), depth)
                return [*self.block(leading, depth), *above, *lines(self.show(value), depth)]
        return self.block(helper.body, depth)

    def block(self, nodes: list[ast.stmt], depth: int) -> list[str]:
        return [
            line
            for node in nodes
            for line in comment(self.comments.get(node.lineno, ""), depth)
            + self.statement(node, depth)
        ]

    def statement(self, node: ast.stmt, depth: int) -> list[str]:
        margin = "  " * depth
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as values, "append"), [value])):
                item = self.show(value)
                item = item if self.notes.kinds[values].is_vector else Call("list", [item])
                name = self.variables[values.id]
                return lines(Call("c", [name, item]), depth, f"{name} <- ")
            case ast.Expr(value):
                return lines(self.show(value), depth)
            case ast.Assign([ast.Tuple(targets)], value):
                whole = self.fresh("parts")
                code = self.show(value)
                if self.notes.kinds[value].base == "list":
                    code = Call("unpacked", [code, str(len(targets))])
                return lines(code, depth, f"{whole} <- ") + [
                    f"{margin}{self.text(each)} <- {whole}[[{i}]]"
                    for i, each in enumerate(targets, 1)
                ]
            case ast.Assign([ast.Subscript(values, index)], value):
                name = self.text(values)
                target_text = f"{name}[[place_in({name}, {self.text(index)})]]"
                return lines(self.show(value), depth, f"{target_text} <- ")
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return lines(self.show(value), depth, f"{self.text(target)} <- ")
            case ast.Return(ast.expr() as value):
                return lines(Call("return", [self.show(value)]), depth)
            case ast.If():
                return self.branches(node, depth, "if ")
            case ast.For(ast.Tuple(targets), ast.Call(_, sources), body):
                at = self.fresh("at")
                self.variables[f" {at}"] = at
                vectors = [layout_r.flat(self.show(each, ATOM)) for each in sources]
                picks = [
                    f"{margin}  {self.text(t)} <- {v}[[{at}]]" for t, v in zip(targets, vectors)
                ]
                head = f"{margin}for ({at} in along_zip({', '.join(vectors)})) {{"
                return [head, *picks, *self.block(body, depth + 1), f"{margin}}}"]
            case ast.For(target, values, body):
                loop = Around(f"{self.text(target)} in ", self.show(values))
                head_lines = layout_r.condition(loop, depth, "for ")
                return [*head_lines, *self.block(body, depth + 1), f"{margin}}}"]
        raise AssertionError(f"cannot print {ast.dump(node)}")

    def branches(self, node: ast.If, depth: int, before: str) -> list[str]:
        found = layout_r.condition(self.show(node.test), depth, before)
        found += self.block(node.body, depth + 1)
        match node.orelse:
            case [ast.If() as other]:
                return found + self.branches(other, depth, "} else if ")
            case [_, *_]:
                found += ["  " * depth + "} else {", *self.block(node.orelse, depth + 1)]
        return [*found, "  " * depth + "}"]

    def text(self, node: ast.expr) -> str:
        return layout_r.flat(self.show(node))

    def show(self, node: ast.expr, at_least: int = CHOICE) -> Code:
        code, strength = self.expression(node)
        return code if strength >= at_least else Call("", [code])

    def expression(self, node: ast.expr) -> tuple[Code, int]:
        if self.notes.may_leave_domain(node):
            return Call("in_domain", [self.unchecked(node)[0]]), ATOM
        return self.unchecked(node)

    def unchecked(self, node: ast.expr) -> tuple[Code, int]:
        match node:
            case ast.Constant(value):
                return literal(value), ATOM
            case ast.Name(name):
                if node in self.notes.definitions:
                    return self.flat_names[self.notes.definitions[node].key], ATOM
                return self.elements.get(name, (self.variables[name], ATOM))
            case ast.Attribute(owner, name):
                word = self.notes.words.get(node)
                if word and ast.unparse(node) in vocabulary.CONSTANTS:
                    return str(word.r), ATOM
                if word and word.r != f"${name}":
                    return self.word(word, [owner]), ATOM
                return Around("", self.show(owner, ATOM), f"${name}"), ATOM
            case ast.Subscript(owner, index):
                return self.subscript(owner, index), ATOM
            case ast.Call():
                return self.call(node), ATOM
            case ast.List(items):
                return self.sequence(items, self.notes.kinds[node]), ATOM
            case ast.Tuple(items):
                return Call("list", list(map(self.show, items))), ATOM
            case ast.ListComp(value, [loop]) | ast.GeneratorExp(value, [loop]):
                return self.comprehension(value, loop)
            case ast.BinOp(left, op, right) if self.notes.may_divide_by_zero(node):
                sign, strength = _OPERATORS[type(op)]
                divisor = Call("nonzero", [self.show(right)])
                return Infix(sign, [self.show(left, strength), divisor]), strength
            case ast.BinOp(left, op, right):
                return self.arithmetic(left, op, right)
            case ast.UnaryOp(ast.USub(), operand) if self.notes.kinds[operand].is_tensor:
                return Around("", self.show(operand, ATOM), "$neg()"), ATOM
            case ast.UnaryOp(ast.USub(), operand):
                return Around("-", self.show(operand, SIGN)), SIGN
            case ast.UnaryOp(_, operand):
                return Around("!", self.show(operand, ATOM)), NOT
            case ast.BoolOp(op, operands):
                sign, strength = _OPERATORS[type(op)]
                parts = [self.show(each, NOT) for each in operands]
                return Infix(_VECTORISED[sign] if self.elements else sign, parts), strength
            case ast.Compare(left, [op], [right]):
                return self.comparison(left, op, right)
            case ast.IfExp(test, body, ast.Constant(None)):
                return Choice(self.show(test), self.show(body, OR), None), CHOICE
            case ast.IfExp(test, body, otherwise):
                return Choice(self.show(test), self.show(body, OR), self.show(otherwise)), CHOICE
        raise AssertionError(f"cannot print {ast.dump(node)}")

    def arithmetic(self, left: ast.expr, op: ast.operator, right: ast.expr) -> tuple[Code, int]:
        if self.notes.kinds[left].base == "list":
            return Call("repeated", [self.show(left), self.show(right)]), ATOM
        if self.notes.kinds[left].is_tensor:
            if isinstance(op, ast.Pow | ast.MatMult):
                method = "$pow" if isinstance(op, ast.Pow) else "$matmul"
                return Call(Around("", self.show(left, ATOM), method), [self.operand(right)]), ATOM
            sign, strength = _OPERATORS[type(op)]
            parts = [self.show(left, strength), self.operand(right, strength + 1)]
            return Infix(sign, parts), strength
        if isinstance(op, ast.Pow):
            base = layout_r.flat(self.show(left, ATOM))
            return Around(f"{base}^", self.show(right, SIGN)), POWER
        sign, strength = _OPERATORS[type(op)]
        if self.notes.kinds[right].is_tensor and self.notes.kinds[left].is_number:
            # Torch would make a float32 tensor of a number on the left.
            return Call("number_first", [self.operand(left), literal(sign), self.show(right)]), ATOM
        return Infix(sign, [self.show(left, strength), self.show(right, strength + 1)]), strength

    def comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> tuple[Code, int]:
        if isinstance(op, ast.Is | ast.IsNot):
            found: tuple[Code, int] = Call("is.null", [self.show(left)]), ATOM
        elif isinstance(op, ast.In | ast.NotIn):
            found = Infix("%in%", [self.show(left, SIGN), self.show(right, SIGN)]), SPECIAL
        else:
            operands = [self.show(left, SUM), self.show(right, SUM)]
            return Infix(_OPERATORS[type(op)][0], operands), COMPARE
        return (Around("!", found[0]), NOT) if isinstance(op, ast.IsNot | ast.NotIn) else found

    def sequence(self, items: list[ast.expr], kind: Kind) -> Code:
        if not items:
            return Call(_EMPTY[kind.parts[0].base] if kind.is_vector else "list", [])
        if kind.is_vector:
            parts = [
                self.show(each.value if isinstance(each, ast.Starred) else each) for each in items
            ]
            return (
                parts[0]
                if len(items) == 1 and isinstance(items[0], ast.Constant)
                else Call("c", parts)
            )
        if not any(isinstance(each, ast.Starred) for each in items):
            return Call("list", list(map(self.show, items)))
        return Call(
            "c",
            [
                self.show(each.value)
                if isinstance(each, ast.Starred)
                else Call("list", [self.show(each)])
                for each in items
            ],
        )

    def comprehension(self, value: ast.expr, loop: ast.comprehension) -> tuple[Code, int]:
        targets, sources = [loop.target], [loop.iter]
        if isinstance(loop.target, ast.Tuple) and isinstance(loop.iter, ast.Call):
            targets, sources = loop.target.elts, loop.iter.args
        looped = list(map(ast.unparse, targets))
        args = ", ".join(self.variables[name] for name in looped)
        is_whole = all(self.notes.kinds[each].is_vector for each in sources)
        if is_whole and trees.names_in(value) & {*looped} and self.is_elementwise(value, {*looped}):
            if len(sources) == 1:
                self.elements = {looped[0]: self.expression(sources[0])}
                found, self.elements = self.expression(value), {}
                return found
            self.elements = {name: (self.variables[name], ATOM) for name in looped}
            function, self.elements = Around(f"function({args}) ", self.show(value)), {}
            return Call("on_zipped", [function, *map(self.show, sources)]), ATOM
        function = Around(f"function({args}) ", self.show(value))
        mode = _EMPTY[self.notes.kinds[value].base] if self.notes.kinds[value].is_scalar else "list"
        return Call("map_each", [literal(mode), function, *map(self.show, sources)]), ATOM

    def is_elementwise(self, node: ast.expr, looped: set[str]) -> bool:
        """Whether R's arithmetic on whole vectors gives a formula's value for each element."""
        parts: list[ast.expr]
        if self.notes.may_divide_by_zero(node) or self.notes.may_leave_domain(node):
            return False
        match node:
            case ast.Name() | ast.Constant() | ast.Attribute() if not trees.names_in(node) & looped:
                parts = []
            case ast.Name():
                parts = []
            case ast.BinOp(left, _, right) | ast.Compare(left, [_], [right]):
                parts = [left, right]
            case ast.UnaryOp(_, operand):
                parts = [operand]
            case ast.BoolOp(_, operands) | ast.Call(ast.Name("min" | "max" | "abs"), operands):
                parts = operands
            case _:
                return False
        is_plain = self.notes.kinds[node].is_scalar and node not in self.notes.definitions
        is_plain |= isinstance(node, ast.Name) and self.notes.kinds[node].is_scalar
        return is_plain and all(self.is_elementwise(part, looped) for part in parts)

    def subscript(self, owner: ast.expr, index: ast.expr) -> Code:
        if isinstance(index, ast.Slice):
            if index.step:
                return Call("rev", [self.show(owner)])
            bounds = [self.show(index.lower) if index.lower else "0"]
            return Call(
                "slice_of",
                [self.show(owner), *bounds, *map(self.show, filter(None, [index.upper]))],
            )
        values, number = self.show(owner, ATOM), self.notes.whole_number(index)
        if number is not None and number >= 0:
            return Around("", values, f"[[{number + 1}]]")
        return Call("item_at", [self.show(owner), self.show(index)])

    def axis(self, node: ast.expr) -> Code:
        number = self.notes.whole_number(node)
        return Call("r_axis", [self.show(node)]) if number is None else str(number + (number >= 0))

    def call(self, node: ast.Call) -> Code:
        if node in self.notes.words:
            is_method = ast.unparse(node.func) not in vocabulary.FUNCTIONS
            owner = [node.func.value] if is_method and isinstance(node.func, ast.Attribute) else []
            return self.word(self.notes.words[node], [*owner, *node.args], node.keywords)
        called = self.notes.definitions[node]
        keys = [*[""] * len(node.args), *(str(each.arg) for each in node.keywords)]
        values = [*node.args, *(each.value for each in node.keywords)]
        args = list(map(self.show, values))
        if isinstance(called, model.Function):
            parameters = called.family.parameters
            for i, key in enumerate(keys):
                if parameters[key or list(parameters)[i]].type.is_axis:
                    args[i] = self.axis(values[i])
        head = self.flat_names[called.key]
        if isinstance(called, model.Record):
            head = "update_record" if node.args else "list"
        return Call(head, [named(key, arg) if key else arg for key, arg in zip(keys, args)])

    def argument(self, node: ast.expr, on_tensors: bool) -> Code:
        parameter = self.notes.parameters.get(node)
        if parameter and parameter.is_axis:
            return self.axis(node)
        is_operand = on_tensors and parameter and FLOAT in parameter.kinds
        return self.operand(node) if is_operand else self.show(node)

    def operand(self, node: ast.expr, at_least: int = CHOICE) -> Code:
        """What a tensor is combined with. R's whole numbers are doubles, which would promote it."""
        if self.notes.kinds[node] != INT:
            return self.show(node, at_least)
        number = self.notes.whole_number(node)
        is_literal = number is not None and 0 <= number < 2**31
        return f"{number}L" if is_literal else Call("as_whole", [self.show(node)])

    def word(
        self, word: vocabulary.Word, args: list[ast.expr], keywords: Sequence[ast.keyword] = ()
    ) -> Code:
        assert word.r is not None
        on_tensors = word.returns == TENSOR
        shown = [self.argument(arg, on_tensors) for arg in args]
        shown += [named(str(each.arg), self.argument(each.value, on_tensors)) for each in keywords]
        if word.r == "refuse":
            # R cannot tell a list of one number from the number.
            kinds = (self.notes.kinds[arg] for arg in args)
            shown = [Call("listed", [x]) if kind.is_vector else x for x, kind in zip(shown, kinds)]
        if word.r in ("min", "max") and len(args) == 1:
            shown = [Call("nonempty", shown)]
        if word.r.startswith("$"):
            return Call(Around("", self.show(args[0], ATOM), word.r), shown[1:])
        return Call(_VECTORISED.get(word.r, word.r) if self.elements else word.r, shown)
