"""The switch that turns weight gradients off, and what it may skip."""

import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor

from . import private

_KEY = "styleganfix.weight_gradients_disabled"
_HAS_STORE = all(
    (private.put_in_thread_store, private.is_in_thread_store, private.remove_from_thread_store)
)
_local = threading.local()


class _Until:
    """Calls a function on this thread when it is dropped, which the thread's end also does."""

    def __init__(self, function: Callable[[], object]) -> None:
        thread = threading.get_ident()
        weakref.finalize(self, lambda: threading.get_ident() == thread and function())


def weight_gradients_disabled() -> bool:
    return bool(private.is_in_thread_store(_KEY)) if _HAS_STORE else hasattr(_local, "disabled")


def set_weight_gradients_disabled(disabled: bool) -> None:
    if bool(disabled) == weight_gradients_disabled():
        return
    if not disabled:
        vars(_local).pop("disabled", None)
    elif _HAS_STORE:
        _local.disabled = _Until(lambda: private.remove_from_thread_store(_KEY))
        private.put_in_thread_store(_KEY, True)
    else:
        # Without torch's store, the switch reaches only passes that stay on this thread.
        threads = torch.autograd.set_multithreading_enabled(False)
        _local.disabled = _Until(lambda: threads.__exit__(None, None, None))


@contextmanager
def no_weight_gradients(disable: bool = True) -> Iterator[None]:
    """Give convolution weights no gradient in a plain `backward()` that starts inside this block.

    Gradients of inputs and biases are untouched, and so are passes that other threads start.
    What `autograd.grad` returns is exact, or None for a parameter that only convolutions use.
    Blocks nest. With `disable=False` the block changes nothing.
    """
    before = weight_gradients_disabled()
    set_weight_gradients_disabled(before or disable)
    try:
        yield
    finally:
        set_weight_gradients_disabled(before)


def unless_withheld(node: Any, share: Tensor) -> Tensor | None:
    """What flows into a weight's node in a block, in a pass that was given a list of inputs."""
    leaf = getattr(node, "variable", None)
    return None if leaf is not None and _Withheld.add(leaf, share) else share


class _Withheld:
    """The convolutions' share of the gradient of a parameter that a pass was asked for.

    If no other share arrives, the gradient is absent. If one does, this is added to make it exact.
    """

    def __init__(self, leaf: Tensor, share: Tensor) -> None:
        self.share = share
        self.task = private.current_task()
        self.handle = leaf.register_hook(self)

    @staticmethod
    def add(leaf: Tensor, share: Tensor) -> bool:
        """Withhold a share, unless another hook would then see part of the gradient."""
        match private.hooks_of(leaf):
            case []:
                _Withheld(leaf, share)
            case [_Withheld() as earlier] if earlier.task == private.current_task():
                earlier.share = earlier.share + share
            case _:
                return False
        return True

    def __call__(self, grad: Tensor | None) -> Tensor | None:
        if self.task != private.current_task():
            return None
        self.handle.remove()
        return None if grad is None else grad + self.share
