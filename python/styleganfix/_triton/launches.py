"""One launch of a Triton loop, and the binary that Triton compiles for it."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from . import private

# Left to itself, NVIDIA's assembler spills a few registers to fit more threads on the card.
OPTIONS = {} if torch.version.hip else {"maxnreg": 255}
ALIGNMENT = 16


class Size(int):
    """A size or a stride. Triton would compile anew for those that are 1 or a multiple of 16."""


@dataclass(frozen=True)
class Variant:
    """What a binary is compiled for, and the `promises` about its arguments that it may rely on."""

    kernel: Any
    device: torch.device
    types: tuple[Any, ...]
    constants: tuple[tuple[str, Any], ...]
    promises: frozenset[tuple[Any, ...]]

    def serves(self, other: "Variant") -> bool:
        """Whether this one's binary can run a launch of another."""
        same = all(vars(self)[k] == each for k, each in vars(other).items() if k != "promises")
        return same and self.promises <= other.promises


@functools.cache
def _parameters(kernel: Any) -> list[inspect.Parameter]:
    return list(inspect.signature(kernel.fn).parameters.values())


def variant_of(kernel: Any, args: Sequence[Any], constants: dict[str, Any]) -> Variant:
    types: list[Any] = []
    promises: list[tuple[Any, ...]] = []
    for parameter, each in zip(_parameters(kernel), args):
        facts = {}
        if isinstance(each, Tensor):
            device = each.device
            facts["aligned"] = each.data_ptr() % ALIGNMENT == 0
        elif hasattr(each, "value"):
            # A `constexpr`, such as a stride that is known to be 1.
            each = each.value
            facts = {f"is {each}": True, "narrow": True}
        elif isinstance(each, int):
            facts["narrow"] = -(2**31) <= each < 2**31
            if parameter.annotation is not Size:
                facts |= {"is 1": each == 1, "aligned": each % ALIGNMENT == 0}
        types.append(each.dtype if isinstance(each, Tensor) else type(each))
        promises += [(parameter.name, fact) for fact, holds in facts.items() if holds]
    return Variant(kernel, device, tuple(types), tuple(constants.items()), frozenset(promises))


def compile_for(variant: Variant, args: Sequence[Any]) -> Any:
    """The binary of a launch on the current device. Triton's interpreter has none."""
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
        names = [each.name for each in _parameters(kernel)]
        rest = tuple(constants[name] for name in names if name in constants)
        public = self.binary[(self.programs, 1, 1)]
        direct = private.direct_launch(self.binary, self.programs, len(names), rest)
        return direct or (lambda *args: public(*args, *rest))
