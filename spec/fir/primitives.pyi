# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.

from torch import Tensor

from .geometry import Resampling

def fir(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor: ...
def fir_df(x: Tensor, gy: Tensor, r: Resampling) -> Tensor: ...
