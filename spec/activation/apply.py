"""Which primitive a call of `bias_act` takes."""

from torch import Tensor

from styleganfix._runtime import surely

from .activation import Activation
from .bias import biased
from .primitives import activate, activate_folded


def apply_activation(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The result of a checked call."""
    if a.act == "linear" and not a.clamps:
        # Stock's ops save nothing here, so the result may be edited in place.
        factor = a.gain * a.sign
        y = biased(x, b, a.axis)
        if surely(factor == 1):
            return y
        return y * factor if b is None else y.mul_(factor)
    y = activate_folded(x, b, a) if a.is_folded else activate(x, b, a)
    return y if a.sign == 1 else y * a.sign
