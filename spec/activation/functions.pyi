# Generated from spec/activation/op.yaml by `python -m opgen`. Do not edit.

from torch import Tensor

def bias_act(
    x: Tensor,
    b: Tensor | None = None,
    dim: int = 1,
    act: str = "linear",
    alpha: float | None = None,
    gain: float | None = None,
    clamp: float | None = None,
) -> Tensor: ...
