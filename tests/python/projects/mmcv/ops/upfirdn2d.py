import importlib

from definitions import upfirdn

ext_module = importlib.import_module("mmcv._ext")


def upfirdn2d(
    input, filter, up=1, down=1, padding=0, flip_filter=False, gain=1, use_custom_op=True
):
    return upfirdn(input, filter, up, down, padding, flip_filter, gain)
