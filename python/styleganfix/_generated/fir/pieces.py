# Generated from spec/fir/pieces.py by `python -m opgen`. Do not edit.
"""The "pieces" kernel: a few planes and rows at a time, as one channels-last image.

oneDNN's depthwise kernels run across channels. Given a whole image in the usual layout, they
copy it and their result to fresh memory. A piece is turned in cache, and is written out once.
"""

from torch import Tensor

from styleganfix._runtime import replace

from ..common.images import BATCH, CHANNELS, LAST, SPACE, even_share, transposed, widened
from .geometry import Axis, Resampling, from_pixels, pixels_read, to_results
from .portable import HEIGHT, laid_out_as, resample

# The float32 values in the widest vector register.
PIECE_LANES = 16
# Values in a piece's largest temporary. One this small stays in cache, and its memory is reused.
PIECE_VALUES = 1048576
# A band has at least this many rows, so that few of those that it reads are its neighbours'.
LEAST_ROWS = 32


def group_size(x: Tensor) -> int:
    """How many planes go side by side."""
    return min(x.shape[BATCH] * x.shape[CHANNELS], PIECE_LANES)


def in_groups(x: Tensor, size: int, pixels: int) -> list[Tensor]:
    """All planes as batches of groups of some `size`, each of which may grow to some `pixels`.

    The planes that are left over make a last, smaller group.
    """
    planes = x.flatten(BATCH, CHANNELS)
    groups = planes.shape[0] // size
    most = even_share(groups, PIECE_VALUES // (size * pixels))
    whole = planes.narrow(0, 0, groups * size).unflatten(0, [groups, size])
    batches = [each for each in whole.split(most)]
    if groups * size < planes.shape[0]:
        batches.append(planes.narrow(0, groups * size, planes.shape[0] % size).unsqueeze(0))
    return batches


def rows_per_piece(rows: int, values: int) -> int:
    """The rows of results in a band, if all of them take this many values."""
    return even_share(rows, max(PIECE_VALUES * rows // values, LEAST_ROWS))


def band(a: Axis, first: int, most: int) -> tuple[int, Axis]:
    """The first pixel that a stretch of the results reads, and their resampling from there."""
    part = to_results(a, first, min(most, a.out - first))
    top, count = pixels_read(part)
    return top, from_pixels(part, top, count)


def read_piece(groups: Tensor, top: int, rows: int) -> Tensor:
    """A channels-last copy of some rows, in the precision of sums."""
    part = widened(groups.narrow(HEIGHT, top, rows))
    turned = transposed(part.flatten(HEIGHT))
    return turned.view([part.shape[BATCH], rows, -1, part.shape[CHANNELS]]).movedim(LAST, CHANNELS)


def fir_in_pieces(x: Tensor, f: Tensor | None, r: Resampling) -> Tensor:
    """The resampled image."""
    y = x.new_empty([*x.shape[:SPACE], r.y.out, r.x.out])
    size = group_size(x)
    pixels = max(r.y.size, r.y.out) * max(r.x.size, r.x.out)
    rows = rows_per_piece(r.y.out, size * pixels)
    for source, target in zip(in_groups(x, size, pixels), in_groups(y, size, pixels)):
        for first in range(0, r.y.out, rows):
            top, part = band(r.y, first, rows)
            piece = read_piece(source, top, part.size)
            piece = resample(piece, f, replace(r, y=part, channels=source.shape[CHANNELS]))
            target.narrow(HEIGHT, first, part.out).copy_(piece)
    return laid_out_as(y, x)
