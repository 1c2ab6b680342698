import importlib

from definitions import leak

ext_module = importlib.import_module("mmcv._ext")


def bias_act(
    input, bias=None, dim=1, act="linear", alpha=None, gain=None, clamp=None, use_custom_op=True
):
    slope, usual_gain = {"linear": (1, 1), "lrelu": (alpha or 0.2, 2**0.5)}[act]
    return leak(input, bias, slope, gain or usual_gain, clamp, dim)
