# Generated from spec/fir/pieces.py by `python -m opgen`. Do not edit.
"""The "pieces" row: a few planes and rows at a time, as one channels-last image.

oneDNN's depthwise kernels run across channels. Given a whole image in the usual layout, they
copy it and their result to fresh memory. A piece is turned in cache, and is written out once.
"""

import math
from dataclasses import replace

from torch import Tensor

from ..common.images import CHANNELS, LAST, SPACE, even_share, transposed, widened
from .geometry import Axis, Resampling, from_pixels, pixels_read, to_results
from .portable import HEIGHT, laid_out_as, resample

# The float32 values in the widest vector register.
PIECE_LANES = 16
# Values in a piece's largest temporary. One this small stays in cache, and its memory is reused.
PIECE_VALUES = 1048576
# A band has at least this many rows, so that few of those that it reads are its neighbours'.
LEAST_ROWS = 32


def as_planes(x: Tensor) -> Tensor:
    """The planes of all samples as the channels of one."""
    return x.reshape([1, -1, *x.shape[SPACE:]])


def planes_per_piece(planes: int, pixels: int) -> int:
    """As many whole vectors of planes as fit in a piece."""
    vectors = even_share((planes - 1) // PIECE_LANES + 1, PIECE_VALUES // (PIECE_LANES * pixels))
    return min(PIECE_LANES * vectors, planes)


def rows_per_piece(rows: int, values: int) -> int:
    """The rows of results in a band, if all of them take this many values."""
    return even_share(rows, max(PIECE_VALUES * rows // values, LEAST_ROWS))


def band(a: Axis, first: int, most: int) -> tuple[int, Axis]:
    """The first pixel that a stretch of the results reads, and their resampling from there."""
    part = to_results(a, first, min(most, a.out - first))
    top, count = pixels_read(part)
    return top, from_pixels(part, top, count)


def read_piece(planes: Tensor, top: int, rows: int) -> Tensor:
    """A channels-last copy of some rows, in the precision of sums."""
    part = widened(planes.narrow(HEIGHT, top, rows))
    count = planes.shape[CHANNELS]
    turned = transposed(part.reshape([1, count, -1]))
    return turned.view([1, rows, -1, count]).movedim(LAST, CHANNELS)


def fir_in_pieces(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image."""
    y = x.new_empty([*x.shape[:SPACE], r.y.out, r.x.out])
    pixels = max(r.y.size, r.y.out) * max(r.x.size, r.x.out)
    count = planes_per_piece(math.prod(x.shape[:SPACE]), pixels)
    rows = rows_per_piece(r.y.out, count * pixels)
    for source, target in zip(
        as_planes(x).split(count, CHANNELS), as_planes(y).split(count, CHANNELS)
    ):
        for first in range(0, r.y.out, rows):
            top, part = band(r.y, first, rows)
            piece = read_piece(source, top, part.size)
            piece = resample(piece, f, replace(r, y=part, channels=source.shape[CHANNELS]))
            target.narrow(HEIGHT, first, part.out).copy_(piece)
    return laid_out_as(y, x)
