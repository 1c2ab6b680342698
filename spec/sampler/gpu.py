"""What the "triton" row can run, and when it pays."""

from torch import Tensor

from styleganfix._runtime import dtype_of

from ..common.images import is_channels_last
from .sampling import Sampling, stock_has_mode


def fusing_beats_stock(x: Tensor, g: Sampling) -> bool:
    """Whether Triton's value and first gradients gain on stock's, which take one launch each.

    Stock's threads run along the points, which suits only an image that has its channels first.
    """
    return not stock_has_mode(g) or is_channels_last(x)


def highest_joint_order(grid: Tensor) -> int:
    """The gradients of `dot` need terms of the next order, and all must fit in the registers."""
    return 1 if dtype_of(grid) == "float64" else 2
