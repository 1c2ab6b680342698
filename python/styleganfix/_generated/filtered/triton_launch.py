# Generated from spec/filtered/triton_launch.py by `python -m opgen`. Do not edit.
"""The "triton" kernel: one launch of the loop over strips, which stores no upsampled image.

A filter or a factor that does not fit that loop takes the kernel of `upfirdn2d` instead.
"""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor

from styleganfix import _triton

from ..activation.bias import biased
from ..common.images import CHANNELS, LAST, SPACE, widened
from ..fir.geometry import Axis, Resampling, reach, unchanged
from ..fir.portable import laid_out_as
from ..fir.triton_launch import fused_fir
from .codes import BLOCK, codes_shape, packed, planes_of
from .plan import Filtering, halfway
from .triton_loop import over_strips
from .triton_tiles import LANES, Stage, Sweep

# What fits in the registers: these factors, the taps to each step of a filter, and all its taps.
FACTORS = (1, 2, 4)
MOST_STEPS = 8
MOST_TAPS = 256
# StyleGAN3's filters have this many taps to each step, and need fewer registers.
SMALL_STEPS = 6
# Each band repeats a few rows of the one above. So there are only as many as give a large card
# several rounds of threads, and none has fewer upsampled rows than this.
THREADS = 2**19
LEAST_ROWS = 64


def fits_strips(f: Tensor | None, r: Resampling) -> bool:
    """Whether the loop over strips can take a resampling."""
    steps = [(a.taps, a.up * a.down) for a in (r.y, r.x)]
    fits = all(factor in FACTORS and taps <= MOST_STEPS * factor for taps, factor in steps)
    return fits and (f is None or f.numel() <= MOST_TAPS)


def sweep_of(a: Axis, wide: int) -> Sweep:
    """A resampling to or from a tile of `wide` upsampled pixels."""
    shift = a.before % a.up - -a.before % a.down
    own, made = wide // a.up, wide // a.down
    read = ((made - 1) * a.down + a.taps - 1 - shift) // a.up + 1
    return Sweep(a.up, a.down, a.taps, shift, own, made, max(read, own))


def with_open_results(sweep: Sweep) -> Sweep:
    """A downsampling that also adds to the results that began in earlier tiles."""
    earlier = (sweep.taps - 1 - sweep.shift) // sweep.down
    return sweep._replace(shift=sweep.shift + earlier * sweep.down, made=sweep.made + earlier)


def strips_for(columns: int, first: Sweep) -> int:
    """How many strips hold some upsampled columns and the pixels that those read."""
    pixels = (columns + first.taps - 2 - first.shift) // first.up + 1
    return max(math.ceil(pixels / first.own), math.ceil(columns / first.made))


class Cover(NamedTuple):
    """Where tiles start along an axis of each image, and the upsampled pixels that they cover."""

    start: int
    wide_start: int
    out_start: int
    length: int


