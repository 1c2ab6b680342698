"""The spec as plain records that know no target language.

Code stays Python syntax trees, whose line numbers are those of the spec file.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from .kinds import Kind, read_kind
from .source import Place, SpecError

COMMON = "common"
# The kernel that only Python has, and the module in which its point functions are printed.
TRITON, TRITON_MATHS = "triton", "triton_maths"
# The Python modules that a folder's YAML becomes. Its own code cannot take these names.
CHECKS, PRIMITIVES, FUNCTIONS = CONTRACT_MODULES = ("checks", "primitives", "functions")


@dataclass(frozen=True, eq=False)
class Named:
    name: str
    place: Place
    folder: str
    module: str

    @property
    def key(self) -> str:
        return f"{self.folder}.{self.module}.{self.name}"


@dataclass(frozen=True, eq=False)
class Constant(Named):
    doc: str
    value: ast.expr


@dataclass(frozen=True, eq=False)
class Record(Named):
    doc: str
    fields: dict[str, Kind]


class Role(Enum):
    PLAIN = auto()
    # Remembered by its arguments, of which a tensor counts by its shape, dtype and device.
    REMEMBERED = auto()
    # A kernel that other code calls. R runs it as TorchScript.
    KERNEL = auto()
    # A kernel that asks this build of torch a question, once.
    PROBE = auto()
    # Runs a primitive by its plan. It has no body: each emitter describes it to its runtime.
    NODE = auto()
    # Gives a kernel, by its name, for a plan to keep.
    CHOICE = auto()


@dataclass(frozen=True, eq=False)
class Helper(Named):
    doc: str
    args: dict[str, Kind]
    returns: Kind
    body: list[ast.stmt]
    role: Role = Role.PLAIN
    comments: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Check(Named):
    args: dict[str, Kind]
    require: ast.expr
    message: tuple[str | ast.expr, ...]


@dataclass(frozen=True, eq=False)
class Primitive(Named):
    """A tensor that has no rule in `grads` has no gradient.

    `keeps` names a second tensor that the kernels give, for the rules alone.
    """

    doc: str
    args: dict[str, Kind]
    forward: ast.expr
    stock: ast.expr | None
    stock_when: ast.expr | None
    facts: dict[str, ast.expr]
    shared: dict[str, ast.expr]
    grads: dict[str, ast.expr]
    skip: dict[str, ast.expr]
    weight: tuple[str, str] | None
    tangents: dict[str, ast.expr]
    keeps: str | None
    fills_zeros: bool

    @property
    def outputs(self) -> list[str]:
        return ["result", self.keeps] if self.keeps else ["result"]

    @property
    def tensors(self) -> list[str]:
        return [name for name, kind in self.args.items() if kind.is_tensor]


@dataclass(frozen=True)
class Entry:
    """How one kernel of a table computes a primitive.

    Its `part` is "" for the value, "grads" for all gradients `among` some, or "node" for what stock
    autograd records in place of our graph node.
    """

    kernel: str
    part: str
    doc: str
    place: Place
    primitive: str
    among: tuple[str, ...]
    is_pure: bool
    needs: list[ast.expr]
    pays: list[ast.expr]
    run: ast.expr

    def serves(self, primitive: Primitive) -> bool:
        return self.primitive == primitive.name


@dataclass(frozen=True)
class ArgumentType:
    annotation: str
    read: ast.expr
    is_axis: bool
    is_tensor: bool
    convert: ast.expr | None


@dataclass(frozen=True)
class Parameter:
    type: ArgumentType
    optional: bool
    doc: str
    default: ast.expr | None
    choices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Family(Named):
    """Public functions that share their code and a help page. Each variant fixes some names."""

    title: str
    doc: str
    variants: dict[str, dict[str, int]]
    parameters: dict[str, Parameter]
    returns: str
    cites: dict[str, Place]
    autocast: dict[str, ast.expr]
    checks: list[ast.expr]
    plan: ast.expr | None
    body: list[ast.stmt]


@dataclass(frozen=True, eq=False)
class Function(Named):
    family: Family


@dataclass(frozen=True, eq=False)
class Case(Named):
    """One call for the tests. If it `fails` a check, `message` is the whole error text."""

    call: str
    args: dict[str, Any]
    fails: str | None
    message: str | None


Definition = Constant | Record | Helper | Function


@dataclass
class Module:
    """A `.py` file, or a part of a folder's YAML. `names` gives the key of each name in scope."""

    folder: str
    name: str
    file: str
    doc: str
    text: str | None = None
    names: dict[str, str] = field(default_factory=dict)


@dataclass
class TritonKernel:
    """A folder's `triton` kernel, with the text of its files and its launchers' parameters.

    `used` has the keys of the definitions that it needs, and `printed` those needed as Triton.
    """

    entries: list[Entry]
    files: dict[str, str] = field(default_factory=dict)
    launchers: dict[str, list[str]] = field(default_factory=dict)
    printed: list[str] = field(default_factory=list)
    used: list[str] = field(default_factory=list)


@dataclass
class Spec:
    modules: dict[tuple[str, str], Module] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    records: set[str] = field(default_factory=set)
    checks: dict[str, Check] = field(default_factory=dict)
    primitives: list[Primitive] = field(default_factory=list)
    entries: dict[str, list[Entry]] = field(default_factory=dict)
    triton: dict[str, TritonKernel] = field(default_factory=dict)
    families: list[Family] = field(default_factory=list)
    cases: dict[str, Case] = field(default_factory=dict)
    papers: dict[str, str] = field(default_factory=dict)
    # The keys of the helpers that hand-written code calls.
    exports: list[str] = field(default_factory=list)

    def define(self, new: Definition) -> None:
        if old := self.definitions.get(new.key):
            raise already_defined(new, old)
        self.definitions[new.key] = new

    def module_of(self, each: Named) -> Module:
        return self.modules[each.folder, each.module]

    def in_module(self, module: Module) -> list[Definition]:
        return [each for each in self.definitions.values() if self.module_of(each) is module]

    def kind(self, annotation: ast.expr, module: Module) -> Kind:
        def record(name: str) -> str | None:
            return key if (key := module.names.get(name)) in self.records else None

        if kind := read_kind(annotation, record):
            return kind
        place = Place(module.file, annotation.lineno)
        raise SpecError(place, f"unknown type `{ast.unparse(annotation)}`")

    def record(self, kind: Kind) -> Record:
        found = self.definitions[kind.label]
        assert isinstance(found, Record)
        return found

    @property
    def functions(self) -> list[Function]:
        return [each for each in self.definitions.values() if isinstance(each, Function)]

    def kernels(self, folder: str) -> list[str]:
        return list(dict.fromkeys(entry.kernel for entry in self.entries.get(folder, ())))

    def entries_of(self, primitive: Primitive, part: str) -> list[Entry]:
        return [e for e in self.entries[primitive.folder] if e.serves(primitive) and e.part == part]

    def example(self, function: str) -> Case:
        """The function's first passing case."""
        return next(c for c in self.cases.values() if c.call == function and not c.fails)


def already_defined(new: Named, old: Named) -> SpecError:
    where = f"{old.place.file}:{old.place.line}"
    return SpecError(new.place, f"`{new.name}` is already defined at {where}")
