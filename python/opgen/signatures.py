"""What a word takes: its signature, read from Python's notation, and the match of a call to it."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cache

from .kinds import ANY, BOOL, DEVICE, DTYPE, FLOAT, INT, INTS, Kind, list_of, read_kind

_NAMED = {
    "Axis": [INT],
    "Axes": [INTS],
    "Number": [INT, FLOAT],
    "Numbers": [INTS, list_of(FLOAT)],
    "Flags": [list_of(BOOL)],
    "List": [list_of(ANY)],
    "Dtype": [DTYPE],
    "Device": [DEVICE],
}


@dataclass(frozen=True)
class Parameter:
    """`is_axis` marks one that R counts from 1."""

    name: str
    kinds: tuple[Kind, ...]
    is_axis: bool = False
    is_needed: bool = True

    def takes(self, kind: Kind) -> Kind | None:
        """Which of its types a value has, if any."""
        return next((each for each in self.kinds if each.accepts(kind)), None)


@dataclass(frozen=True)
class Signature:
    """The first `unnamed` parameters go by position only, and `rest` takes any more."""

    positional: tuple[Parameter, ...]
    unnamed: int
    rest: Parameter | None
    named: tuple[Parameter, ...]

    def bind(self, args: list[Kind], keywords: list[tuple[str, Kind]]) -> list[Parameter] | None:
        """The parameter of each argument, or None if the call does not fit."""
        found = [*self.positional, *([self.rest] * len(args) if self.rest else [])][: len(args)]
        free = {each.name: each for each in self.positional[max(len(args), self.unnamed) :]}
        free |= {each.name: each for each in self.named}
        found += [free[name] for name, _ in keywords if name in free]
        kinds = [*args, *(kind for _, kind in keywords)]
        is_whole = all(each in found for each in self.positional + self.named if each.is_needed)
        fits = len(found) == len(kinds) and all(map(Parameter.takes, found, kinds))
        return found if is_whole and fits else None


def _kinds(node: ast.expr) -> list[Kind]:
    if isinstance(node, ast.BinOp):
        return _kinds(node.left) + _kinds(node.right)
    kind = read_kind(node, lambda _: None)
    return [kind] if kind else _NAMED[ast.unparse(node)]


def _parameter(arg: ast.arg, is_needed: bool) -> Parameter:
    assert arg.annotation
    is_axis = ast.unparse(arg.annotation).startswith(("Axis", "Axes"))
    return Parameter(arg.arg, tuple(_kinds(arg.annotation)), is_axis, is_needed)


@cache
def read_signature(text: str) -> Signature:
    (function,) = ast.parse(f"def word({text}): ...").body
    assert isinstance(function, ast.FunctionDef)
    args = function.args
    ordered = args.posonlyargs + args.args
    return Signature(
        tuple(_parameter(a, i < len(ordered) - len(args.defaults)) for i, a in enumerate(ordered)),
        len(args.posonlyargs),
        _parameter(args.vararg, False) if args.vararg else None,
        tuple(_parameter(a, d is None) for a, d in zip(args.kwonlyargs, args.kw_defaults)),
    )
