import contextlib

import torch
from pkg_resources import parse_version

assert parse_version(torch.__version__) >= parse_version("1.11.0a")
enabled = False
weight_gradients_disabled = False


@contextlib.contextmanager
def no_weight_gradients():
    global weight_gradients_disabled
    weight_gradients_disabled = True
    yield
    weight_gradients_disabled = False


def conv2d(input, weight, bias=None, stride=1, padding=0, dilation=1, groups=1):
    settings = [stride] * 2, [padding] * 2, [dilation] * 2, False, [0, 0], groups
    return torch.convolution(input, weight, bias, *settings)
