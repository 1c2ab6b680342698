# Generated from spec/sampler/sampling.py by `python -m opgen`. Do not edit.
"""What decides the values of a call of the sampler."""

from dataclasses import dataclass

import torch
from torch import Tensor

from styleganfix._runtime import (
    Ints,
    dtype_of,
    grid_sampler_2d_backward,
    grid_sampler_3d_backward,
    probe,
    replace,
)

from ..common.checks import check_device, check_dtype
from ..common.images import LAST, SPACE, is_half


@dataclass(slots=True, eq=False)
class Sampling:
    """One call of the sampler.

    `rounds_once` says whether stock finds a point's position with a fused multiply-add. That
    decides the side of a point that lies on a pixel edge. A tensor that `is_half` is widened,
    unless the call `is_mixed`: then its images stay so, beside a float32 grid. Off the CPU, stock's
    bilinear mode `drops_infinite` points as it does any that lie outside.
    """

    mode: str
    padding_mode: str
    align_corners: bool
    input_size: Ints
    output_size: Ints
    rounds_once: bool
    is_half: bool
    is_mixed: bool
    drops_infinite: bool


def stock_has_mode(g: Sampling) -> bool:
    """Whether stock's sampler has this mode at this rank, and takes these dtypes."""
    if g.is_mixed:
        return False
    return g.mode != "bspline" and (g.mode != "bicubic" or len(g.input_size) == 2)


@probe
def stock_rounds_once(rank: int, is_double: bool) -> bool:
    """Ask stock's CPU kernel. Between pixels 0 and 1, the second one's weight is the position."""
    draws = torch.arange(1, 33).double() if is_double else torch.arange(1, 33).float()
    along = draws / -67
    grid = torch.stack([along, *[torch.zeros_like(along)] * (rank - 1)], LAST)
    grid = grid.reshape([32, *[1] * rank, rank])
    x = along.new_zeros([32, *[1] * rank, 3])
    gy = along.new_full([32, *[1] * rank, 1], 1.0)
    if rank == 2:
        dx = grid_sampler_2d_backward(gy, x, grid, 0, 0, False, [True, True])[0]
    else:
        dx = grid_sampler_3d_backward(gy, x, grid, 0, 0, False, [True, True])[0]
    return not dx.reshape([32, 3]).select(LAST, 1).equal((along + 1) * 1.5 - 0.5)


def plan_sampling(
    input: Tensor, grid: Tensor, mode: str, padding_mode: str, align_corners: bool | None
) -> tuple[Sampling, Sampling]:
    """Describe a call whose shapes have been checked, as it is and as a mixed one."""
    check_device(grid, "grid", input, "input")
    if not is_half(input) or dtype_of(grid) != "float32":
        check_dtype(grid, "grid", input, "input")
    # A GPU's compiler always fuses, and asking would mean reading a value back.
    rounds_once = not input.is_cpu or stock_rounds_once(
        input.ndim - 2, dtype_of(input) == "float64"
    )
    g = Sampling(
        mode=mode,
        padding_mode=padding_mode,
        align_corners=align_corners is not None and align_corners,
        input_size=input.shape[SPACE:],
        output_size=grid.shape[1:LAST],
        rounds_once=rounds_once,
        is_half=is_half(input),
        is_mixed=False,
        drops_infinite=not input.is_cpu and mode == "bilinear" and padding_mode == "zeros",
    )
    return g, replace(g, is_mixed=True)
