# Generated from spec/sampler_routes.yaml by `python -m opgen`. Do not edit.
"""The rules that choose the sampler's route."""

from __future__ import annotations

import math

from torch import Tensor

from .. import _runtime as runtime

# Taps, or pairs of output values, per piece. Its temporaries then stay in cache.
SAMPLER_PIECE = 1048576

# A call with fewer values than this has nothing to split into pieces.
SAMPLER_LEAST = 1

# With more pixels than this for each tap, copying the image costs more than masks.
SAMPLER_SPARSE = 1

# An image of more values than this does not fit in one core's own cache.
SAMPLER_CACHED = 524288

# From this many channels, a pixel's row is worth one read of its own.
ROW_CHANNELS = 12

# Below this many values read, changing the layout costs more calls than it saves.
ROW_READS = 1048576

# Stock finds a point's taps anew for each share of the channels, so none has fewer.
SHARED_CHANNELS = 8

# From this many channels, sorting a tap costs less than adding it plane by plane.
SORTED_CHANNELS = 32


def values_read(input: Tensor, grid: Tensor, taps: int) -> int:
    """How many values of the image one pass reads."""
    return input.shape[0] * input.shape[1] * taps * math.prod(grid.shape[1:-1])


def choose_sampler_route(input: Tensor, grid: Tensor, taps: int) -> str:
    """Name the fastest way to run the orders that stock's kernels do not serve."""
    if (
        runtime.is_tracing()
        or runtime.device_of(input) != "cpu"
        or math.prod([*grid.shape, input.shape[1]]) < SAMPLER_LEAST
    ):
        return "direct"
    if math.prod(input.shape[2:]) > SAMPLER_SPARSE * taps * math.prod(grid.shape[1:-1]):
        return "sparse"
    return (
        "rows"
        if input.shape[1] >= ROW_CHANNELS and values_read(input, grid, taps) >= ROW_READS
        else "planes"
    )


def suits_stock(input: Tensor, grid: Tensor, taps: int) -> bool:
    """Whether stock's CPU kernels beat the "rows" route at first order.

    They do unless a large call has many taps to a point, or misses the cache: they
    read one plane at a time, and a list of points has no spatial order.
    """
    if values_read(input, grid, taps) < 4 * ROW_READS or taps == 1:
        return True
    scattered = (
        any([s == 1 for s in grid.shape[1:-1]])
        and input.shape[1] * math.prod(input.shape[2:]) > SAMPLER_CACHED
    )
    return taps == 4 and not (scattered and input.shape[1] >= SORTED_CHANNELS)


def channel_shares(input: Tensor, grid: Tensor) -> int:
    """Into how many samples to split a lone sample's channels.

    Stock's CPU kernels give each thread whole samples.
    """
    shares = 1
    if input.shape[0] == 1 and 16 * input.shape[1] * math.prod(grid.shape[1:-1]) >= ROW_READS:
        for count in [2, 4, 8]:
            if input.shape[1] % count == 0 and input.shape[1] >= count * SHARED_CHANNELS:
                shares = count
    return shares


def points_per_piece(input: Tensor, taps: int) -> int:
    """How many points a pass takes at a time."""
    return max(SAMPLER_PIECE // max(taps, input.shape[1] // 2), 1)


def gains_from_sorting(input: Tensor, grid: Tensor, taps: int) -> bool:
    """Whether to sort taps by pixel. Each piece then gives a whole image, and must fill it."""
    fills = taps * min(points_per_piece(input, taps), math.prod(grid.shape[1:-1])) >= math.prod(
        input.shape[2:]
    )
    return fills and input.shape[1] >= SORTED_CHANNELS
