"""Writes the reference page, the R help pages and the cases that the tests read."""

from __future__ import annotations

import ast
import json
import re
import textwrap

from . import model
from .check import Program
from .formatting import formatted
from .layout_r import Call, flat, hanging, lines, named
from .print_r import RPrinter, literal

CASES = "tests/fixtures/cases.json"


def banner(source: str) -> str:
    return f"Generated from {source} by `python -m opgen`. Do not edit."


def parameter_doc(parameter: model.Parameter) -> str:
    choices = ", ".join(f'`"{choice}"`' for choice in parameter.choices)
    return f"{parameter.doc} One of {choices}." if choices else parameter.doc


def emit(program: Program, flat_names: dict[str, str]) -> dict[str, str]:
    spec, out = program.spec, RPrinter(program, flat_names)
    files = {f"man/{each.name}_gradfix.Rd": _help_page(out, each) for each in spec.families}
    sections = [_reference(spec, each) for each in spec.families]
    head = f"<!-- {banner('spec/')} -->\n\n# Functions\n\nIn R, each name ends in `_gradfix`."
    files["docs/functions.md"] = "\n\n".join([head, *sections]) + "\n"
    files[CASES] = _cases(spec)
    return files


def python_example(spec: model.Spec, function: str) -> str:
    tensors, settings = _example_args(spec, function)
    args = [*(f"{name}={name}" for name in tensors), *(f"{k}={v!r}" for k, v in settings.items())]
    if not tensors:
        return f"styleganfix.{function}({', '.join(args)})"
    return "\n".join(
        [
            *(
                f"{name} = torch.randn({', '.join(map(str, shape))}, requires_grad=True)"
                for name, shape in tensors.items()
            ),
            f"y = styleganfix.{function}({', '.join(args)})",
            *(
                f"(slope,) = torch.autograd.grad(y.square().sum(), {first}, create_graph=True)\n"
                "slope.square().sum().backward()"
                for first in [*tensors][:1]
            ),
        ]
    )


def _r_example(spec: model.Spec, family: model.Family) -> list[str]:
    function = _typical(family)
    tensors, settings = _example_args(spec, function)
    args = [named(name, name) for name in tensors]
    args += [named(k, literal(_in_r(family.parameters[k], v))) for k, v in settings.items()]
    if not tensors:
        return lines(Call(f"{function}_gradfix", args), 1)
    return [
        *(
            f"  {name} <- torch::torch_randn({', '.join(map(str, shape))}, requires_grad = TRUE)"
            for name, shape in tensors.items()
        ),
        *lines(Call(f"{function}_gradfix", args), 1, "y <- "),
        *(
            f"  slope <- autograd_grad_gradfix(y$square()$sum(), {first}, create_graph = TRUE)\n"
            "  slope[[1]]$square()$sum()$backward()"
            for first in [*tensors][:1]
        ),
    ]


def _in_r(parameter: model.Parameter, value: object) -> object:
    return value + 1 if parameter.type.is_axis and type(value) is int and value >= 0 else value


def _typical(family: model.Family) -> str:
    return list(family.variants)[len(family.variants) // 2]


def _example_args(
    spec: model.Spec, function: str
) -> tuple[dict[str, list[int]], dict[str, object]]:
    args = spec.example(function).args
    tensors = {name: value["shape"] for name, value in args.items() if isinstance(value, dict)}
    return tensors, {name: value for name, value in args.items() if name not in tensors}


def _default(parameter: model.Parameter) -> str:
    return "" if parameter.default is None else f"`{ast.unparse(parameter.default)}`"


def _reference(spec: model.Spec, family: model.Family) -> str:
    rows = [
        f"| `{name}` | {_default(each)} | {parameter_doc(each)} |"
        for name, each in family.parameters.items()
    ]
    return "\n".join(
        [
            f"## {', '.join(f'`{name}`' for name in family.variants)}",
            "",
            textwrap.fill(f"{family.title}. {family.doc}", 100),
            "",
            "| argument | default | meaning |",
            "|---|---|---|",
            *rows,
            "",
            f"Returns {family.returns[0].lower()}{family.returns[1:]}",
            "",
            "```python",
            "import torch",
            "import styleganfix",
            "",
            formatted(python_example(spec, _typical(family))).rstrip(),
            "```",
        ]
    )


def _rd(text: str) -> str:
    def code(match: re.Match[str]) -> str:
        word = {"None": "NULL", "True": "TRUE", "False": "FALSE"}.get(match[1], match[1])
        return rf"\code{{{word}}}"

    return textwrap.fill(re.sub(r"`(.*?)`", code, text.replace("%", r"\%")), 90)


def _help_page(out: RPrinter, family: model.Family) -> str:
    args = ",\n".join("\n".join(hanging(each, "  ", 88)) for each in r_formals(out, family))
    usage = [f"{name}_gradfix(\n{args}\n)" for name in family.variants]
    return "\n".join(
        [
            f"% {banner('spec/')}",
            rf"\name{{{family.name}_gradfix}}",
            *(rf"\alias{{{name}_gradfix}}" for name in family.variants),
            rf"\title{{{family.title}}}",
            "\\description{",
            _rd(family.doc),
            "}",
            "\\usage{",
            "\n\n".join(usage),
            "}",
            "\\arguments{",
            *(
                rf"\item{{{name}}}{{{_rd(parameter_doc(each))}}}"
                for name, each in family.parameters.items()
            ),
            "}",
            "\\value{",
            _rd(family.returns),
            "}",
            "\\examples{",
            "if (torch::torch_is_installed()) {",
            *_r_example(out.program.spec, family),
            "}",
            "}",
            "",
        ]
    )


def r_formals(out: RPrinter, family: model.Family) -> list[str]:
    formals = []
    for name, each in family.parameters.items():
        if each.default is None:
            formals.append(name)
        else:
            default = out.axis(each.default) if each.type.is_axis else out.show(each.default)
            formals.append(flat(named(name, literal([*each.choices]) if each.choices else default)))
    return formals


def _cases(spec: model.Spec) -> str:
    """Each case with its op's folder and kernels, and the arguments that R counts from 1."""
    functions = {each.name: each for each in spec.functions}
    listed = []
    for name, case in spec.cases.items():
        function = functions[case.call]
        about = {
            "op": function.folder,
            "call": case.call,
            "args": case.args,
            "axes": [key for key in case.args if function.family.parameters[key].type.is_axis],
            "kernels": [] if case.fails else spec.kernels(function.folder),
            "message": case.message,
        }
        listed.append(f"{json.dumps(name)}: {json.dumps({k: v for k, v in about.items() if v})}")
    return "{\n" + ",\n".join(listed) + "\n}\n"
