"""Prints the maths of one point as Triton.

Tensors and floats are values of the running kernel. Whole numbers, flags, text and records are
fixed when it is compiled, and a function of those alone runs in the compiler.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterable
from typing import TypeVar

from . import model
from .check import Program
from .kinds import BOOL, FLOAT, INT, STR, Kind
from .source import Place, SpecError

Node = TypeVar("Node", bound=ast.AST)

_SIGNS = {"add_": "+", "eq": "==", "gt": ">", "le": "<=", "lt": "<", "mul_": "*"}
# Each word as Triton, from its arguments. `words` is styleganfix/_triton/words.py.
_WORDS = {
    **{name: f"words.{name}({{all}})" for name in "clamp nan_to_num sigmoid sign".split()},
    # Triton's own `exp` and `%` are not exact.
    **{name: f"libdevice.{name}({{all}})" for name in "exp expm1 fmod log1p tanh".split()},
    **{name: f"({{0}}) {sign} ({{1}})" for name, sign in _SIGNS.items()},
    "abs": "tl.abs({0})",
    "char": "({0}).to(tl.int8)",
    "floor": "tl.floor({0})",
    "len": "len({0})",
    "max": "tl.maximum({all})",
    "new_full": "tl.full(({0}).shape, {2}, ({0}).dtype)",
    "range": "tl.static_range({all})",
    "round": "libdevice.rint({0})",
    # With `alpha`, which rounds once.
    "torch.add": "libdevice.fma({1}, {2}, {0})",
    "torch.full_like": "tl.full(({0}).shape, {1}, ({0}).dtype)",
    "torch.minimum": "tl.minimum({all}, tl.PropagateNan.ALL)",
    "torch.ones_like": "tl.full(({0}).shape, 1.0, ({0}).dtype)",
    "torch.where": "tl.where({all})",
}


def _runs(kind: Kind) -> bool:
    return kind.is_tensor or kind == FLOAT


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class TritonPrinter:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.notes = program.notes
        # The fields that are read of each record, which are all that a kernel is compiled for.
        self.fields: dict[str, set[str]] = {}

    def module(self, roots: Iterable[str]) -> tuple[str, list[str]]:
        """The code of some definitions and of all that they use, and the names that it defines."""
        reached = self.program.reach(dict.fromkeys(roots), lambda _: True)
        found = [each for key, each in self.program.spec.definitions.items() if key in reached]
        functions = [self.function(each) for each in found if isinstance(each, model.Helper)]
        records = [self.program.spec.record(Kind("record", label=key)) for key in self.fields]
        names = [each.name for each in (*records, *found) if not isinstance(each, model.Constant)]
        return "\n".join([*map(self.record, records), *functions]), list(dict.fromkeys(names))

    def record(self, record: model.Record) -> str:
        read = (name for name in record.fields if name in self.fields[record.key])
        return "\n".join(
            [
                f"@dataclass(frozen=True)\nclass {record.name}:",
                f'    """The part of a `{record.name}` that a kernel is compiled for."""',
                *(f"    {name}: {record.fields[name]}" for name in read),
            ]
        )

    def function(self, helper: model.Helper) -> str:
        self.file = helper.place.file
        self.running = {name for name, kind in helper.args.items() if _runs(kind)}
        self.is_jit = bool(self.running)
        if self.is_jit:
            args = [
                f"{n}: tl.{'tensor' if n in self.running else 'constexpr'}" for n in helper.args
            ]
            head = f"@triton.jit\ndef {helper.name}({', '.join(args)}) -> Any:"
        else:
            args = [f"{name}: Any" for name in helper.args]
            head = f"@triton.constexpr_function\ndef {helper.name}({', '.join(args)}) -> Any:"
        (tree,) = ast.parse(f"{head} ...").body
        doc = ast.Expr(ast.Constant(helper.doc.partition("\n")[0]))
        vars(tree)["body"] = [doc, *self.block(helper.body)]
        return ast.unparse(ast.fix_missing_locations(tree))

    def fault(self, node: ast.AST, cause: str) -> SpecError:
        return SpecError(Place(self.file, vars(node)["lineno"]), cause)

    def is_fixed(self, node: ast.expr) -> bool:
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        return not names & self.running

    def block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        printed: list[ast.stmt] = []
        for i, node in enumerate(body):
            # Triton compiles what follows a `return` too, unless that is in another branch.
            if self.is_jit and isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return):
                rest = node.orelse + body[i + 1 :]
                return [*printed, ast.If(self.test(node.test), *map(self.block, (node.body, rest)))]
            printed.append(self.statement(node))
        return printed

    def statement(self, node: ast.stmt) -> ast.stmt:
        match node:
            case ast.If(test, body, otherwise):
                return ast.If(self.test(test), self.block(body), self.block(otherwise))
            case ast.For(target, values, body):
                return ast.For(target, self.expression(values), self.block(body), [])
            case ast.Assign([ast.Name() as target], value) if self.is_jit and self.is_fixed(value):
                # Otherwise a number would become a float32.
                return ast.AnnAssign(target, _parsed("tl.constexpr"), self.expression(value), 1)
            case ast.Assign([target]) if self.is_jit:
                self.running |= {n.id for n in ast.walk(target) if isinstance(n, ast.Name)}
        return self.with_parts_printed(node)

    def test(self, node: ast.expr) -> ast.expr:
        if not self.is_fixed(node):
            raise self.fault(node, "in Triton, a condition cannot depend on a tensor or a float")
        return self.expression(node)

    def with_parts_printed(self, node: Node) -> Node:
        printed = copy.copy(node)
        for name, part in ast.iter_fields(node):
            if isinstance(part, list):
                setattr(printed, name, list(map(self.expression, part)))
            elif isinstance(part, ast.expr):
                setattr(printed, name, self.expression(part))
        return printed

    def expression(self, node: ast.expr) -> ast.expr:
        if isinstance(constant := self.notes.definitions.get(node), model.Constant):
            return self.expression(constant.value)
        match node:
            case ast.Attribute(owner, name) if self.notes.kinds.get(owner, INT).label:
                if self.notes.kinds[node] not in (BOOL, INT, STR):
                    raise self.fault(node, f"Triton would compile a kernel for each `{name}`")
                self.fields.setdefault(self.notes.kinds[owner].label, set()).add(name)
            case ast.IfExp(test):
                self.test(test)
            case ast.Compare(left, [ast.In()], [ast.List(items)]) if self.is_jit:
                tests = (ast.Compare(self.expression(left), [ast.Eq()], [each]) for each in items)
                return ast.BoolOp(ast.Or(), list(tests))
            case ast.Call(ast.Attribute(ast.Name(name), "add_" | "mul_")) if self.is_jit:
                raise self.fault(node, f"in Triton, `{name}` cannot be changed in place")
            case ast.Call() if self.is_jit and node in self.notes.words:
                return self.word(node)
        return self.with_parts_printed(node)

    def word(self, node: ast.Call) -> ast.expr:
        name, args = ast.unparse(node.func), [*node.args, *(each.value for each in node.keywords)]
        if isinstance(node.func, ast.Attribute) and node.func.value in self.notes.kinds:
            name, args = node.func.attr, [node.func.value, *args]
        if name not in _WORDS:
            raise self.fault(node, f"`{name}` has no form in Triton")
        parts = [ast.unparse(self.expression(each)) for each in args]
        return _parsed(_WORDS[name].format(*parts, all=", ".join(parts)))
