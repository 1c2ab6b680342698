# Generated from spec/network/synthesis.py by `python -m opgen`. Do not edit.
"""From styles to a picture. `styles` is always the result of the layer's own linear layer."""

import math

import torch
from torch import Tensor

from styleganfix._runtime import Ints, given

from ..activation.functions import bias_act
from ..common.images import BATCH, LAST
from ..filtered.functions import filtered_lrelu
from ..fir.functions import upsample2d
from ..modulated.functions import modulated_conv2d
from ..resampled.functions import conv2d_resample

# The channels of an image, counted from the end so that both languages agree.
CHANNEL_AXIS = -3


def first_image(const: Tensor, w: Tensor) -> Tensor:
    """The input of StyleGAN2, once for each style. Every later image takes its layout.

    A CPU's convolutions read channels-last images as they lie, and copy any others in and out.
    """
    copies = [w.shape[BATCH], 1, 1, 1]
    if const.is_cpu:
        return const.permute([1, 2, 0]).unsqueeze(BATCH).repeat(copies).permute([0, 3, 1, 2])
    return const.unsqueeze(BATCH).repeat(copies)


def layer_noise(
    x: Tensor, stored: Tensor | None, strength: Tensor | None, mode: str
) -> Tensor | None:
    """The noise that a layer adds to its result for `x`."""
    if stored is None or mode == "none":
        return None
    if mode == "const":
        return stored * given(strength)
    shape = [x.shape[BATCH], 1, *stored.shape]
    return torch.randn(shape, dtype=stored.dtype, device=stored.device) * given(strength)


def styled_layer(
    x: Tensor,
    styles: Tensor,
    weight: Tensor,
    bias: Tensor,
    f: Tensor | None,
    stored_noise: Tensor | None,
    noise_strength: Tensor | None,
    noise_mode: str,
    up: int,
    padding: int,
    demodulate: bool,
    act: str,
    gain: float,
    clamp: float | None,
) -> Tensor:
    """A layer of StyleGAN2. One that upsamples is trained with its weight flipped."""
    noise = layer_noise(x, stored_noise, noise_strength, noise_mode)
    y = modulated_conv2d(x, weight, styles, noise, up, 1, padding, f, demodulate, up == 1)
    return bias_act(y, bias, CHANNEL_AXIS, act, None, gain, clamp)


def skip_layer(x: Tensor, weight: Tensor, f: Tensor, gain: float) -> Tensor:
    """The path round a residual block of StyleGAN2."""
    return conv2d_resample(x, (weight * gain).type_as(x), f, 2)


def added_colours(image: Tensor | None, colours: Tensor, f: Tensor) -> Tensor:
    """The picture so far at twice its size, plus a block's own, in the precision of `f`."""
    own = colours.type_as(f)
    return own if image is None else upsample2d(image, f) + own


def pixel_centres(size: int, rate: float, like: Tensor) -> Tensor:
    """Where the pixels along an axis lie, in widths of the picture from its centre."""
    return (torch.arange(size, dtype=like.dtype, device=like.device) - (size - 1) / 2) / rate


def fourier_features(
    styles: Tensor,
    weight: Tensor,
    transform: Tensor,
    freqs: Tensor,
    phases: Tensor,
    size: Ints,
    rate: float,
    bandwidth: float,
) -> Tensor:
    """The input of StyleGAN3: plane waves that the styles turn and shift, and a mix of them.

    A wave is a row (x frequency, y frequency, phase), so a map of the plane acts on it from the
    right. The styles are a cosine, a sine and a shift, all times one unknown length.
    """
    length = styles.narrow(1, 0, 2).square().sum([1], keepdim=True).sqrt()
    move = (styles / length).unsqueeze(2).unbind(1)
    stored = freqs.unbind(1)
    across = stored[0] * move[0] + stored[1] * move[1]
    down = stored[1] * move[0] - stored[0] * move[1]
    rows = torch.stack([across, down, -(across * move[2] + down * move[3])], 2)
    waves = (rows.unsqueeze(3) * transform).sum([2])
    parts = waves.unsqueeze(3).unsqueeze(4).unbind(2)

    # A transform that shrinks the picture pushes waves towards the limit of the grid. Those fade.
    speed = (parts[0].square() + parts[1].square()).sqrt()
    level = ((rate / 2 - speed) / (rate / 2 - bandwidth)).clamp(0.0, 1.0)
    x = pixel_centres(size[0], rate, freqs)
    y = pixel_centres(size[1], rate, freqs).unsqueeze(1)
    turns = parts[0] * x + (parts[1] * y + (parts[2] + phases.reshape([-1, 1, 1])))
    features = (turns * (2 * math.pi)).sin() * level
    mix = weight / math.sqrt(weight.shape[1])
    return conv2d_resample(features, mix.unsqueeze(2).unsqueeze(3))


def filtered_layer(
    x: Tensor,
    styles: Tensor,
    weight: Tensor,
    bias: Tensor,
    mean_square: Tensor,
    fu: Tensor | None,
    fd: Tensor | None,
    demodulate: bool,
    up: int,
    down: int,
    padding: Ints,
    gain: float,
    slope: float,
    clamp: float | None,
) -> Tensor:
    """A layer of StyleGAN3. `mean_square` is what its input had in training."""
    reach = weight.shape[LAST] - 1
    y = modulated_conv2d(
        x, weight, styles, None, 1, 1, reach, None, demodulate, True, mean_square.rsqrt()
    )
    return filtered_lrelu(y, fu, fd, bias, up, down, padding, gain, slope, clamp)


def picture_levels(images: Tensor) -> Tensor:
    """Values from -1 to 1 as whole numbers from 0 to 255, with the channels last."""
    return (images.permute([0, 2, 3, 1]) * 127.5 + 128).clamp(0.0, 255.0).floor()
