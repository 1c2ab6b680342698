"""Gives every expression a type, and refuses what would not mean the same in every target."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from . import model, vocabulary
from .kinds import ANY, BOOL, FLOAT, INT, NONE, STR, TENSOR, Kind, list_of, tuple_of
from .signatures import Parameter, read_signature
from .source import Place, SpecError

_LITERALS = {bool: BOOL, int: INT, float: FLOAT, str: STR, type(None): NONE}
_ON_TENSORS = (ast.Add, ast.Sub, ast.Mult, ast.Div)
_ON_NUMBERS = (*_ON_TENSORS, ast.FloorDiv, ast.Mod, ast.Pow)


@dataclass
class Uses:
    """What some code refers to, each with the place of a mention."""

    definitions: dict[str, Place] = field(default_factory=dict)
    words: list[tuple[str, vocabulary.Word, Place]] = field(default_factory=list)
    keywords: list[tuple[str, Place]] = field(default_factory=list)
    variables: set[str] = field(default_factory=set)


@dataclass
class Notes:
    """What the emitters need to know about each node."""

    kinds: dict[ast.AST, Kind] = field(default_factory=dict)
    words: dict[ast.AST, vocabulary.Word] = field(default_factory=dict)
    parameters: dict[ast.AST, Parameter] = field(default_factory=dict)
    definitions: dict[ast.AST, model.Definition] = field(default_factory=dict)


class Expressions:
    """Types the expressions of one definition. `typed` gives another's type, or its result's."""

    def __init__(
        self,
        spec: model.Spec,
        notes: Notes,
        owner: model.Named,
        typed: Callable[[model.Definition], Kind],
    ) -> None:
        self.spec = spec
        self.notes = notes
        self.owner = owner
        self.typed = typed
        self.names: dict[str, Kind] = {}
        self.uses = Uses()

    def place(self, node: ast.AST) -> Place:
        return Place(self.owner.place.file, getattr(node, "lineno", self.owner.place.line))

    def fault(self, node: ast.AST, cause: str) -> SpecError:
        return SpecError(self.place(node), cause)

    def refusal(self, node: ast.AST, hint: str = "") -> SpecError:
        return self.fault(node, f"`{ast.unparse(node).splitlines()[0]}` is not allowed{hint}")

    def expect(self, node: ast.expr, wanted: Kind) -> None:
        found = self.kind(node)
        if not wanted.accepts(found):
            # Blame the part that is at fault, on its own line.
            if isinstance(node, ast.Tuple):
                for each, part in zip(node.elts, wanted.parts if wanted.base == "tuple" else ()):
                    self.expect(each.body if isinstance(each, ast.IfExp) else each, part)
            raise self.fault(node, f"`{ast.unparse(node)}` is {found}, but {wanted} is needed")
        if found == list_of(ANY) and wanted.base == "list":
            self.notes.kinds[node] = wanted

    def kind(self, node: ast.expr) -> Kind:
        self.notes.kinds[node] = self._kind(node)
        return self.notes.kinds[node]

    def _kind(self, node: ast.expr) -> Kind:
        match node:
            case ast.Constant(value) if type(value) in _LITERALS:
                return _LITERALS[type(value)]
            case ast.Name(name):
                if name in self.names:
                    return self.names[name]
                if isinstance(constant := self.lookup(node, name), model.Constant):
                    return self.typed(constant)
                raise self.fault(node, f"unknown name `{name}`")
            case ast.Attribute() if (name := ast.unparse(node)) in vocabulary.CONSTANTS:
                return self.apply(node, name, vocabulary.CONSTANTS[name], [])
            case ast.Attribute(owner, name):
                return self.attribute(node, owner, name)
            case ast.Subscript(owner, index):
                return self.subscript(node, self.kind(owner), index)
            case ast.Call():
                return self.call(node)
            case ast.List(items):
                kinds = [
                    self.item(e.value) if isinstance(e, ast.Starred) else self.kind(e)
                    for e in items
                ]
                return list_of(self.common(node, kinds) if kinds else ANY)
            case ast.Tuple(items):
                return tuple_of(*map(self.kind, items))
            case ast.ListComp(value, [loop]) | ast.GeneratorExp(value, [loop]) if not loop.ifs:
                outer = dict(self.names)
                self.bind_loop(loop.target, loop.iter)
                kind, self.names = list_of(self.kind(value)), outer
                return kind
            case ast.BinOp(left, op, right):
                return self.arithmetic(node, self.kind(left), op, self.kind(right))
            case ast.UnaryOp(ast.USub(), operand):
                return self.arithmetic(node, INT, ast.Sub(), self.kind(operand))
            case ast.UnaryOp(ast.Not(), operand):
                self.expect(operand, BOOL)
                return BOOL
            case ast.BoolOp(_, operands):
                for operand in operands:
                    self.expect(operand, BOOL)
                return BOOL
            case ast.Compare(left, [op], [right]):
                return self.comparison(node, left, op, right)
            case ast.IfExp(test, body, otherwise):
                self.expect(test, BOOL)
                return self.common(node, [self.kind(body), self.kind(otherwise)])
        raise self.refusal(node)

    def common(self, node: ast.expr, kinds: list[Kind]) -> Kind:
        """The one type of several values, of which some may be None."""
        found = next((k for k in kinds if k not in (NONE, ANY, list_of(ANY))), kinds[0])
        if any(kind == NONE or kind.optional for kind in kinds):
            found = found.or_none()
        if not all(map(found.accepts, kinds)):
            raise self.fault(node, f"`{ast.unparse(node)}` mixes {' and '.join(map(str, kinds))}")
        return found

    def item(self, values: ast.expr) -> Kind:
        self.expect(values, list_of(ANY))
        return next(iter(self.notes.kinds[values].parts), ANY)

    def bind_loop(self, target: ast.expr, values: ast.expr) -> None:
        match target, values:
            case ast.Name(name), _:
                self.names[name] = self.item(values)
            case ast.Tuple(names), ast.Call(ast.Name("zip"), args, []) if len(names) == len(args):
                kinds = list(map(self.item, args))
                for each, kind in zip(names, kinds):
                    if not isinstance(each, ast.Name):
                        raise self.refusal(target)
                    self.names[each.id] = kind
            case _:
                raise self.refusal(target, ": loop over a list, or over `zip` of several")
        self.uses.variables |= self.names.keys()

    def arithmetic(self, node: ast.expr, left: Kind, op: ast.operator, right: Kind) -> Kind:
        if left.base == "list" and right == INT and isinstance(op, ast.Mult):
            return left
        if all(kind.is_number or kind.is_tensor for kind in (left, right)):
            if left.is_tensor or right.is_tensor:
                is_power = isinstance(op, ast.Pow) and left.is_tensor
                is_product = isinstance(op, ast.MatMult) and left.is_tensor and right.is_tensor
                if isinstance(op, _ON_TENSORS) or is_power or is_product:
                    return TENSOR
            elif isinstance(op, _ON_NUMBERS):
                is_whole = left.base == right.base == "int" and not isinstance(
                    op, ast.Div | ast.Pow
                )
                return INT if is_whole else FLOAT
        raise self.refusal(node, f" on {left} and {right}")

    def comparison(self, node: ast.expr, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Kind:
        first = self.kind(left)
        if isinstance(op, ast.In | ast.NotIn):
            self.expect(right, list_of(first))
            is_valid = first.is_scalar or first == ANY
        elif isinstance(op, ast.Is | ast.IsNot):
            is_valid = self.kind(right) == NONE
        elif first.is_number:
            is_valid = self.kind(right).is_number
        else:
            self.expect(right, first)
            is_valid = first.is_scalar and isinstance(op, ast.Eq | ast.NotEq)
        if not is_valid:
            raise self.refusal(node, f" on {first}")
        return BOOL

    def lookup(self, node: ast.expr, name: str) -> model.Definition | None:
        key = self.spec.module_of(self.owner).names.get(name)
        if key is None:
            return None
        self.uses.definitions.setdefault(key, self.place(node))
        self.notes.definitions[node] = self.spec.definitions[key]
        return self.spec.definitions[key]

    def attribute(self, node: ast.expr, owner: ast.expr, name: str) -> Kind:
        kind = self.kind(owner)
        if kind.base == "record" and name in self.spec.record(kind).fields:
            return self.spec.record(kind).fields[name]
        if kind.is_tensor and name in vocabulary.ATTRIBUTES:
            return self.apply(node, name, vocabulary.ATTRIBUTES[name], [])
        raise self.fault(node, f"`{ast.unparse(owner)}` is {kind}, which has no `{name}`")

    def subscript(self, node: ast.expr, kind: Kind, index: ast.expr) -> Kind:
        match kind.base, index:
            case "tuple", ast.Constant(int(number)) if number < len(kind.parts):
                self.kind(index)
                return kind.parts[number]
            case "list", ast.Slice(lower, upper, None):
                for bound in filter(None, (lower, upper)):
                    self.expect(bound, INT)
                return kind
            case "list", _ if ast.unparse(index) == "::-1":
                return kind
            case "list", _:
                self.expect(index, INT)
                return kind.parts[0]
        raise self.fault(node, f"`{ast.unparse(node)}` is not a valid index of {kind}")

    def call(self, node: ast.Call) -> Kind:
        name = ast.unparse(node.func)
        if name in self.names:
            raise self.fault(node, f"`{name}` is a variable here, and cannot be called")
        match self.lookup(node, name):
            case model.Record() as record:
                return self.construct(node, record, record.fields.keys(), [])
            case model.Helper() as helper:
                if node.keywords or len(node.args) != len(helper.args):
                    raise self.fault(node, f"`{name}` takes ({', '.join(helper.args)}) by position")
                for arg, wanted in zip(node.args, helper.args.values()):
                    self.expect(arg, ANY if wanted.base == "fact" else wanted)
                return self.typed(helper)
            case model.Function() as function:
                return self.call_public(node, function)
        if name == "replace" and len(node.args) == 1 and self.kind(node.args[0]).base == "record":
            return self.construct(node, self.spec.record(self.kind(node.args[0])), (), node.args)
        if name in vocabulary.FUNCTIONS:
            return self.apply(node, name, vocabulary.FUNCTIONS[name], node.args)
        if isinstance(node.func, ast.Attribute) and not re.fullmatch(r"(torch|math)[\w.]*", name):
            owner, name = node.func.value, node.func.attr
            methods = {"tensor": vocabulary.METHODS, "list": vocabulary.LIST_METHODS}
            if word := methods.get(self.kind(owner).base, {}).get(name):
                return self.apply(node, name, word, node.args)
        raise self.fault(node, f"unknown name `{name}`")

    def call_public(self, node: ast.Call, function: model.Function) -> Kind:
        parameters = function.family.parameters
        given = [*list(parameters)[: len(node.args)], *(each.arg for each in node.keywords)]
        needed = {name for name, each in parameters.items() if each.default is None}
        is_distinct = len({*given}) == len(node.args) + len(node.keywords)
        if not (is_distinct and needed <= {*given} <= parameters.keys()):
            raise self.fault(node, f"`{function.name}` takes ({', '.join(parameters)})")
        for arg in [*node.args, *(each.value for each in node.keywords)]:
            self.kind(arg)
        return TENSOR

    def apply(self, node: ast.expr, name: str, word: vocabulary.Word, args: list[ast.expr]) -> Kind:
        """The type of a word's result. `args` leaves out the owner of a method."""
        self.notes.words[node] = word
        self.uses.words.append((name, word, self.place(node)))
        keywords = getattr(node, "keywords", [])
        kinds = [self.kind(arg) for arg in args]
        named = [(str(each.arg), self.kind(each.value)) for each in keywords]
        forms = [each.strip() for each in word.takes.split(";")]
        matches = (read_signature(form).bind(kinds, named) for form in forms)
        if (bound := next((each for each in matches if each is not None), None)) is None:
            given = ", ".join([*map(str, kinds), *(f"{key}={kind}" for key, kind in named)])
            raise self.fault(node, f"`{name}` takes ({') or ('.join(forms)}), not ({given})")
        for arg, parameter in zip([*args, *(each.value for each in keywords)], bound):
            self.notes.parameters[arg] = parameter
            if self.notes.kinds[arg] == list_of(ANY):
                self.expect(arg, parameter.takes(list_of(ANY)) or ANY)
        for key in vocabulary.KERNEL_KEYWORDS & dict(named).keys():
            self.uses.keywords.append((f"{name}({key}=)", self.place(node)))
        if word.returns:
            return word.returns
        # The others take numbers, or one list of them.
        numbers = list(kinds[0].parts) if len(kinds) == 1 and kinds[0].base == "list" else kinds
        if not numbers or not all(kind.is_number for kind in numbers):
            raise self.fault(node, f"`{name}` takes numbers")
        return self.common(node, numbers)

    def construct(
        self, node: ast.Call, record: model.Record, needed: Iterable[str], args: list[ast.expr]
    ) -> Kind:
        given = {each.arg: each.value for each in node.keywords}
        if node.args != args:
            raise self.fault(node, f"`{record.name}` takes its fields by name")
        for name in needed:
            if name not in given:
                raise self.fault(node, f"`{record.name}` needs `{name}`")
        for key, value in given.items():
            if key not in record.fields:
                raise self.fault(node, f"`{record.name}` has no `{key}`")
            self.expect(value, record.fields[key])
        self.notes.definitions[node] = record
        return Kind("record", label=record.key)
