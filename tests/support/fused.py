"""Runs the `triton` kernels: on a GPU if there is one, and otherwise under Triton's interpreter."""

import contextlib
import dataclasses
import importlib.util
import os
import sys
import traceback
import warnings
from collections import namedtuple
from unittest import mock

import numpy as np
import pytest

from styleganfix import _triton

from .probe import DEVICES, kernels
from .r import ROOT

DEVICE = DEVICES[-1]
# The interpreter is slow, so it runs a sample of the tests unless this variable asks for all.
IS_FULL = DEVICE == "cuda" or bool(os.environ.get("STYLEGANFIX_ALL_TRITON"))
OPS = sorted(path.parent.name for path in ROOT.glob("spec/*/triton_launch.py"))


def has_triton():
    return importlib.util.find_spec("triton") is not None and hasattr(
        importlib.import_module("triton"), "constexpr_function"
    )


needs_triton = pytest.mark.skipif(not has_triton(), reason="no Triton 3.5 or later is installed")


Launch = namedtuple("Launch", "entry programs dtypes constants")


class _AnyKernel(set):
    def __contains__(self, key):
        return True


@contextlib.contextmanager
def on_triton(checked=False):
    """Run a block on the `triton` kernels, and list its launches. A fallback after a fault fails.

    Unless `checked`, kernels skip their check at first use, which would double the time.
    """
    launches = []
    ready = _triton.launches.Launch.ready

    def noted(self):
        def run(*args):
            launch(*args)
            frames = (frame.f_locals for frame, _ in traceback.walk_stack(sys._getframe()))
            entry = next(each["fused"].__name__ for each in frames if "by_alignment" in each)
            dtypes = [each.dtype for each in args if hasattr(each, "dtype")]
            launches.append(Launch(entry, self.programs, dtypes, dict(self.variant.constants)))

        launch = ready(self)
        return run

    with contextlib.ExitStack() as stack:
        stack.enter_context(kernels("triton"))
        stack.enter_context(mock.patch.object(_triton.launches.Launch, "ready", noted))
        passed = set() if checked else _AnyKernel()
        stack.enter_context(
            mock.patch.multiple(_triton, binaries={}, passed=passed, failed=set(), reported=set())
        )
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("error", ".*styleganfix uses its other kernels")
        if DEVICE == "cpu":
            stack.enter_context(np.errstate(all="ignore"))
            stack.enter_context(_quick_interpreter())
        yield launches


@contextlib.contextmanager
def only_last_programs(count):
    """Let the interpreter skip most of each launch. Memory that is never touched costs nothing."""
    from triton.runtime.interpreter import InterpretedFunction, interpreter_builder

    def run(self, *args, grid, **kwargs):
        def set_index(index, *_):
            interpreter_builder.grid_idx = (max(grid[0] - count, 0) + index, 0, 0)

        with mock.patch.object(interpreter_builder, "set_grid_idx", set_index):
            return usual(self, *args, grid=(min(grid[0], count),), **kwargs)

    usual = InterpretedFunction.run
    with mock.patch.object(InterpretedFunction, "run", run):
        yield


@contextlib.contextmanager
def _quick_interpreter():
    """Spare the interpreter its patching at each inner call, and assertions that it never reads."""
    from triton.runtime import interpreter

    def call(self, *args, **kwargs):
        is_ours = self.fn.__module__.startswith("styleganfix.")
        return self.rewrite()(*args, **kwargs) if is_ours else usual(self, *args, **kwargs)

    def patch_tensor(tensor, *args):
        # Triton 3.6 reads a loop's bounds in a way that NumPy 2.4 refuses.
        patch_lang_tensor(tensor, *args)
        tensor.__index__ = lambda self: self.handle.data.item()

    patch_lang_tensor = interpreter._patch_lang_tensor
    usual, builder = interpreter.InterpretedFunction.__call__, interpreter.interpreter_builder
    options = dataclasses.replace(builder.options, sanitize_overflow=False)
    with (
        mock.patch.object(interpreter.InterpretedFunction, "__call__", call),
        mock.patch.object(interpreter, "_patch_lang_tensor", patch_tensor),
        mock.patch.object(builder, "options", options),
    ):
        yield
