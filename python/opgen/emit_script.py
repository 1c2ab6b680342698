"""Writes the kernels as TorchScript, which the R package compiles on first use.

R has no binding for some of the stock kernels, and frees a temporary tensor only at its next
garbage collection. TorchScript has every kernel and frees temporaries at once.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from . import model, names
from .check import Program
from .emit_docs import banner
from .formatting import formatted
from .kinds import INT, Kind

PATH = "inst/kernels.torchscript"

_SAMPLES = {"int": 0, "float": 0.0, "bool": False, "str": ""}

_PRELUDE = f'''# {banner("spec/")}
# A record is a tuple of its fields, in the order that the spec gives them.

def prod(values: List[int]) -> int:
    """The product of some numbers."""
    result = 1
    for value in values:
        result *= value
    return result

def surely(condition: bool) -> bool:
    """A condition. Only Python's compiler can have a symbol for one."""
    return condition

def given(x: Optional[Tensor]) -> Tensor:
    """A tensor that is known to be there."""
    assert x is not None
    return x

def nonzero_int(number: int) -> int:
    """A divisor. A remainder by zero ends the process, even one that is only folded."""
    assert number != 0, "Division by zero."
    return 1 if number == 0 else number

def nonzero_float(number: float) -> float:
    """A divisor."""
    assert number != 0.0, "Division by zero."
    return number

def in_domain(number: float) -> float:
    """The result of a function that Python refuses for some numbers."""
    assert number - number == 0.0, "A number is outside a function's domain."
    return number
