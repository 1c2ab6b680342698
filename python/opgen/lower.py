"""Turns a contract's checks, kernel table and public functions into plain helpers.

Every target then prints the same helpers, so none of them decides anything.
"""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Iterable

from . import model, trees
from .kinds import ANY, BOOL, INT, NONE, TENSOR, Kind, tuple_of
from .model import Role
from .source import SpecError
from .trees import filled, formula


def define(
    spec: model.Spec,
    owner: model.Named,
    name: str,
    doc: str,
    args: dict[str, Kind],
    returns: Kind,
    body: list[ast.stmt],
    role: Role = Role.PLAIN,
) -> model.Helper:
    """Add a helper beside the definition that it serves."""
    where = name, owner.place, owner.folder, owner.module
    helper = model.Helper(*where, doc, args, returns, body, role)
    if (key := spec.module_of(owner).names.setdefault(name, helper.key)) != helper.key:
        raise SpecError(owner.place, f"`{owner.name}` needs the name `{name}`, which {key} has")
    spec.define(helper)
    return helper


def call_of(name: str, args: Iterable[str]) -> str:
    return f"{name}({', '.join(args)})"


def lower_check(spec: model.Spec, check: model.Check) -> None:
    pieces: list[ast.expr] = []
    for piece in check.message:
        if isinstance(piece, str):
            chunks = textwrap.wrap(piece, 70, drop_whitespace=False, break_on_hyphens=False)
            pieces += map(ast.Constant, chunks)
        else:
            pieces.append(piece)
    refusal = ast.Call(ast.Name("refuse"), pieces, [], lineno=check.place.line)
    body = filled("if FAILS: REFUSAL", check.place, FAILS=_negated(check.require), REFUSAL=refusal)
    doc = f"Refuse what fails the check `{check.name}`."
    define(spec, check, f"check_{check.name}", doc, check.args, NONE, body)


_PAIRS = [(ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)]
_OPPOSITE: dict[type, type] = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}


def _negated(node: ast.expr) -> ast.expr:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return operand
        case ast.Compare(left, [op], right) if type(op) in _OPPOSITE:
            return ast.Compare(left, [_OPPOSITE[type(op)]()], right, lineno=node.lineno)
    return ast.UnaryOp(ast.Not(), node, lineno=node.lineno)


def kernel(
    spec: model.Spec,
    primitive: model.Primitive,
    name: str,
    doc: str,
    offered: dict[str, Kind],
    returns: Kind,
    run: ast.expr,
    role: Role = Role.KERNEL,
) -> str:
    """Define a kernel that takes what its formula mentions, and give the text of its call."""
    args = {key: kind for key, kind in offered.items() if key in trees.names_in(run)}
    body = filled("return RUN", primitive.place, RUN=run)
    vars(body[0])["lineno"] = run.lineno
    define(spec, primitive, name, doc, args, returns, body, role)
    return call_of(name, args)


def row_test(entry: model.Entry, tensors: Iterable[str], *more: ast.expr | None) -> ast.expr:
    """Whether a row runs: it is named, or it pays, and what it needs holds."""
    chosen = formula(f"choice in ['auto', {entry.row!r}]", entry.place)
    if entry.pays:
        template = f"PAYS if choice == 'auto' else choice == {entry.row!r}"
        chosen = formula(template, entry.place, PAYS=trees.all_of(entry.pays))
    plain = [] if entry.is_pure else [formula(call_of("is_plain", tensors), entry.place)]
    return trees.all_of([chosen, *filter(None, more), *plain, *entry.needs])


def lower_primitive(spec: model.Spec, primitive: model.Primitive) -> None:
    name, place, args = primitive.name, primitive.place, primitive.args
    doc = f"`{name}` on any device, in ops that stock autograd can batch and differentiate."
    gives = tuple_of(TENSOR, TENSOR) if primitive.keeps else TENSOR
    portable = kernel(spec, primitive, f"{name}_on_portable", doc, args, gives, primitive.forward)
    choice: list[ast.stmt] = []
    for entry in spec.entries[primitive.folder]:
        if entry.primitive == name and not entry.among and not entry.is_node:
            run, role, when = entry.run, Role.KERNEL, None
            if ast.unparse(run) == "stock" and primitive.stock:
                run, role, when = primitive.stock, Role.PLAIN, primitive.stock_when
            row = f"{name}_on_{entry.row}"
            call = kernel(spec, primitive, row, entry.doc, args, gives, run, role)
            test = row_test(entry, primitive.tensors, when)
            choice += filled(f"if TEST: return {call}", entry.place, TEST=test)
    if choice:
        choice[:0] = filled(f"choice = {call_of('kernel_choice', primitive.tensors)}", place)
    doc = f"The value of `{name}`, from the first row of the table that applies."
    body = choice + filled(f"return {portable}", place)
    define(spec, primitive, f"{name}_kernel", doc, args | {"in_graph": BOOL}, gives, body)

    doc = f"Run `{name}`, with a graph node if one is needed."
    define(spec, primitive, f"{name}_node", doc, args, TENSOR, [], Role.NODE)
    body = []
    for key in primitive.tensors:
        if key not in primitive.grads:
            guard = f"None if {key} is None else " * args[key].optional
            body += filled(f"{key} = {guard}{key}.detach()", place)
    shown = formula(f"{portable}[0]" if primitive.keeps else portable, place)
    if primitive.stock and primitive.stock_when:
        shown = formula("A if B else C", place, A=primitive.stock, B=primitive.stock_when, C=shown)
    elif primitive.stock:
        shown = primitive.stock
    body += filled(f"if {call_of('is_watched', primitive.tensors)}: return A", place, A=shown)
    entries = [e for e in spec.entries[primitive.folder] if e.primitive == name and e.is_node]
    if entries:
        body += filled("choice = node_choice()", place)
    for entry in entries:
        test = row_test(entry, primitive.tensors)
        body += filled(f"if TEST: return {_node_row(spec, primitive, entry)}", place, TEST=test)
    body += filled(f"return {call_of(f'{name}_node', args)}", place)
    define(spec, primitive, name, primitive.doc, args, TENSOR, body)


