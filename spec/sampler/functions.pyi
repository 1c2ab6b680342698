# Generated from spec/sampler/op.yaml by `python -m opgen`. Do not edit.

from torch import Tensor

def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = False,
) -> Tensor: ...
