"""The terms of a derivative in the grid, which lie along an image's channel axis.

A derivative of order k has rank ** k terms. Term t differentiates along the grid coordinates
that are the k digits of t in base rank.
"""

import math

from torch import Tensor

from styleganfix._runtime import Ints

from ..common.images import BATCH, CHANNELS, SPACE
from .sampling import Sampling


def term_count(order: int, g: Sampling) -> int:
    """The number of terms in a derivative of this order."""
    return math.prod([len(g.input_size)] * order)


def term_orders(term: int, order: int, rank: int) -> Ints:
    """How often one term differentiates along each image axis. The grid lists the last first."""
    counts = [0] * rank
    for _ in range(order):
        i = rank - 1 - term % rank
        counts[i] = counts[i] + 1
        term = term // rank
    return counts


def as_terms(per_coordinate: Tensor) -> Tensor:
    """A tensor shaped like the grid, as the terms of a first derivative."""
    return per_coordinate.movedim(per_coordinate.ndim - 1, CHANNELS)


def contract(terms: Tensor, mix: Tensor) -> Tensor:
    """Sum the leading terms of a derivative in the proportions `mix`."""
    rest = terms.shape[CHANNELS] // mix.shape[CHANNELS]
    split = terms.reshape([*mix.shape[:SPACE], rest, *terms.shape[SPACE:]])
    return (split * mix.unsqueeze(SPACE)).sum(CHANNELS)


def grid_gradient(terms: Tensor, mix: Tensor | None) -> Tensor:
    """The gradient of the grid, from the terms of the next order."""
    per_coordinate = terms if mix is None else contract(terms, mix)
    return per_coordinate.movedim(CHANNELS, per_coordinate.ndim - 1).contiguous()


def raised_mix(mix: Tensor | None, direction: Tensor) -> Tensor:
    """The mix of the next order that also differentiates along `direction`."""
    along = as_terms(direction)
    if mix is None:
        return along
    pairs = mix.unsqueeze(SPACE) * along.unsqueeze(CHANNELS)
    count = mix.shape[CHANNELS] * along.shape[CHANNELS]
    return pairs.reshape([mix.shape[BATCH], count, *mix.shape[SPACE:]])


def no_terms(x: Tensor, order: int, g: Sampling) -> Tensor:
    """A derivative that is zero everywhere, laid out as a grid is."""
    return as_terms(x.new_zeros([x.shape[BATCH], *g.output_size, term_count(order, g)]))
