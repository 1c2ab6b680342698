"""The types of the spec language."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Kind:
    """A type. For a record, `label` is its key in the spec."""

    base: str
    parts: tuple[Kind, ...] = ()
    label: str = ""
    optional: bool = False

    def __str__(self) -> str:
        """The annotation, as Python writes it."""
        text = self.label.rpartition(".")[2] or _SPELLINGS.get(self.base, self.base)
        if self.parts:
            text += f"[{', '.join(map(str, self.parts))}]"
        return f"{text} | None" if self.optional else text

    @property
    def is_tensor(self) -> bool:
        return self.base == "tensor"

    @property
    def is_number(self) -> bool:
        return self.base in ("int", "float")

    @property
    def is_scalar(self) -> bool:
        return self.base in ("int", "float", "bool", "str") and not self.optional

    @property
    def is_vector(self) -> bool:
        """Whether it is a list that R holds as an atomic vector."""
        return self.base == "list" and self.parts[0].is_scalar

    def or_none(self) -> Kind:
        return replace(self, optional=True)

    def accepts(self, other: Kind) -> bool:
        if "any" in (self.base, other.base):
            return True
        if other.base == "none":
            return self.optional or self.base == "none"
        if (self.base, self.label, len(self.parts)) != (other.base, other.label, len(other.parts)):
            return False
        return all(a.accepts(b) for a, b in zip(self.parts, other.parts))


def list_of(item: Kind) -> Kind:
    return Kind("list", (item,))


def tuple_of(*parts: Kind) -> Kind:
    return Kind("tuple", parts)


ANY, BOOL, FLOAT, INT, NONE, STR, TENSOR = map(
    Kind, ("any", "bool", "float", "int", "none", "str", "tensor")
)
INTS = list_of(INT)
# The type of what has a fault. It fits anywhere, so that one fault gives one report.
FAULTY = Kind("any", label="faulty")
DTYPE, DEVICE = Kind("dtype"), Kind("device")

_SPELLINGS = {"tensor": "Tensor", "any": "Any", "none": "None", "list": "Sequence"}
_NAMED = {str(kind): kind for kind in (ANY, BOOL, FLOAT, INT, STR, TENSOR)} | {"Ints": INTS}


def read_kind(node: ast.expr, record: Callable[[str], str | None]) -> Kind | None:
    """The type that an annotation names, if it names one. `record` finds a record's key."""
    match node:
        case ast.Constant(None):
            return NONE
        case ast.Name(name):
            key = record(name)
            return Kind("record", label=key) if key else _NAMED.get(name)
        case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
            kind = read_kind(left, record)
            return kind and kind.or_none()
        case ast.Subscript(ast.Name("list" | "Sequence" | "tuple" as base), inner):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            parts = tuple(filter(None, (read_kind(item, record) for item in items)))
            if len(parts) == len(items):
                return Kind("tuple" if base == "tuple" else "list", parts)
    return None
