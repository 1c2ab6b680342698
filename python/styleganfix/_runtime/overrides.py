"""Our side of torch's `__torch_function__` protocol."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode, handle_torch_function

from .kernels import has_subclass, is_tracing

# Our function for each of stock's. `_patch` fills it, once ours exist.
OURS: dict[Callable[..., Any], Callable[..., Any]] = {}


class _Thread(threading.local):
    wants_stock = False


thread = _Thread()


def reaching_stock(function: Callable[..., Tensor], *args: Any) -> Tensor:
    """Call a function whose calls of stock must not come back to us after `install()`."""
    if torch.compiler.is_compiling():
        return function(*args)
    before, thread.wants_stock = thread.wants_stock, True
    try:
        return function(*args)
    finally:
        thread.wants_stock = before


class Redirect(TorchFunctionMode):
    """Runs stock's functions as ours, after any tensor subclass has seen the call."""

    def applies(self) -> bool:
        return True

    def __torch_function__(
        self, func: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        kwargs = kwargs or {}
        if func in OURS and not is_tracing() and self.applies():
            if types and has_subclass(*args, *kwargs.values()):
                # The subclass goes first. If it calls the function back, that comes here again.
                return NotImplemented
            func = OURS[func]
        return func(*args, **kwargs)


def dispatch(
    function: Callable[..., Tensor],
    tensors: Sequence[object],
    args: Sequence[object],
    run: Callable[..., Tensor],
    *fixed: int,
) -> Tensor:
    """Show a call to whatever overrides it: ours to a mode or a proxy, stock's to a subclass."""
    if not has_subclass(*tensors):
        return handle_torch_function(function, tensors, *args)
    if torch.compiler.is_compiling():
        return run(*fixed, *args)
    with Redirect():
        return run(*fixed, *args)
