"""Breaks long lines of R in the tidyverse style."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .printer import WIDTH


def wrap(line: str) -> list[str]:
    if len(line) <= WIDTH or line.lstrip().startswith("#"):
        return [line]
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    inner = indent + "  "
    if match := re.fullmatch(r"(\w+ <- function)\((.*)\) \{", code):
        lead = f"{indent}{match[1]}("
        lines = _filled(_split(match[2], ", "), " " * len(lead), ") {")
        return [lead + lines[0].lstrip(), *lines[1:]]
    if match := re.fullmatch(r"if \((.*)\) \{", code):
        return [f"{indent}if (", *_operands(match[1], inner), f"{indent}) {{"]
    if (match := re.fullmatch(r"(.*?)(if \(.*)", code)) and len(
        arms := _split(code, " else ")
    ) == 2:
        head, _, body = _group(arms[0], len(match[1]) + len("if "), through=True)
        value, comma = arms[1].removesuffix(","), "," * code.endswith(",")
        return [
            f"{indent}{head} {{",
            *wrap(inner + body.strip()),
            f"{indent}}} else {{",
            *wrap(inner + value),
            f"{indent}}}{comma}",
        ]
    opening = max(
        (i for i, depth in _depths(code) if depth == 0 and code[i] == "("),
        key=lambda i: len(_group(code, i)[1]),
    )
    head, inside, tail = _group(code, opening)
    args = _split(inside, ", ")
    if any(re.match(r"\w+ = ", arg) for arg in args):
        listed = [inner + arg + "," for arg in args[:-1]] + [inner + args[-1]]
    else:
        listed = _filled(args, inner, "")
    return [
        f"{indent}{head}(",
        *(part for each in listed for part in wrap(each)),
        f"{indent}){tail}",
    ]


def _operands(condition: str, indent: str) -> list[str]:
    for sign in (" || ", " && "):
        if len(indent + condition) > WIDTH and len(parts := _split(condition, sign)) > 1:
            ended = [part + sign.rstrip() for part in parts[:-1]] + parts[-1:]
            return [indent + "  " * (i > 0) + part for i, part in enumerate(ended)]
    return wrap(indent + condition)


def _filled(items: list[str], indent: str, ending: str) -> list[str]:
    lines: list[str] = []
    for item in [each + "," for each in items[:-1]] + [items[-1] + ending]:
        if lines and len(lines[-1]) + len(item) < WIDTH:
            lines[-1] += " " + item
        else:
            lines.append(indent + item)
    return lines


def _depths(code: str) -> Iterator[tuple[int, int]]:
    """Each position outside strings, with the brackets that enclose it."""
    depth = 0
    for token in re.finditer(r'"(?:\\.|[^"\\])*"|.', code):
        depth -= token[0] in (")", "]")
        if len(token[0]) == 1:
            yield token.start(), depth
        depth += token[0] in ("(", "[")


def _split(code: str, separator: str) -> list[str]:
    cuts = [i for i, depth in _depths(code) if depth == 0 and code.startswith(separator, i)]
    starts = [0, *(cut + len(separator) for cut in cuts)]
    return [code[start:end] for start, end in zip(starts, [*cuts, len(code)])]


def _group(code: str, opening: int, through: bool = False) -> tuple[str, str, str]:
    """The text before, inside and after a bracket. With `through`, the first includes it."""
    closing = next(i for i, depth in _depths(code) if i > opening and depth == 0)
    return (
        code[: closing + 1 if through else opening],
        code[opening + 1 : closing],
        code[closing + 1 :],
    )
