"""The switch that turns weight gradients off."""

from collections.abc import Iterator
from contextlib import contextmanager

from . import _private

_KEY = "styleganfix.weight_gradients_disabled"


def weight_gradients_disabled() -> bool:
    return _private.get_thread_flag(_KEY)


def set_weight_gradients_disabled(disabled: bool) -> None:
    _private.set_thread_flag(_KEY, bool(disabled))


@contextmanager
def no_weight_gradients(disable: bool = True) -> Iterator[None]:
    """Give convolution weights no gradient in backward passes that start inside this block.

    Gradients of inputs and biases are untouched, and so are passes that other threads start.
    Blocks nest. With `disable=False` the block changes nothing.
    """
    before = weight_gradients_disabled()
    set_weight_gradients_disabled(before or disable)
    try:
        yield
    finally:
        set_weight_gradients_disabled(before)
