"""R expressions as trees, and their layout in the tidyverse style."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

WIDTH = 100


@dataclass(frozen=True)
class Call:
    head: Code
    args: list[Code]


@dataclass(frozen=True)
class Around:
    """Code with some text before and after it."""

    before: str
    inner: Code
    after: str = ""


@dataclass(frozen=True)
class Infix:
    sign: str
    operands: list[Code]


@dataclass(frozen=True)
class Choice:
    test: Code
    first: Code
    second: Code | None


Code = str | Call | Around | Infix | Choice


def named(name: str, value: Code) -> Code:
    return Around(f"{name} = ", value)


def flat(code: Code) -> str:
    match code:
        case Call(head, args):
            return f"{flat(head)}({', '.join(map(flat, args))})"
        case Around(before, inner, after):
            return before + flat(inner) + after
        case Infix(sign, operands):
            return f" {sign} ".join(map(flat, operands))
        case Choice(test, first, second):
            return f"if ({flat(test)}) {flat(first)}" + (f" else {flat(second)}" if second else "")
    return code


def lines(code: Code, depth: int, before: str = "", after: str = "") -> list[str]:
    """Lay code out at a depth of indentation, between two texts."""
    margin = "  " * depth
    whole = margin + before + flat(code) + after
    match code:
        case _ if len(whole) <= WIDTH:
            pass
        case Around(first, inner, last):
            return lines(inner, depth, before + first, last + after)
        case Call(head, args) if len(margin + before + flat(head)) >= WIDTH or not args:
            return lines(head, depth, before, f"({', '.join(map(flat, args))}){after}")
        case Call(head, args):
            opening = f"{margin}{before}{flat(head)}("
            return [opening, *_listed(args, depth + 1), f"{margin}){after}"]
        case Infix(sign, operands):
            return _continued(sign, operands, depth, before, after)
        case Choice(test, first, second):
            found = [*condition(test, depth, before + "if "), *lines(first, depth + 1)]
            if second:
                found += [f"{margin}}} else {{", *lines(second, depth + 1)]
            return [*found, f"{margin}}}{after}"]
    return [whole]


def condition(test: Code, depth: int, before: str) -> list[str]:
    """The head of a block, as in `if (test) {`."""
    margin = "  " * depth
    if len(whole := f"{margin}{before}({flat(test)}) {{") <= WIDTH:
        return [whole]
    return [f"{margin}{before}(", *lines(test, depth + 1), f"{margin}) {{"]


def hanging(arg: str, margin: str, width: int) -> list[str]:
    """A formal argument, whose default goes on below its own bracket if it is too long."""
    below = margin + " " * (arg.find("(") + 1)
    return textwrap.wrap(arg, width, initial_indent=margin, subsequent_indent=below)


def signature(name: str, args: list[str]) -> list[str]:
    found = [f"{name} <- function("]
    margin = " " * len(found[0])
    for i, arg in enumerate(args or [""]):
        arg += "," if i < len(args) - 1 else ") {"
        if i > 0 and len(found[-1] + arg) >= WIDTH:
            found += hanging(arg, margin, WIDTH)
        else:
            found[-1] += " " * (i > 0) + arg
    return found


def _listed(args: list[Code], depth: int) -> list[str]:
    """Named or broken arguments have lines of their own, and the others fill each line."""
    each = [lines(arg, depth, after="," * (i < len(args) - 1)) for i, arg in enumerate(args)]
    is_named = any(isinstance(arg, Around) and arg.before.endswith(" = ") for arg in args)
    if is_named or any(len(part) > 1 for part in each):
        return [line for part in each for line in part]
    found = each[0]
    for (line,) in each[1:]:
        if len(found[-1] + line.lstrip()) < WIDTH:
            found[-1] += " " + line.lstrip()
        else:
            found.append(line)
    return found


def _continued(sign: str, operands: list[Code], depth: int, before: str, after: str) -> list[str]:
    found: list[str] = []
    for i, operand in enumerate(operands):
        end = f" {sign}" if i < len(operands) - 1 else after
        if i > 0 and len(found[-1] + flat(operand) + end) < WIDTH:
            found[-1] += f" {flat(operand)}{end}"
        else:
            found += lines(operand, depth + (i > 0), before * (i == 0), end)
    return found
