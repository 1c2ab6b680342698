# Generated from spec/fir/portable.py by `python -m opgen`. Do not edit.
"""Resampling on any device, as depthwise convolutions.

A strided one computes no pixel that is dropped, and a transposed one multiplies no inserted
zero. Where both are needed, each phase of the result is a strided one with its own taps.
"""

from dataclasses import replace

import torch
from torch import Tensor

from styleganfix._runtime import Ints, convolution_backward

from ..common.images import BATCH, CHANNELS, LAST, SPACE, is_channels_last, widened
from .geometry import (
    Axis,
    Resampling,
    from_pixels,
    phase,
    pixels_read,
    reach,
    to_results,
    turned,
    unchanged,
    within,
)

HEIGHT = 2
WIDTH = 3


def window(x: Tensor, first: Ints, count: Ints, size: Ints) -> Tensor:
    """`count` pixels from `first` of an image of some `size`, with zeros outside it."""
    edges: list[int] = []
    for axis, start, wanted, there in zip([HEIGHT, WIDTH], first, count, size):
        low = within(start, 0, there)
        kept = within(start + wanted, low, there) - low
        before = within(-start, 0, wanted)
        x = x.narrow(axis, low, kept) if kept < there else x
        edges = [before, wanted - before - kept, *edges]
    return torch.nn.functional.pad(x, edges) if any(edge > 0 for edge in edges) else x


def depthwise(w: Tensor, r: Resampling) -> Tensor:
    """Taps as the weight of a depthwise convolution."""
    return w.expand([r.channels, 1, r.y.taps, r.x.taps]).contiguous()


def own_padding(a: Axis) -> bool:
    """Whether a strided convolution that pads both ends alike gives just these results."""
    spare = a.size + 2 * a.before - reach(a)
    return a.before >= 0 and a.before < a.taps and spare >= 0 and spare < a.down


