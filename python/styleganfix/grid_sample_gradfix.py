"""A drop-in for the `grid_sample_gradfix.py` that StyleGAN projects carry."""

from torch import Tensor
from torch.nn import functional

from . import _generated as ops

__all__ = ["grid_sample"]

enabled = True


def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = False,
) -> Tensor:
    """`styleganfix.grid_sample`, or stock's if `enabled` is false."""
    op = ops.grid_sample if enabled else functional.grid_sample
    return op(input, grid, mode, padding_mode, align_corners)
