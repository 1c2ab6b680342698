"""YAML that remembers where each value came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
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
        self.place = place


_faults: ContextVar[list[SpecError]] = ContextVar("faults")


@contextmanager
def all_faults() -> Iterator[None]:
    """Carry on past the faults that are reported in this block, then raise them as one."""
    if _faults.get(None) is not None:
        yield
        return
    found: list[SpecError] = []
    token = _faults.set(found)
    try:
        yield
    except SpecError as error:
        found.append(error)
    except LookupError:
        # Something needed a definition that a fault had left out.
        if not found:
            raise
    finally:
        _faults.reset(token)
    if found:
        found.sort(key=lambda each: (each.place.file, each.place.line))
        found[0].args = ("\n".join(dict.fromkeys(map(str, found))),)
        raise found[0]


def report(error: SpecError) -> None:
    """Note a fault that does not stop the work. Outside `all_faults`, it is raised."""
    if (found := _faults.get(None)) is None:
        raise error
    found.append(error)


def has_faults() -> bool:
    return bool(_faults.get(None))


@contextmanager
def reporting() -> Iterator[None]:
    """A fault ends this block only."""
    try:
        yield
    except SpecError as error:
        report(error)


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
                report(SpecError(place, f"duplicate key `{key.value}`"))
            entries[key.value] = Node(value, place)
        return entries

    def fields(self, required: Iterable[str], optional: Iterable[str] = ()) -> dict[str, Node]:
        entries = self.entries()
        known = [*required, *optional]
        for key in [key for key in entries if key not in known]:
            cause = f"unknown key `{key}`; expected {', '.join(known)}"
            report(SpecError(entries.pop(key).place, cause))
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
