"""One launch of a Triton loop, and the binary that Triton compiles for it."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor

from . import private

# Triton 3.9 warns unless it is told whether to fuse multiplications with additions.
OPTIONS: dict[str, Any] = {"enable_fp_fusion": True}
if not torch.version.hip:
    # Left to itself, NVIDIA's assembler spills a few registers to fit more threads on the card.
    OPTIONS["maxnreg"] = 255
ALIGNMENT = 16


class Size(int):
    """A size or a stride. Triton would compile anew for those that are 1 or a multiple of 16."""

    # Inside a loop, this tells whether it took 32 bits or 64.
    dtype: Any


class Variant(NamedTuple):
    """What a binary is compiled for, and the `promises` about its arguments that it may rely on."""

    kernel: Any
    device: torch.device
    types: tuple[Any, ...]
    constants: tuple[tuple[str, Any], ...]
    promises: frozenset[tuple[str, str]]

    def serves(self, other: "Variant") -> bool:
        """Whether this one's binary can run a launch of another."""
        return self[:-1] == other[:-1] and self.promises <= other.promises


@functools.cache
def _parameters(kernel: Any) -> dict[str, Any]:
    return {k: each.annotation for k, each in inspect.signature(kernel.fn).parameters.items()}


def _promises(value: Any, annotation: Any) -> list[str]:
    """What Triton notes of an argument."""
    if isinstance(value, int):
        found = ["fits 32 bits"] * (-(2**31) <= value < 2**31)
        if annotation is not Size:
            found += ["is 1"] * (value == 1) + ["is aligned"] * (value % ALIGNMENT == 0)
        return found
    if isinstance(value, Tensor):
        is_small = bool(torch.version.hip) and value.untyped_storage().nbytes() < 2**31
        return ["is aligned"] * (value.data_ptr() % ALIGNMENT == 0) + ["is small"] * is_small
    # A `constexpr`, such as a stride that is known to be 1.
    return [f"is {value.value}", "fits 32 bits"] if hasattr(value, "value") else []


def variant_of(kernel: Any, args: Sequence[Any], constants: dict[str, Any]) -> Variant:
    types: list[Any] = []
    promises: list[tuple[str, str]] = []
    for (name, annotation), each in zip(_parameters(kernel).items(), args):
        # `isinstance(each, Tensor)` is slow to say no, and most arguments are sizes.
        if type(each) is not int and isinstance(each, Tensor):
            types.append(each.dtype)
            device = each.device
        else:
            types.append(type(getattr(each, "value", each)))
        for promise in _promises(each, annotation):
            promises.append((name, promise))
    return Variant(kernel, device, (*types,), (*constants.items(),), frozenset(promises))


def compile_for(variant: Variant, args: Sequence[Any]) -> Any:
    """The binary of a launch on the current device. Triton's interpreter has none."""
    if not hasattr(variant.kernel, "warmup"):
        return None
    return variant.kernel.warmup(*args, grid=(1,), **OPTIONS | dict(variant.constants))


@dataclass(eq=False)
class Launch:
    """A launch, but for its arguments."""

    variant: Variant
    binary: Any
    programs: int

    def ready(self) -> Callable[..., Any]:
        """A function of the arguments that launches on the device's current stream."""
        kernel, constants = self.variant.kernel, dict(self.variant.constants)
        if self.binary is None:
            return functools.partial(kernel[(self.programs,)], **constants)
        names = _parameters(kernel)
        rest = tuple(constants[name] for name in names if name in constants)
        if direct := private.direct_launch(self.binary, self.programs, len(names), rest):
            return direct
        public = self.binary[(self.programs, 1, 1)]
        return lambda *args: public(*args, *rest)
