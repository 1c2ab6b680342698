"""What pays on a GPU."""

from torch import Tensor

from ..common.images import is_channels_last
from .sampling import Sampling, stock_has_mode


def fusing_beats_stock(x: Tensor, g: Sampling) -> bool:
    """Whether Triton's value and first gradients gain on stock's, which take one launch each.

    Stock's threads run along the points, which suits only an image that has its channels first.
    """
    return not stock_has_mode(g) or is_channels_last(x)
