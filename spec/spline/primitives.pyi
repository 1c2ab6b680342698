# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.

from torch import Tensor

def prefilter(x: Tensor, ends: str, transposed: bool) -> Tensor: ...
