# Generated from spec/sampler_planes.yaml by `python -m opgen`. Do not edit.
"""The sampler's "planes" and "sparse" routes, which read and add one channel at a time."""

from __future__ import annotations

import torch
from torch import Tensor

from .sampler_taps import Sampling, Taps, weighted_terms


def read_planes(
    table: Tensor,
    taps: Taps,
    index: Tensor,
    outside: Tensor | None,
    weights: Tensor | None,
    y: Tensor | None,
    gy: Tensor | None,
    dots: Tensor | None,
    order: int,
    g: Sampling,
) -> None:
    """Fill `y` with the weighted taps, and `dots` with the terms of their product with `gy`."""
    everywhere = index.reshape([index.shape[0], 1, -1]).expand([index.shape[0], table.shape[1], -1])
    values = table.gather(2, everywhere).reshape(
        [index.shape[0], table.shape[1], index.shape[1], -1]
    )
    if outside is not None:
        values.masked_fill_(outside.unsqueeze(1), 0.0)
    if y is not None and weights is not None:
        shares = weights.split(1, 1)
        torch.mul(values.select(2, 0), shares[0], out=y)
        for i in range(1, index.shape[1]):
            y.addcmul_(values.select(2, i), shares[i])
    if gy is not None and dots is not None:
        products = values.mul_(gy.unsqueeze(2)).sum(1)
        dots.copy_(weighted_terms(taps, products, order, g))


def scatter_planes(
    sums: Tensor,
    values: Tensor,
    index: Tensor,
    outside: Tensor | None,
    weights: Tensor,
    g: Sampling,
) -> None:
    """Add each point's share to the pixels of its taps. A small piece takes all taps at once."""
    step = index.shape[1] if values.numel() * index.shape[1] <= g.piece else 1
    for i in range(0, index.shape[1], step):
        shares = values.unsqueeze(2) * weights.narrow(1, i, step).unsqueeze(1)
        if outside is not None:
            shares.masked_fill_(outside.narrow(1, i, step).unsqueeze(1), 0.0)
        places = index.narrow(1, i, step).reshape([index.shape[0], 1, -1])
        shape = [values.shape[0], values.shape[1], step * values.shape[2]]
        sums.scatter_add_(2, places.expand(shape), shares.reshape(shape))
