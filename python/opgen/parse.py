"""Reads the spec's files into the model."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Iterator
from pathlib import Path

from . import model, source
from .kinds import BOOL, NONE, PARAMETER_KINDS, TENSOR, Kind, read_kind
from .source import Node, Place, SpecError

SECTIONS = ("constants", "tensors", "records", "helpers", "primitives", "functions", "cases")


def load(folder: Path) -> model.Spec:
    files = [
        source.read(path, f"{folder.name}/{path.relative_to(folder).as_posix()}")
        for path in sorted(folder.rglob("*.yaml"))
    ]
    sections = [file.fields(["doc"], SECTIONS) for file in files]
    reader = _Reader(
        layouts={name for each in sections for name in _entries(each, "tensors")},
        records={name for each in sections for name in _entries(each, "records")},
    )
    spec = model.Spec({}, {}, {})
    for each in sections:
        for definition in reader.definitions(each):
            _reject_second(definition, spec.definitions.get(definition.name))
            spec.definitions[definition.name] = definition
            spec.modules[definition.module] = each["doc"].text()
        for name, node in _entries(each, "cases").items():
            case = _case(name, node)
            _reject_second(case, spec.cases.get(name))
            spec.cases[name] = case
    return spec


def _reject_second(new: model.Named, old: model.Named | None) -> None:
    if old is not None:
        where = f"{old.place.file}:{old.place.line}"
        raise SpecError(new.place, f"`{new.name}` is already defined at {where}")


def _entries(fields: dict[str, Node], key: str) -> dict[str, Node]:
    return fields[key].entries() if key in fields else {}


def _statements(text: str, place: Place) -> list[ast.stmt]:
    # Comments become bare strings, so that they survive parsing.
    text = re.sub(r"(?m)^( *)# (.*)$", lambda line: line[1] + repr(line[2]), text)
    try:
        tree = ast.parse(text)
    except SyntaxError as error:
        line = place.line + (error.lineno or 1) - 1
        raise SpecError(Place(place.file, line), f"bad formula: {error.msg}") from None
    return ast.increment_lineno(tree, place.line - 1).body


def _expression(text: str, place: Place) -> ast.expr:
    match _statements(text, place):
        case [ast.Expr(value)]:
            return value
    raise SpecError(place, f"expected one expression, not `{text}`")


def _formula(node: Node) -> ast.expr:
    return _expression(node.text(), node.text_place())


def _rules(fields: dict[str, Node], key: str) -> dict[str, ast.expr]:
    return {name: _formula(node) for name, node in _entries(fields, key).items()}


def _check(name: str, node: Node) -> model.Check:
    fields = node.fields(["require", "message"])
    pieces = re.split(r"\{(.*?)\}", fields["message"].text())
    place = fields["message"].text_place()
    message = [_expression(p, place) if i % 2 else p for i, p in enumerate(pieces) if p]
    return model.Check(name, node.place, _formula(fields["require"]), tuple(message))


def _case(name: str, node: Node) -> model.Case:
    fields = node.fields(["call", "args"], ["route", "fails", "message"])
    route, fails, message = (
        fields[key].text() if key in fields else None for key in ("route", "fails", "message")
    )
    args = {key: value.data() for key, value in fields["args"].entries().items()}
    return model.Case(name, node.place, fields["call"].text(), args, route, fails, message)


def _parameter(node: Node) -> model.Parameter:
    fields = node.fields(["type", "doc"], ["default", "choices"])
    declared = fields["type"].text()
    if declared not in PARAMETER_KINDS:
        known = ", ".join(PARAMETER_KINDS)
        raise SpecError(fields["type"].place, f"unknown type `{declared}`; expected {known}")
    choices = (
        tuple(item.text() for item in fields["choices"].items()) if "choices" in fields else ()
    )
    default = _formula(fields["default"]) if "default" in fields else None
    if choices:
        default = ast.Constant(choices[0])
    if default is not None and not isinstance(default, ast.Constant):
        raise SpecError(fields["default"].place, "a default must be a literal")
    return model.Parameter(declared, fields["doc"].text(), default, choices)


class _Substitute(ast.NodeTransformer):
    def __init__(self, values: dict[str, int]) -> None:
        self.values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.values:
            return node
        return ast.copy_location(ast.Constant(self.values[node.id]), node)


class _Reader:
    def __init__(self, layouts: set[str], records: set[str]) -> None:
        self.layouts = layouts
        self.records = records

    def definitions(self, sections: dict[str, Node]) -> Iterator[model.Definition]:
        for name, node in _entries(sections, "constants").items():
            fields = node.fields(["value", "doc"])
            value = fields["value"].data()
            if not isinstance(value, int | float):
                raise SpecError(fields["value"].place, "a constant must be a number")
            yield model.Constant(name, node.place, fields["doc"].text(), value)
        for name, node in _entries(sections, "tensors").items():
            words = node.text().split()
            starred = next((word[:-1] for word in words if word.endswith("*")), None)
            yield model.Layout(name, node.place, tuple(w.rstrip("*") for w in words), starred)
        for name, node in _entries(sections, "records").items():
            fields = node.fields(["doc", "fields"])
            yield model.Record(name, node.place, fields["doc"].text(), self.kinds(fields["fields"]))
        for name, node in _entries(sections, "helpers").items():
            yield self.helper(name, node)
        for name, node in _entries(sections, "primitives").items():
            yield self.primitive(name, node)
        for name, node in _entries(sections, "functions").items():
            yield from self.variants(name, node)

    def kind(self, node: Node) -> Kind:
        kind = read_kind(_formula(node), self.layouts, self.records)
        if kind is None:
            raise SpecError(node.place, f"unknown type `{node.text()}`")
        return kind

    def kinds(self, node: Node) -> dict[str, Kind]:
        return {name: self.kind(each) for name, each in node.entries().items()}

    def helper(self, name: str, node: Node) -> model.Helper:
        fields = node.fields(["doc", "args"], ["returns", "checks", "body", "memoize"])
        checks = {key: _check(key, each) for key, each in _entries(fields, "checks").items()}
        if "body" in fields:
            body = _statements(fields["body"].text(), fields["body"].text_place())
        elif checks:
            body = _statements("; ".join(f"check({key})" for key in checks), node.place)
        else:
            raise SpecError(node.place, "missing key `body`")
        returns = self.kind(fields["returns"]) if "returns" in fields else NONE
        memoize = "memoize" in fields and fields["memoize"].data() is True
        args = self.kinds(fields["args"])
        doc = fields["doc"].text()
        return model.Helper(name, node.place, doc, args, returns, body, checks, memoize)

    def primitive(self, name: str, node: Node) -> model.Primitive:
        fields = node.fields(
            ["doc", "args", "forward", "grads", "tangents"], ["routes", "skip", "joint"]
        )
        args = self.kinds(fields["args"])
        tensors = [key for key, kind in args.items() if kind.is_tensor]
        body: list[ast.stmt] = []
        for route in fields["routes"].items() if "routes" in fields else []:
            parts = route.fields(["when", "run"])
            ordinary = _expression(f"is_ordinary({', '.join(tensors)})", route.place)
            when = ast.BoolOp(ast.And(), [_formula(parts["when"]), ordinary])
            body.append(_located(ast.If(when, [_return(parts["run"])], []), route.place))
        body.append(_return(fields["forward"]))
        doc = f"The value of `{name}`, on the route that its arguments choose."
        kernel = model.Helper(f"{name}_kernel", node.place, doc, args, TENSOR, body)
        joint = self.joint(name, args, fields["joint"]) if "joint" in fields else None
        grads, skip, tangents = (_rules(fields, key) for key in ("grads", "skip", "tangents"))
        doc = fields["doc"].text()
        return model.Primitive(name, node.place, doc, args, kernel, grads, skip, tangents, joint)

    def joint(self, name: str, args: dict[str, Kind], node: Node) -> model.Joint:
        fields = node.fields(["among", "when", "run"])
        body = _return(fields["run"])
        tensors = [key for key, kind in args.items() if kind.is_tensor]
        offered = {"grad": TENSOR, **args, **{f"want_{key}": BOOL for key in tensors}}
        used = {key: kind for key, kind in offered.items() if key in model.names_in(body)}
        returns = Kind("tuple", (TENSOR.or_none(),) * len(tensors))
        doc = f"The gradients of `{name}` together, where no graph is being built."
        kernel = model.Helper(f"{name}_joint", node.place, doc, used, returns, [body])
        among = tuple(item.text() for item in fields["among"].items())
        return model.Joint(among, _formula(fields["when"]), kernel)

    def variants(self, family: str, node: Node) -> Iterator[model.Function]:
        fields = node.fields(["title", "doc", "args", "returns", "body"], ["variants"])
        parameters = {key: _parameter(each) for key, each in fields["args"].entries().items()}
        args = {key: PARAMETER_KINDS[each.type] for key, each in parameters.items()}
        body = _statements(fields["body"].text(), fields["body"].text_place())
        title, doc, returns = (fields[key].text() for key in ("title", "doc", "returns"))
        variants = {key: each.data() for key, each in _entries(fields, "variants").items()}
        for name, values in (variants or {family: {}}).items():
            own = [_Substitute(values).visit(statement) for statement in copy.deepcopy(body)]
            code = model.Helper(name, node.place, doc, args, TENSOR, own)
            yield model.Function(name, node.place, family, title, doc, parameters, returns, code)


def _return(node: Node) -> ast.stmt:
    return _located(ast.Return(_formula(node)), node.place)


def _located(statement: ast.stmt, place: Place) -> ast.stmt:
    statement.lineno = place.line
    return ast.fix_missing_locations(statement)
