# Generated from spec/filtered/pieces.py by `python -m opgen`. Do not edit.
"""The "pieces" kernel: every step on a few planes and rows, while they are in cache.

The codes are grouped and laid out as the pieces are, so they are never turned.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from styleganfix._runtime import aten, replace

from ..common.images import BATCH, CHANNELS, SPACE, new_image
from ..fir.geometry import from_pixels
from ..fir.pieces import band, group_size, in_groups, read_piece, rows_per_piece
from ..fir.portable import HEIGHT, WIDTH, laid_out_as, resample
from .codes import BLOCK, blocks_in, bytes_of, codes_shape, lifts, lowered, no_codes
from .plan import Filtering, upsampled_pixels


@dataclass(slots=True, eq=False)
class Piece:
    """Some rows of the result: the first of the input, the upsampled image and the result."""

    top: int
    middle: int
    bottom: int
    p: Filtering


def bands(planes: int, step: int, p: Filtering) -> list[Piece]:
    """The pieces of a group of planes, whose upsampled rows are cut at multiples of `step`."""
    rows = rows_per_piece(p.second.y.out, planes * upsampled_pixels(p))
    found: list[Piece] = []
    for bottom in range(0, p.second.y.out, rows):
        middle, second = band(p.second.y, bottom, rows)
        above = middle % step
        middle = middle - above
        count = min((above + second.size + step - 1) // step * step, p.first.y.out - middle)
        second = from_pixels(second, -above, count)
        top, first = band(p.first.y, middle, count)
        part = replace(
            p,
            first=replace(p.first, y=first, channels=planes),
            second=replace(p.second, y=second, channels=planes),
        )
        found.append(Piece(top=top, middle=middle, bottom=bottom, p=part))
    return found


def codes_of(codes: Tensor, group: int, h: Tensor) -> Tensor:
    """A view of the codes of the planes of `h`, which start at some group."""
    return codes.narrow(BATCH, group, h.shape[BATCH]).narrow(CHANNELS, 0, h.shape[CHANNELS])


def write_piece(h: Tensor, fd: Tensor | None, target: Tensor, each: Piece) -> None:
    """Resample a piece for the second time, into its place."""
    second = each.p.second
    target.narrow(HEIGHT, each.bottom, second.y.out).copy_(resample(h, fd, second))


def write_codes(h: Tensor, codes: Tensor, top: int, p: Filtering) -> None:
    """Record the slopes of a piece that has been through the leaky ReLU."""
    digits = aten.leaky_relu_backward(h.new_full([1], 1.0).expand(h.shape), h, 3.0, False)
    if p.clamps:
        aten.hardtanh_backward(digits, h, -p.clamp, p.clamp, grad_input=digits)
    # Rows past the end of the image reach only the bits that stand for them.
    blocks = blocks_in(h.shape[HEIGHT])
    filled = new_image(codes, [*h.shape[:SPACE], blocks * BLOCK, h.shape[WIDTH]], True)
    filled.narrow(HEIGHT, 0, h.shape[HEIGHT]).copy_(digits)
    rows = codes.narrow(HEIGHT, top // BLOCK, blocks)
    rows.narrow(WIDTH, 0, h.shape[WIDTH]).copy_(bytes_of(filled))


def read_codes(codes: Tensor, factors: Tensor, h: Tensor, top: int) -> Tensor:
    """The codes of a piece, in its dtype. A product left to itself would not keep the layout."""
    blocks = blocks_in(top + h.shape[HEIGHT]) - top // BLOCK
    held = codes.narrow(HEIGHT, top // BLOCK, blocks).narrow(WIDTH, 0, h.shape[WIDTH])
    lifted = new_image(held, [*h.shape[:SPACE], blocks * BLOCK, h.shape[WIDTH]], True)
    torch.mul(held.unsqueeze(WIDTH), factors, out=lifted.unflatten(HEIGHT, [blocks, BLOCK]))
    return torch.empty_like(h).copy_(lowered(lifted.narrow(HEIGHT, top % BLOCK, h.shape[HEIGHT])))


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
        codes = new_image(codes, codes_shape([groups, size], p), True)
    group = 0
    for source, bias, target in zip(sources, biases, in_groups(y, size, pixels)):
        for each in bands(source.shape[CHANNELS], BLOCK, p):
            piece = read_piece(source, each.top, each.p.first.y.size)
            h = resample(piece if b is None else piece.add_(bias), fu, each.p.first)
            aten.leaky_relu(h, p.slope, out=h)
            if coded:
                write_codes(h, codes_of(codes, group, h), each.middle, p)
            write_piece(h.clamp_(-p.clamp, p.clamp) if p.clamps else h, fd, target, each)
        group = group + source.shape[BATCH]
    return laid_out_as(y, x), codes


def leak_gate_in_pieces(
    v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering
) -> Tensor:
    """`v` through the derivative, in the groups of planes that the codes have."""
    y = v.new_empty([*v.shape[:SPACE], p.second.y.out, p.second.x.out])
    size = codes.shape[CHANNELS]
    factors = lifts(codes)
    pixels = upsampled_pixels(p)
    group = 0
    for source, target in zip(in_groups(v, size, pixels), in_groups(y, size, pixels)):
        for each in bands(source.shape[CHANNELS], 1, p):
            h = resample(read_piece(source, each.top, each.p.first.y.size), fu, each.p.first)
            slopes = read_codes(codes_of(codes, group, h), factors, h, each.middle)
            write_piece(h.mul_(aten.leaky_relu(slopes, -p.slope, out=slopes)), fd, target, each)
        group = group + source.shape[BATCH]
    return laid_out_as(y, v)
