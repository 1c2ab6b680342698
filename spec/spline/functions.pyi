# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.

from torch import Tensor

def spline_coefficients(
    x: Tensor, padding_mode: str = "zeros", align_corners: bool | None = False
) -> Tensor: ...
