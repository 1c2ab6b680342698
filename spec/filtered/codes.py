"""The codes that hold the activation's slopes, in two bits for each upsampled pixel.

A byte has the codes of four pixels of a column, with the top one in its lowest bits, each in two's
complement. Images are padded to whole blocks of four by four, so that a block is one word.
"""

import torch
from torch import Tensor

from styleganfix._runtime import Ints

from ..common.images import BATCH, CHANNELS, SPACE
from ..fir.portable import HEIGHT, WIDTH
from .plan import Filtering

BLOCK = 4


def no_codes(x: Tensor) -> Tensor:
    """What stands for codes that nothing will read."""
    return x.new_empty([0]).char()


def slope_code(h: Tensor, clamps: bool, clamp: float) -> Tensor:
    """The code of a point that the activation took to `h`."""
    code = h.gt(0.0).char() * 2 - 1
    return code * h.abs().lt(clamp) if clamps else code


def through_codes(z: Tensor, codes: Tensor, slope: float) -> Tensor:
    """A point times the slope that its code holds."""
    return torch.where(codes.eq(0), 0.0, torch.where(codes.lt(0), z * slope, z))


def blocks_in(pixels: int) -> int:
    """The blocks that cover some pixels of an axis."""
    return (pixels + BLOCK - 1) // BLOCK


def codes_shape(planes: Ints, p: Filtering) -> Ints:
    """The shape of the bytes for two axes of planes."""
    return [*planes, blocks_in(p.first.y.out), blocks_in(p.first.x.out) * BLOCK]


def planes_of(codes: Tensor, x: Tensor) -> Tensor:
    """The bytes with the batch and channels of `x`, however a kernel grouped them."""
    planes = codes.flatten(BATCH, CHANNELS).narrow(0, 0, x.shape[BATCH] * x.shape[CHANNELS])
    return planes.reshape([*x.shape[:SPACE], *codes.shape[SPACE:]])


def bytes_of(digits: Tensor) -> Tensor:
    """The bytes of an image whose rows fill whole blocks, from its codes as digits from 0 to 3."""
    blocks = [*digits.shape[:SPACE], digits.shape[HEIGHT] // BLOCK, BLOCK, digits.shape[WIDTH]]
    rows = digits.reshape(blocks).unbind(WIDTH)
    upper = torch.add(rows[0], rows[1], alpha=4)
    return torch.add(upper, torch.add(rows[2], rows[3], alpha=4), alpha=16)


def packed(codes: Tensor) -> Tensor:
    """The bytes of any image of codes."""
    edges = [0, -codes.shape[WIDTH] % BLOCK, 0, -codes.shape[HEIGHT] % BLOCK]
    return bytes_of(torch.nn.functional.pad(codes.bitwise_and(3), edges))


def lifts(held: Tensor) -> Tensor:
    """For each row of a block, the factor that moves its code to the top of a byte."""
    return torch.stack([held.new_full([1], each) for each in [64, 16, 4, 1]])


def lowered(lifted: Tensor) -> Tensor:
    """The codes at the top of some bytes. The shift keeps their signs."""
    return lifted.bitwise_right_shift(6)


def unpacked(held: Tensor, rows: int, columns: int) -> Tensor:
    """The image of codes that some bytes hold."""
    shape = [*held.shape[:SPACE], held.shape[HEIGHT] * BLOCK, held.shape[WIDTH]]
    codes = lowered(held.unsqueeze(WIDTH) * lifts(held)).reshape(shape)
    return codes.narrow(HEIGHT, 0, rows).narrow(WIDTH, 0, columns)
