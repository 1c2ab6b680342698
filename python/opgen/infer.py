"""Gives every expression a type, and refuses what would not mean the same in every target."""

from __future__ import annotations

import ast
import difflib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from . import model, trees, vocabulary
from .kinds import ANY, BOOL, FAULTY, FLOAT, INT, NONE, STR, TENSOR, Kind, list_of, tuple_of
from .signatures import Parameter, read_signature
from .source import Place, SpecError, report

_LITERALS = {bool: BOOL, int: INT, float: FLOAT, str: STR, type(None): NONE}
_ON_TENSORS = (ast.Add, ast.Sub, ast.Mult, ast.Div)
# The targets round `//` and `%` of floats differently.
_ON_WHOLE = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod)


class _OwnFault(SpecError):
    """A fault that no other can explain."""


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

    def literal(self, node: ast.expr) -> int | float | None:
        """The value of a number that is written out, or of a constant that is one."""
        if isinstance(constant := self.definitions.get(node), model.Constant):
            node = constant.value
        match node:
            case ast.Constant(int(value) | float(value)):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
                return -value
        return None

    def whole_number(self, node: ast.expr) -> int | None:
        value = self.literal(node)
        return value if isinstance(value, int) else None

    def may_divide_by_zero(self, node: ast.expr) -> bool:
        """Python then raises, where the other targets need to be told to."""
        match node:
            case ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), right):
                return self.kinds[node].is_number and not self.literal(right)
        return False

    def may_leave_domain(self, node: ast.expr) -> bool:
        """Python then has no float to give, where the other targets give NaN or an infinity."""
        match node:
            case ast.BinOp(left, ast.Pow(), right):
                operands = [left, right]
            case ast.Call(ast.Attribute(ast.Name("math")), operands):
                pass
            case _:
                return False
        is_safe = all((self.literal(each) or 0) > 0 for each in operands[:1])
        return self.kinds[node] == FLOAT and not (is_safe and self.literal(operands[-1]))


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
        # The generators that a word uses up at once.
        self.consumed: set[ast.AST] = set()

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
        try:
            kind = self._kind(node)
        except SpecError as error:
            kind = FAULTY
            if isinstance(node, ast.Call):
                for arg in [*node.args, *(each.value for each in node.keywords)]:
                    if not isinstance(arg, ast.GeneratorExp | ast.Starred):
                        self.kind(arg)
            self.note_fault(node, error)
        self.notes.kinds[node] = kind
        return kind

    def note_fault(self, node: ast.AST, error: SpecError) -> None:
        """Report a fault, unless it may follow from one in a part of the same code."""
        parts = (self.notes.kinds.get(each) for each in ast.walk(node) if each is not node)
        if isinstance(error, _OwnFault) or FAULTY not in parts:
            report(error)

    def unknown(self, node: ast.expr, name: str, known: Iterable[str]) -> SpecError:
        close = difflib.get_close_matches(name, [*known], 1, 0.8)
        hint = f"; did you mean `{close[0]}`?" if close else ""
        return _OwnFault(self.place(node), f"unknown name `{name}`{hint}")

    def _kind(self, node: ast.expr) -> Kind:
        match node:
            case ast.Constant(value) if type(value) in _LITERALS:
                return _LITERALS[type(value)]
            case ast.Name(name):
                if name in self.names:
                    return self.names[name]
                if isinstance(constant := self.lookup(node, name), model.Constant):
                    return self.typed(constant)
                if name == trees.UNREADABLE or self.is_broken(name):
                    return FAULTY
                if constant and getattr(self.owner, "role", None) == model.Role.CHOICE:
                    return ANY
                raise self.unknown(node, name, self.names)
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
            case ast.GeneratorExp() if node not in self.consumed:
                raise self.refusal(node, " here: write a list, in square brackets")
            case ast.ListComp(value, [loop]) | ast.GeneratorExp(value, [loop]) if not loop.ifs:
                outer = dict(self.names)
                self.bind_loop(loop.target, loop.iter)
                kind, self.names = list_of(self.kind(value)), outer
                return kind
            case ast.BinOp(ast.Call(ast.Name("range"))):
                raise self.refusal(node, ": write `[*range(...)]`")
            case ast.BinOp(left, ast.Pow(), right) if self.kind(left) == self.kind(right) == INT:
                if (power := self.notes.whole_number(right)) is None:
                    hint = ": its type would depend on the sign of the power. Write"
                    raise self.refusal(node, f"{hint} `2.0 ** n`, or `math.prod([2] * n)`")
                return INT if power >= 0 else FLOAT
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
        if FAULTY in kinds:
            return FAULTY
        found = next((k for k in kinds if k not in (NONE, ANY, list_of(ANY))), kinds[0])
        if any(kind == NONE or kind.optional for kind in kinds):
            found = found.or_none()
        if not all(map(found.accepts, kinds)):
            raise self.fault(node, f"`{ast.unparse(node)}` mixes {' and '.join(map(str, kinds))}")
        return found

    def item(self, values: ast.expr) -> Kind:
        self.expect(values, list_of(ANY))
        if self.notes.kinds[values] == FAULTY:
            return FAULTY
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
            elif left.base == right.base == "int" and isinstance(op, _ON_WHOLE):
                return INT
            elif isinstance(op, (*_ON_TENSORS, ast.Pow)):
                return FLOAT
        raise self.refusal(node, f" on {left} and {right}")

    def comparison(self, node: ast.expr, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Kind:
        first = self.kind(left)
        if isinstance(op, ast.In | ast.NotIn):
            self.expect(right, list_of(first))
            is_valid = first.is_scalar or first == ANY
        elif isinstance(op, ast.Is | ast.IsNot):
            is_valid = self.kind(right) == NONE
        elif isinstance(op, ast.Eq | ast.NotEq) and (first.optional or self.kind(right).optional):
            raise self.refusal(
                node, " on what may be None: give it a plain type, as in `n: int = a`"
            )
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
        if key not in self.spec.definitions:
            return None
        self.uses.definitions.setdefault(key, self.place(node))
        self.notes.definitions[node] = self.spec.definitions[key]
        return self.spec.definitions[key]

    def is_broken(self, name: str) -> bool:
        """Whether a name's definition could not be read."""
        key = self.spec.module_of(self.owner).names.get(name)
        return key is not None and key not in self.spec.definitions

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
            kind = self.kind(owner)
            known = methods.get(kind.base, {})
            if kind == FAULTY:
                known = vocabulary.METHODS | vocabulary.LIST_METHODS
            if name in known:
                return self.apply(node, name, known[name], node.args)
            raise self.unknown(node, name, known)
        if self.is_broken(name):
            return FAULTY
        raise self.unknown(
            node, name, [*vocabulary.FUNCTIONS, *self.spec.module_of(self.owner).names]
        )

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
        if name in ("all", "any", "sum", "min", "max", "math.prod"):
            self.consumed.update(args)
        kinds = [self.kind(arg) for arg in args]
        named = [(str(each.arg), self.kind(each.value)) for each in keywords]
        forms = [each.strip() for each in word.takes.split(";")]
        matches = (read_signature(form).bind(kinds, named) for form in forms)
        if (bound := next((each for each in matches if each is not None), None)) is None:
            given = ", ".join([*map(str, kinds), *(f"{key}={kind}" for key, kind in named)])
            cause = f"`{name}` takes ({') or ('.join(forms)}), not ({given})"
            raise _OwnFault(self.place(node), cause)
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
