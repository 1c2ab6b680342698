"""Writes the R package's generated code."""

from __future__ import annotations

from . import model, printer
from .check import Program
from .emit_docs import r_formals
from .emit_script import entry_points
from .kinds import Kind
from .print_r import RPrinter, braces, literal
from .printer import AND, ATOM
from .wrap_r import wrap

_TO_SCRIPT = {
    "int": "torch::jit_scalar(as.integer({}))",
    "float": "torch::jit_scalar(as.double({}))",
    "bool": "torch::jit_scalar({})",
    "list[int]": "as.integer({})",
}


def emit(program: Program) -> dict[str, str]:
    out = RPrinter(program)
    passed = {kind.label for kernel in entry_points(program.spec) for kind in kernel.args.values()}
    files = {}
    for name, doc in program.spec.modules.items():
        chunks = []
        for each in program.spec.in_module(name):
            match each:
                case model.Constant() if each.name in program.in_r:
                    chunks.append(
                        [
                            *printer.comment(each.doc),
                            f"{each.name.lower()} <- {literal(each.value)}",
                        ]
                    )
                case model.Record() if each.name in passed:
                    chunks.append(_record(each))
                case model.Helper() if each.name in program.in_r:
                    chunks.append(out.helper(each))
                case model.Primitive():
                    chunks += _primitive(out, each)
                case model.Function():
                    chunks.append(_function(out, each))
        if chunks:
            head = printer.comment(f"{printer.banner(name)}\n\n{doc}")
            texts = [
                "\n".join(part for line in chunk for part in wrap(line))
                for chunk in [head, *chunks]
            ]
            files[f"R/generated-{name.replace('_', '-')}.R"] = "\n\n".join(texts) + "\n"
    return files


def _to_script(value: str, kind: Kind) -> str:
    if kind.base == "record":
        return f"{kind.label.lower()}_to_script({value})"
    return _TO_SCRIPT.get(str(kind), "{}").format(value)


def _record(record: model.Record) -> list[str]:
    fields = [_to_script(f"record${name}", kind) for name, kind in record.fields.items()]
    return [
        f"# A {record.name} record as the tuple that the kernels take.",
        *braces(
            f"{record.name.lower()}_to_script <- function(record)",
            [f"fields <- list({', '.join(fields)})", "torch::jit_tuple(fields)"],
        ),
    ]


def _kernel(kernel: model.Helper) -> list[str]:
    args = ", ".join(_to_script(name, kind) for name, kind in kernel.args.items())
    head = f"{kernel.name} <- function({', '.join(kernel.args)})"
    return printer.comment(kernel.doc) + braces(head, [f'run_script("{kernel.name}", {args})'])


def _primitive(out: RPrinter, primitive: model.Primitive) -> list[list[str]]:
    name, everything = primitive.name, ", ".join(primitive.args)
    call = f"{primitive.kernel.name}({everything})"
    tracked = f"is_recorded({', '.join(primitive.tensors)})"
    return [
        _kernel(primitive.kernel),
        *([_kernel(primitive.joint.kernel)] if primitive.joint else []),
        _forward(primitive, call),
        _backward(out, primitive),
        printer.comment(primitive.doc)
        + braces(
            f"{name} <- function({everything})",
            [
                *braces(f"if (!{tracked})", [f"return({call})"]),
                f"node <- torch::autograd_function({name}_forward, {name}_backward)",
                f"node({everything})",
            ],
        ),
    ]


def _used_by_backward(primitive: model.Primitive) -> list[str]:
    joint = [primitive.joint.when, *primitive.joint.kernel.body] if primitive.joint else []
    used = model.names_in(*primitive.grads.values(), *primitive.skip.values(), *joint)
    return [name for name in primitive.args if name in used]


def _forward(primitive: model.Primitive, call: str) -> list[str]:
    kept = []
    for name in _used_by_backward(primitive):
        users = [f"needs${user}" for user in primitive.users(name)]
        always = name not in primitive.tensors or len(users) == len(primitive.tensors)
        kept.append(f"{name} = {name}" if always else f"{name} = if ({' || '.join(users)}) {name}")
    body = ["needs <- ctx$needs_input_grad"] * any("needs$" in each for each in kept)
    named = ", ".join(f"{name} = {name}" for name in primitive.tensors)
    kept.append(f"leaf_shapes = leaf_shapes({named})")
    body.append(f"ctx$save_for_backward({', '.join(kept)})")
    body += ["release_inputs(ctx)", f"detached({call})"]
    return braces(f"{primitive.name}_forward <- function(ctx, {', '.join(primitive.args)})", body)


def _backward(out: RPrinter, primitive: model.Primitive) -> list[str]:
    saved = _used_by_backward(primitive)
    body = ["pass <- local_backward(grad)", "saved <- ctx$saved_variables"]
    body += [f"{name} <- saved${name}" for name in saved]
    body.append("needs <- wanted(ctx, saved$leaf_shapes, pass)")
    for name in primitive.tensors:
        skip = f" && !{out.show(primitive.skip[name], ATOM)}" if name in primitive.skip else ""
        body.append(f"want_{name} <- needs${name}{skip}")
    if joint := primitive.joint:
        among = [f"want_{name}" for name in joint.among]
        enough = " && ".join(among) if len(among) == 2 else f"{' + '.join(among)} >= 2"
        body += braces(
            f"if ({enough} && {out.show(joint.when, AND)} && !is_grad_enabled())",
            [
                f"grads <- {joint.kernel.name}({', '.join(joint.kernel.args)})",
                f"return(stats::setNames(grads, {literal(primitive.tensors)}))",
            ],
        )
    grads = [
        f"{name} = if (want_{name}) {out.show(primitive.grads[name])}" for name in primitive.tensors
    ]
    body.append(f"list({', '.join(grads)})")
    return braces(f"{primitive.name}_backward <- function(ctx, grad)", body)


def _function(out: RPrinter, function: model.Function) -> list[str]:
    choices = [
        f"{name} <- match_choice({name}, {literal(list(each.choices))})"
        for name, each in function.parameters.items()
        if each.choices
    ]
    head = f"{function.name}_gradfix <- function({', '.join(r_formals(function))})"
    return [f"# {function.title}.", *braces(head, choices + out.body(function.code))]
