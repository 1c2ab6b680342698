"""Checks the spec as a whole, and works out which target needs which definition."""

from __future__ import annotations

import graphlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from . import backward, check_triton, lower, model
from .infer import Notes, Uses
from .infer_body import Body
from .kinds import ANY, Kind
from .model import Role
from .source import Place, SpecError, has_faults, report

_IN_SCRIPT = (Role.KERNEL, Role.PROBE)


@dataclass
class Program:
    """A checked spec. `in_r` and `in_script` hold the keys of what each target needs."""

    spec: model.Spec
    nodes: dict[str, backward.Node] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)
    uses: dict[str, Uses] = field(default_factory=dict)
    results: dict[str, Kind] = field(default_factory=dict)
    in_r: set[str] = field(default_factory=set)
    in_script: set[str] = field(default_factory=set)

    def typed(self, each: model.Definition) -> Kind:
        """The type of a constant, or of a helper's result."""
        if isinstance(each, model.Helper) and (each.returns != ANY or each.role == Role.CHOICE):
            return each.returns
        self.infer(each)
        return self.results[each.key]

    def args(self, helper: model.Helper) -> dict[str, Kind]:
        """A helper's arguments, where a fact has the type that its formula gives."""
        args = dict(helper.args)
        for name, kind in args.items():
            if kind.base == "fact":
                source, index = kind.label.split()
                facts = self.spec.definitions[self.spec.module_of(helper).names[source]]
                args[name] = self.typed(facts).parts[int(index)]
        return args

    def infer(self, each: model.Definition) -> None:
        if each.key in self.uses:
            return
        scope = Body(self.spec, self.notes, each, self.typed)
        self.uses[each.key], self.results[each.key] = scope.uses, ANY
        match each:
            case model.Constant():
                self.results[each.key] = scope.kind(each.value)
            case model.Helper(role=Role.NODE):
                node = self.nodes[each.key]
                scope.uses.definitions |= {part.key: each.place for part in node.parts.values()}
            case model.Helper():
                self.results[each.key] = scope.check(each, self.args(each))
            case model.Function(family=family):
                run = self.spec.module_of(each).names[f"run_{family.name}"]
                scope.uses.definitions[run] = each.place
                for default in filter(None, (p.default for p in family.parameters.values())):
                    scope.kind(default)

    def reach(self, roots: Iterable[str], enters: Callable[[model.Definition], bool]) -> list[str]:
        """The roots, and what they use directly or through definitions that `enters` allows."""
        found = list(roots)
        entered = set(found)
        for key in found:
            if key in entered or enters(self.spec.definitions[key]):
                found += (each for each in self.uses[key].definitions if each not in found)
        return found


def role_of(each: model.Definition) -> Role:
    return each.role if isinstance(each, model.Helper) else Role.PLAIN


def typed_program(spec: model.Spec) -> Program:
    program = Program(spec)
    for each in spec.checks.values():
        lower.lower_check(spec, each)
    for primitive in spec.primitives:
        program.nodes[f"{primitive.key}_node"] = backward.plan_node(spec, primitive)
    for family in spec.families:
        lower.lower_family(spec, family)
    for definition in spec.definitions.values():
        program.infer(definition)
    return program


def check(spec: model.Spec) -> Program:
    program = typed_program(spec)
    everything = spec.definitions.values()
    kernels = [each.key for each in everything if role_of(each) in _IN_SCRIPT]
    program.in_script = set(program.reach(kernels, lambda _: True))
    public = [each.key for each in spec.functions] + spec.exports
    program.in_r = set(program.reach(public, lambda each: role_of(each) not in _IN_SCRIPT))
    _check_rules(program)
    check_triton.check_entries(program)
    for each in everything:
        if each.key in program.in_r and each.key not in kernels:
            _check_outside_kernels(program.uses[each.key])
        if each.key in program.in_script:
            _check_in_kernel(program, program.uses[each.key])

    nodes = program.nodes.values()
    in_python = [h.key for node in nodes for h in node.tangents.values()]
    in_python += [key for fused in spec.triton.values() for key in fused.used]
    used = set(program.reach(public + in_python, lambda _: True))
    # A fault may have hidden a use.
    for each in () if has_faults() else everything:
        is_shared = each.folder == model.COMMON or isinstance(each, model.Record)
        if each.key not in used and not is_shared:
            report(SpecError(each.place, f"`{each.name}` is never used"))
    _check_imports(program)
    # The cases of a function or check that could not be read would all seem wrong.
    if all(k in spec.definitions for each in spec.modules.values() for k in each.names.values()):
        _check_cases(spec)
    return program


