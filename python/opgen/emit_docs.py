"""Writes the reference page, the R help pages and the cases that the tests read."""

from __future__ import annotations

import ast
import json
import re
import textwrap
from collections.abc import Collection

from . import model
from .check import Program
from .formatting import formatted
from .layout_r import Call, flat, hanging, lines, named
from .print_r import RPrinter, literal
from .source import SpecError

CASES = "tests/fixtures/cases.json"
_INTRODUCTION = """\
In R, each name ends in `_gradfix`, and an axis counts from 1. Each example calls the function, and
then differentiates a penalty on its gradient."""


def banner(source: str) -> str:
    return f"Generated from {source} by `python -m opgen`. Do not edit."


def parameter_doc(parameter: model.Parameter) -> str:
    choices = ", ".join(f'`"{choice}"`' for choice in parameter.choices)
    return f"{parameter.doc} One of {choices}." if choices else parameter.doc


def emit(program: Program, flat_names: dict[str, str]) -> dict[str, str]:
    spec, out = program.spec, RPrinter(program, flat_names)
    files = {f"man/{each.name}_gradfix.Rd": _help_page(out, each) for each in spec.families}
    sections = [_reference(spec, each) for each in spec.families]
    head = f"<!-- {banner('spec/')} -->\n\n# Functions\n\n{_INTRODUCTION}"
    files["docs/functions.md"] = "\n\n".join([head, *sections]) + "\n"
    files[CASES] = _cases(spec)
    return files


def python_example(spec: model.Spec, function: str) -> str:
    tensors, settings = _example_args(spec, function)
    args = [*(f"{name}={name}" for name in tensors), *(f"{k}={v!r}" for k, v in settings.items())]
    if not tensors:
        return f"print(styleganfix.{function}({', '.join(args)}))"
    return "\n".join(
        [
            *(
                f"{name} = torch.randn({', '.join(map(str, shape))}, requires_grad=True)"
                for name, shape in tensors.items()
            ),
            f"y = styleganfix.{function}({', '.join(args)})",
            *(
                f"(slope,) = torch.autograd.grad(y.square().sum(), {first}, create_graph=True)\n"
                f"slope.square().sum().backward()\nprint(y.shape, {first}.grad.norm())"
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
        '  cat("Shape of the result:", dim(y), "\\\\n")',
        *(
            "\n  # A penalty on the gradient, and that penalty's own gradient.\n"
            f"  slope <- autograd_grad_gradfix(y$square()$sum(), {first}, create_graph = TRUE)\n"
            "  slope[[1]]$square()$sum()$backward()\n"
            f"""  cat("Norm of the penalty's gradient:", {first}$grad$norm()$item(), "\\\\n")"""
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
            *(f"\n{textwrap.fill(f'Paper: {each}', 100)}" for each in _papers(spec, family)),
        ]
    )


def _papers(spec: model.Spec, family: model.Family) -> list[str]:
    for key, place in family.cites.items():
        if key not in spec.papers:
            raise SpecError(place, f"unknown paper `{key}`; expected {', '.join(spec.papers)}")
    return [spec.papers[key] for key in family.cites]


def _mentions(family: model.Family, other: model.Family) -> bool:
    text = " ".join([family.doc, *(each.doc for each in family.parameters.values())])
    return any(f"`{name}`" in text for name in other.variants)


def _see_also(spec: model.Spec, family: model.Family) -> str:
    """Links to the functions of the same op, and those that name this one or are named by it."""
    related = [
        _typical(other)
        for other in spec.families
        if other is not family
        and (other.folder == family.folder or _mentions(family, other) or _mentions(other, family))
    ]
    links = ", ".join(_link(name) for name in [*related, "autograd_grad"])
    return textwrap.fill(rf"{links}, and \link{{styleganfix}} for an overview.", 90)


def _link(function: str) -> str:
    return rf"\code{{\link{{{function}_gradfix}}}}"


def _rd(text: str, linked: Collection[str]) -> str:
    def code(match: re.Match[str]) -> str:
        if match[1] in linked:
            return _link(match[1])
        word = {"None": "NULL", "True": "TRUE", "False": "FALSE"}.get(match[1], match[1])
        return rf"\code{{{word}}}"

    return textwrap.fill(re.sub(r"`(.*?)`", code, text.replace("%", r"\%")), 90)


def _help_page(out: RPrinter, family: model.Family) -> str:
    spec = out.program.spec
    others = [each.name for each in spec.functions if each.family is not family]
    papers = "\n\n".join(_rd(each, ()) for each in _papers(spec, family))
    args = ",\n".join("\n".join(hanging(each, "  ", 88)) for each in r_formals(out, family))
    usage = [f"{name}_gradfix(\n{args}\n)" for name in family.variants]
    return "\n".join(
        [
            f"% {banner('spec/')}",
            rf"\name{{{family.name}_gradfix}}",
            *(rf"\alias{{{name}_gradfix}}" for name in family.variants),
            rf"\title{{{family.title}}}",
            "\\description{",
            _rd(family.doc, others),
            "}",
            "\\usage{",
            "\n\n".join(usage),
            "}",
            "\\arguments{",
            *(
                rf"\item{{{name}}}{{{_rd(parameter_doc(each), others)}}}"
                for name, each in family.parameters.items()
            ),
            "}",
            "\\value{",
            _rd(family.returns, others),
            "}",
            *(["\\references{", papers, "}"] if papers else []),
            "\\seealso{",
            _see_also(spec, family),
            "}",
            "\\examples{",
            "if (torch::torch_is_installed()) {",
            *_r_example(spec, family),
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