def strided(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """Correlate and downsample."""
    padding = [r.y.before, r.x.before]
    if not (own_padding(r.y) and own_padding(r.x)):
        x = window(x, [-r.y.before, -r.x.before], [reach(r.y), reach(r.x)], [r.y.size, r.x.size])
        padding = [0, 0]
    stride = [r.y.down, r.x.down]
    return torch.convolution(
        x, depthwise(w, r), None, stride, padding, [1, 1], False, [0, 0], r.channels
    )


def spread_out(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """Upsample and correlate, as the adjoint of a strided convolution."""
    axes = [turned(r.y), turned(r.x)]
    cut = [within(reach(a) - a.before - a.size, 0, within(a.before, 0, a.taps)) for a in axes]
    stride = [r.y.up, r.x.up]
    y = torch.convolution(
        x, depthwise(w.flip([0, 1]), r), None, stride, cut, [1, 1], True, [0, 0], r.channels
    )
    first = [a.before - ends for a, ends in zip(axes, cut)]
    size = [reach(a) - 2 * ends for a, ends in zip(axes, cut)]
    return window(y, first, [r.y.out, r.x.out], size)


def every(x: Tensor, axis: int, first: int, step: int) -> Tensor:
    """A view of every `step`-th place along an axis."""
    return x.narrow(axis, first, x.shape[axis] - first).unfold(axis, 1, step).squeeze(LAST)


def in_phases(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """Upsample, correlate and downsample."""
    most = [(r.y.out - 1) // r.y.up + 1, (r.x.out - 1) // r.x.up + 1]
    phases = [within(r.y.up, 1, r.y.out), within(r.x.up, 1, r.x.out)]
    nothing = window(x, [r.y.size, r.x.size], most, [r.y.size, r.x.size])
    rows: list[Tensor] = []
    for i in range(phases[0]):
        top, down = phase(r.y, i)
        row = [nothing] * phases[1]
        for j in range(phases[1] if down.taps > 0 else 0):
            left, across = phase(r.x, j)
            if across.taps > 0:
                taps = every(every(w, 0, top, r.y.up), 1, left, r.x.up)
                part = strided(x, taps, replace(r, y=down, x=across))
                row[j] = window(part, [0, 0], most, [down.out, across.out])
        rows.append(torch.stack(row, LAST))
    size = [most[0] * phases[0], most[1] * phases[1]]
    y = torch.stack(rows, WIDTH).reshape([x.shape[BATCH], r.channels, *size])
    return window(y, [0, 0], [r.y.out, r.x.out], size)


def correlate(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """One pass with 2-D taps. It leaves out the pixels and results that meet only padding."""
    top, height = pixels_read(turned(r.y))
    left, width = pixels_read(turned(r.x))
    core = replace(r, y=to_results(r.y, top, height), x=to_results(r.x, left, width))
    if r.y.up == 1 and r.x.up == 1:
        y = strided(x, w, core)
    elif r.y.down == 1 and r.x.down == 1:
        y = spread_out(x, w, core)
    else:
        y = in_phases(x, w, core)
    return window(y, [-top, -left], [r.y.out, r.x.out], [height, width])


def trimmed(x: Tensor, r: Resampling) -> tuple[Tensor, Resampling]:
    """A view of the pixels that reach a result, and their resampling."""
    top, height = pixels_read(r.y)
    left, width = pixels_read(r.x)
    part = window(x, [top, left], [height, width], [r.y.size, r.x.size])
    return part, replace(r, y=from_pixels(r.y, top, height), x=from_pixels(r.x, left, width))


def resample(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image, in the precision of `x` and in any layout."""
    x, r = trimmed(x, r)
    if f is None:
        return correlate(x, x.new_full([1, 1], r.gain), r)
    w = f if r.flip else f.flip([*range(f.ndim)])
    if w.ndim == 2:
        return correlate(x, w * r.gain, r)
    x = correlate(x, w.unsqueeze(0), replace(r, y=unchanged(r.y.size)))
    return correlate(x, w.unsqueeze(1) * r.gain, replace(r, x=unchanged(r.x.out)))


def laid_out_as(y: Tensor, x: Tensor) -> Tensor:
    """A dense result in the dtype and layout of the image that it came from."""
    if is_channels_last(x):
        return y.type_as(x).movedim(CHANNELS, LAST).contiguous().movedim(LAST, CHANNELS)
    return y.type_as(x).contiguous()


def portable_fir(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image."""
    return laid_out_as(resample(widened(x), f, r), x)


def strided_df(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """The adjoint of `strided` in its taps, as a vector."""
    x = window(x, [-r.y.before, -r.x.before], [reach(r.y), reach(r.x)], x.shape[SPACE:])
    w = x.new_empty([r.channels, 1, r.y.taps, r.x.taps])
    stride = [r.y.down, r.x.down]
    wanted = [False, True, False]
    dw = convolution_backward(
        gy, x, w, [0], stride, [0, 0], [1, 1], False, [0, 0], r.channels, wanted
    )[1]
    return dw.sum([0]).reshape([-1])


def portable_fir_df(x: Tensor, gy: Tensor, r: Resampling) -> Tensor:
    """The adjoint in a 2-D filter, one phase at a time."""
    x = widened(x)
    gy = widened(gy)
    places = torch.arange(r.y.taps * r.x.taps, device=x.device).view([r.y.taps, r.x.taps])
    dw = x.new_zeros([r.y.taps * r.x.taps])
    for i in range(min(r.y.up, r.y.out)):
        top, down = phase(r.y, i)
        for j in range(min(r.x.up, r.x.out) if down.taps > 0 else 0):
            left, across = phase(r.x, j)
            if across.taps > 0:
                part = every(every(gy, HEIGHT, i, r.y.up), WIDTH, j, r.x.up)
                own = every(every(places, 0, top, r.y.up), 1, left, r.x.up).reshape([-1])
                dw = dw.scatter_add(0, own, strided_df(x, part, replace(r, y=down, x=across)))
    return (dw if r.flip else dw.flip([0])).view([r.y.taps, r.x.taps]) * r.gain
