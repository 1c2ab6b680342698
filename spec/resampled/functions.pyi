# Generated from spec/resampled/op.yaml by `python -m opgen`. Do not edit.

from collections.abc import Sequence

from torch import Tensor

def conv2d_resample(
    x: Tensor,
    w: Tensor,
    f: Tensor | None = None,
    up: int | Sequence[int] = 1,
    down: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    groups: int = 1,
    flip_weight: bool = True,
    flip_filter: bool = False,
) -> Tensor: ...
