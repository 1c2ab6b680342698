"""StyleGAN2-style networks and their two penalties.

`ops` is `styleganfix`, or a module with the same functions. `widths` lists the channels at
4, 8, 16... pixels.
"""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import affine_grid, linear


class Weights(nn.Module):
    """Unit-variance weights that are scaled when used, so that all layers learn at one rate."""

    def __init__(self, *shape: int, gain: float = 1) -> None:
        super().__init__()
        self.raw = nn.Parameter(torch.randn(shape))
        self.bias = nn.Parameter(torch.zeros(shape[0]))
        self.scale = gain / math.sqrt(math.prod(shape[1:]))

    def forward(self) -> tuple[Tensor, Tensor]:
        return self.raw * self.scale, self.bias


class Block(nn.Module):
    """A module that holds its `ops` and the binomial filter `blur`."""

    blur: Tensor

    def __init__(self, ops: Any) -> None:
        super().__init__()
        self.ops = ops
        self.register_buffer("blur", ops.setup_filter([1, 3, 3, 1]), persistent=False)

    def layer(self, x: Tensor, weights: nn.Module, gain: float = 2**0.5, down: int = 1) -> Tensor:
        """A dense or convolutional layer with its activation."""
        weight, bias = weights()
        if weight.ndim == 2:
            x = linear(x, weight)
        else:
            x = self.ops.conv2d_resample(x, weight, self.blur, 1, down, weight.shape[-1] // 2)
        y: Tensor = self.ops.bias_act(x, bias, act="lrelu", gain=gain)
        return y


class Modulated(Block):
    """A convolution whose input channels a style scales. A 1x1 one paints the image."""

    def __init__(self, ops: Any, latent: int, before: int, after: int, kernel: int) -> None:
        super().__init__(ops)
        self.affine = Weights(before, latent)
        self.weights = Weights(after, before, kernel, kernel, gain=0.35)

    def forward(self, x: Tensor, w: Tensor, up: int = 1) -> Tensor:
        style = linear(w, *self.affine()) + 1
        weight, bias = self.weights()
        edge = weight.shape[-1] // 2
        x = self.ops.modulated_conv2d(
            x, weight, style, None, up, 1, edge, self.blur, demodulate=edge > 0, flip_weight=up == 1
        )
        y: Tensor = self.ops.bias_act(x, bias, act="lrelu" if edge else "linear")
        return y


class Generator(Block):
    def __init__(self, ops: Any, widths: Sequence[int], latent: int, colours: int) -> None:
        super().__init__(ops)
        self.mapping = nn.ModuleList(Weights(latent, latent) for _ in range(2))
        self.start = nn.Parameter(torch.randn(1, widths[0], 4, 4))
        pairs = zip(widths, widths[1:])
        self.ups = nn.ModuleList(Modulated(ops, latent, a, b, 3) for a, b in pairs)
        self.convs = nn.ModuleList(Modulated(ops, latent, n, n, 3) for n in widths)
        self.paints = nn.ModuleList(Modulated(ops, latent, n, colours, 1) for n in widths)

    def styles(self, z: Tensor) -> Tensor:
        for weights in self.mapping:
            z = self.layer(z, weights)
        return z

    def forward(self, w: Tensor) -> Tensor:
        x = self.convs[0](self.start.expand(len(w), -1, -1, -1), w)
        image: Tensor = self.paints[0](x, w)
        for i, up in enumerate(self.ups, 1):
            x = self.convs[i](up(x, w, up=2), w)
            image = self.ops.upsample2d(image, self.blur) + self.paints[i](x, w)
        return image


class DownBlock(Block):
    def __init__(self, ops: Any, before: int, after: int) -> None:
        super().__init__(ops)
        self.first = Weights(before, before, 3, 3)
        self.second = Weights(after, before, 3, 3)
        self.skip = Weights(after, before, 1, 1, gain=math.sqrt(0.5))

    def forward(self, x: Tensor) -> Tensor:
        skip: Tensor = self.ops.conv2d(self.ops.downsample2d(x, self.blur), *self.skip())
        return self.layer(self.layer(x, self.first), self.second, gain=1, down=2) + skip


class Discriminator(Block):
    def __init__(self, ops: Any, widths: Sequence[int], colours: int) -> None:
        super().__init__(ops)
        self.read = Weights(widths[-1], colours, 1, 1)
        pairs = zip(widths[::-1], widths[-2::-1])
        self.blocks = nn.Sequential(*(DownBlock(ops, a, b) for a, b in pairs))
        self.last = Weights(widths[0], widths[0] + 1, 3, 3)
        self.hidden = Weights(widths[0], widths[0] * 16)
        self.verdict = Weights(1, widths[0])

    def forward(self, images: Tensor) -> Tensor:
        x = self.blocks(self.layer(images, self.read))
        variety = (x.var(0, correction=0) + 1e-8).sqrt().mean().expand(len(x), 1, 4, 4)
        x = self.layer(torch.cat([x, variety], 1), self.last)
        return linear(self.layer(x.flatten(1), self.hidden), *self.verdict())


def augment(ops: Any, images: Tensor) -> Tensor:
    """Turn, stretch and shift each image a little."""
    noise = torch.randn(len(images), 2, 3, device=images.device)
    motion = torch.eye(2, 3, device=images.device) + 0.04 * noise
    grid = affine_grid(motion, list(images.shape), align_corners=False)
    moved: Tensor = ops.grid_sample(images, grid, padding_mode="border", align_corners=False)
    return moved


def r1_penalty(scores: Tensor, images: Tensor) -> Tensor:
    """The mean squared gradient of the discriminator at real images."""
    (slope,) = torch.autograd.grad(scores.sum(), images, create_graph=True)
    return slope.square().sum() / len(images)


def path_lengths(images: Tensor, w: Tensor, noise: Tensor) -> Tensor:
    """How fast each image moves along `noise` as its style changes."""
    (slope,) = torch.autograd.grad(images, w, noise / images.shape[-1], create_graph=True)
    return slope.square().sum(1).sqrt()
