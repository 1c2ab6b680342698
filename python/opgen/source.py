"""YAML that remembers where each value came from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml


@dataclass(frozen=True)
class Place:
    file: str
    line: int


class SpecError(Exception):
    """A fault in the spec, with its file, line and cause."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(f"{place.file}:{place.line}: {cause}")


@dataclass(frozen=True)
class Node:
    """One YAML value. `place` is where its key stands."""

    raw: yaml.Node
    place: Place

    def entries(self) -> dict[str, Node]:
        if not isinstance(self.raw, yaml.MappingNode):
            raise SpecError(self.place, "expected a mapping")
        entries: dict[str, Node] = {}
        for key, value in self.raw.value:
            place = self._at(key)
            if key.value in entries:
                raise SpecError(place, f"duplicate key `{key.value}`")
            entries[key.value] = Node(value, place)
        return entries

    def fields(self, required: Iterable[str], optional: Iterable[str] = ()) -> dict[str, Node]:
        entries = self.entries()
        known = [*required, *optional]
        for key, node in entries.items():
            if key not in known:
                raise SpecError(node.place, f"unknown key `{key}`; expected {', '.join(known)}")
        for key in required:
            if key not in entries:
                raise SpecError(self.place, f"missing key `{key}`")
        return entries

    def items(self) -> list[Node]:
        if not isinstance(self.raw, yaml.SequenceNode):
            raise SpecError(self.place, "expected a list")
        return [Node(item, self._at(item)) for item in self.raw.value]

    def text(self) -> str:
        if not isinstance(self.raw, yaml.ScalarNode):
            raise SpecError(self.place, "expected text")
        return str(self.raw.value).strip()

    def text_place(self) -> Place:
        """Where the first line of the text stands."""
        is_block = getattr(self.raw, "style", None) in ("|", ">")
        return Place(self.place.file, self.raw.start_mark.line + 1 + is_block)

    def data(self) -> Any:
        """The value as plain Python data."""
        if isinstance(self.raw, yaml.MappingNode):
            return {key: node.data() for key, node in self.entries().items()}
        if isinstance(self.raw, yaml.SequenceNode):
            return [node.data() for node in self.items()]
        return yaml.SafeLoader("").construct_object(self.raw)

    def _at(self, raw: yaml.Node) -> Place:
        return Place(self.place.file, raw.start_mark.line + 1)


def read(path: Path, name: str) -> Node:
    """Read one spec file, which errors will call `name`."""
    try:
        raw = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SpecError(Place(name, line), f"bad YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise SpecError(Place(name, 1), f"bad YAML: {error}") from None
    if raw is None:
        raise SpecError(Place(name, 1), "the file is empty")
    return Node(raw, Place(name, 1))
