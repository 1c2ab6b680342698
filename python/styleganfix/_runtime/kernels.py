"""Which kernels may run, and on what. R/kernels.R is its twin."""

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
_PLAIN_OR_NONE = {*_PLAIN, type(None)}
# A class that has this in place of a handler is shown no calls.
_NO_HANDLER = torch.nn.Parameter.__torch_function__
_HAS_X86_ONEDNN = torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")

# An older torch does not tell exporting from compiling.
_is_exporting = getattr(torch.compiler, "is_exporting", is_compiling)

choice = os.environ.get("STYLEGANFIX_KERNELS") or "auto"
portable_threads: set[int] = set()


def check_choice(names: Sequence[str]) -> None:
    if choice not in (known := ["auto", "portable", *names]):
        refuse("`STYLEGANFIX_KERNELS` must be one of ", known, f', not "{choice}".')


@contextlib.contextmanager
def only_portable() -> Iterator[None]:
    """Run a block of this thread on the portable kernels."""
    portable_threads.add(threading.get_ident())
    try:
        yield
    finally:
        portable_threads.discard(threading.get_ident())


def has_x86_onednn() -> bool:
    return _HAS_X86_ONEDNN


def is_tracing() -> bool:
    """Whether a compiler or exporter is recording."""
    return is_compiling() or private.is_jit_tracing()


def is_jit_tracing() -> bool:
    """Whether a tracer is recording that keeps sizes as constants, and never checks them."""
    return not is_compiling() and private.is_jit_tracing()


def is_exporting() -> bool:
    """Whether the graph that is being recorded will have to serve other sizes as it stands."""
    return _is_exporting() if is_compiling() else private.is_jit_tracing()


def has_subclass(*values: object) -> bool:
    """Whether one of these is a tensor whose class will be shown the calls that take it."""
    for each in values:
        if type(each) not in _PLAIN and isinstance(each, Tensor):
            if type(each).__torch_function__ is not _NO_HANDLER:
                return private.subclasses_can_override()
    return False


def is_watched(*tensors: Tensor | None) -> bool:
    """Whether something that knows only stock's ops is looking on."""
    if is_compiling() or private.is_jit_tracing():
        return True
    if not _PLAIN_OR_NONE.issuperset(map(type, tensors)) and has_subclass(*tensors):
        return True
    return private.is_in_transform() and private.is_functionalizing()


def is_tracked(*tensors: Tensor | None) -> bool:
    """Whether a derivative may be asked of an op on these tensors."""
    if torch.is_grad_enabled():
        for each in tensors:
            if each is not None and each.requires_grad:
                return True
    return private.is_in_transform() or private.is_in_forward_mode()


def is_plain(*tensors: Tensor | None) -> bool:
    """Whether a kernel may write in place and read values."""
    for each in tensors:
        if each is not None and (type(each) not in _PLAIN or private.is_wrapped(each)):
            return False
    return not private.has_dispatch_mode()


def kernel_choice(*tensors: Tensor | None) -> str:
    """The name of the kernel to run on these tensors, or "auto"."""
    for each in tensors:
        # Only the portable kernels are sure to batch correctly.
        if each is not None and (private.is_wrapped(each) or private.is_legacy_batched(each)):
            return "portable"
    return "portable" if threading.get_ident() in portable_threads else choice


def joint_choice(*tensors: Tensor | None) -> str:
    """The same for a kernel of all gradients, which nothing may differentiate."""
    return "portable" if is_tracked(*tensors) else kernel_choice(*tensors)


def node_choice() -> str:
    """The same for a kernel that stock autograd records, which any tensor can take."""
    return choice


def has_slow_nodes() -> bool:
    """Whether one of our graph nodes costs as much as a small layer."""
    return private.is_in_transform()


def needs_our_node(w: Tensor) -> bool:
    """Whether a no-weight-gradients block could not reach this weight behind stock's node."""
    return w.requires_grad and not private.is_in_transform()