def cover_of(first: Axis, second: Axis, writes_codes: bool) -> Cover:
    """Tiles start on a block of codes. Every code is written, even if no result reads its pixel."""
    start = -second.before // BLOCK * BLOCK
    end = max(reach(second) - second.before, first.out if writes_codes else start)
    pixel = start // first.up - first.before // first.up
    return Cover(pixel, start, start // second.down - -second.before // second.down, end - start)


def in_words(f: Tensor) -> Tensor:
    """A filter whose taps can be read two at a time."""
    f = f.contiguous()
    return f if f.data_ptr() % 8 == 0 else f.clone()


def register_limit(x: Tensor, first: Stage, second: Stage) -> dict[str, int]:
    """The fewest registers that hold a tile, for which more warps fit on an NVIDIA card."""
    sweeps = first.y, first.x, second.y, second.x
    is_small = all(each.taps <= SMALL_STEPS * each.up * each.down for each in sweeps)
    if torch.version.hip or x.dtype == torch.float64 or not is_small:
        return {}
    return {"maxnreg": 168 if 2 in (first.rank, second.rank) else 128}


def in_strips(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor,
    is_gate: bool,
    p: Filtering,
    dtype: torch.dtype,
) -> Tensor:
    """Launch the loop over strips.

    It sets no upsampled pixel outside the image to zero. Either the second resampling reads none,
    or the first is the adjoint of one that reads none, and so gives zeros there.
    """
    x = x if x.stride(LAST) == 1 else x.contiguous()
    y = x.new_empty([*x.shape[:SPACE], p.second.y.out, p.second.x.out], dtype=dtype)
    fu, fd = (None if f is None else in_words(f) for f in (fu, fd))
    # A float64 takes two registers, and a strip with no factor has as many of every image's pixels.
    is_narrow = x.dtype == torch.float64 or min(p.first.x.up, p.second.x.down) == 1
    columns, rows = BLOCK if is_narrow else 2 * BLOCK, max(p.first.y.up, p.second.y.down)
    first, second = (
        Stage(sweep_of(r.y, rows), sweep_of(r.x, columns), 0 if f is None else f.ndim, r.flip)
        for f, r in ((fu, p.first), (fd, p.second))
    )
    second = second._replace(y=with_open_results(second.y))
    writes_codes = not is_gate and codes.numel() > 0
    down = cover_of(p.first.y, p.second.y, writes_codes)
    across = cover_of(p.first.x, p.second.x, writes_codes)

    # The last strips of a row, and the last threads of a warp, hold what the others read.
    strips = strips_for(across.length, first.x)
    owners = LANES.value + 1 - strips_for(second.x.read, first.x)
    # A band takes more steps to finish its results, which also cover the end of the last one.
    done = rows // second.y.down
    extra = (second.y.made - 1) // done * rows
    length = (p.second.y.out - down.out_start) * second.y.down
    length = max(length, math.ceil(down.length / BLOCK) * BLOCK - extra if writes_codes else 0)
    planes = x.shape[:SPACE].numel()
    bands = max(min(math.ceil(THREADS / (planes * strips)), length // LEAST_ROWS), 1)
    band_rows = length if bands == 1 else math.ceil(length / bands / BLOCK) * BLOCK
    bands = math.ceil(length / band_rows)
    _triton.launch(
        over_strips,
        -(-planes * bands * strips // owners),
        *(x, b, fu, fd, codes.view(torch.int32), y),
        *(p.first.gain * p.second.gain, p.slope, p.clamp, int(writes_codes)),
        *(planes, x.shape[CHANNELS], *x.stride()[:LAST], 0 if b is None else b.stride(0)),
        *(*x.shape[SPACE:], p.first.y.out, p.first.x.out, *y.shape[SPACE:]),
        *(down.start, across.start, down.wide_start, across.wide_start),
        *(down.out_start, across.out_start, bands, math.ceil(band_rows / rows), strips),
        FIRST=first,
        SECOND=second,
        OWNERS=owners,
        IS_GATE=is_gate,
        CLAMPS=p.clamps and not is_gate,
        num_warps=1,
        **register_limit(x, first, second),
    )
    return y


def fused_filtering(
    x: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    b: Tensor | None,
    codes: Tensor,
    is_gate: bool,
    p: Filtering,
) -> Tensor:
    """Both resamplings and what lies between them."""
    z = x
    if not fits_strips(fu, p.first):
        z = x if b is None else biased(widened(x), b, CHANNELS)
        z = fused_fir(z, fu, p.first, _triton.sum_dtype(x))
        fu, b, p = None, None, replace(p, first=passed_through(p.first))
    if fits_strips(fd, p.second):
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
    shape = codes_shape(x.shape[:SPACE], p) if coded else [0]
    codes = x.new_empty(shape, dtype=torch.int8)
    return fused_filtering(x, fu, fd, b, codes, False, p), codes


def fused_leak_gate(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """`v` through the derivative."""
    return fused_filtering(v, fu, fd, None, planes_of(codes, v).contiguous(), True, p)


def tiny_axes(first: Axis, second: Axis) -> tuple[Axis, Axis]:
    """Two resamplings along an axis that give a few results, with the same phases.

    The second is not padded.
    """
    size = (second.taps + 3 * second.down) // first.up + 1
    before = first.taps // 2 // first.up * first.up + first.before % first.up
    skipped = -second.before % second.down
    out = (size * first.up - skipped - second.taps) // second.down + 1
    first = replace(first, size=size, out=size * first.up, before=before)
    return first, replace(second, size=first.out, out=out, before=-skipped)


def tiny_call(call: dict[str, Any]) -> dict[str, Any]:
    """The arguments to replace in a call for its check. Rounding moves no value over a kink."""
    p: Filtering = call["p"]
    y, x = tiny_axes(p.first.y, p.second.y), tiny_axes(p.first.x, p.second.x)
    first = replace(p.first, y=y[0], x=x[0], channels=2, gain=1.5)
    second = replace(p.second, y=y[1], x=x[1], channels=2, gain=1.0)
    image = [1, 2, y[0].size, x[0].size]
    shapes = {"x": image, "v": image, "b": [2], "codes": [1, 2, y[0].out, x[0].out]}
    tiny: dict[str, Any] = {"p": replace(p, first=first, second=second, slope=0.25, clamp=0.75)}
    for name, each in call.items():
        if isinstance(each, Tensor):
            # Multiples of a quarter keep the upsampled values exact in float32.
            values = _triton.tiny_like(each, shapes.get(name, each.shape))
            tiny[name] = packed(values) if name == "codes" else (values * 4).round() / 4
    # One kernel serves with and without codes, so its check must see them.
    return tiny | {"coded": True} if "coded" in call else tiny
