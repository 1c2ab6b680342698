"""Writes the R package's generated code."""

from __future__ import annotations

from . import backward, layout_r, model
from .check import Program, role_of
from .emit_docs import banner, r_formals
from .kinds import Kind
from .layout_r import Around, Call, Choice, Code, Infix, lines, named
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
    rows = sorted({row for folder in spec.entries for row in spec.rows(folder)})
    listed = ["# The rows of the kernel tables.", *lines(literal(rows), 0, "kernel_rows <- ")]
    files[f"{FOLDER}/generated-rows.R"] = _text([comment(banner("spec/")), listed])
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
        case model.Helper(role=Role.HAND_OVER):
            return _hand_over(out, each, out.program.nodes[each.key.replace("_hand_over", "_node")])
        case model.Helper(role=Role.KERNEL):
            return [out.function(each, lines(_run_script(out, each), 1))]
        case model.Helper(role=Role.PROBE):
            answer = Infix("&&", ["!is_tracing()", _run_script(out, each)])
            return [_remembered(out, each, lines(answer, 2))]
        case model.Helper(role=Role.REMEMBERED):
            return [_remembered(out, each, out.body(each, 2))]
        case model.Helper(role=Role.SHORTCUT):
            return [_with_shortcut(out, each)]
        case model.Helper():
            return [out.helper(each)]
        case model.Function():
            return [_function(out, each)]
    return []


def _passed_records(program: Program) -> set[str]:
    """The records that R hands to a kernel, and those inside them."""
    kernels = (each for each in program.spec.definitions.values() if role_of(each) == Role.KERNEL)
    kinds = [k for each in kernels if isinstance(each, model.Helper) for k in each.args.values()]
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
        *lines(Call("list", fields), 1, "fields <- "),
        "  torch::jit_tuple(fields)",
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


def _with_shortcut(out: RPrinter, helper: model.Helper) -> list[str]:
    kinds = dict(zip(out.enter(helper), helper.args.values()))
    tensors = Call("list", [name for name, kind in kinds.items() if kind.is_tensor])
    settings = Call("list", [name for name, kind in kinds.items() if not kind.is_tensor])
    name = out.fresh("settings")
    head = [*lines(settings, 1, f"{name} <- ")]
    head += [f'  with_shortcut("{helper.name}", {lines(tensors, 0)[0]}, {name}, function() {{']
    return out.function(helper, [*head, *out.body(helper, 2), "  })"])


def _call(out: RPrinter, helper: model.Helper) -> Code:
    return Call(out.flat_names[helper.key], list(helper.args))


