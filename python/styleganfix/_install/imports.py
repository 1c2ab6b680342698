"""Lets us act on chosen modules as they are imported."""

import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeAlias

# Takes a module, and the function that runs its code.
_Around: TypeAlias = Callable[[ModuleType, Callable[[], None]], None]


class Watcher:
    """A finder for `sys.meta_path`. For a module that it `wants`, `around` runs the code."""

    def __init__(self, wants: Callable[[str], bool], around: _Around) -> None:
        self.wants, self.around = wants, around

    def start(self) -> Callable[[], None]:
        """Begin to watch, and return the function that stops."""
        sys.meta_path.insert(0, self)
        return lambda: sys.meta_path.remove(self) if self in sys.meta_path else None

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not self.wants(name) or self not in sys.meta_path:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                if hasattr(spec.loader, "exec_module"):
                    spec.loader = _Loader(spec, self.around)
                return spec
        return None


class _Loader(Loader):
    def __init__(self, spec: ModuleSpec, around: _Around) -> None:
        self.spec, self.around = spec, around
        self.loader: Any = spec.loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def create_module(self, spec: ModuleSpec) -> Any:
        return self.loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        self.spec.loader = module.__loader__ = self.loader
        self.around(module, lambda: self.loader.exec_module(module))
