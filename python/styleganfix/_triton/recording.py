"""Records the torch calls and the launches of a launcher, so that later calls skip its Python.

A launcher depends only on what a plan is keyed by, and on how its tensors are aligned. While it is
recorded its launches do not run, so its tensors hold no values.
"""

import threading
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor
from torch.overrides import TorchFunctionMode

from .launches import Launch, Variant, variant_of

_thread = threading.local()


@dataclass(frozen=True)
class Slot:
    """Stands for a tensor: one of the launcher's arguments, or after those a step's result."""

    index: int


@dataclass
class Step:
    """A call. `holes` has the place of each `Slot` among its arguments, unless some are nested."""

    function: Any
    args: list[Any]
    keywords: dict[str, Any]
    holes: list[tuple[int, int]] | None
    # The tensors that no later step reads.
    spent: list[int] = field(default_factory=list)


def _mapped(change: Callable[[Any], Any], kind: type, value: Any) -> Any:
    """A nest of lists, tuples and dicts with each item of one kind changed."""
    if type(value) in (list, tuple):
        return type(value)([_mapped(change, kind, each) for each in value])
    if type(value) is dict:
        return {key: _mapped(change, kind, each) for key, each in value.items()}
    return change(value) if isinstance(value, kind) else value


def _found(kind: type, value: Any) -> list[Any]:
    found: list[Any] = []
    _mapped(found.append, kind, value)
    return found


class Recording(TorchFunctionMode):
    """The steps of one call of a launcher. `binary_for` takes a variant and its arguments."""

    def __init__(
        self,
        launcher: Callable[..., Any],
        args: Sequence[Any],
        binary_for: Callable[[Variant, Sequence[Any]], Any],
    ) -> None:
        super().__init__()
        self.steps: list[Step] = []
        self.launches: list[Launch] = []
        self._binary_for = binary_for
        # One tensor may be given twice in this call, and two in the next.
        args = [each.detach() if isinstance(each, Tensor) else each for each in args]
        self._count = len(args)
        self._slots = {
            id(each): (weakref.ref(each), Slot(i))
            for i, each in enumerate(args)
            if isinstance(each, Tensor)
        }
        _thread.recording = self
        try:
            with self:
                result = launcher(*args)
        finally:
            del _thread.recording, self._binary_for
        self.result = _mapped(self._slot_of, Tensor, result)
        del self._slots
        needed = {each.index for each in _found(Slot, self.result)}
        for own, step in reversed([*enumerate(self.steps, self._count)]):
            read = {own, *[each.index for each in _found(Slot, [step.args, step.keywords])]}
            step.spent = [i for i in read - needed if i >= self._count]
            needed |= read

    def _slot_of(self, x: Tensor) -> Slot:
        reference, slot = self._slots.get(id(x), (lambda: None, Slot(-1)))
        if reference() is not x:
            raise LookupError("a launcher used a tensor that it was not given and did not make")
        return slot

    def _add(self, function: Any, args: Sequence[Any], keywords: dict[str, Any]) -> None:
        listed, named = _mapped(self._slot_of, Tensor, (list(args), keywords))
        holes = [(i, each.index) for i, each in enumerate(listed) if isinstance(each, Slot)]
        is_flat = len(holes) == len(_found(Slot, (listed, named)))
        self.steps.append(Step(function, listed, named, holes if is_flat else None))

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        if isinstance(result, Tensor):
            slot = Slot(self._count + len(self.steps))
            self._add(func, args, kwargs or {})
            self._slots[id(result)] = weakref.ref(result), slot
        elif func is Tensor.__setitem__:
            self._add(func, args, {})
        return result

    def make_ready(self) -> None:
        """Load the binaries onto the current device."""
        for step in self.steps:
            if isinstance(step.function, Launch):
                step.function = step.function.ready()

    def replay(self, *args: Any) -> Any:
        values = [*args]
        for step in self.steps:
            if step.holes is None:
                given, named = _mapped(lambda e: values[e.index], Slot, (step.args, step.keywords))
            else:
                given, named = step.args.copy(), step.keywords
                for place, index in step.holes:
                    given[place] = values[index]
            values.append(step.function(*given, **named))
            for index in step.spent:
                values[index] = None
        if type(self.result) is Slot:
            return values[self.result.index]
        results = []
        for each in self.result:
            results.append(each and values[each.index])
        return tuple(results)


def launch(kernel: Any, programs: int, *args: Any, **constants: Any) -> None:
    """Add a launch of a Triton loop to the steps of the launcher that is being recorded."""
    recording: Recording = _thread.recording
    variant = variant_of(kernel, args, constants)
    recording.launches.append(Launch(variant, recording._binary_for(variant, args), programs))
    recording._add(recording.launches[-1], [getattr(each, "value", each) for each in args], {})
