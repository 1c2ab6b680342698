# Generated from spec/activation/triton_loop.py by `python -m opgen`. Do not edit.
"""The loop over elements. One pass gives an activation, or a derivative and its sum by channel.

Every tensor is seen as (outer, channel, inner). A program takes a block of channels, and a block
of columns, which count along the other two axes together.
"""

import triton
import triton.language as tl

from styleganfix._triton import words

from .triton_maths import gated, response, slope_change, within_clamp


@triton.jit
def small_quotient(n: tl.tensor, divisor: tl.tensor) -> tl.tensor:
    """`n // divisor` as a product. It is exact for a divisor to 1024 and `n - divisor < 1023`."""
    return (n * ((2**21 - 1) // divisor + 1)) >> 21


@triton.jit
def places(index: tl.tuple, strides: tl.tuple, UNIT: tl.constexpr, PACK: tl.constexpr) -> tl.tensor:
    """Where a block lies. Strides come in units of `PACK`, but for that along the axis `UNIT`.

    The block starts at (`first_outer`, `channel`, `first_inner`). Its element `own` lies so many
    columns on, and has passed the end of the inner axis `wraps` times.
    """
    first_outer, channel, first_inner, own, wraps, inner = index
    outer_stride = tl.cast(strides[0], inner.dtype) * PACK
    channel_stride = tl.cast(strides[1], inner.dtype) * (1 if UNIT == 1 else PACK)
    inner_stride = tl.cast(strides[2], inner.dtype) * (PACK if UNIT == 1 else 1)
    start = first_outer * outer_stride + channel * channel_stride + first_inner * inner_stride
    return start + own * inner_stride + wraps * (outer_stride - inner * inner_stride)


@words.loop
def over_elements(
    source: tl.tensor,
    b: tl.tensor,
    v: tl.tensor,
    w: tl.tensor,
    result: tl.tensor,
    bend: tl.tensor,
    sums: tl.tensor,
    alpha: tl.float64,
    gain: tl.float64,
    clamp: tl.float64,
    reach: words.Size,
    outer: words.Size,
    channels: words.Size,
    inner: words.Size,
    b_channel: words.Size,
    result_outer: words.Size,
    result_channel: words.Size,
    result_inner: words.Size,
    source_outer: words.Size,
    source_channel: words.Size,
    source_inner: words.Size,
    v_outer: words.Size,
    v_channel: words.Size,
    v_inner: words.Size,
    w_outer: words.Size,
    w_channel: words.Size,
    w_inner: words.Size,
    ACT: tl.constexpr,
    CLAMPS: tl.constexpr,
    IS_FOLDED: tl.constexpr,
    UNIT: tl.constexpr,
    PACK: tl.constexpr,
    CHANNELS: tl.constexpr,
    COLUMNS: tl.constexpr,
) -> None:
    """Fill those of `result`, `bend` and `sums` that are given.

    `result` gets the activation of `source` plus `b`, or else `v` times the slope there. `sums`
    gets each block's sum of that by channel. `bend` gets `v * w` times the slope's own change.
    The result's neighbours lie along the axis `UNIT`, whose size comes in units of `PACK`. No
    place is beyond `reach`.
    """
    # Sizes and strides can each fit in 32 bits when their products do not.
    INDEX: tl.constexpr = tl.int32 if reach.dtype == tl.int32 else tl.int64
    channels = tl.cast(channels, INDEX) * (PACK if UNIT == 1 else 1)
    program = tl.program_id(0)
    groups = ((channels - 1) // CHANNELS + 1).to(tl.int32)
    block = (program // groups).to(INDEX)
    channel = (program % groups).to(INDEX) * CHANNELS + tl.arange(0, CHANNELS)[:, None]

    # A division for each element would take longer than its memory does. These count in steps.
    STEP: tl.constexpr = 1 if UNIT == 1 else PACK
    inner = tl.cast(inner, INDEX)
    first = block * (COLUMNS // STEP)
    own = tl.arange(0, COLUMNS)[None, :]
    period = tl.minimum(inner, COLUMNS).to(tl.int32)
    before_end = tl.minimum(inner - first % inner, COLUMNS).to(tl.int32)
    wraps = small_quotient(own // STEP + period - before_end, period)
    index = (first // inner, channel, first % inner * STEP, own, wraps, inner * STEP)
    left = tl.minimum(outer * inner - first, COLUMNS).to(tl.int32)
    is_live = (channel < channels) & (own < left * STEP)

    source += places(index, (source_outer, source_channel, source_inner), UNIT, PACK)
    z = words.widened(tl.load(source, is_live, 0.0))
    if b is not None:
        z += words.widened(tl.load(b + channel * b_channel, channel < channels, 0.0))
    leak, scale = tl.full((), alpha, z.dtype), tl.full((), gain, z.dtype)
    limit = tl.full((), clamp, z.dtype)
    place = places(index, (result_outer, result_channel, result_inner), UNIT, PACK)
    if v is None:
        value = response(z, ACT, leak, scale, CLAMPS, limit)
    else:
        v += places(index, (v_outer, v_channel, v_inner), UNIT, PACK)
        factor = words.widened(tl.load(v, is_live, 0.0))
        value = gated(factor, z, IS_FOLDED, ACT, leak, scale, CLAMPS, limit)
        if bend is not None:
            w += places(index, (w_outer, w_channel, w_inner), UNIT, PACK)
            factor *= words.widened(tl.load(w, is_live, 0.0))
            factor = within_clamp(factor, z, IS_FOLDED, ACT, leak, scale, CLAMPS, limit)
            tl.store(bend + place, slope_change(factor, z, ACT, scale), is_live)
    if result is not None:
        tl.store(result + place, value, is_live)
    if sums is not None:
        total = tl.sum(tl.where(is_live, value, 0.0), 1, keep_dims=True)
        tl.store(sums + block * channels + channel, total, channel < channels)
