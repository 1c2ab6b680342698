import sys
from types import ModuleType


def persistent_class(orig_class):
    return orig_class


def load(source):
    """As a pickle does, run a network's source as a module with no file."""
    module = sys.modules["fork"] = ModuleType("fork")
    exec(source, vars(module))
    return module
