"""A scaling by channel and its adjoints, on any device."""

from torch import Tensor

from styleganfix._runtime import Ints

from ..common.images import CHANNELS, widened


def by_plane(s: Tensor) -> Tensor:
    """One factor for each plane, in the shape that broadcasts."""
    return s.unsqueeze(2).unsqueeze(3)


def portable_scale(x: Tensor, s: Tensor, noise: Tensor | None) -> Tensor:
    """Each plane times its factor, plus the noise."""
    y = x * by_plane(s)
    return (y if noise is None else y + noise).type_as(x)


def portable_channel_dot(a: Tensor, b: Tensor) -> Tensor:
    """The sum of a product over each plane."""
    return (widened(a) * b).sum([2, 3])


def shape_if_given(x: Tensor | None) -> Ints:
    """The shape of a tensor that may be absent."""
    return [1] if x is None else [*x.shape]


def noise_gradient(grad: Tensor, shape: Ints) -> Tensor:
    """The adjoint of broadcasting noise of some shape."""
    total = widened(grad.sum([CHANNELS], keepdim=True))
    whole = [*[1] * (4 - len(shape)), *shape]
    for axis in range(4):
        if whole[axis] != total.shape[axis]:
            total = total.sum([axis], keepdim=True)
    return total.reshape(shape)