'''


def emit(program: Program, flat_names: dict[str, str]) -> dict[str, str]:
    definitions = program.spec.definitions.values()
    helpers = [e for e in definitions if isinstance(e, model.Helper) and e.key in program.in_script]
    return {PATH: script(program, flat_names, helpers)}


def script(program: Program, flat_names: dict[str, str], helpers: Iterable[model.Helper]) -> str:
    functions = [_Translator(program, flat_names, each).function() for each in helpers]
    return formatted("\n".join([_PRELUDE, *functions]))


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _call(name: str, *args: Any) -> ast.expr:
    return ast.Call(ast.Name(name), [*args], [])


class _Translator:
    """Copies a helper's syntax tree, with TorchScript's forms in place of those that it lacks."""

    def __init__(self, program: Program, flat_names: dict[str, str], helper: model.Helper) -> None:
        self.program = program
        self.notes = program.notes
        self.flat_names = flat_names
        self.helper = helper
        self.assigned = {
            node.id
            for top in helper.body
            for node in ast.walk(top)
            if isinstance(node, ast.Name) and isinstance(getattr(node, "ctx", None), ast.Store)
        }
        # The fields of arguments get names, which read better and can be tested for None.
        self.fields: dict[str, str] = {}
        # What loops run over. Anywhere else, a range has to become a list.
        self.looped: set[ast.AST] = set()

    def function(self) -> str:
        args = self.program.args(self.helper).items()
        listed = ", ".join(f"{name}: {self.annotation(kind)}" for name, kind in args)
        returns = self.annotation(self.helper.returns)
        (tree,) = ast.parse(
            f"def {self.flat_names[self.helper.key]}({listed}) -> {returns}: ..."
        ).body
        body = self.copy(self.helper.body)
        fields = ast.parse("\n".join(f"{name} = {item}" for item, name in self.fields.items())).body
        vars(tree)["body"] = [
            ast.Expr(ast.Constant(self.helper.doc.partition("\n")[0])),
            *fields,
            *body,
        ]
        return ast.unparse(ast.fix_missing_locations(tree))

    def annotation(self, kind: Kind) -> str:
        parts = self.program.spec.record(kind).fields.values() if kind.label else kind.parts
        text = str(Kind(kind.base))
        if parts:
            holder = "List" if kind.base == "list" else "Tuple"
            text = f"{holder}[{', '.join(map(self.annotation, parts))}]"
        return f"Optional[{text}]" if kind.optional else text

    def copy(self, node: Any) -> Any:
        if isinstance(node, list):
            return list(map(self.copy, node))
        if not isinstance(node, ast.AST):
            return node
        fields = ast.iter_fields(node)
        found = self.translated(node) or type(node)(**{key: self.copy(v) for key, v in fields})
        if node in self.notes.kinds and isinstance(node, ast.expr):
            if self.notes.may_leave_domain(node):
                return _call("in_domain", found)
        return found

    def translated(self, node: ast.AST) -> ast.AST | None:
        word = self.notes.words.get(node)
        match node, self.notes.definitions.get(node):
            case _, model.Constant(value=value):
                found: ast.AST = self.copy(value)
                return found
            case ast.Call(_, args, keywords), model.Record(fields=fields):
                given = {each.arg: self.copy(each.value) for each in keywords}
                return ast.Tuple([given.get(key) or self.field(args[0], key) for key in fields])
            case ast.Call(_, args), model.Helper(key=key):
                return ast.Call(ast.Name(self.flat_names[key]), self.copy(args), [])
            case ast.Call(_, args, keywords), _ if word and word.script:
                return ast.Call(_parsed(word.script), self.copy(args), self.copy(keywords))
            case ast.Attribute(), _ if word and word.script:
                return _parsed(word.script)
            case ast.Attribute(owner, name), _ if self.notes.kinds.get(owner, Kind("")).label:
                if node in self.notes.kinds:
                    return self.field(owner, name)
            case ast.AnnAssign(target, _, value), _:
                annotation = _parsed(self.annotation(self.notes.kinds[node]))
                is_empty = isinstance(value, ast.List) and not value.elts
                return ast.AnnAssign(target, annotation, value if is_empty else self.copy(value), 1)
            case ast.BinOp(left, op, right) as each, _ if self.notes.may_divide_by_zero(each):
                divisor = _call(f"nonzero_{self.notes.kinds[right].base}", self.copy(right))
                return ast.BinOp(self.copy(left), op, divisor)
            case ast.BinOp(left, ast.Pow(), right), _ if self.notes.kinds[node] == INT:
                return _call("int", ast.BinOp(self.copy(left), ast.Pow(), self.copy(right)))
            case ast.BinOp(left, ast.Mult(), right), _ if self.notes.kinds[node].base == "list":
                count = self.copy(right)
                if (self.notes.whole_number(right) or -1) < 0:
                    count = _call("max", count, ast.Constant(0))
                return ast.BinOp(self.copy(left), ast.Mult(), count)
            case ast.For(_, values) | ast.comprehension(_, values), _ if values not in self.looped:
                self.looped.add(values)
                return self.translated(node)
            case ast.Call(ast.Name("range"), args), _ if node not in self.looped:
                return _call("list", _call("range", *self.copy(args)))
            case ast.UnaryOp(ast.USub(), ast.UnaryOp(ast.USub(), operand)), _:
                # Its parser fails on two signs before a number.
                return ast.BinOp(ast.Constant(0), ast.Add(), self.copy(operand))
            case ast.GeneratorExp(value, loops), _:
                return ast.ListComp(self.copy(value), self.copy(loops))
            case ast.comprehension(ast.Tuple(targets), values), _:
                # Its parser needs brackets here, which `ast.unparse` would leave out.
                target = ast.Name(f"({', '.join(map(ast.unparse, targets))})")
                return ast.comprehension(target, self.copy(values), [], 0)
            case ast.List([]), _ if self.notes.kinds[node].is_vector:
                # An empty list would be taken for one of tensors.
                return _parsed(f"[{_SAMPLES[self.notes.kinds[node].parts[0].base]!r}][:0]")
            case ast.List(items), _ if any(isinstance(each, ast.Starred) for each in items):
                return self.joined(items)
            case ast.List(items), _:
                return self.listed(items)
        return None

    def field(self, owner: ast.expr, name: str) -> ast.expr:
        index = list(self.program.spec.record(self.notes.kinds[owner]).fields).index(name)
        item = ast.Subscript(self.copy(owner), ast.Constant(index))
        if ast.unparse(owner) not in self.helper.args.keys() - self.assigned:
            return item
        taken = {*self.program.uses[self.helper.key].variables, *self.flat_names.values()}
        fresh = names.fresh(f"{ast.unparse(owner)}_{name}", taken | {*self.fields.values()})
        return ast.Name(self.fields.setdefault(ast.unparse(item), fresh))

    def listed(self, items: list[ast.expr]) -> ast.expr:
        # Its parser takes a list that starts with a comprehension for that comprehension.
        copied = self.copy(items)
        return ast.List([_call("list", e) if isinstance(e, ast.ListComp) else e for e in copied])

    def joined(self, items: list[ast.expr]) -> ast.expr:
        parts: list[ast.expr] = []
        for is_starred, run in groupby(items, lambda each: isinstance(each, ast.Starred)):
            if not is_starred:
                parts.append(self.listed(list(run)))
            for each in run if is_starred else ():
                values = vars(each)["value"]
                copied = self.copy(values)
                parts.append(_call("list", copied) if len(items) == 1 else copied)
        result = parts[0]
        for part in parts[1:]:
            result = ast.BinOp(result, ast.Add(), part)
        return result
