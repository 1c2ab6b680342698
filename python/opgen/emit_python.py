"""Writes the Python package's share of the spec.

The spec's `.py` files run as they stand, so they are copied. Each `op.yaml` becomes three modules
beside them, and two stubs in the spec let editors and mypy follow an import of those.
"""

from __future__ import annotations

import ast
import textwrap

from . import backward, emit_docs, emit_triton, model, trees, vocabulary
from .check import Program
from .emit_docs import banner
from .formatting import formatted, tidied
from .kinds import TENSOR
from .lower import call_of
from .model import Role
from .trees import names_in, packed

FOLDER = "python/styleganfix/_generated"

_IMPORTS = f"""
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
import torch
from torch import Tensor
from torch.overrides import has_torch_function
from styleganfix._runtime import autograd
from styleganfix._runtime import overrides
from styleganfix._runtime import stock_node
from styleganfix import _triton as triton
from styleganfix._runtime.memo import remember
from styleganfix._runtime.shortcuts import with_shortcuts
from styleganfix._runtime import {", ".join(vocabulary.RUNTIME)}
"""


def emit(program: Program, flat_names: dict[str, str]) -> dict[str, str]:
    spec, files = program.spec, emit_triton.files(program, FOLDER)
    for module in spec.modules.values():
        path = f"{module.folder}/{module.name}.py"
        head = f"# {banner(module.file)}\n"
        files[f"{FOLDER}/{module.folder}/__init__.py"] = f"# {banner('spec/')}\n"
        if module.text is not None:
            files[f"{FOLDER}/{path}"] = head + module.text
        elif definitions := spec.in_module(module):
            code = [line for each in definitions for line in _definition(program, each)]
            files[f"{FOLDER}/{path}"] = _module(module, [head, _doc(module.doc)], code)
            if stubs := _stubs(program, module):
                files[f"spec/{path}i"] = _module(module, [head], stubs, is_stub=True)
    rows = sorted({row for folder in spec.entries for row in spec.rows(folder)})
    rows += [model.TRITON] * bool(spec.triton)
    index = [
        f"# {banner('spec/')}",
        '"""The public functions, and the rows of the kernel tables."""',
        *(f"from .{each.folder}.{each.module} import {each.name}" for each in spec.functions),
        f"__all__ = {sorted(each.name for each in spec.functions)}",
        f"KERNEL_ROWS: list[str] = {rows}",
    ]
    files[f"{FOLDER}/__init__.py"] = formatted(tidied("\n".join(index)))
    return files


def _module(module: model.Module, head: list[str], code: list[str], is_stub: bool = False) -> str:
    imports = []
    for name, key in module.names.items():
        folder, source, _ = key.split(".")
        if (folder, source) != (module.folder, module.name):
            package = "" if folder == module.folder else f".{folder}."
            imports.append(f"from .{package}{source} import {name}")
    text = tidied("\n".join([*head, _IMPORTS, *imports, *code]))
    return formatted(text, is_stub=is_stub)


def _doc(text: str) -> str:
    return f'"""{text}\n"""' if "\n" in text else f'"""{text}"""'


def _block(*parts: str) -> list[str]:
    return [textwrap.indent(part, "    ") for part in parts]


def _signature(program: Program, name: str, helper: model.Helper) -> str:
    args = ", ".join(f"{key}: {kind}" for key, kind in program.args(helper).items())
    return f"def {name}({args}) -> {program.typed(helper)}:"


def _call(helper: model.Helper) -> str:
    return call_of(helper.name, helper.args)


def _stubs(program: Program, module: model.Module) -> list[str]:
    """What the spec's code can import from a module that the YAML defines."""
    primitives = {each.key for each in program.spec.primitives}
    return [
        f"{_signature(program, each.name, each)} ..."
        for each in program.spec.in_module(module)
        if isinstance(each, model.Helper)
        and (module.name == model.CHECKS or each.key in primitives)
    ] + [
        f"{_function(program.spec, each)[0]} ..."
        for each in program.spec.in_module(module)
        if isinstance(each, model.Function)
    ]


def _definition(program: Program, each: model.Definition) -> list[str]:
    if isinstance(each, model.Function):
        return _function(program.spec, each)
    assert isinstance(each, model.Helper)
    before = _remember(each) if each.role == Role.REMEMBERED else []
    body = [ast.unparse(ast.fix_missing_locations(line)) for line in each.body]
    if each.role == Role.NODE:
        node = program.nodes[each.key]
        primitive = node.primitive
        name = primitive.name.title().replace("_", "") + "Node"
        settings = list(primitive.args)[len(primitive.tensors) :]
        args = [name, f"{primitive.name}_kernel", _tuple(primitive.tensors), *settings]
        result = call_of("autograd.apply", args) + ("[0]" if primitive.keeps else "")
        before, body = _node(name, node), [f"return {result}"]
        if node.weight:
            body.insert(0, "if {1}: {0} = as_weight({0})".format(*node.weight))
    if each.role == Role.HAND_OVER:
        before, body = _hand_over(program.nodes[each.key.replace("_hand_over", "_node")], body[0])
    if each.role == Role.SHORTCUT:
        before = _shortcuts(each)
    fused, body = emit_triton.with_row(program, each, body)
    return [*fused, *before, _signature(program, each.name, each), *_block(_doc(each.doc), *body)]


