"""When the `triton` row of a kernel table runs, and its check at first use.

Triton itself is imported only once a call could use it. If a kernel cannot be built or gives a
wrong result, that is reported once, and the other rows serve from then on.
"""

import functools
import importlib
import inspect
import math
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor

from .._runtime import kernels

_T = TypeVar("_T")

# The error that a check allows, as a fraction of the largest value.
_TOLERANCE = {
    torch.float64: 1e-10,
    torch.float32: 1e-4,
    torch.float16: 4e-3,
    torch.bfloat16: 3e-2,
    torch.int8: 0.0,
}
_OLDEST_CARD = (7, 5)
# Left to itself, NVIDIA's assembler spills a few registers to fit more threads on the card.
OPTIONS = {} if torch.version.hip else {"maxnreg": 255}

has_failed = False
_passed: set[object] = set()
_check_lock = threading.RLock()
# The kernels that a thread has launched in the check that it is running.
_on_trial: dict[int, list[object]] = {}


class _Unchecked(Exception):
    """A call needs a kernel that has not been checked. Its argument is the kernel's key."""


def is_named() -> bool:
    return kernels.choice == "triton"


def takes(first: Tensor, *others: Tensor | None) -> bool:
    """Whether Triton's kernels may run on these tensors."""
    if not (first.is_cuda or is_named()) or has_failed or kernels.is_watched(first, *others):
        return False
    if kernels.kernel_choice(first, *others) not in ("auto", "triton"):
        return False
    return kernels.is_plain(first, *others) and runs_on(first.device)


def takes_all(first: Tensor, *others: Tensor | None) -> bool:
    """The same for a kernel of all gradients, which nothing may differentiate."""
    return takes(first, *others) and not kernels.is_tracked(first, *others)


def _has_plain_memory(x: Tensor) -> bool:
    """Torch has tensors of zeros with no memory, and views that negate what they show."""
    return x.dtype in _TOLERANCE and x.numel() > 0 and x.data_ptr() != 0 and not x.is_neg()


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
            _give_up("Triton could not be imported", error)
        return False


def _give_up(what: str, error: Exception) -> None:
    global has_failed
    with _check_lock:
        had_failed, has_failed = has_failed, True
    if not had_failed:
        warnings.warn(
            f"{what}, so styleganfix uses its other kernels, which give the same results more "
            f"slowly. The cause was {type(error).__name__}: {error}",
            RuntimeWarning,
            stacklevel=2,
        )


def prepare(
    fused: Callable[..., _T], portable: Callable[..., _T], usual: Callable[..., _T], *args: Any
) -> Callable[..., _T]:
    """The kernel that a plan keeps for calls like this one. `usual` runs where `fused` cannot."""

    def run(*given: Any) -> _T:
        tensors = (each for each in given if isinstance(each, Tensor))
        can_run = not has_failed and all(map(_has_plain_memory, tensors))
        result = attempt(fused, portable, *given) if can_run else None
        return usual(*given) if result is None else result

    return run


def attempt(fused: Callable[..., _T], usual: Callable[..., _T], *args: Any) -> _T | None:
    """The result of a Triton entry, or None if it cannot run. `usual` is what checks it."""
    first = next(each for each in args if isinstance(each, Tensor))
    try:
        # Triton launches on the current stream of the current device.
        with torch.cuda.device(first.get_device()):
            while True:
                try:
                    return fused(*args)
                except _Unchecked as unchecked:
                    key = unchecked.args[0]
                # A check reads values back, which would spoil a graph that is being captured.
                if is_capturing(first):
                    return None
                with _check_lock:
                    if key not in _passed:
                        _passed.update([key, *_check(fused, usual, args)])
    except torch.cuda.OutOfMemoryError:
        raise
    except Exception as error:
        _give_up(f"The Triton kernel `{fused.__name__}` failed", error)
        return None


def is_capturing(x: Tensor) -> bool:
    return x.is_cuda and torch.cuda.is_current_stream_capturing()


def launch(kernel: Any, programs: int, *args: Any, **constants: Any) -> None:
    """Run a kernel that has passed its check, or is in it."""
    tensors = [each if isinstance(each, Tensor) else None for each in args]
    places = [None if each is None else (each.dtype, each.device) for each in tensors]
    key = (kernel.fn, *places, *constants.values())
    if key not in _passed:
        if threading.get_ident() not in _on_trial:
            raise _Unchecked(key)
        _on_trial[threading.get_ident()].append(key)
    kernel[(programs,)](*args, **constants, **OPTIONS)


def _check(
    fused: Callable[..., Any], usual: Callable[..., Any], args: Sequence[Any]
) -> list[object]:
    """Compare a tiny call like this one with the portable kernels', in float64 on the CPU."""
    row = importlib.import_module(".triton_launch", fused.__module__.rpartition(".")[0])
    call = dict(zip(inspect.signature(fused).parameters, args))
    call |= row.tiny_call(call)
    tiny = list(call.values())
    launched = _on_trial[threading.get_ident()] = []
    try:
        found = fused(*tiny)
    finally:
        del _on_trial[threading.get_ident()]
    with kernels.only_portable():
        expected = usual(*map(_exact, tiny))
    tolerance = max(_TOLERANCE[each.dtype] for each in tiny if isinstance(each, Tensor))
    pairs = [(found, expected)] if isinstance(found, Tensor) else zip(found, expected, strict=True)
    for ours, portable in pairs:
        if portable is not None and portable.numel() > 0:
            allowed = tolerance * max(float(portable.abs().max()), 1.0)
            if ours.shape != portable.shape or not (_exact(ours) - portable).abs().max() <= allowed:
                raise ArithmeticError("its result on a tiny input was wrong")
    return launched


def _exact(value: Any) -> Any:
    if not isinstance(value, Tensor):
        return value
    return value.to("cpu", torch.float64 if value.is_floating_point() else value.dtype)


def tiny_like(x: Tensor, shape: Sequence[int]) -> Tensor:
    """Numbers within 1.25 of zero that the dtype of `x` holds, with axes in its order."""
    seed = torch.Generator().manual_seed(math.prod(shape))
    values = torch.randint(-40, 40, tuple(shape), generator=seed, device="cpu") * 2 + 1
    order = sorted(range(x.ndim), key=x.stride().__getitem__, reverse=True)
    result = torch.empty_permuted(tuple(shape), order, dtype=x.dtype, device=x.device)
    return result.copy_(values / 64 if x.is_floating_point() else values % 3 - 1)


def sum_dtype(x: Tensor) -> torch.dtype:
    """The dtype that a tensor is summed in."""
    return torch.float64 if x.dtype == torch.float64 else torch.float32


def fixed_part(kind: Any, record: Any) -> Any:
    """The fields of a record that a kernel is compiled for."""
    return kind(*[getattr(record, name) for name in kind.__annotations__])
