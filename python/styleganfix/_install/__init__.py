"""Switches a whole process over, and back."""

import functools
import multiprocessing
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from types import ModuleType

from . import dispatcher, extensions, projects, repairs
from .imports import Watcher
from .replace import Function, original, replace

_BUILDER = "torch.utils.cpp_extension"
_lock = threading.Lock()
_current: "_Installation | None" = None


def install(*, quiet: bool = False) -> None:
    """Run this process on our ops, with no other edit. Call it at the top of the entry script.

    It takes over stock's convolutions and `grid_sample` on every thread, and the op files of
    NVIDIA's and rosinality's StyleGAN projects, whose CUDA extensions are then not built. Those
    files may be imported before or after the call. A second call is harmless.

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
        self.undo = ExitStack()
        self.undo.callback(dispatcher.take_over())
        self.undo.callback(Watcher(_is_wanted, self.importing).start())
        self.say("replaced torch's convolutions and grid_sample")

    def say(self, text: str) -> None:
        if not self.is_quiet:
            print(f"styleganfix: {text}", file=sys.stderr)

    def adapt_imported(self) -> None:
        for name, module in list(sys.modules.items()):
            is_module = _is_wanted(name) and isinstance(module, ModuleType)
            if is_module and module.__name__ == name and module not in self.seen:
                self.adapt(module)

    @contextmanager
    def importing(self, module: ModuleType) -> Iterator[None]:
        with repairs.version_parser() if module.__name__.endswith("_gradfix") else nullcontext():
            yield
        if self is _current:
            self.adapt(module)

    def adapt(self, module: ModuleType) -> None:
        self.seen.add(module)
        news = self.replace_ops(module) if _is_op_file(module.__name__) else []
        if module.__name__ == _BUILDER:
            self.replace(module, "load", functools.partial(extensions.load, original(module.load)))
        if mended := repairs.repair(module, self.undo):
            news.append(f"mended {mended}")
        if news:
            self.say(f"in {module.__name__}, {'; '.join(news)}")

    def replace_ops(self, module: ModuleType) -> list[str]:
        if projects.builds_plugin(module):
            self.replace(module, "_init", lambda: module._plugin is not None)
        replaced, left = [], []
        for name, ours in projects.replacements(module).items():
            if isinstance(ours, str):
                left.append(f"left {name} ({ours})")
            else:
                self.replace(module, name, ours)
                replaced.append(name)
        return [f"replaced {', '.join(replaced)}", *left] if replaced else left

    def replace(self, module: ModuleType, name: str, ours: Function) -> None:
        self.undo.callback(replace(module, name, ours))


def _is_op_file(name: str) -> bool:
    return name.rpartition(".")[2] in projects.FILES and not name.startswith("styleganfix.")


def _is_wanted(name: str) -> bool:
    return _is_op_file(name) or name == _BUILDER or f".{name}".endswith(repairs.FILES)
