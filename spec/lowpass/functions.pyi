# Generated from spec/lowpass/op.yaml by `python -m opgen`. Do not edit.

from torch import Tensor

def lowpass_filter(
    taps: int, cutoff: float, width: float, rate: float, radial: bool = False
) -> Tensor: ...
