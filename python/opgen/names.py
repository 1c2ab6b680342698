"""Names for R and TorchScript, where all of the spec shares one namespace."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from . import model, vocabulary
from .check import Program
from .source import SpecError

R_KEYWORDS = {
    *"function repeat next TRUE FALSE NULL Inf NaN NA T F".split(),
    *(f"NA_{kind}_" for kind in ("integer", "real", "character", "complex")),
}
# What the printers call besides the vocabulary, and TorchScript's own.
_PRINTED = "c list rep rev length seq_along numeric logical character unlist lapply Map prod"
_PRINTED += " given nonzero_int nonzero_float in_domain"


def used_in_r(folder: Path) -> set[str]:
    """What the package's hand-written R defines or calls."""
    paths = (path for path in folder.glob("*.R") if not path.name.startswith("generated-"))
    code = "".join(path.read_text(encoding="utf-8") for path in paths)
    return {*re.findall(r"(?m)^(\w+) <-", code), *re.findall(r"(?<![\w$:.])(\w+)\(", code)}


def flat_names(program: Program, taken: set[str]) -> dict[str, str]:
    """Each definition's own name, after its folder's if something else has that name."""
    spec = program.spec
    words = (vocabulary.FUNCTIONS, vocabulary.METHODS, vocabulary.ATTRIBUTES)
    taken = taken | R_KEYWORDS | {*_PRINTED.split(), *vocabulary.FUNCTIONS}
    taken |= {word.r for each in words for word in each.values() if word.r}
    variables = {name for uses in program.uses.values() for name in uses.variables}
    own = {
        key: f"{each.name}_gradfix" if isinstance(each, model.Function) else each.name.lower()
        for key, each in spec.definitions.items()
    }
    counts = Counter(own.values())
    names: dict[str, str] = {}
    for key, each in spec.definitions.items():
        name = own[key]
        is_hidden = isinstance(each, model.Constant) and name in variables
        is_taken = counts[name] > 1 or name in taken or name.startswith("_") or is_hidden
        # Hand-written R calls an export by its own name.
        is_fixed = isinstance(each, model.Function) or key in spec.exports
        if is_taken and not is_fixed:
            name = f"{each.folder}_{name.lstrip('_')}"
            if name in {*own.values(), *taken, *names.values(), *variables}:
                raise SpecError(each.place, f"R needs another name for `{each.name}`")
        names[key] = name
    # These names are part of an interface, so they cannot be changed on the way.
    records = (each for each in spec.definitions.values() if isinstance(each, model.Record))
    fixed: list[tuple[model.Named, Iterable[str]]] = [(each, each.fields) for each in records]
    fixed += [(each, each.parameters) for each in spec.families]
    fixed += [(each, each.args) for each in spec.primitives]
    for owner, listed in fixed:
        for name in listed:
            if name in R_KEYWORDS or name.startswith("_"):
                raise SpecError(owner.place, f"R cannot use the name `{name}`")
    return names


def fresh(name: str, taken: set[str]) -> str:
    """A name like `name` that R can use and that is not taken."""
    stem = name.strip("_").lower() or "each"
    candidates = (stem, *(f"{stem}_{i}" for i in range(2, len(taken) + 4)))
    return next(each for each in candidates if each not in taken | R_KEYWORDS)
