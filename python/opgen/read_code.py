"""Reads a `.py` file of the spec: its imports, constants, records and functions."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from . import model, trees
from .kinds import Kind
from .source import Place, SpecError, report, reporting

_LIBRARIES = {"math", "torch", "typing", "dataclasses", "collections.abc", "styleganfix._runtime"}


class CodeFile:
    def __init__(self, folder: str, name: str, file: str, data: bytes) -> None:
        self.body = trees.statements(data, Place(file, 1))
        text = data.decode("utf-8-sig").replace("\r\n", "\n")
        self.lines = text.splitlines()
        self.module = model.Module(folder, name, file, "", text)
        self.module.doc = self.doc(self.body, 1)
        if name in model.CONTRACT_MODULES:
            raise self.fault(1, f"the module `{name}` is generated; name this file otherwise")

    def fault(self, line: int, cause: str) -> SpecError:
        return SpecError(Place(self.module.file, line), cause)

    def doc(self, body: list[ast.stmt], line: int) -> str:
        if text := ast.get_docstring(ast.Module(body, [])):
            return text
        report(self.fault(line, "a docstring is missing"))
        return ""

    def comment_above(self, line: int) -> str:
        found: list[str] = []
        while match := re.fullmatch(r" *# ?(.*)", self.lines[line - 2 - len(found)]):
            found.insert(0, match[1])
        return "\n".join(found)

    def own_names(self) -> Iterator[tuple[str, ast.stmt]]:
        for node in self.body[1:]:
            match node:
                case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                    yield name, node
                case ast.Import() | ast.ImportFrom():
                    pass
                case _:
                    report(self.fault(node.lineno, "expected an import or a definition"))

    def import_names(self, spec: model.Spec, keys: set[str]) -> None:
        """Bring into scope what the file imports from the rest of the spec."""
        for node in self.body:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            if any(each.asname for each in node.names):
                report(self.fault(node.lineno, "an import cannot rename"))
            if isinstance(node, ast.Import) or node.level == 0:
                if (getattr(node, "module", None) or node.names[0].name) not in _LIBRARIES:
                    cause = f"only the spec and {', '.join(sorted(_LIBRARIES))} can be imported"
                    report(self.fault(node.lineno, cause))
                continue
            parts = [self.module.folder] * (node.level == 1) + [node.module or ""]
            prefix = ".".join(filter(None, parts))
            for each in node.names:
                key = f"{prefix}.{each.name}"
                if key not in keys:
                    report(self.fault(node.lineno, f"there is no `{key}`"))
                self.module.names[each.name] = key

    def definitions(self, spec: model.Spec) -> Iterator[model.Definition]:
        for name, node in self.own_names():
            where = name, Place(self.module.file, node.lineno), self.module.folder, self.module.name
            with reporting():
                match node:
                    case ast.Assign(_, value):
                        yield model.Constant(*where, self.comment_above(node.lineno), value)
                    case ast.ClassDef():
                        yield model.Record(
                            *where, self.doc(node.body, node.lineno), self.fields(spec, node)
                        )
                    case ast.FunctionDef():
                        yield self.helper(spec, where, node)

    def fields(self, spec: model.Spec, node: ast.ClassDef) -> dict[str, Kind]:
        if node.bases or list(map(ast.unparse, node.decorator_list)) != [
            "dataclass(slots=True, eq=False)"
        ]:
            raise self.fault(
                node.lineno, "a class must be a plain `@dataclass(slots=True, eq=False)`"
            )
        fields = {}
        for each in node.body[1:]:
            match each:
                case ast.AnnAssign(ast.Name(name), annotation, None):
                    fields[name] = spec.kind(annotation, self.module)
                case _:
                    raise self.fault(each.lineno, "expected a field with a type and no default")
        return fields

    def helper(
        self, spec: model.Spec, where: tuple[str, Place, str, str], node: ast.FunctionDef
    ) -> model.Helper:
        given = node.args
        if given.defaults or given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
            raise self.fault(node.lineno, "arguments must be plain, with no defaults")
        args = {a.arg: spec.kind(a.annotation, self.module) for a in given.args if a.annotation}
        if len(args) < len(given.args) or node.returns is None:
            raise self.fault(node.lineno, "each argument and the result need a type")
        decorators = list(map(ast.unparse, node.decorator_list))
        if decorators not in ([], ["probe"]):
            raise self.fault(node.lineno, "the only decorator is `@probe`")
        inner = (each for each in ast.walk(node) if isinstance(each, ast.stmt) and each is not node)
        return model.Helper(
            *where,
            self.doc(node.body, node.lineno),
            args,
            spec.kind(node.returns, self.module),
            node.body[ast.get_docstring(node) is not None :],
            model.Role.PROBE if decorators else model.Role.PLAIN,
            {each.lineno: self.comment_above(each.lineno) for each in inner},
        )
