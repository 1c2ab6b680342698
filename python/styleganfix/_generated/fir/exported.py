# Generated from spec/fir/exported.py by `python -m opgen`. Do not edit.
"""Resampling as an exporter records it, in steps that hold for an image of any size.

Every padding here follows from the settings alone. Upsampling takes one convolution for each
phase, which runtimes for exported graphs do faster than a transposed one.
"""

import torch
from torch import Tensor

from styleganfix._runtime import Ints, is_exporting, replace, stock_conv

from ..common.images import widened
from .geometry import Resampling, unchanged
from .portable import HEIGHT, WIDTH, laid_out_as
from .primitives import fir


def margined(x: Tensor, edges: Ints) -> Tensor:
    """An image with zeros added on its left, right, top and bottom. A negative amount crops."""
    if max(edges) > 0:
        x = torch.nn.functional.pad(x, [max(edge, 0) for edge in edges])
    return torch.nn.functional.pad(x, [min(edge, 0) for edge in edges]) if min(edges) < 0 else x


def slid(x: Tensor, w: Tensor, edges: Ints, stride: Ints, channels: int) -> Tensor:
    """An image with margins, correlated with 2-D taps."""
    shared = [max(min(edges[2], edges[3]), 0), max(min(edges[0], edges[1]), 0)]
    rest = [edge - part for edge, part in zip(edges, [shared[1], shared[1], shared[0], shared[0]])]
    weight = w.expand([channels, 1, -1, -1]).contiguous()
    return stock_conv(
        margined(x, rest), weight, None, stride, shared, [1, 1], False, [0, 0], channels
    )


def interleaved(parts: list[Tensor], axis: int) -> Tensor:
    """Images whose pixels take turns along an axis."""
    return parts[0] if len(parts) == 1 else torch.stack(parts, axis + 1).flatten(axis, axis + 1)


def upsampled(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """Upsample, pad and correlate. Each phase is computed as far as the longest one reaches."""
    high = (r.y.taps - 1) // r.y.up + 1
    wide = (r.x.taps - 1) // r.x.up + 1
    filled = margined(w.flip([0, 1]), [0, wide * r.x.up - r.x.taps, 0, high * r.y.up - r.y.taps])
    phases = filled.reshape([high, r.y.up, wide, r.x.up])
    parts: list[Tensor] = []
    rows: list[Tensor] = []
    for i in range(r.y.up):
        for j in range(r.x.up):
            down = (r.y.taps - 1 - i) // r.y.up + 1
            across = (r.x.taps - 1 - j) // r.x.up + 1
            if down > 0 and across > 0:
                taps = margined(
                    phases.select(3, j).select(1, i), [0, across - wide, 0, down - high]
                )
                edges = [across - 1, wide - 1, down - 1, high - 1]
                # The tracing ONNX exporter loses a padded tensor's shape, unless it is said again.
                taps = taps.reshape([down, across]).flip([0, 1])
                parts.append(slid(x, taps, edges, [1, 1], r.channels))
            else:
                parts.append(torch.zeros_like(parts[0]))
        rows.append(interleaved(parts[i * r.x.up :], WIDTH))
    left = r.x.before - r.x.taps + 1
    top = r.y.before - r.y.taps + 1
    right = r.x.after - (wide - 1) * r.x.up
    bottom = r.y.after - (high - 1) * r.y.up
    return margined(interleaved(rows, HEIGHT), [left, right, top, bottom])


def exported_pass(x: Tensor, w: Tensor, r: Resampling) -> Tensor:
    """One pass with 2-D taps."""
    stride = [r.y.down, r.x.down]
    if r.y.up == 1 and r.x.up == 1:
        return slid(x, w, [r.x.before, r.x.after, r.y.before, r.y.after], stride, r.channels)
    y = upsampled(x, w, r)
    return y if max(stride) == 1 else slid(y, w.new_full([1, 1], 1.0), [0] * 4, stride, r.channels)


def exported_fir(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image, in the precision of `x`."""
    w = x.new_full([1, 1], 1.0) if f is None else f
    w = w if r.flip else w.flip([*range(w.ndim)])
    if w.ndim == 2:
        return exported_pass(x, w * r.gain, r)
    x = exported_pass(x, w.unsqueeze(0), replace(r, y=unchanged(r.y.size)))
    return exported_pass(x, w.unsqueeze(1) * r.gain, replace(r, x=unchanged(r.x.out)))


def apply_fir(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The result of a checked call."""
    return laid_out_as(exported_fir(widened(x), f, r), x) if is_exporting() else fir(x, f, r)
