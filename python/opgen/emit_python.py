"""Writes the Python package's generated modules."""

from __future__ import annotations

import ast
import re
import subprocess
import sys
import textwrap

from . import emit_docs, model, printer
from .check import Program
from .print_python import PythonPrinter, block, docstring
from .printer import AND, ATOM, NOT

FOLDER = "python/styleganfix/_generated"

_PARAMETER_TYPES = {
    "tensor": "Tensor",
    "tensor | None": "Tensor | None",
    "shape": "Sequence[int]",
    "per_axis": "int | Sequence[int]",
    "per_axis | None": "int | Sequence[int] | None",
    "padding": "str | int | Sequence[int | Sequence[int]]",
}

# Each group of imports, as the pattern that shows one is needed and its line.
_IMPORTS = [
    {
        r"\bmath\.": "import math",
        r"\bSequence\[": "from collections.abc import Sequence",
        r"@dataclass": "from dataclasses import dataclass",
        r"\bAny\b": "from typing import Any",
    },
    {
        r"\btorch\.": "import torch",
        r"\bTensor\b": "from torch import Tensor",
        r"\bhandle_torch_function\(": "from torch.overrides import handle_torch_function",
        r"\bhas_torch_function\(": "from torch.overrides import has_torch_function",
    },
]
_RUNTIME = {"autograd": "_autograd", "private": "_private", "runtime": "_runtime"}


def emit(program: Program) -> dict[str, str]:
    files = {f"{FOLDER}/{name}.py": _module(program, name) for name in program.spec.modules}
    functions = program.spec.functions
    index = [
        '"""The public functions. Generated from spec/ by `python -m opgen`. Do not edit."""',
        *(f"from .{each.module} import {each.name}" for each in functions),
        f"__all__ = {sorted(each.name for each in functions)}",
    ]
    files[f"{FOLDER}/__init__.py"] = "\n".join(index)
    return {
        path: formatted(_ruff(text, "check", "--select=I", "--fix")) for path, text in files.items()
    }


def formatted(code: str, width: int = printer.WIDTH) -> str:
    return _ruff(code, "format", width=width)


def _ruff(code: str, *command: str, width: int = printer.WIDTH) -> str:
    options = ["--isolated", "--quiet", "--no-cache", f"--line-length={width}", "-"]
    run = [sys.executable, "-m", "ruff", *command, *options]
    return subprocess.run(run, input=code, stdout=subprocess.PIPE, text=True, check=True).stdout


def _module(program: Program, name: str) -> str:
    out = PythonPrinter(program)
    lines: list[str] = []
    for each in program.spec.in_module(name):
        match each:
            case model.Constant():
                lines += ["", *printer.comment(each.doc), f"{each.name} = {each.value}"]
            case model.Record():
                fields = [f"{key}: {out.annotation(kind)}" for key, kind in each.fields.items()]
                lines += [
                    "@dataclass(slots=True)",
                    f"class {each.name}:",
                    *block(docstring(each.doc) + fields),
                ]
            case model.Helper():
                lines += (_memoize(out, each) if each.memoize else []) + out.helper(each)
            case model.Primitive():
                lines += _primitive(out, each)
            case model.Function():
                lines += _function(out, each)
    body = "\n".join(lines)
    head = [
        f"# {printer.banner(name)}",
        *docstring(program.spec.modules[name]),
        "from __future__ import annotations",
        *_imports(program.spec, name, body),
    ]
    return "\n".join([*head, body, ""])


def _imports(spec: model.Spec, module: str, body: str) -> list[str]:
    code = re.sub(r'(?s)""".*?"""', "", body)
    lines = [
        line for group in _IMPORTS for pattern, line in group.items() if re.search(pattern, code)
    ]
    tree = ast.parse(body)
    used = model.names_in(tree)
    lines += [f"from .. import {file} as {name}" for name, file in _RUNTIME.items() if name in used]
    local = {
        node.id if isinstance(node, ast.Name) else node.arg
        for node in ast.walk(tree)
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    }
    for name in sorted(used - local):
        if name in spec.definitions and spec.definitions[name].module != module:
            lines.append(f"from .{spec.definitions[name].module} import {name}")
    return lines


def _memoize(out: PythonPrinter, helper: model.Helper) -> list[str]:
    parts = []
    for name, kind in helper.args.items():
        facts = f"{name}.shape, {name}.dtype, {name}.device"
        if kind.is_tensor and kind.optional:
            facts = f"None if {name} is None else ({facts})"
        parts.append(facts if kind.is_tensor else name)
    return [
        out.signature(f"{helper.name}_key", helper.args, "tuple[Any, ...]"),
        f"    return {_targets(parts)}",
        f"@runtime.memoize({helper.name}_key)",
    ]


def _primitive(out: PythonPrinter, primitive: model.Primitive) -> list[str]:
    name = primitive.name.title().replace("_", "")
    tensors = ", ".join(primitive.tensors)
    settings = list(primitive.args)[len(primitive.tensors) :]
    everything = ", ".join(primitive.args)
    kernel = primitive.kernel.name
    forward = [
        out.signature("forward", primitive.args, "Tensor"),
        f"    return autograd.run_kernel({kernel}, {everything})",
    ]
    methods = [forward, _setup_context(primitive), _backward(out, primitive), _jvp(out, primitive)]
    lines = [line for method in methods for line in ["@staticmethod", *method]]
    comma = "," * (len(primitive.tensors) == 1)
    apply = f"autograd.apply({name}, {kernel}, ({tensors}{comma}), {', '.join(settings)})"
    return [
        *out.helper(primitive.kernel),
        *(out.helper(primitive.joint.kernel) if primitive.joint else []),
        "@autograd.with_eager_form",
        f"class {name}(torch.autograd.Function):",
        *block(
            [
                *docstring(f"The graph node of `{primitive.name}`."),
                "generate_vmap_rule = True",
                *lines,
            ]
        ),
        out.signature(primitive.name, primitive.args, "Tensor"),
        *block([*docstring(primitive.doc), f"return {apply.replace(', )', ')')}"]),
    ]


