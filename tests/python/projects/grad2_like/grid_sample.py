import torch
from definitions import FirstOrderOnly
from pkg_resources import parse_version
from torch_utils import custom_ops

assert parse_version(torch.__version__) >= parse_version("1.11.0a")
extension = custom_ops.get_plugin("grad2", sources=["gridsample_cuda.cpp", "gridsample_cuda.cu"])


def grid_sample_2d(input, grid, padding_mode="zeros", align_corners=True):
    y = torch.nn.functional.grid_sample(input, grid, "bilinear", padding_mode, align_corners)
    return FirstOrderOnly.apply(y)


def grid_sample_3d(input, grid, padding_mode="zeros", align_corners=True):
    y = torch.nn.functional.grid_sample(input, grid, "bilinear", padding_mode, align_corners)
    return FirstOrderOnly.apply(y)
