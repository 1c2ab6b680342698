"""The types of the spec language."""

from __future__ import annotations

import ast
from collections.abc import Collection
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Kind:
    """A type. `label` names a tensor's layout or a record."""

    base: str
    parts: tuple[Kind, ...] = ()
    label: str = ""
    optional: bool = False

    def __str__(self) -> str:
        text = self.label or self.base
        if self.parts:
            text += f"[{', '.join(map(str, self.parts))}]"
        return f"{text} | None" if self.optional else text

    @property
    def is_tensor(self) -> bool:
        return self.base == "tensor"

    @property
    def is_vector(self) -> bool:
        """Whether operators apply to it element by element."""
        return self.base == "list" and self.parts[0].base in ("int", "float", "bool", "str")

    def or_none(self) -> Kind:
        return replace(self, optional=True)

    def accepts(self, other: Kind) -> bool:
        if "any" in (self.base, other.base):
            return True
        if other.base == "none":
            return self.optional or self.base == "none"
        if (self.base, other.base) == ("float", "int"):
            return True
        if self.base != other.base or len(self.parts) != len(other.parts):
            return False
        if self.base == "record":
            return self.label == other.label
        return all(a.accepts(b) for a, b in zip(self.parts, other.parts))


def list_of(item: Kind) -> Kind:
    return Kind("list", (item,))


ANY, AXIS, BOOL, FLOAT, INT, NONE, STR, TENSOR = map(
    Kind, ("any", "axis", "bool", "float", "int", "none", "str", "tensor")
)
INTS = list_of(INT)

_SIMPLE = {kind.base: kind for kind in (ANY, AXIS, BOOL, FLOAT, INT, STR, TENSOR)}
_SIMPLE |= {f"{kind.base}s": list_of(kind) for kind in (BOOL, FLOAT, INT, STR)}


def read_kind(node: ast.expr, layouts: Collection[str], records: Collection[str]) -> Kind | None:
    """The type that an annotation names, if it names one."""
    match node:
        case ast.Name(name) if name in layouts:
            return Kind("tensor", label=name)
        case ast.Name(name) if name in records:
            return Kind("record", label=name)
        case ast.Name(name):
            return _SIMPLE.get(name)
        case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
            kind = read_kind(left, layouts, records)
            return kind and kind.or_none()
        case ast.Subscript(ast.Name("list" | "tuple" as base), inner):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            parts = tuple(filter(None, (read_kind(item, layouts, records) for item in items)))
            return Kind(base, parts) if len(parts) == len(items) else None
    return None


# What a public argument may be declared as, and its type inside the function's body.
PARAMETER_KINDS = {
    "tensor": TENSOR,
    "tensor | None": TENSOR.or_none(),
    **dict.fromkeys(
        ("int", "float", "str", "bool | None", "shape", "per_axis", "per_axis | None", "padding"),
        ANY,
    ),
}
