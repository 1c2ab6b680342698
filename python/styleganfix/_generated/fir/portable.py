# Generated from spec/fir/portable.py by `python -m opgen`. Do not edit.
"""Resampling on any device, as depthwise convolutions.

A strided one computes no pixel that is dropped, and a transposed one multiplies no inserted
zero. Where both are needed, each phase of the result is a strided one with its own taps.
"""

import torch
from torch import Tensor

from styleganfix._runtime import Ints, convolution_backward, replace

from ..common.images import CHANNELS, LAST, SPACE, widened
from .geometry import (
    Axis,
    Resampling,
    from_pixels,
    period,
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


def one_phase(x: Tensor, w: Tensor, i: int, j: int, size: Ints, r: Resampling) -> Tensor:
    """The results of one phase, filled up with zeros to some `size`."""
    top, down = phase(r.y, i)
    left, across = phase(r.x, j)
    if down.taps == 0 or across.taps == 0:
        return window(x, [r.y.size, r.x.size], size, [r.y.size, r.x.size])
    taps = every(every(w, 0, top, r.y.up), 1, left, r.x.up)
    y = strided(x, taps, replace(r, y=down, x=across))
    return window(y, [0, 0], size, [down.out, across.out])


def merged(x: Tensor, axis: int) -> Tensor:
    """An axis joined with the next. `is_grads_batched` has no rule for `flatten`."""
    size = x.shape[axis] * x.shape[axis + 1]
    return x.reshape([-1, *x.shape[CHANNELS:axis], size, *x.shape[axis + 2 :]])


def woven(parts: list[Tensor], axis: int) -> Tensor:
    """Images whose pixels take turns along an axis."""
    return parts[0] if len(parts) == 1 else merged(torch.stack(parts, axis + 1), axis)


def in_phases(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """Upsample, correlate and downsample."""
    size = [(a.out - 1) // period(a) + 1 for a in [r.y, r.x]]
    phases = [within(period(a), 1, a.out) for a in [r.y, r.x]]
    rows: list[Tensor] = []
    for i in range(phases[0]):
        rows.append(woven([one_phase(x, w, i, j, size, r) for j in range(phases[1])], WIDTH))
    whole = [size[0] * phases[0], size[1] * phases[1]]
    return window(woven(rows, HEIGHT), [0, 0], [r.y.out, r.x.out], whole)


def correlate(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """One pass with 2-D taps."""
    if r.y.up == 1 and r.x.up == 1:
        return strided(x, w, r)
    if r.y.down == 1 and r.x.down == 1:
        return spread_out(x, w, r)
    return in_phases(x, w, r)


def moved(x: Tensor, r: Resampling) -> Tensor:
    """With no filter, pixels are only picked or spaced out."""
    first = [-r.y.before, -r.x.before]
    if r.y.up == 1 and r.x.up == 1:
        x = window(x, first, [reach(r.y), reach(r.x)], [r.y.size, r.x.size])
        return every(every(x, HEIGHT, 0, r.y.down), WIDTH, 0, r.x.down) * r.gain
    if r.y.down == 1 and r.x.down == 1:
        cells = (x * r.gain).unsqueeze(WIDTH).unsqueeze(LAST)
        cells = torch.nn.functional.pad(cells, [0, r.x.up - 1, 0, 0, 0, r.y.up - 1])
        size = [r.y.size * r.y.up, r.x.size * r.x.up]
        return window(merged(merged(cells, WIDTH + 1), HEIGHT), first, [r.y.out, r.x.out], size)
    return in_phases(x, x.new_full([1, 1], r.gain), r)


def filtered(x: Tensor, f: Tensor, r: Resampling) -> Tensor:
    """One pass for a 2-D filter, and one along each axis for a separable one."""
    w = f if r.flip else f.flip([*range(f.ndim)])
    if w.ndim == 2:
        return correlate(x, w * r.gain, r)
    x = correlate(x, w.unsqueeze(0), replace(r, y=unchanged(r.y.size)))
    return correlate(x, w.unsqueeze(1) * r.gain, replace(r, x=unchanged(r.x.out)))


def resample(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image, in the precision of `x` and in any layout.

    It leaves out the pixels that reach no result, and the results that no pixel reaches.
    """
    top, height = pixels_read(r.y)
    left, width = pixels_read(r.x)
    x = window(x, [top, left], [height, width], [r.y.size, r.x.size])
    down = from_pixels(r.y, top, height)
    across = from_pixels(r.x, left, width)
    top, height = pixels_read(turned(down))
    left, width = pixels_read(turned(across))
    core = replace(r, y=to_results(down, top, height), x=to_results(across, left, width))
    # Stock convolves float64 one channel at a time, and copies each one if they are interleaved.
    x = x.contiguous() if x.element_size() == 8 else x
    y = moved(x, core) if f is None else filtered(x, f, core)
    return window(y, [-top, -left], [r.y.out, r.x.out], [height, width])


def is_interleaved(x: Tensor) -> bool:
    """Whether a pixel's channels are neighbours. Reading a size here would upset a tracer."""
    return x.stride(CHANNELS) == 1 and x.stride(LAST) > 1


def laid_out_as(y: Tensor, x: Tensor) -> Tensor:
    """A dense result in the dtype and layout of the image that it came from."""
    if is_interleaved(x):
        return y.type_as(x).movedim(CHANNELS, WIDTH).contiguous().movedim(WIDTH, CHANNELS)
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
    for i in range(min(period(r.y), r.y.out)):
        top, down = phase(r.y, i)
        for j in range(min(period(r.x), r.x.out) if down.taps > 0 else 0):
            left, across = phase(r.x, j)
            if across.taps > 0:
                part = every(every(gy, HEIGHT, i, period(r.y)), WIDTH, j, period(r.x))
                own = every(every(places, 0, top, r.y.up), 1, left, r.x.up).reshape([-1])
                dw = dw.scatter_add(0, own, strided_df(x, part, replace(r, y=down, x=across)))
    return (dw if r.flip else dw.flip([0])).view([r.y.taps, r.x.taps]) * r.gain
