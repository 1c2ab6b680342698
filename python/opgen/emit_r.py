"""Writes the R package's generated code."""

from __future__ import annotations

from . import backward, layout_r, model
from .check import Program, role_of
from .emit_docs import banner, r_formals
from .kinds import Kind
from .layout_r import Call, Choice, Code, Infix, lines, named
from .model import Role
from .print_r import RPrinter, comment, literal

FOLDER = "R"

_TO_SCRIPT = {
    "int": "script_int",
    "float": "script_float",
    "bool": "torch::jit_scalar",
    "str": "torch::jit_scalar",
    "Sequence[int]": "as.integer",
    "Sequence[float]": "as.double",
}


def emit(program: Program, flat_names: dict[str, str]) -> dict[str, str]:
    out, spec = RPrinter(program, flat_names), program.spec
    passed = _passed_records(program)
    files = {}
    for module in spec.modules.values():
        chunks = []
        for each in spec.in_module(module):
            if isinstance(each, model.Record) and each.key in passed:
                chunks.append(_record(out, each))
            elif each.key in program.in_r:
                chunks += _definition(out, each)
        if chunks:
            head = comment(f"{banner(module.file)}\n\n{module.doc}")
            name = f"generated-{module.folder}-{module.name}.R".replace("_", "-")
            files[f"{FOLDER}/{name}"] = _text([head, *chunks])
    kernels = sorted({name for folder in spec.entries for name in spec.kernels(folder)})
    listed = ["# The names in the kernel tables.", *lines(literal(kernels), 0, "kernel_names <- ")]
    files[f"{FOLDER}/generated-kernels.R"] = _text([comment(banner("spec/")), listed])
    return files


def _text(chunks: list[list[str]]) -> str:
    return "\n\n".join("\n".join(chunk) for chunk in chunks) + "\n"


def _definition(out: RPrinter, each: model.Definition) -> list[list[str]]:
    match each:
        case model.Constant():
            value = lines(out.show(each.value), 0, f"{out.flat_names[each.key]} <- ")
            return [comment(each.doc) + value]
        case model.Helper(role=Role.NODE):
            return _node(out, each, out.program.nodes[each.key])
        case model.Helper(role=Role.KERNEL):
            return [out.function(each, lines(_run_script(out, each), 1))]
        case model.Helper(role=Role.PROBE):
            answer = Infix("&&", ["!is_tracing()", _run_script(out, each)])
            return [_remembered(out, each, lines(answer, 2))]
        case model.Helper(role=Role.REMEMBERED):
            return [_remembered(out, each, out.body(each, 2))]
        case model.Helper():
            return [out.helper(each)]
        case model.Function():
            return [_function(out, each)]
    return []


def _passed_records(program: Program) -> set[str]:
    """The records that R hands to a kernel, and those inside them."""
    kernels = (each for each in program.spec.definitions.values() if role_of(each) == Role.KERNEL)
    kinds = [k for e in kernels if isinstance(e, model.Helper) for k in program.args(e).values()]
    for kind in kinds:
        if kind.base == "record":
            kinds += program.spec.record(kind).fields.values()
    return {kind.label for kind in kinds}


def _to_script(out: RPrinter, value: str, kind: Kind) -> Code:
    if kind.base == "record":
        return Call(f"{out.flat_names[kind.label]}_to_script", [value])
    converter = _TO_SCRIPT.get(str(kind).removesuffix(" | None"))
    if converter and kind.optional:
        return Choice(f"!is.null({value})", Call(converter, [value]), None)
    return Call(converter, [value]) if converter else value


def _record(out: RPrinter, record: model.Record) -> list[str]:
    fields = [_to_script(out, f"record${name}", kind) for name, kind in record.fields.items()]
    return [
        f"# A {record.name} as the tuple that the kernels take.",
        *layout_r.signature(f"{out.flat_names[record.key]}_to_script", ["record"]),
        f'  remember(list("{record.name}", record), function() {{',
        *lines(Call("list", fields), 2, "fields <- "),
        "    torch::jit_tuple(fields)",
        "  })",
        "}",
    ]


def _run_script(out: RPrinter, kernel: model.Helper) -> Code:
    kinds = out.program.args(kernel).values()
    args = [_to_script(out, name, kind) for name, kind in zip(out.enter(kernel), kinds)]
    return Call("run_script", [literal(out.flat_names[kernel.key]), *args])


def _remembered(out: RPrinter, helper: model.Helper, body: list[str]) -> list[str]:
    args = zip(out.enter(helper), helper.args.values())
    facts: list[Code] = [f"facts_of({name})" if kind.is_tensor else name for name, kind in args]
    key = out.fresh("key")
    head = lines(Call("list", [literal(helper.key), *facts]), 1, f"{key} <- ")
    return out.function(helper, [*head, f"  remember({key}, function() {{", *body, "  })"])


def _node(out: RPrinter, helper: model.Helper, node: backward.Node) -> list[list[str]]:
    """A primitive's description for the runtime, and the function that hands a call to that."""
    primitive = node.primitive
    name = f"{out.flat_names[helper.key]}_about"
    tensors = Call("list", [named(key, key) for key in primitive.tensors])
    settings = Call(
        "list", [named(key, key) for key in primitive.args if key not in primitive.tensors]
    )
    forward = f"{out.flat_names[helper.key]}_forward"
    saved = [
        named(key, literal(users) if users else "character()") for key, users in node.saved.items()
    ]
    about: dict[str, Code] = {"name": literal(primitive.key), "forward": forward}
    about |= {key: out.flat_names[part.key] for key, part in node.parts.items()}
    about["saved"] = Call("list", saved)
    if primitive.weight:
        about["weight"] = literal(list(primitive.weight))
    if primitive.keeps:
        about["keeps"] = literal(primitive.keeps)
    described = Call("list", [named(key, value) for key, value in about.items()])
    return [
        [
            *layout_r.signature(forward, ["ctx", *primitive.tensors, "plan"]),
            *lines(Call("node_forward", ["ctx", tensors, "plan"]), 1),
            "}",
        ],
        [f"# What the runtime knows of `{primitive.name}`.", *lines(described, 0, f"{name} <- ")],
        out.function(helper, lines(Call("run_primitive", [name, tensors, settings]), 1)),
    ]


def _function(out: RPrinter, function: model.Function) -> list[str]:
    family = function.family
    body = [
        line
        for name, each in family.parameters.items()
        if each.choices
        for line in lines(
            Call("match_choice", [name, literal(list(each.choices))]), 1, f"{name} <- "
        )
    ]
    run = out.flat_names[f"{function.folder}.{function.module}.run_{family.name}"]
    fixed = map(literal, family.variants[function.name].values())
    body += lines(Call(run, [*fixed, *family.parameters]), 1)
    head = layout_r.signature(out.flat_names[function.key], r_formals(out, family))
    return [f"# {family.title}.", *head, *body, "}"]
