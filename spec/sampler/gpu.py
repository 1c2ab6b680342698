"""What the "triton" kernel can run, and when it pays."""

import math

from torch import Tensor

from styleganfix._runtime import dtype_of

from ..common.images import CHANNELS, is_channels_last
from .sampling import Sampling, stock_has_mode


def turning_pays(channels: int, g: Sampling) -> bool:
    """Whether to sample a copy of the image that has its channels last.

    A tap then reads one stretch of memory, and not a sector of 32 bytes for each channel. The copy
    is small beside the result if the points far outnumber the pixels.
    """
    return channels >= 8 and math.prod(g.output_size) >= 4 * math.prod(g.input_size)


def fusing_beats_stock(x: Tensor, g: Sampling) -> bool:
    """Whether Triton's value and first gradients gain on stock's, which take one launch each.

    Stock's threads run along the points, and each reads one channel at a time.
    """
    return not stock_has_mode(g) or is_channels_last(x) or turning_pays(x.shape[CHANNELS], g)


def highest_joint_order(grid: Tensor) -> int:
    """The gradients of `dot` need terms of the next order, and all must fit in the registers."""
    return 1 if dtype_of(grid) == "float64" else 2
