"""Turns a primitive's rules into helpers, and works out what its graph node saves."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from itertools import combinations

from . import lower, model, trees
from .kinds import ANY, BOOL, TENSOR, Kind, tuple_of
from .source import Place, SpecError
from .trees import filled, formula, names_in

# Names that the generated code uses for itself.
_TAKEN = {*"ctx grad tangent result plan choice stock usual".split()}


@dataclass(frozen=True)
class Node:
    """What the runtime needs to know of a primitive.

    `saved` gives, for each tensor that rules read, the arguments whose gradients read it. Every
    rule takes its gradient or tangent, those tensors, the settings and the facts. `parts` has the
    other helpers, by the runtime's names for them.
    """

    primitive: model.Primitive
    saved: dict[str, list[str]]
    parts: dict[str, model.Helper]
    tangents: dict[str, model.Helper]


def plan_node(spec: model.Spec, primitive: model.Primitive) -> Node:
    name, place = primitive.name, primitive.place
    for key in [*primitive.args, *primitive.facts, *primitive.shared, *primitive.outputs[1:]]:
        if key in _TAKEN or key.startswith("want_"):
            raise SpecError(place, f"a primitive cannot use the name `{key}`")
    if primitive.weight and primitive.args.get(primitive.weight[1]) != BOOL:
        raise SpecError(place, "`weight` must give the name of a `bool` argument")
    rules = [*primitive.grads.values(), *primitive.tangents.values()]
    saved = {
        key: [user for user, rule in primitive.grads.items() if key in _reads(primitive, rule)]
        for key in [*primitive.tensors, *primitive.outputs]
        if any(key in _reads(primitive, rule) for rule in rules)
    }
    parts = lower.lower_primitive(spec, primitive)

    def listing(title: str, doc: str, values: list[ast.expr]) -> None:
        body = filled("return VALUES", place, VALUES=ast.Tuple(values, lineno=place.line))
        args = primitive.args
        parts[title] = lower.define(spec, primitive, f"{name}_{title}", doc, args, ANY, body)

    if primitive.facts:
        doc = f"What the rules of `{name}` need besides the settings and the saved tensors."
        listing("facts", doc, list(primitive.facts.values()))
    if primitive.skip:
        skips = [primitive.skip.get(key, formula("False", place)) for key in primitive.tensors]
        listing("skips", f"Which tensors of `{name}` get no gradient.", skips)

    known = {key: primitive.args.get(key, TENSOR) for key in saved}
    known |= {key: kind for key, kind in primitive.args.items() if not kind.is_tensor}
    known |= {key: Kind("fact", label=f"{name}_facts {i}") for i, key in enumerate(primitive.facts)}
    args = {"grad": TENSOR, **known, **{f"want_{key}": BOOL for key in primitive.tensors}}
    returns = tuple_of(*[TENSOR.or_none()] * len(primitive.tensors))
    doc, body = f"The wanted gradients of `{name}`.", _separate(primitive)
    parts["grads"] = lower.define(spec, primitive, f"{name}_grads", doc, args, returns, body)
    parts |= _joint(spec, primitive, args, returns, saved)

    tangents = {}
    for key, rule in primitive.tangents.items():
        body = [
            line
            for each, value in primitive.shared.items()
            if each in _reads(primitive, rule)
            for line in filled(f"{each} = VALUE", place, VALUE=value)
        ]
        body += filled("return RULE", place, RULE=rule)
        doc = f"The term of the forward derivative of `{name}` that `{key}` gives."
        title, args = f"{name}_tangent_{key}", {"tangent": TENSOR, **known}
        tangents[key] = lower.define(spec, primitive, title, doc, args, TENSOR, body)
    doc = f"Runs `{name}` by its plan, with a graph node if one is needed."
    lower.define(spec, primitive, f"{name}_node", doc, primitive.args, TENSOR, [], model.Role.NODE)
    return Node(primitive, saved, parts, tangents)


def _reads(primitive: model.Primitive, rule: ast.expr) -> set[str]:
    """The names in a rule, and in the shared subexpressions that it uses."""
    names = names_in(rule)
    for name, value in reversed(primitive.shared.items()):
        if name in names:
            names |= names_in(value)
    return names


def _separate(primitive: model.Primitive) -> list[ast.stmt]:
    """Each gradient from its own rule. A shared subexpression is computed once, if at all."""
    place, body = primitive.place, []
    values: dict[str, ast.expr] = {}

    def resolved(rule: ast.expr) -> ast.expr:
        return trees.substituted(rule, Place(place.file, rule.lineno), **values)

    for name, value in primitive.shared.items():
        users = [key for key, rule in primitive.grads.items() if name in _reads(primitive, rule)]
        if users:
            test = " or ".join(f"want_{key}" for key in users)
            body += filled(f"{name} = VALUE if {test} else None", place, VALUE=resolved(value))
            values[name] = formula(f"given({name})", place)
    rules = [
        formula(f"RULE if want_{key} else None", place, RULE=resolved(primitive.grads[key]))
        if key in primitive.grads
        else ast.Constant(None)
        for key in primitive.tensors
    ]
    return body + filled("return RULES", place, RULES=ast.Tuple(rules, lineno=place.line))


def _joint(
    spec: model.Spec,
    primitive: model.Primitive,
    args: dict[str, Kind],
    returns: Kind,
    saved: dict[str, list[str]],
) -> dict[str, model.Helper]:
    """The choice among the kernels that give all gradients at once, where two are wanted."""
    name, tensors = f"{primitive.name}_grads", ["grad", *saved]
    body: list[ast.stmt] = []
    for entry in spec.entries_of(primitive, "grads"):
        used = names_in(entry.run, *entry.needs, *entry.pays)
        for key in entry.among:
            if key not in primitive.grads:
                raise SpecError(entry.place, f"`{key}` has no gradient")
        for pair in combinations(entry.among, 2):
            for key in used & {*primitive.tensors, *primitive.outputs}:
                if not set(pair) & set(saved.get(key, ())):
                    cause = f"`{key}` is not saved when only {' and '.join(pair)} need gradients"
                    raise SpecError(entry.place, cause)
        takes = args | {key: TENSOR.or_none() for key in saved.keys() - used}
        pairs = (f"want_{a} and want_{b}" for a, b in combinations(entry.among, 2))
        wanted = formula(" or ".join(pairs), entry.place)
        body += lower.offer(spec, primitive, name, entry, takes, returns, tensors, wanted)
    fused = spec.triton.get(primitive.folder)
    if not body and not any(e.among for e in getattr(fused, "entries", ()) if e.serves(primitive)):
        return {}
    doc = f"The first kernel of all gradients of `{primitive.name}` that applies, if any does."
    asked = lower.call_of("joint_choice", tensors)
    return {"choose_joint": lower.chooser(spec, primitive, name, doc, args, asked, body, "None")}
