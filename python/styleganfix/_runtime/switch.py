"""The switch that turns weight gradients off, and what it may skip."""

import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor

from . import private
from .notes import note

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
    _views.count_block(1 if disabled else -1)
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


def as_weight(w: Tensor) -> Tensor:
    """A view of a weight, through which a block lets no gradient pass."""
    if not (w.requires_grad and torch.is_grad_enabled()) or private.is_in_transform():
        return w
    view = weight_view(w)
    if private.hides_saved_tensors():
        _hook(view)
    note("view", w, view)
    return view


def weight_view(w: Tensor) -> Tensor:
    """A hook costs as much as a small layer's whole call, so this view's waits for a block."""
    view = w[...]
    # The view is listed before blocks are counted, so one that begins meanwhile cannot miss it.
    _views.refs.append(weakref.ref(view))
    if _views.blocks or len(_views.refs) > _views.sweep_at:
        _views.count_block(0)
    return view


def _hook(view: Tensor | None) -> None:
    if view is not None and (node := view.grad_fn) is not None:
        node.register_prehook(_drop_in_block)


class _Views:
    """The views of weights that have no hook yet. Stock's node keeps each alive by saving it."""

    def __init__(self) -> None:
        self.refs: list[weakref.ref[Tensor]] = []
        self.sweep_at = 1024
        self.blocks = 0
        self.lock = threading.RLock()

    def count_block(self, change: int) -> None:
        """Count blocks that begin or end. Hook the views if one is open, or else drop dead ones."""
        with self.lock:
            self.blocks += change
            if self.blocks:
                while self.refs:
                    _hook(self.refs.pop()())
            elif (count := len(self.refs)) > self.sweep_at:
                self.refs[:count] = [ref for ref in self.refs[:count] if ref() is not None]
                self.sweep_at = 2 * len(self.refs) + 1024


_views = _Views()


def skips_weight(view_node: Any) -> bool:
    """Whether one of our nodes can leave a weight's gradient out. Only a plain pass is sure to."""
    if not weight_gradients_disabled():
        return False
    if private.uses_every_gradient():
        return True
    # Our node may not have saved the view, which then got no hook when the block began.
    view_node.register_prehook(_drop_in_block)
    return False


def _drop_in_block(grads: Sequence[Any]) -> Any:
    if not weight_gradients_disabled() or grads[0] is None:
        return None
    if private.uses_every_gradient():
        return (None,)
    leaf = getattr(private.current_node().next_functions[0][0], "variable", None)
    return (None,) if leaf is not None and _Withheld.add(leaf, grads[0]) else None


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
