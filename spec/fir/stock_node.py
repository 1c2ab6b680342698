"""The "stock_node" row: a fixed 2-D filter as one depthwise convolution, with that op's node."""

from torch import Tensor

from styleganfix._runtime import Ints, dtype_of, given, is_autocasting, is_tracked

from .geometry import Axis, Resampling, reach, turned


def strided_axes(r: Resampling) -> list[Axis]:
    """The axes of the resampling or, if that upsamples, of its adjoint."""
    return [r.y, r.x] if r.y.up * r.x.up == 1 else [turned(r.y), turned(r.x)]


def margins(r: Resampling) -> list[Ints]:
    """The padding of that strided convolution."""
    return [[a.before, reach(a) - a.size - a.before] for a in strided_axes(r)]


def is_one_convolution(x: Tensor, f: Tensor | None, r: Resampling) -> bool:
    """Whether a convolution on a CPU gives the result in its dtype, and crops nothing."""
    if f is None or f.ndim == 1 or is_tracked(f) or is_autocasting():
        return False
    if not x.is_cpu or x.numel() == 0 or dtype_of(x) != "float32":
        return False
    return all(a.up == 1 for a in strided_axes(r)) and all(min(ends) >= 0 for ends in margins(r))


def as_weights(f: Tensor | None, flips: bool, r: Resampling) -> Tensor:
    """The filter for each channel."""
    taps = given(f).flip([0, 1]) if flips else given(f)
    return (taps * r.gain).expand([r.channels, 1, r.y.taps, r.x.taps]).contiguous()
