"""Reads a folder's `op.yaml` and `cases.yaml`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from . import model, trees
from .kinds import Kind
from .source import Node, SpecError, report, reporting

_SECTIONS = ("uses", "exports", "papers", "functions", "types", "checks", "primitives", "kernels")
_Fields = dict[str, Node]
_PARTS = "", ".grads", ".node"


def _entries(fields: _Fields, key: str) -> _Fields:
    return fields[key].entries() if key in fields else {}


def _items(fields: _Fields, key: str) -> list[Node]:
    return fields[key].items() if key in fields else []


def _formula(node: Node) -> ast.expr:
    return trees.expression(node.text(), node.text_place())


def _optional(fields: _Fields, key: str) -> ast.expr | None:
    return _formula(fields[key]) if key in fields else None


def _formulas(fields: _Fields, key: str) -> dict[str, ast.expr]:
    return {name: _formula(node) for name, node in _entries(fields, key).items()}


def _flag(fields: _Fields, key: str) -> bool:
    return key in fields and fields[key].data() is True


def cases(folder: str, file: Node) -> Iterator[model.Case]:
    for name, node in file.fields(["doc", "cases"])["cases"].entries().items():
        with reporting():
            fields = node.fields(["call", "args"], ["fails", "message"])
            fails, message = (
                fields[k].text() if k in fields else None for k in ("fails", "message")
            )
            args = {key: value.data() for key, value in fields["args"].entries().items()}
            call = fields["call"].text()
            yield model.Case(name, node.place, folder, "cases", call, args, fails, message)


class Contract:
    def __init__(self, folder: str, file: Node) -> None:
        self.folder = folder
        self.sections = file.fields(["doc"], _SECTIONS)
        self.uses = {each.text(): each.place for each in _items(self.sections, "uses")}
        doc = self.sections["doc"].text()
        names: dict[str, str] = {}
        self.modules = [
            model.Module(folder, name, file.place.file, doc, None, names)
            for name in model.CONTRACT_MODULES
        ]

    def own_names(self) -> Iterator[model.Named]:
        for name, node in _entries(self.sections, "checks").items():
            yield model.Named(f"check_{name}", node.place, self.folder, model.CHECKS)
        for name, node in _entries(self.sections, "primitives").items():
            yield model.Named(name, node.place, self.folder, model.PRIMITIVES)
        for family, node in _entries(self.sections, "functions").items():
            for name in _entries(node.entries(), "variants") or [family]:
                yield model.Named(name, node.place, self.folder, model.FUNCTIONS)

    def types(self) -> dict[str, model.ArgumentType]:
        found = {}
        for name, node in _entries(self.sections, "types").items():
            fields = node.fields(["takes", "read"], ["is_axis", "is_tensor", "convert"])
            takes = fields["takes"].text()
            read, is_axis = _formula(fields["read"]), _flag(fields, "is_axis")
            is_tensor = takes == "Tensor" or _flag(fields, "is_tensor")
            convert = _optional(fields, "convert")
            found[name] = model.ArgumentType(takes, read, is_axis, is_tensor, convert)
        return found

    def read(self, spec: model.Spec, shared_types: dict[str, model.ArgumentType]) -> None:
        self.spec = spec
        spec.papers |= {key: each.text() for key, each in _entries(self.sections, "papers").items()}
        for each in _items(self.sections, "exports"):
            if each.text() not in self.modules[0].names:
                report(SpecError(each.place, f"unknown name `{each.text()}`"))
            else:
                spec.exports.append(self.modules[0].names[each.text()])
        for name, node in _entries(self.sections, "checks").items():
            with reporting():
                spec.checks[f"{self.folder}.{name}"] = self.check(name, node)
        primitives = _entries(self.sections, "primitives")
        for name, node in primitives.items():
            with reporting():
                spec.primitives.append(self.primitive(name, node))
        spec.entries[self.folder] = []
        for name, node in _entries(self.sections, "kernels").items():
            with reporting():
                spec.entries[self.folder] += _kernel(name, node, list(primitives))
        for name, node in _entries(self.sections, "functions").items():
            with reporting():
                spec.families.append(self.family(name, node, shared_types | self.types()))

    def kinds(self, node: Node) -> dict[str, Kind]:
        entries = node.entries().items()
        return {name: self.spec.kind(_formula(each), self.modules[0]) for name, each in entries}

    def check(self, name: str, node: Node) -> model.Check:
        fields = node.fields(["args", "require", "message"])
        pieces = re.split(r"\{(.*?)\}", fields["message"].text())
        place = fields["message"].text_place()
        message = [trees.expression(p, place) if i % 2 else p for i, p in enumerate(pieces) if p]
        where = name, node.place, self.folder, model.CHECKS
        return model.Check(
            *where, self.kinds(fields["args"]), _formula(fields["require"]), (*message,)
        )

    def primitive(self, name: str, node: Node) -> model.Primitive:
        fields = node.fields(
            ["doc", "args", "forward", "grads"],
            "stock keeps facts let skip weight no_gradient linear tangents fills_zeros".split(),
        )
        args, grads = self.kinds(fields["args"]), _formulas(fields, "grads")
        tensors = [key for key, kind in args.items() if kind.is_tensor]
        if not tensors or list(args)[: len(tensors)] != tensors:
            raise SpecError(node.place, "tensor arguments must come first")
        tangents = _formulas(fields, "tangents")
        for each in _items(fields, "linear"):
            given = ("tangent" if key == each.text() else key for key in args)
            tangents[each.text()] = trees.formula(f"{name}({', '.join(given)})", each.place)
        fixed = [each.text() for each in _items(fields, "no_gradient")]
        skip, weights = _formulas(fields, "skip"), _formulas(fields, "weight")
        for key in [*grads, *tangents, *skip, *weights, *fixed]:
            if key not in tensors:
                raise SpecError(node.place, f"`{key}` is not a tensor argument")
        for section, rules in (("`grads`", grads), ("`tangents` or `linear`", tangents)):
            for key in tensors:
                if (key in rules) == (key in fixed):
                    cause = f"tensor `{key}` must be in either {section} or `no_gradient`"
                    raise SpecError(node.place, cause)
        if len(weights) > 1:
            raise SpecError(fields["weight"].place, "a primitive has one weight at most")
        stock = fields["stock"].fields(["run"], ["when"]) if "stock" in fields else {}
        return model.Primitive(
            name,
            node.place,
            self.folder,
            model.PRIMITIVES,
            doc=fields["doc"].text(),
            args=args,
            forward=_formula(fields["forward"]),
            stock=_optional(stock, "run"),
            stock_when=_optional(stock, "when"),
            facts=_formulas(fields, "facts"),
            shared=_formulas(fields, "let"),
            grads=grads,
            skip=skip,
            weight=next(((key, ast.unparse(flag)) for key, flag in weights.items()), None),
            tangents=tangents,
            keeps=fields["keeps"].text() if "keeps" in fields else None,
            fills_zeros=_flag(fields, "fills_zeros"),
        )

    def family(self, name: str, node: Node, types: dict[str, model.ArgumentType]) -> model.Family:
        fields = node.fields(
            ["title", "doc", "args", "returns", "body"],
            ["cites", "variants", "autocast", "checks", "plan"],
        )
        variants = {key: each.data() for key, each in _entries(fields, "variants").items()}
        return model.Family(
            name,
            node.place,
            self.folder,
            model.FUNCTIONS,
            title=fields["title"].text(),
            doc=fields["doc"].text(),
            variants=variants or {name: {}},
            parameters={k: _parameter(each, types) for k, each in fields["args"].entries().items()},
            returns=fields["returns"].text(),
            cites={each.text(): each.place for each in _items(fields, "cites")},
            autocast=_formulas(fields, "autocast"),
            checks=list(map(_formula, _items(fields, "checks"))),
            plan=_optional(fields, "plan"),
            body=trees.statements(fields["body"].text(), fields["body"].text_place()),
        )


def _parameter(node: Node, types: dict[str, model.ArgumentType]) -> model.Parameter:
    fields = node.fields(["type", "doc"], ["default", "choices"])
    declared = fields["type"].text()
    name = declared.removesuffix(" | None")
    if name not in types:
        raise SpecError(fields["type"].place, f"unknown type `{name}`; expected {', '.join(types)}")
    choices = tuple(item.text() for item in _items(fields, "choices"))
    default = _optional(fields, "default")
    if choices:
        default = trees.formula(repr(choices[0]), node.place)
    if trees.names_in(default):
        raise SpecError(fields["default"].place, "a default must be made of literals")
    return model.Parameter(types[name], name != declared, fields["doc"].text(), default, choices)


def _kernel(kernel: str, node: Node, primitives: list[str]) -> Iterator[model.Entry]:
    if kernel in ("auto", "portable"):
        raise SpecError(node.place, f"a kernel cannot be named `{kernel}`")
    targets = [name + part for part in _PARTS for name in primitives]
    shared = node.fields(["doc"], ["pure", "needs", "pays", *targets])
    for target, each in shared.items():
        if target in targets:
            name, _, part = target.partition(".")
            own = each.fields(["run", *["among"] * (part == "grads")], ["needs", "pays"])
            needs, pays = (
                [_formula(fields[key]) for fields in (shared, own) if key in fields]
                for key in ("needs", "pays")
            )
            yield model.Entry(
                kernel,
                part,
                shared["doc"].text(),
                each.place,
                name,
                among=tuple(item.text() for item in _items(own, "among")),
                is_pure=_flag(shared, "pure"),
                needs=needs,
                pays=pays,
                run=_formula(own["run"]),
            )
