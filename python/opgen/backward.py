"""Works out what a primitive's graph node keeps, and what its backward pass wants and fuses."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from itertools import combinations

from . import lower, model, trees
from .kinds import ANY, BOOL, TENSOR, Kind, tuple_of
from .lower import call_of
from .source import Place, SpecError
from .trees import filled, formula, names_in

# Names that the code of a node uses for itself.
_TAKEN = {
    *"ctx grad tangent tangents result inputs needs saved sources pass choice joint grads".split(),
    *"stock derivative wanted kept in_graph after_graph passes".split(),
    "outputs",
}


@dataclass(frozen=True)
class Node:
    """The plan of one graph node.

    `saved` gives, for each tensor that rules read, the arguments whose gradients read it.
    `kept` names the settings and facts that rules read. `weight` is the argument that a
    no-weight-gradients block skips, with the setting that says when it is a weight. `known`
    gives the values that `hand_over` lists.
    """

    primitive: model.Primitive
    saved: dict[str, list[str]]
    kept: list[str]
    weight: tuple[str, str] | None
    facts: model.Helper | None
    grads: model.Helper
    tangents: dict[str, model.Helper]
    hand_over: model.HandOver | None
    known: model.Helper | None


def plan_node(spec: model.Spec, primitive: model.Primitive) -> Node:
    name, place = primitive.name, primitive.place
    for key in [*primitive.args, *primitive.facts, *primitive.shared, *primitive.outputs[1:]]:
        if key in _TAKEN or key.startswith("want_"):
            raise SpecError(place, f"a primitive cannot use the name `{key}`")
    tensors = [*primitive.tensors, *primitive.outputs]
    saved = {
        key: [user for user, rule in primitive.grads.items() if key in _reads(primitive, rule)]
        for key in tensors
        if any(
            key in _reads(primitive, rule)
            for rule in [*primitive.grads.values(), *primitive.tangents.values()]
        )
    }
    for rule in primitive.skip.values():
        if names_in(rule) & {*tensors, "grad"}:
            raise SpecError(place, "`skip` can read only settings and facts")

    facts = None
    if primitive.facts:
        values = ast.Tuple(list(primitive.facts.values()), lineno=place.line)
        used = {key: kind for key, kind in primitive.args.items() if key in names_in(values)}
        doc = f"What the rules of `{name}` know of tensors that they do not save."
        body = filled("return VALUES", place, VALUES=values)
        facts = lower.define(spec, primitive, f"{name}_facts", doc, used, ANY, body)
    offered = {"grad": TENSOR, "tangent": TENSOR, **primitive.args}
    offered |= dict.fromkeys(primitive.outputs, TENSOR)
    offered |= {
        key: Kind("fact", label=f"{name}_facts {i}") for i, key in enumerate(primitive.facts)
    }
    offered |= {f"want_{key}": BOOL for key in primitive.grads} | {"after_graph": BOOL}

    def helper(title: str, doc: str, returns: Kind, body: list[ast.stmt]) -> model.Helper:
        args = {key: kind for key, kind in offered.items() if key in names_in(*body)}
        return lower.define(spec, primitive, f"{name}_{title}", doc, args, returns, body)

    returns = tuple_of(*[TENSOR.or_none()] * len(primitive.tensors))
    body = [
        line
        for key, rule in primitive.skip.items()
        for line in filled(f"want_{key} = want_{key} and not RULE", place, RULE=rule)
    ]
    body += _joint(spec, primitive, offered, returns, saved) + _separate(primitive)
    grads = helper("grads", f"The wanted gradients of `{name}`.", returns, body)
    tangents = {
        key: helper(
            f"tangent_{key}",
            f"The term of the forward derivative of `{name}` that `{key}` gives.",
            TENSOR,
            [
                *(
                    line
                    for each, value in primitive.shared.items()
                    if each in _reads(primitive, rule)
                    for line in filled(f"{each} = VALUE", place, VALUE=value)
                ),
                *filled("return RULE", place, RULE=rule),
            ],
        )
        for key, rule in primitive.tangents.items()
    }

    weight = None
    if primitive.weight:
        weight = primitive.weight[0], ast.unparse(primitive.weight[1])
        if primitive.args.get(weight[1]) != BOOL:
            raise SpecError(place, "`weight` must give the name of a `bool` argument")
    read = {key for each in [grads, *tangents.values()] for key in each.args} | {*(weight or ())}
    kept = [key for key in [*primitive.args, *primitive.facts] if key in read - {*tensors}]

    entries = (each for each in spec.entries[primitive.folder] if each.primitive == name)
    hand_over, known = next((each.hand_over for each in entries if each.hand_over), None), None
    if hand_over:
        offered |= {f"grad_{key}": TENSOR.or_none() for key in hand_over.saved}
        known = helper("known", *_known(spec, primitive, hand_over))
    return Node(primitive, saved, kept, weight, facts, grads, tangents, hand_over, known)


def _known(
    spec: model.Spec, primitive: model.Primitive, hand_over: model.HandOver
) -> tuple[str, Kind, list[ast.stmt]]:
    place = primitive.place
    primitives = {each.name for each in spec.primitives if each.folder == primitive.folder}
    if unknown := (hand_over.known.keys() - primitives) | (hand_over.saved.keys() - primitive.args):
        raise SpecError(place, f"`hand_over` cannot name `{min(unknown)}`")
    values = ast.Tuple(list(hand_over.known.values()), lineno=place.line)
    doc = f"The values of {', '.join(hand_over.known)} that stock's gradients hold."
    return doc, ANY, filled("return VALUES", place, VALUES=values)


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
    offered: dict[str, Kind],
    returns: Kind,
    saved: dict[str, list[str]],
) -> list[ast.stmt]:
    """The rows that give all gradients at once, where two are wanted and no graph is built."""
    body: list[ast.stmt] = []
    tensors = ["grad", *saved]
    for entry in spec.entries[primitive.folder]:
        if entry.primitive != primitive.name or not entry.among:
            continue
        for name in entry.among:
            if name not in primitive.grads:
                raise SpecError(entry.place, f"`{name}` has no gradient")
        for pair in combinations(entry.among, 2):
            for name in names_in(entry.run, *entry.needs, *entry.pays) & {
                *primitive.tensors,
                *primitive.outputs,
            }:
                if not set(pair) & set(saved.get(name, ())):
                    cause = f"`{name}` is not saved when only {' and '.join(pair)} need gradients"
                    raise SpecError(entry.place, cause)
        row = f"{primitive.name}_grads_on_{entry.row}"
        call = lower.kernel(spec, primitive, row, entry.doc, offered, returns, entry.run)
        pairs = (f"want_{a} and want_{b}" for a, b in combinations(entry.among, 2))
        test = trees.all_of(
            [formula(" or ".join(pairs), entry.place), lower.row_test(entry, tensors)]
        )
        body += filled(f"if TEST: return {call}", entry.place, TEST=test)
    if body:
        body[:0] = filled(f"choice = {call_of('joint_choice', tensors)}", primitive.place)
    return body
