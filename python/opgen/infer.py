"""Gives every formula a type, and rejects what the language does not have."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field

from . import model, vocabulary
from .kinds import ANY, AXIS, BOOL, FLOAT, INT, INTS, NONE, STR, TENSOR, Kind, list_of, read_kind
from .source import Place, SpecError

_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod)
_LITERALS = {bool: BOOL, int: INT, float: FLOAT, str: STR, type(None): NONE}


@dataclass
class Uses:
    """What some formulas refer to, each with the place of its first mention."""

    definitions: dict[str, Place] = field(default_factory=dict)
    words: dict[str, tuple[vocabulary.Word, Place]] = field(default_factory=dict)
    checks: set[str] = field(default_factory=set)


@dataclass
class Notes:
    """What the emitters need to know about each node."""

    kinds: dict[ast.AST, Kind] = field(default_factory=dict)
    words: dict[ast.AST, vocabulary.Word] = field(default_factory=dict)


class Scope:
    """Types the formulas of one helper or rule."""

    def __init__(self, spec: model.Spec, notes: Notes, owner: model.Helper) -> None:
        self.spec = spec
        self.notes = notes
        self.owner = owner
        self.names = dict(owner.args)
        self.uses = Uses()

    def place(self, node: ast.AST) -> Place:
        return Place(self.owner.place.file, getattr(node, "lineno", self.owner.place.line))

    def fault(self, node: ast.AST, cause: str) -> SpecError:
        return SpecError(self.place(node), cause)

    def expect(self, node: ast.expr, wanted: Kind) -> None:
        found = self.kind(node)
        if not wanted.accepts(found):
            raise self.fault(node, f"`{ast.unparse(node)}` is {found}, but {wanted} is needed")

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Name(name)])):
                self.check(node, name)
            case ast.Expr(ast.Call() | ast.Constant(str()) as value):
                self.kind(value)
            case ast.Assign([ast.Name(name)], value):
                self.bind(name, self.kind(value))
            case ast.Assign([ast.Subscript() as target], value):
                self.expect(value, self.kind(target))
            case ast.Assign([ast.Tuple(targets)], value):
                kind = self.kind(value)
                names = [target.id for target in targets if isinstance(target, ast.Name)]
                if kind.base != "tuple" or len(kind.parts) != len(names):
                    raise self.fault(node, f"cannot unpack {kind} into {len(targets)} names")
                for name, part in zip(names, kind.parts):
                    self.bind(name, part)
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                self.names[name] = self.notes.kinds[node] = self.annotation(annotation)
                self.expect(value, self.names[name])
            case ast.Return(ast.expr() as value):
                self.expect(value, self.owner.returns)
            case ast.If(test, body, otherwise):
                self.expect(test, BOOL)
                self.block(body + otherwise)
            case ast.For(ast.Name(name), values, body, []):
                self.expect(values, list_of(ANY))
                self.names[name] = next(iter(self.notes.kinds[values].parts), ANY)
                self.block(body)
            case _:
                raise self.fault(node, f"`{ast.unparse(node).splitlines()[0]}` is not allowed")

    def bind(self, name: str, kind: Kind) -> None:
        # A name keeps its first type, and so its axis names.
        if name not in self.names or not self.names[name].accepts(kind):
            self.names[name] = kind

    def annotation(self, node: ast.expr) -> Kind:
        layouts, records = (
            [name for name, each in self.spec.definitions.items() if isinstance(each, sort)]
            for sort in (model.Layout, model.Record)
        )
        kind = read_kind(node, layouts, records)
        if kind is None:
            raise self.fault(node, f"unknown type `{ast.unparse(node)}`")
        return kind

    def check(self, node: ast.AST, name: str) -> None:
        if name not in self.owner.checks:
            raise self.fault(node, f"unknown check `{name}`")
        self.uses.checks.add(name)
        self.expect(self.owner.checks[name].require, BOOL)
        for piece in self.owner.checks[name].message:
            if not isinstance(piece, str):
                self.kind(piece)

    def kind(self, node: ast.expr) -> Kind:
        self.notes.kinds[node] = self._kind(node)
        return self.notes.kinds[node]

    def _kind(self, node: ast.expr) -> Kind:
        match node:
            case ast.Constant(value) if type(value) in _LITERALS:
                return _LITERALS[type(value)]
            case ast.Name(name):
                return self.name(node, name)
            case ast.Attribute(owner, name):
                return self.attribute(node, owner, name)
            case ast.Subscript(owner, index):
                return self.subscript(node, self.kind(owner), index)
            case ast.Call():
                return self.call(node)
            case ast.List(items):
                kinds = [
                    self.kind(item.value).parts[0]
                    if isinstance(item, ast.Starred)
                    else self.kind(item)
                    for item in items
                ]
                return list_of(kinds[0] if kinds else ANY)
            case ast.Tuple(items):
                return Kind("tuple", tuple(map(self.kind, items)))
            case ast.BinOp(left, op, right) if isinstance(op, _ARITHMETIC):
                kind = self.combined([left, right])
                return FLOAT if kind == INT and isinstance(op, ast.Div) else kind
            case ast.UnaryOp(ast.USub(), operand):
                return self.kind(operand)
            case ast.UnaryOp(ast.Not(), operand):
                self.expect(operand, BOOL)
                return BOOL
            case ast.BoolOp(_, operands):
                for operand in operands:
                    self.expect(operand, BOOL)
                return BOOL
            case ast.Compare(left, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
                self.kind(left)
                return BOOL
            case ast.Compare(left, [ast.In()], [right]):
                self.expect(right, list_of(self.kind(left)))
                return BOOL
            case ast.Compare(left, [op], [right]) if not isinstance(
                op, ast.Is | ast.IsNot | ast.NotIn
            ):
                return list_of(BOOL) if self.combined([left, right]).is_vector else BOOL
            case ast.IfExp(test, body, otherwise):
                self.expect(test, BOOL)
                first, second = self.kind(body), self.kind(otherwise)
                kind = second if first == NONE else first
                return kind.or_none() if NONE in (first, second) else kind
        raise self.fault(node, f"`{ast.unparse(node)}` is not allowed")

    def combined(self, operands: list[ast.expr]) -> Kind:
        """The type of an operation that broadcasts its operands."""
        kinds = [self.kind(operand) for operand in operands]
        for base in ("tensor", "list", "axis", "float"):
            for kind in kinds:
                if kind.base == base:
                    return TENSOR if kind.is_tensor else kind
        return kinds[0]

    def name(self, node: ast.expr, name: str) -> Kind:
        if name in self.names:
            return self.names[name]
        constant = self.spec.definitions.get(name)
        if not isinstance(constant, model.Constant):
            raise self.fault(node, f"unknown name `{name}`")
        self.uses.definitions.setdefault(name, self.place(node))
        return _LITERALS[type(constant.value)]

    def attribute(self, node: ast.expr, owner: ast.expr, name: str) -> Kind:
        layout = self.spec.definitions.get(owner.id) if isinstance(owner, ast.Name) else None
        if isinstance(layout, model.Layout):
            if name not in layout.axes:
                raise self.fault(node, f"`{layout.name}` has no axis `{name}`")
            return AXIS
        kind = self.kind(owner)
        definition = self.spec.definitions.get(kind.label)
        if isinstance(definition, model.Record) and name in definition.fields:
            return definition.fields[name]
        if isinstance(definition, model.Layout) and name in definition.axes:
            return INTS if name == definition.starred else INT
        if kind.is_tensor and name in vocabulary.ATTRIBUTES:
            return self.word(node, name, vocabulary.ATTRIBUTES[name]).returns or ANY
        raise self.fault(node, f"`{ast.unparse(owner)}` is {kind}, which has no `{name}`")

    def subscript(self, node: ast.expr, kind: Kind, index: ast.expr) -> Kind:
        match kind.base, index:
            case "tuple", ast.Constant(int(number)) if number < len(kind.parts):
                self.kind(index)
                return kind.parts[number]
            case "list", ast.Slice(ast.expr() as lower, None, None):
                self.kind(lower)
                return kind
            case "list" | "tensor", _ if self.kind(index) in (INT, AXIS):
                return TENSOR if kind.is_tensor else kind.parts[0]
        raise self.fault(node, f"`{ast.unparse(node)}` is not a valid index of {kind}")

    def word(self, node: ast.expr, name: str, word: vocabulary.Word) -> vocabulary.Word:
        self.notes.words[node] = word
        self.uses.words.setdefault(name, (word, self.place(node)))
        return word

    def call(self, node: ast.Call) -> Kind:
        name = ast.unparse(node.func)
        definition = self.spec.definitions.get(name)
        if name == "replace" and len(node.args) == 1:
            definition = self.spec.definitions.get(self.kind(node.args[0]).label)
        if isinstance(definition, model.Record):
            return self.construct(node, definition)
        if isinstance(definition, model.Helper | model.Primitive):
            if node.keywords or len(node.args) != len(definition.args):
                raise self.fault(node, f"`{name}` takes ({', '.join(definition.args)}) by position")
            for arg, wanted in zip(node.args, definition.args.values()):
                self.expect(arg, wanted)
            self.uses.definitions.setdefault(name, self.place(node))
            return definition.returns if isinstance(definition, model.Helper) else TENSOR
        if name in vocabulary.FUNCTIONS:
            return self.apply(node, name, vocabulary.FUNCTIONS[name], node.args)
        if isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) != "torch":
            name = node.func.attr
            if name in vocabulary.METHODS:
                return self.apply(
                    node, name, vocabulary.METHODS[name], [node.func.value, *node.args]
                )
        raise self.fault(node, f"unknown name `{name}`")

    def apply(self, node: ast.Call, name: str, word: vocabulary.Word, args: list[ast.expr]) -> Kind:
        self.word(node, name, word)
        kinds = [self.kind(arg) for arg in [*args, *(each.value for each in node.keywords)]]
        for index in word.axes:
            if index < len(args) and kinds[index] not in (AXIS, list_of(AXIS)):
                raise self.fault(
                    node, f"`{name}` needs a named axis, not `{ast.unparse(args[index])}`"
                )
        if word.returns:
            return word.returns
        return list_of(kinds[0]) if name == "repeat" else self.combined(args)

    def construct(self, node: ast.Call, record: model.Record) -> Kind:
        given = {each.arg: each.value for each in node.keywords}
        missing = [] if node.args else [name for name in record.fields if name not in given]
        if missing:
            raise self.fault(node, f"`{record.name}` needs `{missing[0]}`")
        for name, value in given.items():
            if name not in record.fields:
                raise self.fault(node, f"`{record.name}` has no `{name}`")
            self.expect(value, record.fields[name])
        self.uses.definitions.setdefault(record.name, self.place(node))
        return Kind("record", label=record.name)