def _node(out: RPrinter, helper: model.Helper, node: backward.Node) -> list[list[str]]:
    primitive, name = node.primitive, out.flat_names[helper.key]
    kernel = out.flat_names[f"{primitive.key}_kernel"]
    read = [*node.grads.args, *(node.weight or ())[1:]]

    recorded = Call("run_kernel", [Call(kernel, [*primitive.args, "TRUE"]), literal(kernel)])
    run: Code = Call("run_kernel", [Call(kernel, [*primitive.args, "FALSE"]), literal(kernel)])
    forward = lines(Call("detached", [recorded]), 1, "result <- ")
    if primitive.keeps:
        forward = lines(recorded, 1, "outputs <- ")
        forward += ["  result <- detached(outputs[[1]])", f"  {primitive.keeps} <- outputs[[2]]"]
        run = Around("", run, "[[1]]")
    kept = []
    for key, users in node.saved.items():
        if len(users) == len(primitive.tensors):
            kept.append(named(key, key))
        elif users:
            wanted = Infix("||", [f"!is.null(sources${user})" for user in users])
            kept.append(named(key, Choice(wanted, key, None)))
    sources = Call("sources_of", [named(key, key) for key in primitive.tensors])
    forward += lines(sources, 1, "sources <- ")
    values = {key: key for key in node.kept}
    if node.facts:
        forward += lines(_call(out, node.facts), 1, "facts <- ")
        values |= {key: f"facts[[{i}]]" for i, key in enumerate(primitive.facts, 1)}
    # Torch's cost grows with each item that is saved, so all but the tensors go as one.
    others = [named(key, value) for key, value in values.items() if key in read]
    if "after_graph" in read:
        others.append(named("passes", "new.env(parent = emptyenv())"))
    kept.append(named("kept", Call("list", [*others, named("sources", "sources")])))
    forward += [*lines(Call("ctx$save_for_backward", kept), 1), "  release_inputs(ctx)", "  result"]

    asks: list[Code] = ["saved$sources", "pass"]
    if node.weight:
        asks.append(
            named("weight", Choice(f"saved${node.weight[1]}", literal(node.weight[0]), None))
        )
    args: list[Code] = [
        "grad"
        if key == "grad"
        else f"needs${key[5:]}"
        if key.startswith("want_")
        else "after_graph"
        if key == "after_graph"
        else f'saved[["{key}"]]'
        for key in node.grads.args
    ]
    grads = [
        "  pass <- local_backward(grad)",
        "  saved <- ctx$saved_variables",
        "  saved <- c(saved, saved$kept)",
        *lines(Call("wanted", asks), 1, "needs <- "),
        *["  after_graph <- follows_graph(saved$passes, pass)"] * ("after_graph" in read),
        *lines(Call(out.flat_names[node.grads.key], args), 1, "grads <- "),
        *lines(Call("stats::setNames", ["grads", literal(primitive.tensors)]), 1),
    ]
    untracked = Around("!", Call("is_tracked", list(primitive.tensors)))
    given = Call("list", [named(key, key) for key in primitive.args])
    apply = [
        *layout_r.condition(untracked, 1, "if "),
        *lines(Call("return", [run]), 2),
        "  }",
        *([f"  if ({node.weight[1]}) note_weight({node.weight[0]})"] if node.weight else []),
        *lines(Call("apply_node", [f"{name}_forward", f"{name}_backward", given]), 1),
    ]
    return [
        [*layout_r.signature(f"{name}_forward", ["ctx", *primitive.args]), *forward, "}"],
        [*layout_r.signature(f"{name}_backward", ["ctx", "grad"]), *grads, "}"],
        out.function(helper, apply),
    ]


def _hand_over(out: RPrinter, helper: model.Helper, node: backward.Node) -> list[list[str]]:
    """The function that gives one of stock's gradients our node, and the one that runs the row."""
    assert node.hand_over and node.known
    primitive, watched = node.primitive, list(node.hand_over.saved)
    settings = [key for key, kind in primitive.args.items() if not kind.is_tensor]
    values: dict[str, Code] = dict.fromkeys(primitive.tensors, "NULL")
    values["after_graph"] = "FALSE"
    values |= {key: f'saved[["{key}"]]' for key in watched}
    values |= {f"want_{key}": f'name == "{key}"' for key in primitive.tensors}
    values |= {f"grad_{key}": Choice(f'name == "{key}"', "found", None) for key in watched}
    values |= {key: f"facts[[{i}]]" for i, key in enumerate(primitive.facts, 1)}

    def call(each: model.Helper) -> Code:
        return Call(out.flat_names[each.key], [values.get(key, key) for key in each.args])

    prefix = primitive.key.rpartition(".")[0]
    kernels = [out.flat_names[f"{prefix}.{key}_kernel"] for key in node.hand_over.known]
    name = out.flat_names[helper.key].replace("_hand_over", "_take_over")
    take_over = [
        f"# Stock's gradient of one argument of `{primitive.name}`, as a result of our nodes.",
        *layout_r.signature(name, ["name", "found", "grad", "saved", *settings]),
        *(lines(call(node.facts), 1, "facts <- ") if node.facts else []),
        *lines(Call("local_known", [literal(kernels), call(node.known)]), 1),
        *lines(call(node.grads), 1, "grads <- "),
        *lines(Around("grads[[", Call("match", ["name", literal(primitive.tensors)]), "]]"), 1),
        "}",
    ]
    run = [f"  run <- function({', '.join(watched)}) {{", *out.body(helper, 2), "  }"]
    tensors = Call("list", [named(key, key) for key in watched])
    handed = Call("hand_over", ["run", tensors, name, Call("list", list(settings))])
    args = [
        [key for key, kind in helper.args.items() if kind.is_tensor == t] for t in (True, False)
    ]
    step = Call(
        "note_step", [handed, out.flat_names[helper.key], *(Call("list", [*a]) for a in args)]
    )
    return [take_over, out.function(helper, [*run, *lines(step, 1)])]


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
