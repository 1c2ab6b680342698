"""Switches a whole process over, and back."""

import functools
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from types import ModuleType
from typing import Any

from . import dispatcher, extensions, families, gpu, lending
from .files import OpFile
from .imports import Watcher
from .ops import Op
from .replace import own, replace

_lock = threading.Lock()
_current: "_Installation | None" = None


def install(*, quiet: bool = False) -> None:
    """Run this process on our ops, with no other edit. Call it at the top of the entry script.

    It takes over stock's convolutions and `grid_sample` on every thread, and the op files of
    StyleGAN projects, which then need no CUDA extension. A project's function is replaced only if
    it gives our results on some examples. Its file may be imported before or after the call. A
    second call is harmless.

    Args:
        quiet: Do not say on standard error what is replaced and what is left.
    """
    global _current
    with _lock:
        if _current is None:
            _current = _Installation(quiet)
        _current.adapt_imported()


def uninstall() -> None:
    """Undo `install()`. Graphs that are already built keep their nodes."""
    global _current
    with _lock:
        if _current is not None:
            _current.undo.close()
        _current = None


class _Installation:
    def __init__(self, quiet: bool) -> None:
        is_worker = multiprocessing.current_process().name != "MainProcess"
        self.is_quiet = quiet or is_worker or os.environ.get("RANK", "0") != "0"
        self.seen: set[ModuleType] = set()
        self.files: dict[ModuleType, OpFile] = {}
        self.advise = functools.cache(lambda: self.say(gpu.ADVICE))
        self.undo = ExitStack()
        self.undo.callback(dispatcher.take_over())
        self.undo.callback(Watcher(families.is_known, self.importing).start())
        self.say("replaced torch's convolutions and grid_sample")

    def say(self, text: str) -> None:
        if not self.is_quiet:
            print(f"styleganfix: {text}", file=sys.stderr)

    def adapt_imported(self) -> None:
        for name, module in list(sys.modules.items()):
            is_module = families.is_known(name) and isinstance(module, ModuleType)
            if is_module and module.__name__ == name and module not in self.seen:
                self.adapt(module)

    def importing(self, module: ModuleType, run: Callable[[], None]) -> None:
        name = module.__name__
        for family in families.FAMILIES.values():
            if name in family.packages:
                return lending.run_in_part(module, run, family.packages[name], family.functions)
        loans = {k: v for each in families.entries("loans", name) for k, v in each.items()}
        # A module that is reloaded has new functions.
        self.files.pop(module, None)
        lent = lending.run_lending(run, loans)
        if self is _current:
            self.adapt(module, [f"stood in for {', '.join(lent)}"] if lent else [])

    def adapt(self, module: ModuleType, news: Sequence[str] = ()) -> None:
        self.seen.add(module)
        name = module.__name__
        ops = [op for each in families.entries("functions", name) for op in each]
        news = [*self.switch(module, ops), *news]
        for builder in set(families.entries("builders", name)):
            if build := own(module, builder):
                load = extensions.loader(build, families.EXTENSIONS)
                self.undo.callback(replace(module, builder, load))
        for registrar, layers in families.entries("registrars", name):
            self.watch_classes(module, registrar, layers)
        for repair in families.entries("mends", name):
            if mended := repair(module, self.undo):
                news.append(f"mended {mended}")
        self.report(module, news)

    def report(self, module: ModuleType, news: Sequence[str]) -> None:
        if news:
            name = module.__name__ if hasattr(module, "__file__") else "a pickled network"
            self.say(f"in {name}, {'; '.join(news)}")

    def switch(self, module: ModuleType, ops: Sequence[Op]) -> list[str]:
        if module not in self.files:
            self.files[module] = OpFile(module, self.files.values(), self.undo, self.advise)
        return self.files[module].switch(ops)

    def watch_classes(self, module: ModuleType, registrar: str, layers: Sequence[Op]) -> None:
        """Switch the modules whose classes pass through a decorator, or have already."""
        if (decorate := own(module, registrar)) is None:
            return

        def watching(cls: type, *args: Any, **kwargs: Any) -> Any:
            if home := sys.modules.get(getattr(cls, "__module__", "")):
                self.report(home, self.switch(home, layers))
            return decorate(cls, *args, **kwargs)

        self.undo.callback(replace(module, registrar, watching))
        name = module.__name__.rpartition(".")[2]
        for each in list(sys.modules.values()):
            if type(each) is ModuleType and vars(each).get(name) is module:
                self.report(each, self.switch(each, layers))
