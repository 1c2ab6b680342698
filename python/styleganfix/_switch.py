"""The switch that turns weight gradients off, and what it may skip."""

import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch

from . import _private

_KEY = "styleganfix.weight_gradients_disabled"
_HAS_STORE = all(
    (_private.put_in_thread_store, _private.is_in_thread_store, _private.remove_from_thread_store)
)
_local = threading.local()


class _Until:
    """Calls a function on this thread when it is dropped, which the thread's end also does."""

    def __init__(self, function: Callable[[], object]) -> None:
        thread = threading.get_ident()
        weakref.finalize(self, lambda: threading.get_ident() == thread and function())


def weight_gradients_disabled() -> bool:
    return bool(_private.is_in_thread_store(_KEY)) if _HAS_STORE else hasattr(_local, "disabled")


def set_weight_gradients_disabled(disabled: bool) -> None:
    if bool(disabled) == weight_gradients_disabled():
        return
    if not disabled:
        vars(_local).pop("disabled", None)
    elif _HAS_STORE:
        _local.disabled = _Until(lambda: _private.remove_from_thread_store(_KEY))
        _private.put_in_thread_store(_KEY, True)
    else:
        # Without torch's store, the switch reaches only passes that stay on this thread.
        threads = torch.autograd.set_multithreading_enabled(False)
        _local.disabled = _Until(lambda: threads.__exit__(None, None, None))


@contextmanager
def no_weight_gradients(disable: bool = True) -> Iterator[None]:
    """Give convolution weights no gradient in a plain `backward()` that starts inside this block.

    Gradients of inputs and biases are untouched, and so are passes that other threads start.
    What `autograd.grad` returns is exact, or None for a weight that only convolutions use.
    Blocks nest. With `disable=False` the block changes nothing.
    """
    before = weight_gradients_disabled()
    set_weight_gradients_disabled(before or disable)
    try:
        yield
    finally:
        set_weight_gradients_disabled(before)


def can_skip(edge: tuple[Any, int]) -> bool:
    """Whether the running pass can go without the weight gradient that flows along an edge.

    A pass that names its inputs can, if the gradient leads no further and every other share of
    it is skipped too. Otherwise some result would be partial.
    """
    if _private.uses_every_gradient():
        return True
    if any(node and _private.will_use_gradient(node) for node, _ in edge[0].next_functions):
        return False
    nodes = _private.nodes_of_this_pass()
    return nodes is not None and all(
        position == getattr(node, "weight_position", None)
        for node in nodes
        for position, other in enumerate(node.next_functions)
        if other == edge
    )