def _node_row(spec: model.Spec, primitive: model.Primitive, entry: model.Entry) -> str:
    """Define the function of a row that stock autograd records, and give the text of its call."""
    name, place, args = primitive.name, entry.place, primitive.args
    body: list[ast.stmt] = []
    if primitive.weight:
        key, flag = primitive.weight
        body += filled(f"if FLAG: {key} = as_weight({key})", place, FLAG=flag)
    run = primitive.stock if primitive.stock and ast.unparse(entry.run) == "stock" else entry.run
    if entry.hand_over:
        settings = [key for key, kind in args.items() if not kind.is_tensor]
        doc = "The same, with our nodes taking over when a derivative of this order gets a graph."
        used = {key: args[key] for key in args if key in {*settings, *trees.names_in(run)}}
        ran = filled("return RUN", place, RUN=run)
        takes = {**used, "derivative": INT}
        define(spec, primitive, f"{name}_hand_over", doc, takes, TENSOR, ran, Role.HAND_OVER)
        for order, test in enumerate([entry.hand_over.when, entry.hand_over.later], 1):
            if test or order == 1:
                test = trees.all_of(filter(None, [test, formula("can_hand_over()", place)]))
                call = call_of(f"{name}_hand_over", [*used, str(order)])
                body += filled(f"if TEST: return {call}", place, TEST=test)
    body += filled("return RUN", place, RUN=run)
    used = {key: kind for key, kind in args.items() if key in trees.names_in(*body)}
    define(spec, primitive, f"{name}_on_{entry.row}", entry.doc, used, TENSOR, body)
    return call_of(f"{name}_on_{entry.row}", used)


def lower_family(spec: model.Spec, family: model.Family) -> None:
    place = family.place
    args = dict.fromkeys(next(iter(family.variants.values())), Kind("int"))
    reads: list[ast.stmt] = []
    for name, each in family.parameters.items():
        choices = formula(repr(list(each.choices)), place)
        holes = {"value": ast.Name(name), "name": ast.Constant(name), "choices": choices}
        read = trees.substituted(each.type.read, place, **holes)
        if each.type.is_tensor:
            args[name] = TENSOR.or_none() if each.optional else TENSOR
            template = f"if {name} is not None: READ" if each.optional else "READ"
        else:
            args[name] = ANY
            template = f"{name} = " + f"None if {name} is None else " * each.optional + "READ"
        reads += filled(template, place, READ=read)
    reads += [line for each in family.checks for line in filled("CHECK", place, CHECK=each)]

    used = trees.names_in(*family.body)
    results = [name for name, kind in args.items() if kind == ANY and name in used]
    if family.plan:
        reads += filled("plan = PLAN", place, PLAN=family.plan)
        results.append("plan")
    reading = call_of(f"read_{family.name}", args)
    if results:
        reads += filled(f"return {', '.join(results)}", place)
        reading = f"{', '.join(results)} = {reading}"
    doc = f"Check the arguments of `{family.name}`, and read those that it needs."
    # What it returns is inferred from the body.
    returns = ANY if results else NONE
    define(spec, family, f"read_{family.name}", doc, args, returns, reads, Role.REMEMBERED)

    body: list[ast.stmt] = []
    if family.autocast:
        casts = "; ".join(f"{name} = CAST_{name}" for name in family.autocast)
        holes = {f"CAST_{name}": cast for name, cast in family.autocast.items()}
        body += filled(f"if is_autocasting(): {casts}", place, **holes)
    for name, each in family.parameters.items():
        if each.type.convert:
            value = trees.substituted(each.type.convert, place, value=ast.Name(name))
            body += filled(f"{name} = VALUE", place, VALUE=value)
            args = args | {name: ANY}
    work = filled(reading, place) + family.body
    if family.has_shortcuts:
        tensors = [kind.is_tensor for kind in args.values()]
        if sum(kind and not before for before, kind in zip([False, *tensors], tensors)) != 1:
            raise SpecError(place, "`shortcuts` needs the tensor arguments side by side")
        doc, name = f"The work of `{family.name}`, after any casts.", f"compute_{family.name}"
        define(spec, family, name, doc, args, TENSOR, work, Role.SHORTCUT)
        work = filled(f"return {call_of(name, args)}", place)
    body += work
    define(spec, family, f"run_{family.name}", f"{family.title}.", args, TENSOR, body)
    for name in family.variants:
        spec.define(model.Function(name, place, family.folder, family.module, family))
