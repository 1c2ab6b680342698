"""Carries out a plan."""

import torch
from torch import Tensor

from styleganfix._runtime import Ints

from ..common.images import BATCH, LAST
from .plan import Plan
from .primitives import conv


def pad_edges(x: Tensor, edges: Ints, mode: str) -> Tensor:
    """Pad an image, or crop it where an amount is negative."""
    if len(edges) == 0:
        return x
    # Autocast may widen what it pads.
    return torch.nn.functional.pad(x, edges, "constant" if mode == "zeros" else mode).type_as(x)


def held_to_remainders(x: Tensor, plan: Plan) -> Tensor:
    """The same tensor, but a trace of this raises an error at sizes that need other padding."""
    for i in range(len(plan.g.stride)):
        axis = LAST - i
        step = plan.g.stride[axis]
        if step > 1:
            missing = (sum(plan.input_edges[2 * i : 2 * i + 2]) - plan.g.input_shape[axis]) % step
            whole = torch.nn.functional.pad(x, [*[0] * (2 * i + 1), missing])
            whole = whole.unflatten(axis, [-1, step]).flatten(axis - 1, axis)
            x = torch.nn.functional.pad(whole, [*[0] * (2 * i + 1), -missing])
    return x


def convolve_real(input: Tensor, w: Tensor, b: Tensor | None, plan: Plan) -> Tensor:
    """Carry out a plan on real tensors."""
    unbatched = input.ndim < len(plan.g.input_shape)
    x = input.unsqueeze(BATCH) if unbatched else input
    y = conv(pad_edges(x, plan.input_edges, plan.padding_mode), w, b, True, plan.g)
    y = pad_edges(y, plan.output_edges, "zeros")
    return y.squeeze(BATCH) if unbatched else y


def convolve(x: Tensor, w: Tensor, b: Tensor | None, plan: Plan) -> Tensor:
    """Carry out a plan. A complex product takes three real ones."""
    if plan.is_bare and x.ndim == len(plan.g.input_shape):
        return conv(x, w, b, True, plan.g)
    if not plan.is_complex:
        return convolve_real(x, w, b, plan)
    b_real = None if b is None else torch.real(b)
    b_sum = None if b is None else torch.real(b) + torch.imag(b)
    reals = convolve_real(torch.real(x), torch.real(w), b_real, plan)
    imags = convolve_real(torch.imag(x), torch.imag(w), None, plan)
    sums = convolve_real(torch.real(x) + torch.imag(x), torch.real(w) + torch.imag(w), b_sum, plan)
    return torch.complex(reals - imags, sums - reals - imags)
