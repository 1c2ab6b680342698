"""Loads a trained StyleGAN2 or StyleGAN3 generator."""

import os
from pathlib import Path

import torch

from .._runtime.errors import ArgumentError
from . import files
from .layers import Generator as Generator
from .unpickle import Unreadable

# What a description or a tensor that is not as expected raises on its way through the code.
_MISFITS = (LookupError, AttributeError, TypeError, ValueError, RuntimeError, ArithmeticError)


def load_generator(
    path: str | os.PathLike[str], device: str | torch.device | None = None
) -> Generator:
    """Load a trained StyleGAN2, StyleGAN3-T or StyleGAN3-R generator as a module.

    It needs none of NVIDIA's code, and runs none of the code that a `.pkl` carries. Trained
    weights keep their own licence.

    Args:
        path: A `.pkl` of stylegan2-ada-pytorch or stylegan3, of which the averaged generator is
            taken, or a file from `python -m styleganfix convert` or `Generator.save`.
        device: Where the generator goes. `None` means the CPU.

    Returns:
        The generator. Its parameters require gradients, so call it under `torch.no_grad()` if
        you want only pictures.

    Raises:
        ArgumentError: If the file is damaged or holds anything else.

    Example::

        g = styleganfix.load_generator("network.pkl")
        with torch.no_grad():
            images = g(g.latents(range(4)), truncation_psi=0.7, noise_mode="const")
    """
    file = Path(path).expanduser()
    try:
        with torch.device("cpu"):
            generator = _tried(Generator(*files.read(file)))
    except Unreadable as error:
        raise ArgumentError(f'"{file}" {error}') from error.__cause__
    except _MISFITS as error:
        raise ArgumentError(
            f'"{file}" is damaged, or has an architecture other than StyleGAN2, StyleGAN3-T or '
            f"StyleGAN3-R: its parts do not fit together ({type(error).__name__}: {error})"
        ) from error
    return generator.eval().to(device)


def _tried(g: Generator) -> Generator:
    """Run an empty batch, for which every layer checks its shapes and computes next to nothing."""
    with torch.no_grad():
        images = g(torch.zeros(0, g.z_dim), torch.zeros(0, g.c_dim), noise_mode="const")
    if images.shape[1:] != (g.img_channels, g.img_resolution, g.img_resolution):
        raise ValueError(f"its pictures have shape {tuple(images.shape[1:])}")
    return g
