"""Routes an unmodified model's stock calls through our ops."""

from contextlib import AbstractContextManager
from typing import Any

import torch
from torch.nn import functional

from . import _generated as ops
from ._overrides import OURS, Redirect

OURS |= {
    functional.conv1d: ops.conv1d,
    functional.conv2d: ops.conv2d,
    functional.conv3d: ops.conv3d,
    functional.conv_transpose1d: ops.conv_transpose1d,
    functional.conv_transpose2d: ops.conv_transpose2d,
    functional.conv_transpose3d: ops.conv_transpose3d,
    functional.grid_sample: ops.grid_sample,
}


def patch() -> AbstractContextManager[Any]:
    """Run this thread's stock convolution and `grid_sample` calls on our ops inside a block.

    It covers modules and `torch.nn.functional` alike, and changes no attribute of torch.
    Calls under saved-tensor hooks stay stock: a checkpoint is recomputed where no block
    reaches, and must save the same tensors both times. Use `convert` for those layers.
    """
    return _Patch()


class _Patch(Redirect):
    def applies(self) -> bool:
        return not _has_saved_tensor_hooks()


def _has_saved_tensor_hooks() -> bool:
    try:
        with torch.autograd.graph.disable_saved_tensors_hooks("styleganfix.patch() is looking"):
            return False
    except RuntimeError:
        return True
