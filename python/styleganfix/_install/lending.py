"""Lends a file the modules that it cannot import: removed ones, and extensions never built.

A module is lent only after the import has failed, and only while the file runs again. So code that
copes with its absence, there or elsewhere, still finds it absent.
"""

import ast
import importlib
import inspect
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any, TypeAlias

from torch.torch_version import TorchVersion

# For each name of a module, the function that makes its stand-in.
Loans: TypeAlias = Mapping[str, Callable[[], Any]]


def version_parser() -> ModuleType:
    """What op files want of `pkg_resources`, which setuptools has dropped."""
    module = ModuleType("pkg_resources")
    vars(module)["parse_version"] = TorchVersion
    return module


def tensor_transforms() -> ModuleType:
    """torchvision's `functional_tensor`, whose functions are also in its public module."""
    return importlib.import_module("torchvision.transforms.functional")


def run_lending(run: Callable[[], None], loans: Loans) -> list[str]:
    """Run a module's code, and name the modules that it had to be lent."""
    lent: list[str] = []
    with ExitStack() as stack:
        while True:
            try:
                run()
                return lent
            except ModuleNotFoundError as error:
                if (name := error.name or "") not in loans or name in lent:
                    raise
            lent.append(name)
            stack.enter_context(_lending(name, loans[name]()))


@contextmanager
def _lending(name: str, stand_in: Any) -> Iterator[None]:
    sys.modules[name] = stand_in
    try:
        yield
    finally:
        sys.modules.pop(name, None)


def run_in_part(
    package: ModuleType, run: Callable[[], None], extension: str, files: Collection[str]
) -> None:
    """Run the code of a package whose files all need one extension, or import just `files`.

    Asking for a name of the other files runs all the code again, which raises what it did before.
    """
    try:
        return run()
    except ModuleNotFoundError as error:
        if error.name != extension:
            raise
    withheld: set[str] = set()
    for line in ast.walk(ast.parse(inspect.getsource(package))):
        if isinstance(line, ast.ImportFrom) and line.module in files:
            file = importlib.import_module(f"{package.__name__}.{line.module}")
            vars(package).update({x.asname or x.name: getattr(file, x.name) for x in line.names})
        elif isinstance(line, ast.ImportFrom):
            withheld.update(x.asname or x.name for x in line.names)

    def missing(name: str) -> Any:
        if name in withheld:
            run()
        if name not in vars(package):
            raise AttributeError(f"module {package.__name__!r} has no attribute {name!r}")
        return vars(package)[name]

    vars(package)["__getattr__"] = missing
