# Generated from spec/filtered/op.yaml by `python -m opgen`. Do not edit.

from torch import Tensor

from .plan import Filtering

def leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> Tensor: ...
def leak_gate(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor: ...
