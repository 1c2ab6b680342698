"""Checks the arguments of a modulated convolution."""

from dataclasses import dataclass

from torch import Tensor

from styleganfix._runtime import Ints

from ..common.checks import check_device, check_real
from ..common.images import BATCH, SPACE
from ..resampled.steps import Steps, plan_steps
from .checks import check_broadcasts, check_styles_shape


@dataclass(slots=True, eq=False)
class Modulation:
    """The shared convolution, and where the noise is added."""

    steps: Steps
    # Whether all channels get the same noise.
    shares_noise: bool


def check_factor(value: Tensor | None, name: str, x: Tensor, whole: Ints) -> None:
    """Refuse a tensor that cannot be combined, element by element, with one of shape `whole`."""
    if value is not None:
        check_real(value, name)
        check_device(value, name, x, "x")
        check_broadcasts(value.shape, name, whole)


def plan_modulation(
    x: Tensor,
    w: Tensor,
    styles: Tensor,
    noise: Tensor | None,
    up: Ints,
    down: Ints,
    padding: tuple[Ints, Ints],
    f: Tensor | None,
    flip_weight: bool,
    gain: Tensor | None,
) -> Modulation:
    """Describe a call of `modulated_conv2d`."""
    steps = plan_steps(
        x, w, "weight", f, "resample_filter", up, down, padding, 1, flip_weight, False
    )
    check_real(w, "weight")
    check_styles_shape(styles.shape, x.shape[:SPACE])
    check_factor(styles, "styles", x, x.shape[:SPACE])
    check_factor(gain, "input_gain", x, x.shape[:SPACE])
    check_factor(noise, "noise", x, [x.shape[BATCH], w.shape[0], *steps.size])
    shares_noise = noise is None or noise.ndim < 3 or noise.shape[-3] == 1
    return Modulation(steps=steps, shares_noise=shares_noise)
