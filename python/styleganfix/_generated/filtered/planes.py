# Generated from spec/filtered/planes.py by `python -m opgen`. Do not edit.
"""The "planes" kernel: the portable one on a few planes at a time, which bounds its memory."""

from torch import Tensor

from styleganfix._runtime import replace

from ..common.images import BATCH, CHANNELS, SPACE, even_share, new_image
from ..fir.portable import is_interleaved
from .codes import codes_shape, no_codes, planes_of
from .plan import Filtering, upsampled_pixels
from .portable import portable_leak, portable_leak_gate

# With this many parts, the temporaries of one take less than half of what a fused kernel keeps.
MOST_PARTS = 48
# A part may have this many upsampled values (32 MiB). A GPU would wait for the launches of fewer.
PART_VALUES = 8388608


def planes_per_part(x: Tensor, p: Filtering) -> int:
    """The most planes in a part."""
    planes = x.shape[BATCH] * x.shape[CHANNELS]
    return max(max(PART_VALUES // upsampled_pixels(p), planes // MOST_PARTS), 1)


def has_many_parts(x: Tensor, p: Filtering) -> bool:
    """Whether there is anything to divide."""
    return planes_per_part(x, p) < x.shape[BATCH] * x.shape[CHANNELS]


def parts_of(x: Tensor, most: int) -> list[Tensor]:
    """Views of whole samples, or of some channels of one, with at most some planes."""
    samples = even_share(x.shape[BATCH], most // x.shape[CHANNELS])
    parts: list[Tensor] = []
    for batch in x.split(samples):
        for part in batch.split(even_share(x.shape[CHANNELS], most), CHANNELS):
            parts.append(part)
    return parts


def for_part(p: Filtering, part: Tensor) -> Filtering:
    """The same for the channels of a part."""
    first = replace(p.first, channels=part.shape[CHANNELS])
    return replace(p, first=first, second=replace(p.second, channels=part.shape[CHANNELS]))


def new_result(x: Tensor, p: Filtering) -> Tensor:
    """An unfilled result in the layout of `x`."""
    return new_image(x, [*x.shape[:SPACE], p.second.y.out, p.second.x.out], is_interleaved(x))


def leak_by_planes(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """The result, and the codes if they are wanted."""
    most = planes_per_part(x, p)
    y = new_result(x, p)
    codes = no_codes(x).new_empty(codes_shape(x.shape[:SPACE], p)) if coded else no_codes(x)
    sources = parts_of(x, most)
    places = parts_of(codes, most) if coded else sources
    channel = 0
    for source, target, place in zip(sources, parts_of(y, most), places):
        bias = b if b is None else b.narrow(0, channel, source.shape[CHANNELS])
        part, held = portable_leak(source, fu, fd, bias, coded, for_part(p, source))
        target.copy_(part)
        if coded:
            place.copy_(held)
        channel = (channel + source.shape[CHANNELS]) % x.shape[CHANNELS]
    return y, codes


def leak_gate_by_planes(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """`v` through the derivative."""
    most = planes_per_part(v, p)
    y = new_result(v, p)
    places = parts_of(planes_of(codes, v), most)
    for source, target, held in zip(parts_of(v, most), parts_of(y, most), places):
        target.copy_(portable_leak_gate(source, fu, fd, held, for_part(p, source)))
    return y
