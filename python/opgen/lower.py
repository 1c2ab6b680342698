"""Turns a contract's checks, kernel table and public functions into plain helpers.

Every target then prints the same helpers, so none of them decides anything.
"""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Iterable

from . import model, trees
from .kinds import ANY, NONE, TENSOR, Kind, tuple_of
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


def offer(
    spec: model.Spec,
    primitive: model.Primitive,
    prefix: str,
    entry: model.Entry,
    args: dict[str, Kind],
    returns: Kind,
    tensors: Iterable[str],
    when: ast.expr | None = None,
) -> list[ast.stmt]:
    """Define an entry's kernel, and give the statement that chooses it.

    It is chosen if it is named or it pays, and what it needs holds.
    """
    run, role = entry.run, Role.PLAIN if entry.part == "node" else Role.KERNEL
    if ast.unparse(run) == "stock" and primitive.stock:
        run, role, when = primitive.stock, Role.PLAIN, primitive.stock_when
    name = f"{prefix}_on_{entry.kernel}"
    _define_kernel(spec, primitive, name, entry.doc, args, returns, run, role)
    chosen = formula(f"choice in ['auto', {entry.kernel!r}]", entry.place)
    if entry.pays:
        template = f"PAYS if choice == 'auto' else choice == {entry.kernel!r}"
        chosen = formula(template, entry.place, PAYS=trees.all_of(entry.pays))
    plain = [] if entry.is_pure else [formula(call_of("is_plain", tensors), entry.place)]
    test = trees.all_of([*filter(None, [when]), chosen, *plain, *entry.needs])
    return filled(f"if TEST: return {name}", entry.place, TEST=test)


def _define_kernel(
    spec: model.Spec,
    primitive: model.Primitive,
    name: str,
    doc: str,
    args: dict[str, Kind],
    returns: Kind,
    run: ast.expr,
    role: Role,
) -> None:
    body = filled("return RUN", primitive.place, RUN=run)
    vars(body[0])["lineno"] = run.lineno
    define(spec, primitive, name, doc, args, returns, body, role)


def chooser(
    spec: model.Spec,
    primitive: model.Primitive,
    name: str,
    doc: str,
    args: dict[str, Kind],
    choice: str,
    offers: list[ast.stmt],
    otherwise: str,
) -> model.Helper:
    """Define the function that a plan asks for a kernel."""
    body = filled(f"choice = {choice}", primitive.place) if offers else []
    body += offers + filled(f"return {otherwise}", primitive.place)
    return define(spec, primitive, f"choose_{name}", doc, args, ANY, body, Role.CHOICE)


def lower_primitive(spec: model.Spec, primitive: model.Primitive) -> dict[str, model.Helper]:
    """Define a primitive's function and its kernels, and give the helpers that choose those."""
    name, place, args, tensors = primitive.name, primitive.place, primitive.args, primitive.tensors
    doc = f"`{name}` on any device, in ops that stock autograd can batch and differentiate."
    gives = tuple_of(TENSOR, TENSOR) if primitive.keeps else TENSOR
    portable = f"{name}_on_portable"
    _define_kernel(spec, primitive, portable, doc, args, gives, primitive.forward, Role.KERNEL)

    def offers(part: str, returns: Kind) -> list[ast.stmt]:
        entries = spec.entries_of(primitive, part)
        return [offer(spec, primitive, name, e, args, returns, tensors)[0] for e in entries]

    doc, asked = f"The first kernel of `{name}` that applies.", call_of("kernel_choice", tensors)
    choose = chooser(spec, primitive, name, doc, args, asked, offers("", gives), portable)
    parts = {"choose": choose}
    if nodes := offers("node", TENSOR):
        doc, title = (
            f"What stock autograd records in place of `{name}`, if anything.",
            f"{name}_node",
        )
        parts["choose_node"] = chooser(
            spec, primitive, title, doc, args, "node_choice()", nodes, "None"
        )

    body = []
    for key in tensors:
        if key not in primitive.grads:
            guard = f"None if {key} is None else " * args[key].optional
            body += filled(f"{key} = {guard}{key}.detach()", place)
    shown = formula(call_of(portable, args) + "[0]" * bool(primitive.keeps), place)
    if primitive.stock and primitive.stock_when:
        shown = formula("A if B else C", place, A=primitive.stock, B=primitive.stock_when, C=shown)
    elif primitive.stock:
        shown = primitive.stock
    body += filled(f"if {call_of('is_watched', tensors)}: return A", place, A=shown)
    body += filled(f"return {call_of(f'{name}_node', args)}", place)
    define(spec, primitive, name, primitive.doc, args, TENSOR, body)
    return parts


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
        body += filled(f"if is_autocasting({[*family.autocast][0]}): {casts}", place, **holes)
    for name, each in family.parameters.items():
        if each.type.convert:
            value = trees.substituted(each.type.convert, place, value=ast.Name(name))
            body += filled(f"{name} = VALUE", place, VALUE=value)
            args = args | {name: ANY}
    body += filled(reading, place) + family.body
    define(spec, family, f"run_{family.name}", f"{family.title}.", args, TENSOR, body)
    for name in family.variants:
        spec.define(model.Function(name, place, family.folder, family.module, family))
