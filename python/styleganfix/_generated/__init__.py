# Generated from spec/ by `python -m opgen`. Do not edit.
"""The public functions, and the rows of the kernel tables."""

from .activation.functions import bias_act
from .conv.functions import (
    conv1d,
    conv1d_input,
    conv1d_weight,
    conv2d,
    conv2d_input,
    conv2d_weight,
    conv3d,
    conv3d_input,
    conv3d_weight,
    conv_transpose1d,
    conv_transpose2d,
    conv_transpose3d,
)
from .sampler.functions import grid_sample

__all__ = [
    "bias_act",
    "conv1d",
    "conv1d_input",
    "conv1d_weight",
    "conv2d",
    "conv2d_input",
    "conv2d_weight",
    "conv3d",
    "conv3d_input",
    "conv3d_weight",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
    "grid_sample",
]
KERNEL_ROWS: list[str] = [
    "depthwise",
    "flat",
    "in_place",
    "planes",
    "rows",
    "shares",
    "stepwise",
    "stock",
    "stock_node",
    "triton",
]