def _hand_over(node: backward.Node, run: str) -> tuple[list[str], list[str]]:
    """The function that gives stock's gradients our nodes, and the body that registers it."""
    assert node.hand_over and node.known
    primitive, saved = node.primitive, node.hand_over.saved
    settings = {key: kind for key, kind in primitive.args.items() if not kind.is_tensor}
    is_stocks = {key for key in primitive.tensors if key in trees.names_in(primitive.stock)}
    lines = [_doc(f"Stock's gradients of `{primitive.name}`, as results of our nodes.")]
    for i, key in enumerate(primitive.tensors):
        if key in node.saved:
            lines.append(f"{key} = " + (f'saved("{saved[key]}")' if key in saved else "None"))
        if f"grad_{key}" in node.known.args:
            lines.append(f"grad_{key} = grads[{i}]")
        lines.append(f"want_{key} = " + (f"wanted[{i}]" if key in is_stocks else "False"))
    lines += ["after_graph = False"] * ("after_graph" in node.grads.args)
    if node.facts:
        lines.append(f"{_tuple(list(primitive.facts))} = {_call(node.facts)}")
    kernels = _tuple([f"{name}_kernel" for name in node.hand_over.known])
    lines += [
        f"with autograd.knowing({kernels}, {_call(node.known)}):",
        f"    return {_call(node.grads)}",
    ]
    args = "".join(f", {key}: {kind}" for key, kind in settings.items())
    name = f"{primitive.name}_take_over"
    head = f"def {name}(grad: Tensor, grads: Any, wanted: Any, saved: Any{args}) -> Sequence[Any]:"
    return [head, *_block(*lines)], [
        run.replace("return", "result =", 1),
        "return " + call_of("stock_node.hand_over", ["result", "derivative", name, *settings]),
    ]


def _tuple(items: list[str]) -> str:
    return f"({packed(items) if len(items) == 1 else ', '.join(items)})"


def _key(helper: model.Helper, facts: str, more: dict[str, str]) -> list[str]:
    """The function that lists a helper's arguments, with `facts` in each tensor's place."""
    parts = list(more)
    for name, kind in helper.args.items():
        part = facts.format(name) if kind.is_tensor else name
        parts.append(f"None if {name} is None else ({part})" if kind == TENSOR.or_none() else part)
    args = ", ".join(f"{key}: {kind}" for key, kind in (more | helper.args).items())
    return [f"def {helper.name}_key({args}) -> tuple[Any, ...]:", f"    return {_tuple(parts)}"]


def _remember(helper: model.Helper) -> list[str]:
    return [*_key(helper, "{0}.shape, {0}.dtype, {0}.device", {}), f"@remember({helper.name}_key)"]


def _shortcuts(helper: model.Helper) -> list[str]:
    facts = "type({0}), {0}.shape, {0}.stride(), {0}.dtype, {0}.is_cpu, {0}.requires_grad"
    places = [i for i, kind in enumerate(helper.args.values()) if kind.is_tensor]
    return [
        *_key(helper, facts, {"records": "bool"}),
        f"@with_shortcuts({helper.name}_key, {places[0]}, {places[-1] + 1})",
    ]


def _node(name: str, node: backward.Node) -> list[str]:
    primitive = node.primitive
    args = ", ".join(f"{key}: {kind}" for key, kind in primitive.args.items())
    run = call_of("autograd.run_kernel", [f"{primitive.name}_kernel", *primitive.args, "True"])
    output, grads, tangent = "Tensor", "grad: Tensor | None", "Tensor"
    if primitive.keeps:
        output, grads, tangent = "tuple[Tensor, Tensor]", f"{grads}, *_: Any", "tuple[Tensor, None]"
    methods = {
        f"forward({args}) -> {output}": [f"return {run}"],
        f"setup_context(ctx: Any, inputs: tuple[Any, ...], output: {output}) -> None": _setup(node),
        f"backward(ctx: Any, {grads}) -> tuple[Tensor | None, ...]": _backward(node),
        f"jvp(ctx: Any, *tangents: Tensor | None) -> {tangent}": _jvp(node),
    }
    body = [_doc(f"The graph node of `{primitive.name}`."), "generate_vmap_rule = True"]
    for head, lines in methods.items():
        body += ["@staticmethod", f"def {head}:", *_block(*lines)]
    return ["@autograd.with_eager_form", f"class {name}(torch.autograd.Function):", *_block(*body)]


