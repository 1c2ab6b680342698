"""Writes the reference page, the R help pages and the cases that the tests read."""

from __future__ import annotations

import ast
import json
import re
import textwrap

from . import model
from .check import Program
from .print_r import literal
from .wrap_r import wrap

_NOTICE = "Generated from spec/ by `python -m opgen`. Do not edit."


def parameter_doc(parameter: model.Parameter) -> str:
    choices = ", ".join(f'`"{choice}"`' for choice in parameter.choices)
    return f"{parameter.doc} One of {choices}." if choices else parameter.doc


def emit(program: Program) -> dict[str, str]:
    spec = program.spec
    families: dict[str, list[model.Function]] = {}
    for function in spec.functions:
        families.setdefault(function.family, []).append(function)
    files = {f"man/{name}_gradfix.Rd": _help_page(spec, each) for name, each in families.items()}
    sections = [_reference(spec, each) for each in families.values()]
    head = f"<!-- {_NOTICE} -->\n\n# Functions\n\nIn R, each name ends in `_gradfix`."
    files["docs/functions.md"] = "\n\n".join([head, *sections]) + "\n"
    files["tests/testthat/cases.json"] = _cases(spec)
    return files


def python_example(spec: model.Spec, function: model.Function) -> str:
    tensors, settings = _example_args(spec, function)
    first = next(iter(tensors))
    lines = [
        f"{name} = torch.randn({', '.join(map(str, shape))}, requires_grad=True)"
        for name, shape in tensors.items()
    ]
    args = [
        *(f"{name}={name}" for name in tensors),
        *(f"{k}={json.dumps(v)}" for k, v in settings.items()),
    ]
    return "\n".join(
        [
            *lines,
            f"y = styleganfix.{function.name}({', '.join(args)})",
            f"(slope,) = torch.autograd.grad(y.square().sum(), {first}, create_graph=True)",
            "slope.square().sum().backward()",
        ]
    )


def _r_example(spec: model.Spec, function: model.Function) -> list[str]:
    tensors, settings = _example_args(spec, function)
    first = next(iter(tensors))
    lines = [
        f"{name} <- torch::torch_randn({', '.join(map(str, shape))}, requires_grad = TRUE)"
        for name, shape in tensors.items()
    ]
    args = [
        *(f"{name} = {name}" for name in tensors),
        *(f"{k} = {literal(v)}" for k, v in settings.items()),
    ]
    return [
        *lines,
        f"y <- {function.name}_gradfix({', '.join(args)})",
        f"slope <- torch::autograd_grad(y$square()$sum(), {first}, create_graph = TRUE)",
        "slope[[1]]$square()$sum()$backward()",
    ]


def _example_args(
    spec: model.Spec, function: model.Function
) -> tuple[dict[str, list[int]], dict[str, object]]:
    args = spec.example(function).args
    tensors = {name: value["shape"] for name, value in args.items() if isinstance(value, dict)}
    return tensors, {name: value for name, value in args.items() if name not in tensors}


def _default(parameter: model.Parameter) -> str:
    return "" if parameter.default is None else f"`{ast.unparse(parameter.default)}`"


def _reference(spec: model.Spec, family: list[model.Function]) -> str:
    first = family[0]
    rows = [
        f"| `{name}` | {_default(each)} | {parameter_doc(each)} |"
        for name, each in first.parameters.items()
    ]
    return "\n".join(
        [
            f"## {', '.join(f'`{each.name}`' for each in family)}",
            "",
            textwrap.fill(f"{first.title}. {first.doc}", 100),
            "",
            "| argument | default | meaning |",
            "|---|---|---|",
            *rows,
            "",
            f"Returns {first.returns[0].lower()}{first.returns[1:]}",
            "",
            "```python",
            "import torch",
            "import styleganfix",
            "",
            python_example(spec, family[len(family) // 2]),
            "```",
        ]
    )


def _rd(text: str) -> str:
    def code(match: re.Match[str]) -> str:
        word = {"None": "NULL", "True": "TRUE", "False": "FALSE"}.get(match[1], match[1])
        return rf"\code{{{word}}}"

    return textwrap.fill(re.sub(r"`(.*?)`", code, text.replace("%", r"\%")), 90)


def _help_page(spec: model.Spec, family: list[model.Function]) -> str:
    first = family[0]
    usage = []
    for each in family:
        args = ",\n  ".join(r_formals(each))
        usage.append(f"{each.name}_gradfix(\n  {args}\n)")
    example = _r_example(spec, family[len(family) // 2])
    return "\n".join(
        [
            f"% {_NOTICE}",
            rf"\name{{{first.family}_gradfix}}",
            *(rf"\alias{{{each.name}_gradfix}}" for each in family),
            rf"\title{{{first.title}}}",
            "\\description{",
            _rd(first.doc),
            "}",
            "\\usage{",
            "\n\n".join(usage),
            "}",
            "\\arguments{",
            *(
                rf"\item{{{name}}}{{{_rd(parameter_doc(each))}}}"
                for name, each in first.parameters.items()
            ),
            "}",
            "\\value{",
            _rd(first.returns),
            "}",
            "\\examples{",
            "if (torch::torch_is_installed()) {",
            *(part for line in example for part in wrap(f"  {line}")),
            "}",
            "}",
            "",
        ]
    )


def r_formals(function: model.Function) -> list[str]:
    return [
        name
        if each.default is None
        else f"{name} = {literal(list(each.choices) or ast.literal_eval(each.default))}"
        for name, each in function.parameters.items()
    ]


def _cases(spec: model.Spec) -> str:
    keys = ("call", "args", "route", "message")
    lines = [
        f"{json.dumps(name)}: {json.dumps({k: getattr(case, k) for k in keys if getattr(case, k)})}"
        for name, case in spec.cases.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"
