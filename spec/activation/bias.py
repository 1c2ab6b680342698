"""A bias along one axis of a tensor."""

from torch import Tensor


def along(b: Tensor, axis: int, rank: int) -> Tensor:
    """A bias in the shape that broadcasts."""
    return b.reshape([b.shape[0], *[1] * (rank - axis - 1)])


def biased(x: Tensor, b: Tensor | None, axis: int) -> Tensor:
    """A tensor plus a bias that may be absent."""
    return x if b is None else x + along(b, axis, x.ndim)


def spread(b: Tensor, like: Tensor, axis: int) -> Tensor:
    """A bias repeated to the shape of a tensor."""
    return along(b, axis, like.ndim).expand(like.shape)


def bias_gradient(dx: Tensor, axis: int) -> Tensor:
    """The adjoint of `spread`."""
    return dx if dx.ndim == 1 else dx.sum([*range(axis), *range(axis + 1, dx.ndim)])
