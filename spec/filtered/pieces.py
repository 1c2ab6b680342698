"""The "pieces" row: every step on a few planes and rows, while they are in cache.

The codes are grouped and laid out as the pieces are, so they are never turned.
"""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from styleganfix._runtime import aten

from ..common.images import BATCH, CHANNELS, SPACE, new_image
from ..fir.pieces import band, group_size, in_groups, read_piece, rows_per_piece
from ..fir.portable import HEIGHT, laid_out_as, resample
from .plan import Filtering
from .portable import no_codes


@dataclass(slots=True, eq=False)
class Piece:
    """Some rows of the result: the first of the input, the upsampled image and the result."""

    top: int
    middle: int
    bottom: int
    p: Filtering


def upsampled_pixels(p: Filtering) -> int:
    """The pixels of one upsampled plane."""
    return p.first.y.out * p.first.x.out


def bands(planes: int, p: Filtering) -> list[Piece]:
    """The pieces of a group of planes."""
    rows = rows_per_piece(p.second.y.out, planes * upsampled_pixels(p))
    found: list[Piece] = []
    for bottom in range(0, p.second.y.out, rows):
        middle, second = band(p.second.y, bottom, rows)
        top, first = band(p.first.y, middle, second.size)
        part = replace(
            p,
            first=replace(p.first, y=first, channels=planes),
            second=replace(p.second, y=second, channels=planes),
        )
        found.append(Piece(top=top, middle=middle, bottom=bottom, p=part))
    return found


def codes_of(codes: Tensor, group: int, h: Tensor, each: Piece) -> Tensor:
    """A view of the codes of `h`, which starts at some group."""
    planes = codes.narrow(BATCH, group, h.shape[BATCH]).narrow(CHANNELS, 0, h.shape[CHANNELS])
    return planes.narrow(HEIGHT, each.middle, h.shape[HEIGHT])


def write_piece(h: Tensor, fd: Tensor | None, target: Tensor, each: Piece) -> None:
    """Resample a piece for the second time, into its place."""
    second = each.p.second
    target.narrow(HEIGHT, each.bottom, second.y.out).copy_(resample(h, fd, second))


def write_codes(h: Tensor, codes: Tensor, p: Filtering) -> None:
    """Record the slopes of a piece that has been through the leaky ReLU."""
    signs = aten.leaky_relu_backward(h.new_full([1], 1.0).expand(h.shape), h, -1.0, False)
    if p.clamps:
        aten.hardtanh_backward(signs, h, -p.clamp, p.clamp, grad_input=signs)
    codes.copy_(signs)


def leak_in_pieces(
    x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering
) -> tuple[Tensor, Tensor]:
    """The result, and the codes if they are wanted."""
    y = x.new_empty([*x.shape[:SPACE], p.second.y.out, p.second.x.out])
    size = group_size(x)
    pixels = upsampled_pixels(p)
    sources = in_groups(x, size, pixels)
    biases = sources
    if b is not None:
        biases = in_groups(b.view([1, -1, 1, 1]).repeat([x.shape[BATCH], 1, 1, 1]), size, pixels)
    codes = no_codes(x)
    if coded:
        groups = sum([source.shape[BATCH] for source in sources])
        codes = new_image(codes, [groups, size, p.first.y.out, p.first.x.out], True)
    group = 0
    for source, bias, target in zip(sources, biases, in_groups(y, size, pixels)):
        for each in bands(source.shape[CHANNELS], p):
            piece = read_piece(source, each.top, each.p.first.y.size)
            h = resample(piece if b is None else piece.add_(bias), fu, each.p.first)
            aten.leaky_relu(h, p.slope, out=h)
            if coded:
                write_codes(h, codes_of(codes, group, h, each), p)
            write_piece(h.clamp_(-p.clamp, p.clamp) if p.clamps else h, fd, target, each)
        group = group + source.shape[BATCH]
    return laid_out_as(y, x), codes


def leak_gate_in_pieces(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """`v` through the derivative, in the groups of planes that the codes have."""
    y = v.new_empty([*v.shape[:SPACE], p.second.y.out, p.second.x.out])
    size = codes.shape[CHANNELS]
    pixels = upsampled_pixels(p)
    group = 0
    for source, target in zip(in_groups(v, size, pixels), in_groups(y, size, pixels)):
        for each in bands(source.shape[CHANNELS], p):
            h = resample(read_piece(source, each.top, each.p.first.y.size), fu, each.p.first)
            slopes = torch.empty_like(h).copy_(codes_of(codes, group, h, each))
            write_piece(h.mul_(aten.leaky_relu(slopes, -p.slope, out=slopes)), fd, target, each)
        group = group + source.shape[BATCH]
    return laid_out_as(y, v)
