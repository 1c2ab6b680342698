"""The ops as plain stock torch, for the stand-in projects to fall back on."""

import torch
from torch.nn import functional


def resample(x, f, up, down, padding):
    """`up` and `down` are (x, y), and `padding` is (left, right, top, bottom)."""
    batch, channels, height, width = x.shape
    f = torch.outer(f, f) if f.ndim == 1 else f
    spread = x.new_zeros(batch, channels, height * up[1], width * up[0])
    spread[:, :, :: up[1], :: up[0]] = x
    windows = functional.pad(spread, padding).unfold(2, len(f), 1).unfold(3, f.shape[1], 1)
    return (windows * f.flip(0, 1)).sum((4, 5))[:, :, :: down[1], :: down[0]]


def upfirdn(x, f, up=1, down=1, padding=0, flip=False, gain=1):
    """With NVIDIA's arguments."""
    padding = [padding] * 4 if isinstance(padding, int) else list(padding)
    if len(padding) == 2:
        padding = [padding[0], padding[0], padding[1], padding[1]]
    f = f.flip([*range(f.ndim)]) if flip else f
    return gain * resample(x, f, (up, up), (down, down), padding)


def leak(x, b, slope, gain, clamp=None, dim=1):
    y = functional.leaky_relu(add_bias(x, b, dim), slope) * gain
    return y if clamp is None else y.clamp(-clamp, clamp)


def sample_weights(w, styles, demodulate):
    """A modulated weight for each sample."""
    w = torch.einsum("oihw,ni->noihw", w, styles)
    return w / (w.square().sum((2, 3, 4), keepdim=True) + 1e-8).sqrt() if demodulate else w


def add_bias(x, b, dim=1):
    return x if b is None else (x.movedim(dim, -1) + b).movedim(-1, dim)


class FirstOrderOnly(torch.autograd.Function):
    """The identity, which spoils a second derivative as the old samplers do."""

    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, grad):
        assert not torch.is_grad_enabled(), "no second derivative"
        return grad
