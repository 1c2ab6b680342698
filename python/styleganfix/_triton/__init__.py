"""When the `triton` kernel of a kernel table runs, and what happens if it fails.

Triton itself is imported only once a call could use it. A call whose binaries cannot be built, or
give a wrong result, is reported once. Calls that need the same binaries then take another kernel.
"""

import functools
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._runtime import kernels
from . import launches
from .check import TOLERANCE, check
from .check import tiny_like as tiny_like
from .launches import ALIGNMENT, Variant
from .recording import Recording
from .recording import launch as launch

Kernel = Callable[..., Any]

_OLDEST_CARD = (7, 5)

_lock = threading.RLock()
binaries: dict[Variant, Any] = {}
# The binaries that passed a check. Under the interpreter, their variants stand for them.
passed: set[object] = set()
# The variants that did not compile, and the tuples of variants that failed a check together.
failed: set[object] = set()
reported: set[str] = set()


class _FailedBefore(Exception):
    """A call needs what is known to fail."""


def is_named() -> bool:
    return kernels.choice == "triton"


def takes(first: Tensor, *others: Tensor | None) -> bool:
    """Whether Triton's kernels may run on these tensors."""
    if not (first.is_cuda or is_named()) or kernels.is_watched(first, *others):
        return False
    if kernels.kernel_choice(first, *others) not in ("auto", "triton"):
        return False
    return kernels.is_plain(first, *others) and runs_on(first.device)


def takes_all(first: Tensor, *others: Tensor | None) -> bool:
    """The same for a kernel of all gradients, which nothing may differentiate."""
    return takes(first, *others) and not kernels.is_tracked(first, *others)


@functools.cache
def runs_on(device: torch.device) -> bool:
    """Whether a Triton is installed that has what the kernels use, and serves this device."""
    try:
        import triton

        if not hasattr(triton, "constexpr_function"):
            raise ImportError(f"Triton {triton.__version__} is too old")
        if device.type == "cuda":
            return torch.cuda.get_device_capability(device) >= _OLDEST_CARD
        return device.type == "cpu" and bool(triton.knobs.runtime.interpret)
    except Exception as error:
        # Many builds of torch come with no Triton, or an older one, and that is no fault.
        if is_named() or not isinstance(error, ImportError):
            _report("Triton could not be imported", error)
        return False


def _report(what: str, error: Exception) -> None:
    with _lock:
        is_new = what not in reported
        reported.add(what)
    if is_new:
        warnings.warn(
            f"{what}, so styleganfix uses its other kernels for such calls. They give the same "
            f"results more slowly. The cause was {type(error).__name__}: {error}",
            RuntimeWarning,
            stacklevel=2,
        )


def prepare(fused: Kernel, portable: Kernel, usual: Kernel, *args: Any) -> Kernel:
    """The kernel that a plan keeps. `portable` checks `fused`, and `usual` runs where it cannot."""
    places = [i for i, each in enumerate(args) if isinstance(each, Tensor)]
    if any(args[i].dtype not in TOLERANCE or args[i].numel() == 0 for i in places):
        return usual
    device = args[places[0]].get_device()
    # With one GPU, that is always the current one.
    may_switch = device >= 0 and torch.cuda.device_count() > 1
    by_alignment: dict[int, Kernel] = {}

    def run(*given: Any) -> Any:
        # Triton launches on the current device.
        if may_switch and torch.cuda.current_device() != device:
            with torch.cuda.device(device):
                return run(*given)
        alignment = 0
        for i in places:
            address = given[i].data_ptr()
            # Torch has tensors of zeros with no memory, and views that negate what they show.
            if address == 0 or given[i].is_neg():
                return usual(*given)
            alignment = alignment * ALIGNMENT + address % ALIGNMENT
        if alignment not in by_alignment:
            kernel = _first_call(fused, portable, usual, given)
            if kernel is None:
                return usual(*given)
            by_alignment[alignment] = kernel
        return by_alignment[alignment](*given)

    return run


def _first_call(
    fused: Kernel, portable: Kernel, usual: Kernel, args: Sequence[Any]
) -> Kernel | None:
    """The kernel for calls like this one, or None if that cannot be settled now."""
    try:
        recording = Recording(fused, args, _binary_for)
        if _unchecked(recording):
            # A check reads values back, which would spoil a graph that is being captured.
            if is_capturing(recording.launches[0].variant.device):
                return None
            with _lock:
                _check_all(fused, portable, args, recording)
        return recording.as_function()
    except torch.cuda.OutOfMemoryError:
        raise
    except _FailedBefore:
        return usual
    except Exception as error:
        _report(f"The Triton kernel `{fused.__name__}` failed", error)
        return usual


def _binary_for(variant: Variant, args: Sequence[Any]) -> Any:
    if variant in failed:
        raise _FailedBefore
    if variant not in binaries:
        try:
            binaries[variant] = launches.compile_for(variant, args)
        except Exception:
            failed.add(variant)
            raise
    return binaries[variant]


def _unchecked(recording: Recording) -> list[launches.Launch]:
    return [each for each in recording.launches if (each.binary or each.variant) not in passed]


def _check_all(fused: Kernel, portable: Kernel, args: Sequence[Any], recording: Recording) -> None:
    variants = tuple(each.variant for each in recording.launches)
    while unchecked := _unchecked(recording):
        if variants in failed:
            raise _FailedBefore
        try:
            ran = check(fused, portable, args, [*unchecked, *recording.launches])
        except Exception as error:
            if not isinstance(error, torch.cuda.OutOfMemoryError):
                failed.add(variants)
            raise
        passed.update(each.binary or each.variant for each in ran)


def is_capturing(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.is_current_stream_capturing()


def sum_dtype(x: Tensor) -> torch.dtype:
    """The dtype that a tensor is summed in."""
    return torch.float64 if x.dtype == torch.float64 else torch.float32


def fixed_part(kind: Any, record: Any) -> Any:
    """The fields of a record that a kernel is compiled for."""
    return kind(*[getattr(record, name) for name in kind.__annotations__])
