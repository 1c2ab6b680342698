# Generated from spec/sampler/schedule.py by `python -m opgen`. Do not edit.
"""When each kernel of the table can run, and when it pays."""

import math

from torch import Tensor

from styleganfix._runtime import is_deterministic, is_plain, thread_count

from ..common.images import BATCH, CHANNELS, is_channels_last
from .rows import points_per_piece
from .sampling import Sampling, stock_has_mode
from .stock import is_unguarded, share_count
from .taps import tap_count

# From this many channels, a pixel's row is worth a read of its own, and a tap is worth sorting.
ROW_CHANNELS = 32
# Half as many will do from this many taps, since each point's own work is then shared among more.
MANY_TAPS = 8
# Below this many values read from a sample, changing its layout costs more calls than it saves.
ROW_READS = 1048576
# An image of more values than this does not fit in one core's own cache.
CACHED_VALUES = 524288
# Below this many values in the output, threads are not worth waking.
SHARED_VALUES = 65536


def stock_can_differentiate(grid: Tensor, g: Sampling) -> bool:
    """Whether stock's backward kernel exists and is safe.

    Off the CPU it adds in no fixed order. On it, guarding one kernel means reading the grid.
    """
    if not stock_has_mode(g):
        return False
    if not grid.is_cpu:
        return not is_deterministic()
    return not is_unguarded(g) or is_plain(grid)


def can_pass(x: Tensor, grid: Tensor) -> bool:
    """Whether a CPU has work to do."""
    return x.is_cpu and x.numel() > 0 and grid.numel() > 0


def rows_pay(x: Tensor, is_stocks: bool, g: Sampling) -> bool:
    """Whether a sample is read often enough to repay its transpose.

    Each piece gives a whole image of sums, so its taps must fill one. The copies take more memory
    than stock's kernels do, so those keep their results unless `rows_beat_stock`.
    """
    channels = x.shape[CHANNELS]
    least = ROW_CHANNELS // 2 if tap_count(g) >= MANY_TAPS else ROW_CHANNELS
    if channels < least or (is_stocks and stock_has_mode(g)):
        return False
    points = math.prod(g.output_size)
    fills = tap_count(g) * min(points, points_per_piece(channels, g)) >= math.prod(g.input_size)
    return fills and channels * tap_count(g) * points >= ROW_READS


def rows_beat_stock(x: Tensor, g: Sampling) -> bool:
    """Whether a point has many taps, or a list of points misses the cache on every plane."""
    channels = x.shape[CHANNELS]
    if not rows_pay(x, False, g) or channels * math.prod(g.output_size) < ROW_READS:
        return False
    misses = min(g.output_size) == 1 and channels * math.prod(g.input_size) > CACHED_VALUES
    return (tap_count(g) > MANY_TAPS and channels >= ROW_CHANNELS) or (misses and tap_count(g) > 1)


def shares_pay(x: Tensor, g: Sampling) -> bool:
    """Whether a lone sample has enough planes and points to split, and threads to take them."""
    channels = x.shape[CHANNELS]
    if x.shape[BATCH] != 1 or thread_count() == 1 or is_channels_last(x):
        return False
    return share_count(channels) > 1 and channels * math.prod(g.output_size) >= SHARED_VALUES
