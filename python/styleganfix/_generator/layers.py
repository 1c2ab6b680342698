"""The modules of a generator. They only call the spec's layers. R/generator.R is its twin."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor

from .._generated.network import mapping, synthesis
from .._runtime import describe, is_whole, refuse
from . import files
from .translate import About


class Layer(torch.nn.Module):
    """One node of a description. It takes its own tensors out of `tensors`."""

    # The tensors and parts that this kind of layer may lack. Those are then None.
    optional: tuple[str, ...] = ()

    def __init__(self, about: About, tensors: dict[str, Tensor], path: str = "") -> None:
        super().__init__()
        self.settings = SimpleNamespace(**about["settings"])
        for name in about["parameters"]:
            self.register_parameter(name, torch.nn.Parameter(tensors.pop(path + name)))
        for name in about["buffers"]:
            self.register_buffer(name, tensors.pop(path + name))
        for each in about["layers"]:
            name = each["name"]
            self.add_module(name, KINDS[each["kind"]](each, tensors, f"{path}{name}."))
        for name in self.optional:
            if not hasattr(self, name):
                setattr(self, name, None)

    def extra_repr(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in vars(self.settings).items())


def in_precision(x: Tensor, is_half: bool, like: Tensor) -> Tensor:
    """A layer that was trained in float16 runs in it on a GPU."""
    return x.half() if is_half and x.is_cuda else x.type_as(like)


class Dense(Layer):
    def forward(self: Any, x: Tensor) -> Tensor:
        s = self.settings
        return mapping.dense_layer(x, self.weight, self.bias, s.weight_gain, s.bias_gain, s.act)


class Mapping(Layer):
    optional = ("embed", "w_avg")

    def forward(
        self: Any,
        z: Tensor,
        c: Tensor | None = None,
        truncation_psi: float = 1,
        truncation_cutoff: int | None = None,
    ) -> Tensor:
        """The styles, of shape (batch, num_ws, w_dim). `Generator.forward` has the arguments."""
        s = self.settings
        mapping.check_latents(z, c, s.z_dim, s.c_dim)
        label = None if self.embed is None else self.embed(c)
        x = mapping.mapping_input(z.type_as(self.fc0.weight), label)
        for layer in self.children():
            x = x if layer is self.embed else layer(x)
        return mapping.repeated_styles(x, self.w_avg, s.num_ws, truncation_psi, truncation_cutoff)


class Styled(Layer):
    optional = ("resample_filter", "noise_const", "noise_strength")

    def forward(self: Any, x: Tensor, w: Tensor, noise_mode: str) -> Tensor:
        s = self.settings
        return synthesis.styled_layer(
            *(x, self.affine(w), self.weight, self.bias, self.resample_filter),
            *(self.noise_const, self.noise_strength, noise_mode),
            *(s.up, s.padding, s.demodulate, s.act, s.gain, s.clamp),
        )


class Skip(Layer):
    def forward(self: Any, x: Tensor) -> Tensor:
        return synthesis.skip_layer(x, self.weight, self.resample_filter, self.settings.gain)


class Block(Layer):
    optional = ("conv0", "skip", "torgb")

    def forward(
        self: Any,
        x: Tensor | None,
        image: Tensor | None,
        ws: tuple[Tensor, ...],
        noise_mode: str,
        force_fp32: bool,
    ) -> tuple[Tensor, Tensor | None]:
        styles: Iterator[Tensor] = iter(ws)
        x = synthesis.first_image(self.const, ws[0]) if x is None else x
        x = in_precision(x, self.settings.half and not force_fp32, self.resample_filter)
        y = x if self.conv0 is None else self.conv0(x, next(styles), noise_mode)
        y = self.conv1(y, next(styles), noise_mode)
        y = y if self.skip is None else y + self.skip(x)
        if self.torgb is not None:
            colours = self.torgb(y, next(styles), noise_mode)
            image = synthesis.added_colours(image, colours, self.resample_filter)
        return y, image


class StyleGAN2(Layer):
    def forward(
        self: Any, ws: Tensor, noise_mode: str = "random", force_fp32: bool = False
    ) -> Tensor:
        """The pictures for some styles. `Generator.forward` has the other arguments."""
        mapping.check_styles(ws, noise_mode, self.settings.num_ws, self.settings.w_dim)
        x, styles = None, ws.unbind(1)
        image: Any = None
        for block in self.children():
            # A block's colours share a style with the first layer of the next.
            used = 1 if x is None else 2
            x, image = block(x, image, styles, noise_mode, force_fp32)
            styles = styles[used:]
        picture: Tensor = image.contiguous()
        return picture


class Fourier(Layer):
    def forward(self: Any, w: Tensor) -> Tensor:
        s = self.settings
        tensors = self.weight, self.transform, self.freqs, self.phases
        return synthesis.fourier_features(self.affine(w), *tensors, s.size, s.rate, s.bandwidth)


class Filtered(Layer):
    optional = ("up_filter", "down_filter")

    def forward(self: Any, x: Tensor, w: Tensor, force_fp32: bool) -> Tensor:
        s = self.settings
        return synthesis.filtered_layer(
            in_precision(x, s.half and not force_fp32, self.weight),
            *(self.affine(w), self.weight, self.bias, self.magnitude_ema),
            *(self.up_filter, self.down_filter),
            *(s.demodulate, s.up, s.down, s.padding, s.gain, s.slope, s.clamp),
        )


class StyleGAN3(Layer):
    def forward(
        self: Any, ws: Tensor, noise_mode: str = "random", force_fp32: bool = False
    ) -> Tensor:
        """The pictures for some styles. `Generator.forward` has the other arguments."""
        mapping.check_styles(ws, noise_mode, self.settings.num_ws, self.settings.w_dim)
        first, *styles = ws.unbind(1)
        x: Tensor = self.input(first)
        for layer, w in zip([*self.children()][1:], styles, strict=True):
            x = layer(x, w, force_fp32)
        gain: float = self.settings.gain
        return x.type_as(self.input.weight) * gain


class Generator(Layer):
    """A trained generator, as `load_generator` gives it. Its tensors have NVIDIA's names.

    Attributes:
        mapping: Takes latents and labels to styles.
        synthesis: Takes styles to pictures.
        z_dim: The length of a latent.
        c_dim: The number of classes, or 0.
        w_dim: The length of a style.
        num_ws: The number of styles for a picture.
        img_resolution: The height and width of a picture.
        img_channels: Its number of colours.
    """

    mapping: Mapping
    synthesis: StyleGAN2 | StyleGAN3
    z_dim: int
    c_dim: int
    w_dim: int
    num_ws: int
    img_resolution: int
    img_channels: int

    def __init__(self, about: About, tensors: dict[str, Tensor]) -> None:
        super().__init__(about, tensors)
        self._about, self._names = about, set(self.state_dict())
        for name in ("z_dim", "c_dim", "w_dim", "num_ws", "img_resolution", "img_channels"):
            setattr(self, name, about["settings"][name])

    def forward(
        self,
        z: Tensor,
        c: Tensor | None = None,
        truncation_psi: float = 1,
        truncation_cutoff: int | None = None,
        noise_mode: str = "random",
        force_fp32: bool = False,
    ) -> Tensor:
        """Make a picture from each latent.

        Args:
            z: The latents, of shape (batch, z_dim).
            c: One-hot labels of shape (batch, c_dim), for a generator that has classes.
            truncation_psi: 1 leaves the styles as they are, and 0 gives the average picture.
            truncation_cutoff: How many of the first styles are truncated. `None` means all.
            noise_mode: `"random"`, `"const"` for the stored noise, or `"none"`. StyleGAN3 has none.
            force_fp32: If `True`, layers that were trained in float16 do not use it on a GPU.

        Returns:
            Shape (batch, img_channels, img_resolution, img_resolution), from about -1 to 1.
        """
        ws = self.mapping(z, c, truncation_psi, truncation_cutoff)
        images: Tensor = self.synthesis(ws, noise_mode, force_fp32)
        return images

    def latents(self, seeds: int | Iterable[int]) -> Tensor:
        """The latent that NVIDIA's scripts draw for each seed, on the generator's device."""
        import numpy as np

        like = next(self.parameters())
        listed = list(seeds) if isinstance(seeds, Iterable) else [seeds]
        z = np.empty((len(listed), self.z_dim))
        for row, seed in zip(z, listed):
            if not (is_whole(seed) and 0 <= seed < 2**32):
                refuse(
                    "`seeds` must be whole numbers from 0 to 4294967295, not ", describe(seed), "."
                )
            row[:] = np.random.RandomState(int(seed)).standard_normal(self.z_dim)
        return torch.from_numpy(z).to(like.device, like.dtype)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a safetensors file that `load_generator` opens, in Python and in R."""
        tensors = self.state_dict()
        if changed := sorted(self._names ^ set(tensors)):
            refuse(
                "Tensors were added to this generator or taken from it, such as ",
                describe(changed[0]),
                ", so it would not load again.",
            )
        files.write(Path(path).expanduser(), self._about, tensors)


KINDS: dict[str, type[Layer]] = {
    kind.__name__.lower(): kind
    for kind in (Dense, Mapping, Styled, Skip, Block, StyleGAN2, Fourier, Filtered, StyleGAN3)
}