def _check_rules(program: Program) -> None:
    """Rules are made of primitives and differentiable words, so every order exists."""
    primitives = {each.key for each in program.spec.primitives}

    def enters(each: model.Definition) -> bool:
        return each.key not in primitives and role_of(each) not in _IN_SCRIPT

    rules = [
        h.key
        for node in program.nodes.values()
        for h in (node.parts["grads"], *node.tangents.values())
    ]
    for key in program.reach(rules, enters):
        for name, word, place in program.uses[key].words:
            if enters(program.spec.definitions[key]) and not word.in_rules:
                cause = "is not differentiable to any order, so a derivative rule cannot use it"
                report(SpecError(place, f"`{name}` {cause}"))


def _check_imports(program: Program) -> None:
    """Python cannot import modules that need each other."""
    needs: dict[str, dict[str, Place]] = {}
    for key, uses in program.uses.items():
        module = key.rpartition(".")[0]
        for used, place in uses.definitions.items():
            if (other := used.rpartition(".")[0]) != module:
                needs.setdefault(module, {})[other] = place
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]
        cause = f"these modules need each other: {', '.join(sorted(set(cycle)))}"
        raise SpecError(needs[cycle[1]][cycle[0]], cause) from None


def _check_outside_kernels(uses: Uses) -> None:
    for name, word, place in uses.words:
        if word.r is None:
            report(SpecError(place, f"`{name}` can be used only in kernels"))
    for call, place in uses.keywords:
        report(SpecError(place, f"`{call}` can be used only in kernels"))


def _check_in_kernel(program: Program, uses: Uses) -> None:
    for name, word, place in uses.words:
        if not word.in_kernels:
            report(SpecError(place, f"`{name}` cannot be used in kernels"))
    for key, place in uses.definitions.items():
        used = program.spec.definitions[key]
        if used.module in model.CONTRACT_MODULES:
            cause = f"a kernel cannot call `{used.name}`: no primitive, check or public function"
            report(SpecError(place, cause))


def _check_cases(spec: model.Spec) -> None:
    functions = {function.name: function for function in spec.functions}
    failed = set()
    for case in spec.cases.values():
        if case.call not in functions:
            report(SpecError(case.place, f"unknown function `{case.call}`"))
            continue
        for name in case.args:
            if name not in functions[case.call].family.parameters:
                report(SpecError(case.place, f"`{case.call}` has no argument `{name}`"))
        if case.fails is not None:
            keys = (f"{folder}.{case.fails}" for folder in (case.folder, *spec.entries))
            each = next((spec.checks[key] for key in keys if key in spec.checks), None)
            if each is None:
                report(SpecError(case.place, f"unknown check `{case.fails}`"))
                continue
            failed.add(each)
            pattern = "".join(re.escape(p) if isinstance(p, str) else ".+" for p in each.message)
            if not re.fullmatch(pattern, case.message or ""):
                report(SpecError(case.place, f"`message` is not one that `{case.fails}` can give"))
    for each in spec.checks.values():
        # A shared check is there for any op, so an op that uses it need not fail it again.
        if each not in failed and each.folder != model.COMMON:
            report(SpecError(each.place, f"check `{each.name}` has no failing case"))
    for name, function in functions.items():
        if not any(case.call == name and not case.fails for case in spec.cases.values()):
            report(SpecError(function.place, f"function `{name}` has no passing case"))
