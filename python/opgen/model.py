"""The spec as plain records that know no target language.

Formulas stay Python syntax trees, whose line numbers are those of the spec file.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Any

from .kinds import Kind
from .source import Place


@dataclass(frozen=True)
class Named:
    name: str
    place: Place

    @property
    def module(self) -> str:
        """The stem of the defining spec file, which generated files share."""
        return self.place.file.rpartition("/")[2].removesuffix(".yaml")


@dataclass(frozen=True)
class Constant(Named):
    doc: str
    value: int | float


@dataclass(frozen=True)
class Layout(Named):
    """Names for the axes of a tensor. The `starred` one stands for any number of axes."""

    axes: tuple[str, ...]
    starred: str | None

    def number(self, axis: str) -> int:
        """The axis from 0, or from the end if it follows the starred one."""
        index = self.axes.index(axis)
        follows = self.starred is not None and index > self.axes.index(self.starred)
        return index - len(self.axes) if follows else index


@dataclass(frozen=True)
class Record(Named):
    doc: str
    fields: dict[str, Kind]


@dataclass(frozen=True)
class Check(Named):
    require: ast.expr
    message: tuple[str | ast.expr, ...]


@dataclass(frozen=True)
class Helper(Named):
    doc: str
    args: dict[str, Kind]
    returns: Kind
    body: list[ast.stmt]
    checks: dict[str, Check] = field(default_factory=dict)
    memoize: bool = False


@dataclass(frozen=True)
class Joint:
    """One kernel for all gradients, used when two of `among` are wanted and no graph is."""

    among: tuple[str, ...]
    when: ast.expr
    kernel: Helper


@dataclass(frozen=True)
class Primitive(Named):
    doc: str
    args: dict[str, Kind]
    kernel: Helper
    grads: dict[str, ast.expr]
    skip: dict[str, ast.expr]
    tangents: dict[str, ast.expr]
    joint: Joint | None

    @property
    def tensors(self) -> list[str]:
        return [name for name, kind in self.args.items() if kind.is_tensor]

    def users(self, tensor: str) -> list[str]:
        """The arguments whose gradient rule mentions `tensor`."""
        return [name for name, rule in self.grads.items() if tensor in names_in(rule)]


@dataclass(frozen=True)
class Parameter:
    type: str
    doc: str
    default: ast.expr | None
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Function(Named):
    """A public function. Variants of one `family` share a help page."""

    family: str
    title: str
    doc: str
    parameters: dict[str, Parameter]
    returns: str
    code: Helper


@dataclass(frozen=True)
class Case(Named):
    """One call for the tests. If it `fails` a check, `message` is the whole error text."""

    call: str
    args: dict[str, Any]
    route: str | None
    fails: str | None
    message: str | None


Definition = Constant | Layout | Record | Helper | Primitive | Function


@dataclass(frozen=True)
class Spec:
    modules: dict[str, str]
    definitions: dict[str, Definition]
    cases: dict[str, Case]

    def in_module(self, module: str) -> list[Definition]:
        return [each for each in self.definitions.values() if each.module == module]

    @property
    def functions(self) -> list[Function]:
        return [each for each in self.definitions.values() if isinstance(each, Function)]

    def example(self, function: Function) -> Case:
        """The function's first passing case."""
        return next(c for c in self.cases.values() if c.call == function.name and not c.fails)


def names_in(*trees: ast.AST) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