def _setup(node: backward.Node) -> list[str]:
    primitive = node.primitive
    used = {*node.saved, *node.kept, *(node.facts.args if node.facts else ())}
    lines = [f"{_tuple([key if key in used else '_' for key in primitive.args])} = inputs"]
    lines += [f"ctx.{key} = {key}" for key in node.kept if key in primitive.args]
    if node.facts:
        lines.append(f"{_tuple([f'ctx.{key}' for key in primitive.facts])} = {_call(node.facts)}")
    if node.weight:
        slot, flag = primitive.tensors.index(node.weight[0]), node.weight[1]
        lines.append(f"autograd.mark_weight(ctx, {slot} if {flag} else None)")
    outputs = {"result": "output[0]", primitive.keeps: "output[1]"}
    outputs = outputs if primitive.keeps else {"result": "output"}
    tensors = [outputs.get(key, key) for key in node.saved]
    kept, target = [], ""
    for tensor, users in zip(tensors, node.saved.values()):
        wanted = " or ".join(f"needs[{primitive.tensors.index(user)}]" for user in users)
        if 0 < len(users) < len(primitive.tensors):
            tensor, target = f"{tensor} if {wanted} else None", "needs = "
        kept.append(tensor if users else "None")
    skips = [
        f"{primitive.tensors.index(key)}: {ast.unparse(rule)}"
        for key, rule in primitive.skip.items()
        if target and not names_in(rule) & primitive.facts.keys()
    ]
    skipped = [f"skipped={{{', '.join(skips)}}}"] if skips else []
    prepare = target + call_of("autograd.prepare", ["ctx", *tensors, *skipped])
    return [*lines, prepare, call_of("ctx.save_for_backward", kept)]


def _restore(node: backward.Node, helpers: list[model.Helper], source: str) -> list[str]:
    used = {key for each in helpers for key in each.args}
    saved = [key if key in used else "_" for key in node.saved]
    lines = [f"{_tuple(saved)} = {source}"] if used & node.saved.keys() else []
    return lines + [f"{key} = ctx.{key}" for key in node.kept if key in used]


def _backward(node: backward.Node) -> list[str]:
    primitive = node.primitive
    wants = [f"want_{key}" if key in primitive.grads else "_" for key in primitive.tensors]
    nones = ["None"] * (len(primitive.args) - len(primitive.tensors))
    grads = call_of("autograd.without_autocast", [node.grads.name, *node.grads.args])
    return [
        "if grad is None:",
        f"    return (None,) * {len(primitive.args)}",
        *_restore(node, [node.grads], "ctx.saved_tensors"),
        f"{_tuple(wants)} = autograd.wanted(ctx, {len(wants)})",
        *["after_graph = autograd.follows_graph(ctx)"] * ("after_graph" in node.grads.args),
        f"return {_tuple([f'*{grads}', *nones]) if nones else grads}",
    ]


def _jvp(node: backward.Node) -> list[str]:
    rules = [
        f"lambda tangent: {_call(node.tangents[key])}" if key in node.tangents else "None"
        for key in node.primitive.tensors
    ]
    return [
        *_restore(node, list(node.tangents.values()), "autograd.primals(ctx)"),
        f"return {call_of('autograd.sum_tangents', ['tangents', *rules])}"
        + (", None" if node.primitive.keeps else ""),
    ]


def _function(spec: model.Spec, function: model.Function) -> list[str]:
    family, listed = function.family, []
    doc = [f"{family.title}.", "", *textwrap.wrap(family.doc, 92), "", "Args:"]
    for name, each in family.parameters.items():
        default = "" if each.default is None else f" = {ast.unparse(each.default)}"
        listed.append(f"{name}: {each.type.annotation}{' | None' * each.optional}{default}")
        text = f"{name}: {emit_docs.parameter_doc(each)}"
        doc += textwrap.wrap(text, 92, initial_indent="    ", subsequent_indent="        ")
    example = formatted(emit_docs.python_example(spec, function.name), 88).rstrip()
    doc += ["", "Returns:", f"    {family.returns}", "", "Example::", "", *_block(example)]
    fixed = list(map(str, family.variants[function.name].values()))
    run, args = f"run_{family.name}", list(family.parameters)
    body = [f"return {call_of(run, fixed + args)}"]
    handover = call_of("overrides.dispatch", [function.name, "tensors", "args", run, *fixed])
    if tensors := [name for name, each in family.parameters.items() if each.type.is_tensor]:
        body[:0] = [
            f"if has_torch_function(tensors := {_tuple(tensors)}):",
            f"    args = {_tuple(args)}",
            f"    return {handover}",
        ]
    return [
        f"def {function.name}({', '.join(listed)}) -> Tensor:",
        *_block(_doc("\n".join(doc)), *body),
    ]
