# Generated from spec/ by `python -m opgen`. Do not edit.
"""The public functions, and the names in the kernel tables."""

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
from .filtered.functions import filtered_lrelu
from .fir.functions import downsample2d, filter2d, setup_filter, upfirdn2d, upsample2d
from .lowpass.functions import lowpass_filter
from .modulated.functions import modulated_conv2d
from .resampled.functions import conv2d_resample
from .sampler.functions import grid_sample
from .spline.functions import spline_coefficients

__all__ = [
    "bias_act",
    "conv1d",
    "conv1d_input",
    "conv1d_weight",
    "conv2d",
    "conv2d_input",
    "conv2d_resample",
    "conv2d_weight",
    "conv3d",
    "conv3d_input",
    "conv3d_weight",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
    "downsample2d",
    "filter2d",
    "filtered_lrelu",
    "grid_sample",
    "lowpass_filter",
    "modulated_conv2d",
    "setup_filter",
    "spline_coefficients",
    "upfirdn2d",
    "upsample2d",
]
KERNEL_NAMES: list[str] = [
    "at_once",
    "depthwise",
    "direct",
    "flat",
    "in_place",
    "pieces",
    "planes",
    "rows",
    "shares",
    "slabs",
    "stepwise",
    "stock",
    "stock_node",
    "triton",
]
# A pickle then refers to each function by its public name.
for _name in __all__:
    globals()[_name].__module__ = "styleganfix"
