# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.

from collections.abc import Sequence

def check_samples_shape(shape: Sequence[int]) -> None: ...
