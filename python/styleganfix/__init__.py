"""Convolutions, `grid_sample` and StyleGAN's other ops, with gradients of any order."""

from . import _generated, _saved_names, conv2d_gradfix, grid_sample_gradfix, nn  # noqa: F401
from ._generated import *  # noqa: F403
from ._generator import Generator, load_generator
from ._install import install, uninstall
from ._modules.layers import convert
from ._modules.patch import patch
from ._runtime import kernels
from ._runtime.errors import ArgumentError
from ._runtime.switch import no_weight_gradients

__all__ = [
    "ArgumentError",
    "Generator",
    "conv2d_gradfix",
    "convert",
    "grid_sample_gradfix",
    "install",
    "load_generator",
    "nn",
    "no_weight_gradients",
    "patch",
    "uninstall",
]
__all__ += _generated.__all__

kernels.check_choice(_generated.KERNEL_NAMES)


def __getattr__(name: str) -> str:
    # Reading package metadata is slow, so the version waits until it is asked for.
    if name != "__version__":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib.metadata import version

    return version(__name__)
