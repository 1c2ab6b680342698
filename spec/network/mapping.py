"""From a latent and a label to a style for each layer."""

from typing import Any

import torch
from torch import Tensor

from styleganfix._runtime import Ints, describe, is_tensor, is_whole, refuse, to_int

from ..activation.functions import bias_act
from ..common.arguments import read_choice, read_number
from ..common.checks import check_tensor
from ..common.images import BATCH, LAST
from ..modulated.factors import EPSILON


def check_batch_of(x: Any, name: str, sizes: Ints) -> None:
    """Refuse anything but a tensor with one item of this shape for each picture."""
    check_tensor(x, name)
    tensor: Tensor = x
    shape = tensor.shape
    if len(shape) != len(sizes) + 1 or any(a != b for a, b in zip(shape[1:], sizes)):
        refuse(
            "`",
            name,
            "` must have a batch axis and then ",
            sizes,
            ", but its shape is ",
            shape,
            ".",
        )


def check_latents(z: Any, c: Any, z_dim: int, c_dim: int) -> None:
    """Refuse latents or labels that this generator does not take."""
    check_batch_of(z, "z", [z_dim])
    if c_dim > 0 and not is_tensor(c):
        refuse(
            "This generator has ",
            c_dim,
            " classes, so `c` must be a tensor with a row of ",
            c_dim,
            " for each latent, not ",
            describe(c),
            ".",
        )
    if c is not None:
        check_batch_of(c, "c", [c_dim])
    if c_dim > 0:
        latents: Tensor = z
        labels: Tensor = c
        if latents.shape[BATCH] != labels.shape[BATCH]:
            refuse(
                "`z` has ", latents.shape[BATCH], " rows, but `c` has ", labels.shape[BATCH], "."
            )


def check_styles(ws: Any, noise_mode: Any, num_ws: int, w_dim: int) -> None:
    """Refuse styles or a kind of noise that this generator does not take."""
    check_batch_of(ws, "ws", [num_ws, w_dim])
    read_choice(noise_mode, "noise_mode", ["random", "const", "none"])


def dense_layer(
    x: Tensor, weight: Tensor, bias: Tensor, weight_gain: float, bias_gain: float, act: str
) -> Tensor:
    """A linear layer whose parameters are stored at unit scale, with its activation."""
    y = x.type_as(weight).matmul((weight * weight_gain).transpose(0, 1))
    b = bias if bias_gain == 1 else bias * bias_gain
    return y + b if act == "linear" else bias_act(y, b, LAST, act)


def unit_rows(x: Tensor) -> Tensor:
    """Each row with a mean square of 1."""
    return x * (x.square().mean([1], keepdim=True) + EPSILON).rsqrt()


def mapping_input(z: Tensor, label: Tensor | None) -> Tensor:
    """The latent, beside any embedded label."""
    return unit_rows(z) if label is None else torch.cat([unit_rows(z), unit_rows(label)], 1)


def repeated_styles(w: Tensor, mean: Tensor | None, count: int, psi: Any, cutoff: Any) -> Tensor:
    """A copy of `w` for each layer. The first `cutoff` are drawn towards `mean`."""
    share = read_number(psi, "truncation_psi")
    if cutoff is not None and not (is_whole(cutoff) and to_int(cutoff) >= 0):
        refuse(
            "`truncation_cutoff` must be a whole number of at least 0, not ", describe(cutoff), "."
        )
    rows = w.unsqueeze(1)
    if share == 1:
        return rows.repeat([1, count, 1])
    if mean is None:
        refuse("This generator has no mean style, so `truncation_psi` must be 1, not ", share, ".")
    first = count if cutoff is None else min(to_int(cutoff), count)
    near = (rows - mean) * share + mean
    return torch.cat([near.repeat([1, first, 1]), rows.repeat([1, count - first, 1])], 1)
