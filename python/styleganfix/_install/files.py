"""Replaces the op functions of one file of a project."""

import functools
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType
from typing import Any

from .._runtime.switch import no_weight_gradients
from . import evidence, extensions
from .ops import Op
from .replace import Function, own, replace
from .routing import route

# How the names of the functions begin that the projects' op extensions offer.
_EXTENSION_FUNCTIONS = r"(?:bias_act|filtered_lrelu|fused_bias|upfirdn2d)\w*"


class OpFile:
    """A module that may hold op functions, among some `others`. Changes are pushed on `undo`."""

    def __init__(
        self, module: ModuleType, others: Iterable["OpFile"], undo: ExitStack, advise: Function
    ) -> None:
        self.module, self.others, self.undo, self.advise = module, others, undo, advise
        self.judged: set[str] = set()
        self.has_left = False
        # NVIDIA's files build their plugin in `_init()`, which says whether there is one.
        init = own(module, "_init") if "_plugin" in vars(module) else None
        self.init = init if init and not evidence.parameters(init) else None
        self.builds = functools.cache(self._builds)

    def switch(self, ops: Sequence[Op]) -> list[str]:
        """Replace what computes the same as ours, and say what was done. Each is judged once."""
        names = dict.fromkeys(op.name for op in ops if op.name not in self.judged)
        found = {name: theirs for name in names if (theirs := own(self.module, name))}
        if found and self.init and not self.judged:
            self._replace("_init", self._has_plugin)
        self.judged |= {*found}
        replaced, left = [], []
        for name, theirs in found.items():
            op = next((x for x in ops if x.name == name and _fits(theirs, x)), None)
            if objection := self._objection(theirs, op) if op else "unknown signature":
                left.append(f"left {name} ({objection})")
            elif op:
                builds = self._resampler_builds if op.resamples else self.builds
                self._replace(name, route(theirs, op, builds, self.advise))
                replaced.append(name)
        block = own(self.module, "no_weight_gradients")
        if replaced and block and evidence.takes_the_same(block, no_weight_gradients, {}):
            self._replace("no_weight_gradients", _with_our_block(block))
            replaced.append("no_weight_gradients")
        self.has_left = self.has_left or bool(left)
        return [f"replaced {', '.join(replaced)}", *left] if replaced else left

    def _replace(self, name: str, ours: Function) -> None:
        self.undo.callback(replace(self.module, name, ours))

    def _objection(self, theirs: Function, op: Op) -> str | None:
        try:
            return self._difference(theirs, op)
        except evidence.CannotRun as error:
            objection = f"it cannot run its example: {error}"
        if op.extension:
            with ExitStack() as missing, ExitStack() as compiled, suppress(evidence.CannotRun):
                extensions.stand_in(self.module, op.extension, missing, compiled)
                difference = self._difference(theirs, op)
                self.undo.push(missing.pop_all())
                return difference
        return objection

    def _difference(self, theirs: Function, op: Op) -> str | None:
        has_extension = bool(op.unless_extended and self._holders())
        return None if evidence.agrees(theirs, op, has_extension) else "it computes something else"

    def _holders(self) -> list[str]:
        return extensions.holders(self.module, _EXTENSION_FUNCTIONS)

    def _has_plugin(self) -> bool:
        """In place of `_init()`. Only a function that we left is worth the wait for a compiler."""
        if self.has_left and extensions.may_build():
            return self.builds()
        return vars(self.module)["_plugin"] is not None

    def _resampler_builds(self) -> bool:
        return any(file.builds() for file in [*self.others] if "upfirdn2d" in file.judged)

    def _builds(self) -> bool:
        """Whether the file's own CUDA path is there, after trying once to build it."""
        names: dict[str, Any] = vars(self.module)
        if self.init is None:
            return any(extensions.builds(names.get(each)) for each in self._holders())
        with suppress(Exception), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.init()
        return names["_plugin"] is not None


def _fits(theirs: Function, op: Op) -> bool:
    return evidence.takes_the_same(theirs, op.ours, op.renames)


def _with_our_block(theirs: Function) -> Function:
    """Both blocks at once, since a fork's own ops may read the variable that theirs sets."""

    @contextmanager
    def both(*args: Any, **kwargs: Any) -> Iterator[None]:
        with theirs(*args, **kwargs), no_weight_gradients(*args, **kwargs):
            yield

    return both
