"""The loop over planes. One pass gives a scaled image, and the sums that its gradients need.

Images are dense, and all have their channels first or all last. A program takes a tile of one
sample: some channels at some pixels.
"""

import triton.language as tl

from styleganfix._triton import words


@words.loop
def over_planes(
    x: tl.tensor,
    s: tl.tensor,
    noise: tl.tensor,
    other: tl.tensor,
    result: tl.tensor,
    dots: tl.tensor,
    totals: tl.tensor,
    channels: words.Size,
    pixels: words.Size,
    noises: words.Size,
    IS_LAST: tl.constexpr,
    PACK: tl.constexpr,
    CHANNELS: tl.constexpr,
    PIXELS: tl.constexpr,
) -> None:
    """Fill those of `result`, `dots` and `totals` that are given.

    `result` gets `x` scaled by `s`, plus one of `noises` planes of noise. `dots` gets each tile's
    sum of `x * other` by channel, and `totals` its sum of `x` by pixel. The size along which
    neighbours lie comes in units of `PACK`.
    """
    if IS_LAST:
        channels *= PACK
    else:
        pixels *= PACK
    groups = (channels - 1) // CHANNELS + 1
    blocks = (pixels - 1) // PIXELS + 1
    group = (tl.program_id(0) % groups).to(tl.int64)
    block = (tl.program_id(0) // groups % blocks).to(tl.int64)
    sample = (tl.program_id(0) // groups // blocks).to(tl.int64)
    channel = group * CHANNELS + tl.arange(0, CHANNELS)[:, None]
    pixel = block * PIXELS + tl.arange(0, PIXELS)[None, :]
    has_channel, has_pixel = channel < channels, pixel < pixels
    is_live = has_channel & has_pixel
    if IS_LAST:
        place = (sample * pixels + pixel) * channels + channel
    else:
        place = (sample * channels + channel) * pixels + pixel

    value = words.widened(tl.load(x + place, is_live, 0.0))
    if dots is not None:
        products = value * words.widened(tl.load(other + place, is_live, 0.0))
        dots += (sample * blocks + block) * channels + channel
        tl.store(dots, tl.sum(products, 1, keep_dims=True), has_channel)
    if totals is not None:
        totals += (sample * groups + group) * pixels + pixel
        tl.store(totals, tl.sum(value, 0, keep_dims=True), has_pixel)
    if result is not None:
        value *= tl.load(s + sample * channels + channel, has_channel, 0.0)
        if noise is not None:
            value += tl.load(noise + sample % noises * pixels + pixel, has_pixel, 0.0)
        tl.store(result + place, value, is_live)
