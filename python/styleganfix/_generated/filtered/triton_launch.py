# Generated from spec/filtered/triton_launch.py by `python -m opgen`. Do not edit.
"""The "triton" row: one launch of the loop over strips, in which no upsampled image is stored.

A filter that does not fit that loop, such as a 2-D one, takes the loop over a stencil instead.
"""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from styleganfix import _triton
from styleganfix._triton.words import known_if_one

from ..activation.bias import biased
from ..common.images import CHANNELS, LAST, SPACE, is_channels_last, widened
from ..fir.geometry import Axis, Resampling, unchanged
from ..fir.portable import laid_out_as
from ..fir.triton_launch import fused_fir, start_of, tiny_axis
from .plan import Filtering, halfway
from .triton_loop import over_strips

# A program's upsampled columns, and its rows of results.
COLUMNS = 128
BAND = 32
# What fits in the registers: the taps of a filter, those to each step of it, and its factor.
MOST_TAPS = 24
MOST_STEPS = 6
MOST_FACTOR = 4


def fits_strips(f: Tensor | None, factors: tuple[int, int]) -> bool:
    """Whether the loop over strips can take a filter."""
    most = min(MOST_TAPS, MOST_STEPS * min(factors))
    return max(factors) <= MOST_FACTOR and (f is None or (f.ndim == 1 and len(f) <= most))


def in_strips(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor | None,
    is_gate: bool,
    p: Filtering,
    dtype: torch.dtype,
) -> Tensor:
    """Launch the loop over strips."""
    first, second = p.first, p.second
    y = x.new_empty([*x.shape[:SPACE], second.y.out, second.x.out], dtype=dtype)
    results = (COLUMNS - max(second.x.taps, second.x.down)) // second.x.down + 1
    # Every code is written, even if no result reads its pixel.
    has_codes = codes is not None and not is_gate
    rows, columns = (-(-a.size // a.down) if has_codes else a.out for a in (second.y, second.x))
    strips = -(-columns // results)
    _triton.launch(
        over_strips,
        x.shape[:SPACE].numel() * -(-rows // BAND) * strips,
        *(x, b, fu, fd, codes, y, first.gain, second.gain, p.slope, p.clamp, *x.shape[CHANNELS:]),
        *(first.y.out, first.x.out, second.y.out, second.x.out),
        *(*start_of(first.y), *start_of(first.x), -second.y.before, -second.x.before),
        *(rows, strips, *x.stride()[:LAST], known_if_one(x.stride(LAST))),
        *((0, 0, 0, 0) if codes is None else codes.stride()),
        *(0 if each is None else each.stride(0) for each in (b, fu, fd)),
        UP=(first.y.up, first.x.up),
        DOWN=(second.y.down, second.x.down),
        UP_TAPS=first.x.taps,
        DOWN_TAPS=second.x.taps,
        FLIP=first.flip,
        IS_GATE=is_gate,
        CLAMPS=p.clamps and not is_gate,
        BAND=BAND,
        COLUMNS=COLUMNS,
        RESULTS=results,
        # A float64 takes two registers, so a thread then has one column.
        num_warps=4 if x.dtype == torch.float64 else 2,
    )
    return y


def fused_filtering(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor | None,
    is_gate: bool,
    p: Filtering,
) -> Tensor:
    """Both resamplings and what lies between them."""
    # A strip's threads run along a row. Turning these images costs less than storing a larger one.
    z = x.contiguous() if is_channels_last(x) else x
    if not fits_strips(fu, (p.first.y.up, p.first.x.up)):
        z = fused_fir(
            z if b is None else biased(widened(z), b, CHANNELS), fu, p.first, _triton.sum_dtype(x)
        )
        fu, b, p = None, None, replace(p, first=passed_through(p.first))
    if fits_strips(fd, (p.second.y.down, p.second.x.down)):
        return laid_out_as(in_strips(z, fu, fd, b, codes, is_gate, p, x.dtype), x)
    h = in_strips(z, fu, None, b, codes, is_gate, halfway(p), _triton.sum_dtype(x))
    return laid_out_as(fused_fir(h, fd, p.second, x.dtype), x)


def passed_through(r: Resampling) -> Resampling:
    """What leaves a resampling's result as it is."""
    return replace(r, y=unchanged(r.y.out), x=unchanged(r.x.out), gain=1.0)


def fused_leak(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """The result, and the codes if they are wanted."""
    shape = [*x.shape[:SPACE], p.first.y.out, p.first.x.out] if coded else [0]
    codes = x.new_empty(shape, dtype=torch.int8)
    return fused_filtering(x, fu, fd, b, codes if coded else None, False, p), codes


def tiny_axes(first: Axis, second: Axis) -> tuple[Axis, Axis]:
    """Two resamplings along an axis that give a few results. The second is not padded."""
    first = tiny_axis(first, (second.taps + 2 * second.down) // first.up + 1)
    out = (first.out - second.taps) // second.down + 1
    return first, replace(second, size=first.out, out=out, before=0)


def tiny_call(call: dict[str, Any]) -> dict[str, Any]:
    """The arguments to replace in a call for its check. Rounding moves no value over a kink."""
    p: Filtering = call["p"]
    y, x = tiny_axes(p.first.y, p.second.y), tiny_axes(p.first.x, p.second.x)
    first = replace(p.first, y=y[0], x=x[0], channels=2, gain=1.5)
    second = replace(p.second, y=y[1], x=x[1], channels=2, gain=1.1)
    image = [1, 2, y[0].size, x[0].size]
    shapes = {"x": image, "v": image, "b": [2], "codes": [1, 2, y[0].out, x[0].out]}
    tiny: dict[str, Any] = {"p": replace(p, first=first, second=second, slope=0.25, clamp=0.75)}
    for name, each in call.items():
        if isinstance(each, Tensor):
            # Multiples of a quarter keep the upsampled values exact in float32.
            values = _triton.tiny_like(each, shapes.get(name, each.shape))
            tiny[name] = values if name == "codes" else values.mul_(4).round_().div_(4)
    return tiny
