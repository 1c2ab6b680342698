# Generated from spec/ by `python -m opgen`. Do not edit.
"""The first passing case of each public function."""

from typing import Any

# For each function: its tensors' shapes, its other arguments, and its op's kernels.
SAMPLES: dict[str, tuple[dict[str, list[int]], dict[str, Any], list[str]]] = {
    "bias_act": (
        {"x": [2, 3, 4, 5], "b": [3]},
        {"act": "lrelu", "clamp": 2},
        ["stock_node", "stepwise"],
    ),
    "conv1d": (
        {"input": [2, 3, 9], "weight": [4, 3, 3], "bias": [4]},
        {"padding": 1},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv2d": (
        {"input": [2, 3, 5, 6], "weight": [4, 3, 3, 3], "bias": [4]},
        {"padding": 1},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv3d": (
        {"input": [2, 2, 4, 3, 4], "weight": [3, 2, 2, 2, 3], "bias": [3]},
        {"padding": 1},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv_transpose1d": (
        {"input": [2, 3, 5], "weight": [3, 2, 3], "bias": [2]},
        {"stride": 2},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv_transpose2d": (
        {"input": [2, 3, 3, 4], "weight": [3, 2, 3, 3], "bias": [2]},
        {"stride": 2, "padding": 1, "output_padding": 1},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv_transpose3d": (
        {"input": [1, 2, 2, 3, 2], "weight": [2, 3, 2, 2, 3], "bias": [3]},
        {"stride": 2, "output_padding": [1, 0, 1]},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv1d_input": (
        {"weight": [2, 3, 3], "grad_output": [2, 2, 3]},
        {"input_size": [2, 3, 8], "stride": 2},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv2d_input": (
        {"weight": [2, 3, 3, 3], "grad_output": [2, 2, 2, 2]},
        {"input_size": [2, 3, 6, 6], "stride": 2},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv3d_input": (
        {"weight": [2, 2, 2, 2, 2], "grad_output": [1, 2, 2, 1, 2]},
        {"input_size": [1, 2, 4, 3, 5], "stride": 2},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv1d_weight": (
        {"input": [2, 3, 8], "grad_output": [2, 2, 3]},
        {"weight_size": [2, 3, 3], "stride": 2},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv2d_weight": (
        {"input": [2, 3, 6, 6], "grad_output": [2, 2, 2, 2]},
        {"weight_size": [2, 3, 3, 3], "stride": 2},
        ["stock_node", "depthwise", "stock"],
    ),
    "conv3d_weight": (
        {"input": [1, 2, 4, 3, 5], "grad_output": [1, 2, 2, 1, 2]},
        {"weight_size": [2, 2, 2, 2, 2], "stride": 2},
        ["stock_node", "depthwise", "stock"],
    ),
    "filtered_lrelu": (
        {"x": [2, 2, 3, 4], "fu": [4], "fd": [4], "b": [2]},
        {"up": 2, "down": 2, "padding": [3, 2, 3, 2], "gain": 0.25, "clamp": 0.6},
        ["pieces", "planes"],
    ),
    "upfirdn2d": (
        {"x": [2, 2, 4, 5], "f": [4, 4]},
        {"up": 2, "padding": [2, 1, 2, 1]},
        ["at_once", "pieces"],
    ),
    "filter2d": ({"x": [2, 2, 4, 5], "f": [4, 3]}, {}, ["at_once", "pieces"]),
    "upsample2d": ({"x": [2, 2, 4, 5], "f": [4, 4]}, {}, ["at_once", "pieces"]),
    "downsample2d": ({"x": [2, 2, 4, 6], "f": [4, 4]}, {}, ["at_once", "pieces"]),
    "setup_filter": ({"f": [4]}, {}, ["at_once", "pieces"]),
    "lowpass_filter": ({}, {"taps": 12, "cutoff": 2, "width": 12, "rate": 32}, []),
    "modulated_conv2d": (
        {"x": [2, 3, 3, 4], "weight": [2, 3, 3, 3], "styles": [2, 3], "noise": [2, 1, 3, 4]},
        {"padding": 1},
        ["stock_node", "direct", "slabs"],
    ),
    "conv2d_resample": (
        {"x": [2, 2, 3, 4], "w": [3, 2, 3, 3], "f": [4, 4]},
        {"up": 2, "padding": 1, "flip_weight": False},
        [],
    ),
    "grid_sample": (
        {"input": [2, 3, 4, 5], "grid": [2, 3, 4, 2]},
        {},
        ["flat", "rows", "shares", "stock", "planes", "in_place"],
    ),
    "spline_coefficients": ({"x": [2, 2, 4, 5]}, {}, ["pieces"]),
}
