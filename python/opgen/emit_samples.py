"""Writes one small call of each public function, for the self-check of each package."""

from __future__ import annotations

from typing import Any

from . import emit_python, emit_r, model
from .check import Program
from .emit_docs import banner
from .formatting import formatted
from .layout_r import Call, lines, named
from .print_r import comment, literal

_DOC = "For each function: its tensors' shapes, its other arguments, and its op's kernels."


def emit(program: Program, flat_names: dict[str, str]) -> dict[str, str]:
    samples = {each.name: _sample(program.spec, each) for each in program.spec.functions}
    in_r = [named(each.name, _in_r(each, *samples[each.name])) for each in program.spec.functions]
    python = [
        f"# {banner('spec/')}",
        '"""The first passing case of each public function."""',
        "from typing import Any",
        f"# {_DOC}",
        f"SAMPLES: dict[str, tuple[dict[str, list[int]], dict[str, Any], list[str]]] = {samples}",
    ]
    r = [*comment(banner("spec/")), "", *comment(_DOC)]
    r += lines(Call("list", in_r), 0, "sample_calls <- ")
    return {
        f"{emit_python.FOLDER}/samples.py": formatted("\n".join(python)),
        f"{emit_r.FOLDER}/generated-samples.R": "\n".join(r) + "\n",
    }


def _sample(
    spec: model.Spec, function: model.Function
) -> tuple[dict[str, list[int]], dict[str, Any], list[str]]:
    args = spec.example(function.name).args
    shapes = {name: value["shape"] for name, value in args.items() if isinstance(value, dict)}
    settings = {name: value for name, value in args.items() if name not in shapes}
    return shapes, settings, spec.kernels(function.folder)


def _in_r(
    function: model.Function,
    shapes: dict[str, list[int]],
    settings: dict[str, Any],
    kernels: list[str],
) -> Call:
    def listed(values: dict[str, Any]) -> Call:
        return Call("list", [named(name, literal(value)) for name, value in values.items()])

    from_one = {
        name: value + (value >= 0)
        for name, value in settings.items()
        if function.family.parameters[name].type.is_axis and value is not None
    }
    parts = {"shapes": listed(shapes), "settings": listed(settings | from_one)}
    return Call("list", [*map(named, parts, parts.values()), named("kernels", literal(kernels))])