def _targets(names: list[str]) -> str:
    return ", ".join(names) if len(names) > 1 else f"({names[0]},)"


def _saved(primitive: model.Primitive) -> list[str]:
    used = model.names_in(*primitive.grads.values(), *primitive.tangents.values())
    return [name for name in primitive.tensors if name in used]


def _restore(primitive: model.Primitive, formulas: list[ast.expr], source: str) -> list[str]:
    used = model.names_in(*formulas)
    saved = [name if name in used else "_" for name in _saved(primitive)]
    settings = [name for name in primitive.args if name in used and name not in primitive.tensors]
    lines = [f"{_targets(saved)} = {source}"] if saved else []
    return lines + [f"{name} = ctx.{name}" for name in settings]


def _setup_context(primitive: model.Primitive) -> list[str]:
    saved = _saved(primitive)
    inputs = [
        (name if name in saved else "_") if name in primitive.tensors else f"ctx.{name}"
        for name in primitive.args
    ]
    kept = []
    for name in saved:
        users = [f"needs[{primitive.tensors.index(user)}]" for user in primitive.users(name)]
        always = len(users) == len(primitive.tensors)
        kept.append(
            name if always else f"{name} if {' or '.join(users)} else None" if users else "None"
        )
    prepare = f"autograd.prepare({', '.join(['ctx', *saved])})"
    body = [
        f"{_targets(inputs)} = inputs",
        "needs = " * any("needs[" in each for each in kept) + prepare,
        f"ctx.save_for_backward({', '.join(kept)})",
    ]
    return [
        "def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:",
        *block(body),
    ]


def _backward(out: PythonPrinter, primitive: model.Primitive) -> list[str]:
    nones = ["None"] * (len(primitive.args) - len(primitive.tensors))
    joint = primitive.joint
    formulas = [
        *primitive.grads.values(),
        *primitive.skip.values(),
        *([joint.when] if joint else []),
    ]
    wants = [f"want_{name}" for name in primitive.tensors]
    body = [
        "if grad is None:",
        f"    return (None,) * {len(primitive.args)}",
        *_restore(primitive, formulas, "ctx.saved_tensors"),
        f"{_targets(wants)} = autograd.wanted(ctx, {len(wants)})",
        *(
            f"want_{name} = want_{name} and not {out.show(rule, ATOM)}"
            for name, rule in primitive.skip.items()
        ),
    ]
    if joint:
        among = [f"want_{name}" for name in joint.among]
        enough = " and ".join(among) if len(among) == 2 else f"{' + '.join(among)} >= 2"
        tensors = ", ".join(name for name, kind in joint.kernel.args.items() if kind.is_tensor)
        call = f"autograd.without_autocast({', '.join([joint.kernel.name, *joint.kernel.args])})"
        body += [
            f"if {enough} and {out.show(joint.when, AND)} and autograd.is_last_order({tensors}):",
            f"    return {', '.join([f'*{call}', *nones])},",
        ]
    grads = [
        f"{out.show(primitive.grads[n], NOT)} if want_{n} else None" for n in primitive.tensors
    ]
    body.append(f"return ({', '.join(grads + nones)},)")
    return [
        "def backward(ctx: Any, grad: Tensor | None) -> tuple[Tensor | None, ...]:",
        *block(body),
    ]


def _jvp(out: PythonPrinter, primitive: model.Primitive) -> list[str]:
    rules = [f"lambda tangent: {out.show(primitive.tangents[name])}" for name in primitive.tensors]
    body = [
        *_restore(primitive, list(primitive.tangents.values()), "autograd.primals(ctx)"),
        f"return autograd.sum_tangents(tangents, {', '.join(rules)})",
    ]
    return ["def jvp(ctx: Any, *tangents: Tensor | None) -> Tensor:", *block(body)]


def _function(out: PythonPrinter, function: model.Function) -> list[str]:
    listed = []
    doc = [f"{function.title}.", "", *textwrap.wrap(function.doc, 92), "", "Args:"]
    for name, each in function.parameters.items():
        default = "" if each.default is None else f" = {ast.unparse(each.default)}"
        listed.append(f"{name}: {_PARAMETER_TYPES.get(each.type, each.type)}{default}")
        text = f"{name}: {emit_docs.parameter_doc(each)}"
        doc += textwrap.wrap(text, 92, initial_indent="    ", subsequent_indent="        ")
    example = formatted(emit_docs.python_example(out.spec, function), 92).splitlines()
    doc += ["", "Returns:", f"    {function.returns}", "", "Example::", "", *block(example)]
    tensors = [name for name, kind in function.code.args.items() if kind.is_tensor]
    body = [
        *docstring("\n".join(doc)),
        f"tensors = ({', '.join(tensors)},)".replace(",)", ")" if len(tensors) > 1 else ",)"),
        "if has_torch_function(tensors):",
        "    result: Tensor = "
        f"handle_torch_function({function.name}, tensors, {', '.join(function.parameters)})",
        "    return result",
        *out.statements(function.code.body, function.code),
    ]
    return [f"def {function.name}({', '.join(listed)}) -> Tensor:", *block(body)]
