"""Which rows of the kernel tables may run, and on what. R/kernels.R is its twin."""

import contextlib
import os
import platform
import threading
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.compiler import is_compiling

from . import private
from .errors import refuse

_PLAIN = (Tensor, torch.nn.Parameter)
# A class that has this in place of a handler is shown no calls.
_NO_HANDLER = torch.nn.Parameter.__torch_function__
_HAS_X86_ONEDNN = torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")

choice = os.environ.get("STYLEGANFIX_KERNELS") or "auto"
_portable_threads: set[int] = set()


def check_choice(rows: Sequence[str]) -> None:
    if choice not in (known := ["auto", "portable", *rows]):
        refuse("`STYLEGANFIX_KERNELS` must be one of ", known, f', not "{choice}".')


@contextlib.contextmanager
def only_portable() -> Iterator[None]:
    """Run a block of this thread on the portable kernels."""
    _portable_threads.add(threading.get_ident())
    try:
        yield
    finally:
        _portable_threads.discard(threading.get_ident())


def has_x86_onednn() -> bool:
    return _HAS_X86_ONEDNN


def is_tracing() -> bool:
    """Whether a compiler or exporter is recording."""
    return is_compiling() or private.is_jit_tracing()


def has_subclass(*values: object) -> bool:
    """Whether one of these is a tensor whose class will be shown the calls that take it."""
    for each in values:
        if type(each) not in _PLAIN and isinstance(each, Tensor):
            if type(each).__torch_function__ is not _NO_HANDLER:
                return private.subclasses_can_override()
    return False


def is_watched(*tensors: Tensor | None) -> bool:
    """Whether something that knows only stock's ops is looking on."""
    if is_compiling() or private.is_jit_tracing() or has_subclass(*tensors):
        return True
    return private.is_in_transform() and private.is_functionalizing()


def is_tracked(*tensors: Tensor | None) -> bool:
    """Whether a derivative may be asked of an op on these tensors."""
    if torch.is_grad_enabled():
        for each in tensors:
            if each is not None and each.requires_grad:
                return True
    return private.is_in_transform() or private.is_in_forward_mode()


def are_special(*tensors: Tensor | None) -> bool:
    """Whether one of these is of a subclass, or belongs to a transform."""
    for each in tensors:
        if each is not None and (type(each) not in _PLAIN or private.is_wrapped(each)):
            return True
    return False


def is_plain(*tensors: Tensor | None) -> bool:
    """Whether a kernel may write in place and read values."""
    return not are_special(*tensors) and not private.has_dispatch_mode()


def kernel_choice(*tensors: Tensor | None) -> str:
    """The name of the row to run on these tensors, or "auto"."""
    for each in tensors:
        # Only the portable kernels are sure to batch correctly.
        if each is not None and (private.is_wrapped(each) or private.is_legacy_batched(each)):
            return "portable"
    return (
        "portable" if _portable_threads and threading.get_ident() in _portable_threads else choice
    )


def joint_choice(*tensors: Tensor | None) -> str:
    """The same for a kernel of all gradients, which nothing may differentiate."""
    return "portable" if is_watched(*tensors) or is_tracked(*tensors) else kernel_choice(*tensors)


def node_choice() -> str:
    """The same for a row that stock autograd records, which any tensor can take."""
    return choice


def can_hand_over() -> bool:
    """Whether a hook on stock's node could read what that saved, and give its results our nodes.

    A transform keeps a graph for each level, and a checkpoint gives out each tensor only once.
    In forward mode, stock's rule would run before any hook.
    """
    if private.is_in_transform() or private.is_in_forward_mode():
        return False
    return not private.hides_saved_tensors()


def expects_second_order() -> bool:
    """Whether to prepare for one. That costs little, except under a transform, which can tell."""
    return not private.is_in_transform() or private.derivative_levels() > 1
