"""Checks the spec as a whole, and works out which target needs which definition."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from . import model
from .infer import Notes, Scope, Uses
from .kinds import BOOL, TENSOR, Kind
from .source import SpecError


@dataclass(frozen=True)
class Program:
    """A checked spec. `in_r` and `in_script` name the definitions that each target needs."""

    spec: model.Spec
    notes: Notes
    in_r: set[str]
    in_script: set[str]


def check(spec: model.Spec) -> Program:
    checker = _Checker(spec)
    host: list[Uses] = []
    kernels: list[Uses] = []
    rules: list[Uses] = []
    for each in spec.definitions.values():
        if isinstance(each, model.Function):
            host.append(checker.body(each.code))
        elif isinstance(each, model.Primitive):
            _check_primitive(each)
            kernels.append(checker.body(each.kernel))
            grads = checker.formulas(each, each.grads.values(), TENSOR, "grad")
            host += [grads, checker.formulas(each, each.skip.values(), BOOL)]
            rules += [grads, checker.formulas(each, each.tangents.values(), TENSOR, "tangent")]
            if each.joint:
                kernels.append(checker.body(each.joint.kernel))
                host.append(checker.formulas(each, [each.joint.when], BOOL))

    for uses in checker.reach(rules):
        for name, (word, place) in uses.words.items():
            if not word.differentiable:
                cause = "is not differentiable to any order, so a derivative rule cannot use it"
                raise SpecError(place, f"`{name}` {cause}")
    for uses in checker.reach(host):
        for name, (word, place) in uses.words.items():
            if word.r is None:
                raise SpecError(place, f"`{name}` can be used only in a primitive's kernels")
    for uses in checker.reach(kernels):
        _check_kernel(spec, uses)

    in_r, in_script, in_rules = (
        {name for uses in checker.reach(roots) for name in uses.definitions}
        for roots in (host, kernels, rules)
    )
    for each in spec.definitions.values():
        if (
            isinstance(each, model.Helper | model.Constant)
            and each.name not in in_r | in_script | in_rules
        ):
            raise SpecError(each.place, f"`{each.name}` is never used")
    _check_cases(spec)
    return Program(spec, checker.notes, in_r, in_script)


class _Checker:
    def __init__(self, spec: model.Spec) -> None:
        self.spec = spec
        self.notes = Notes()
        self.helpers = {
            name: self.body(each)
            for name, each in spec.definitions.items()
            if isinstance(each, model.Helper)
        }

    def body(self, helper: model.Helper) -> Uses:
        scope = Scope(self.spec, self.notes, helper)
        scope.block(helper.body)
        for name, each in helper.checks.items():
            if name not in scope.uses.checks:
                raise SpecError(each.place, f"the body never runs check `{name}`")
        return scope.uses

    def formulas(
        self, primitive: model.Primitive, formulas: Iterable[ast.expr], kind: Kind, given: str = ""
    ) -> Uses:
        scope = Scope(self.spec, self.notes, primitive.kernel)
        if given:
            scope.names[given] = TENSOR
        for formula in formulas:
            scope.expect(formula, kind)
        return scope.uses

    def reach(self, roots: list[Uses]) -> Iterator[Uses]:
        """The roots, and the helpers that they call directly or not."""
        pending, seen = list(roots), set()
        while pending:
            uses = pending.pop()
            yield uses
            for name in uses.definitions:
                if name in self.helpers and name not in seen:
                    seen.add(name)
                    pending.append(self.helpers[name])


def _check_primitive(primitive: model.Primitive) -> None:
    tensors = primitive.tensors
    optional = [name for name in tensors[:-1] if primitive.args[name].optional]
    if not tensors or list(primitive.args)[: len(tensors)] != tensors or optional:
        cause = "tensor arguments must come first, and only the last of them may be optional"
        raise SpecError(primitive.place, cause)
    for section, rules in (("grads", primitive.grads), ("tangents", primitive.tangents)):
        for name in tensors:
            if name not in rules:
                raise SpecError(primitive.place, f"tensor `{name}` has no rule in `{section}`")
    among = primitive.joint.among if primitive.joint else ()
    for name in [*primitive.grads, *primitive.tangents, *primitive.skip, *among]:
        if name not in tensors:
            raise SpecError(primitive.place, f"`{name}` is not a tensor argument")
    if primitive.joint:
        kernel = primitive.joint.kernel
        for pair in combinations(among, 2):
            for name in tensors:
                if name in kernel.args and not set(pair) & set(primitive.users(name)):
                    cause = f"`{name}` is not saved when only {' and '.join(pair)} need gradients"
                    raise SpecError(kernel.place, cause)


def _check_kernel(spec: model.Spec, uses: Uses) -> None:
    for name, (word, place) in uses.words.items():
        if word.script is None:
            raise SpecError(place, f"`{name}` cannot be used in a primitive's kernels")
    for name, place in uses.definitions.items():
        used = spec.definitions[name]
        if isinstance(used, model.Primitive) or (isinstance(used, model.Helper) and used.checks):
            raise SpecError(place, f"a kernel cannot call `{name}`, a primitive or a check")


def _check_cases(spec: model.Spec) -> None:
    checks: dict[str, model.Check] = {}
    for helper in spec.definitions.values():
        for name, each in helper.checks.items() if isinstance(helper, model.Helper) else ():
            if checks.setdefault(name, each) is not each:
                raise SpecError(each.place, f"another check is already named `{name}`")
    functions = {function.name: function for function in spec.functions}
    for case in spec.cases.values():
        if case.call not in functions:
            raise SpecError(case.place, f"unknown function `{case.call}`")
        for name in case.args:
            if name not in functions[case.call].parameters:
                raise SpecError(case.place, f"`{case.call}` has no argument `{name}`")
        if case.fails is not None:
            if case.fails not in checks:
                raise SpecError(case.place, f"unknown check `{case.fails}`")
            pieces = checks[case.fails].message
            pattern = "".join(re.escape(p) if isinstance(p, str) else ".+" for p in pieces)
            if not re.fullmatch(pattern, case.message or ""):
                raise SpecError(case.place, f"`message` is not one that `{case.fails}` can give")
    for name, each in checks.items():
        if not any(case.fails == name for case in spec.cases.values()):
            raise SpecError(each.place, f"check `{name}` has no failing case")
    for name, function in functions.items():
        if not any(case.call == name and not case.fails for case in spec.cases.values()):
            raise SpecError(function.place, f"function `{name}` has no passing case")
