"""Records the torch calls and the launches of a launcher, so that later calls skip its Python.

A launcher depends only on what a plan is keyed by, and on how its tensors are aligned. While it is
recorded its launches do not run, so its tensors hold no values. The record is a function such as

    def replay(t0, t1, t2):
        t3 = c0(t0, dtype=c1)
        t4 = c2(t0, t1, t3, c3, c4)
        return t3

where each `t` is an argument or a result, and each `c` is a function or a setting.
"""

import functools
import threading
import weakref
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

from torch import Tensor
from torch.overrides import TorchFunctionMode

from .launches import Launch, Variant, variant_of

_thread = threading.local()
# These give back the very tensor if they have nothing to do.
_CASTS = (Tensor.contiguous, Tensor.float, Tensor.to, Tensor.type_as)


class Recording(TorchFunctionMode):
    """One call of a launcher. `binary_for` takes the variant and the arguments of a launch."""

    def __init__(
        self,
        launcher: Callable[..., Any],
        args: Sequence[Any],
        binary_for: Callable[[Variant, Sequence[Any]], Any],
    ) -> None:
        super().__init__()
        self.launches: list[Launch] = []
        self.binary_for = binary_for
        self._constants: list[Any] = []
        self._steps: list[str] = []
        # One tensor may be given twice in this call, and two in the next.
        args = [each.detach() if isinstance(each, Tensor) else each for each in args]
        self._count = len(args)
        self._numbers = {
            id(x): (weakref.ref(x), i) for i, x in enumerate(args) if isinstance(x, Tensor)
        }
        # For each tensor, the last step that makes or reads it.
        self._last_use: dict[int, int] = {}
        _thread.recording = self
        try:
            with self:
                result = launcher(*args)
        finally:
            del _thread.recording
        self._result = self._text(result)

    def _text(self, value: Any) -> str:
        if type(value) is not int and isinstance(value, Tensor):
            reference, number = self._numbers.get(id(value), (None, 0))
            if reference is None or reference() is not value:
                raise LookupError("a launcher used a tensor that it was not given and did not make")
            self._last_use[number] = len(self._steps)
            return f"t{number}"
        if isinstance(value, (list, tuple)) and any(isinstance(each, Tensor) for each in value):
            items = "".join(f"{self._text(each)}, " for each in value)
            return f"[{items}]" if type(value) is list else f"({items})"
        self._constants.append(value)
        return f"c{len(self._constants) - 1}"

    def add(self, function: Any, args: Sequence[Any], keywords: dict[str, Any]) -> int:
        """Add a call, and give the number of its result."""
        number, name = self._count + len(self._steps), self._text(function)
        given = [*map(self._text, args), *(f"{k}={self._text(v)}" for k, v in keywords.items())]
        self._last_use[number] = len(self._steps)
        self._steps.append(f"t{number} = {name}({', '.join(given)})")
        return number

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        if isinstance(result, Tensor) and not (func in _CASTS and result is args[0]):
            number = self.add(func, args, kwargs or {})
            self._numbers[id(result)] = weakref.ref(result), number
        elif func is Tensor.__setitem__:
            self.add(func, args, {})
        return result

    def as_function(self) -> Callable[..., Any]:
        """The replay, with its binaries loaded onto the current device."""
        steps = list(self._steps)
        for number, step in self._last_use.items():
            if number >= self._count and step < len(steps) - 1:
                steps[step] += f"; del t{number}"
        head = f"def replay({', '.join(f't{i}' for i in range(self._count))}):"
        names = {
            f"c{i}": each.ready() if isinstance(each, Launch) else each
            for i, each in enumerate(self._constants)
        }
        exec(_compiled("\n    ".join([head, *steps, f"return {self._result}"])), names)
        replay: Callable[..., Any] = names.pop("replay")
        return replay


@functools.lru_cache(maxsize=1024)
def _compiled(source: str) -> CodeType:
    """The text holds no size, so many plans share it."""
    return compile(source, f"{__file__} (a recorded launcher)", "exec")


def launch(kernel: Any, programs: int, *args: Any, **constants: Any) -> None:
    """Add a launch of a Triton loop to the steps of the launcher that is being recorded."""
    recording: Recording = _thread.recording
    variant = variant_of(kernel, args, constants)
    recording.launches.append(Launch(variant, recording.binary_for(variant, args), programs))
    recording.add(recording.launches[-1], [getattr(each, "value", each) for each in args], {})
