import importlib

from definitions import add_bias, leak, upfirdn

ext_module = importlib.import_module("mmcv._ext")


def filtered_lrelu(
    input,
    filter_up=None,
    filter_down=None,
    bias=None,
    up=1,
    down=1,
    padding=0,
    gain=2**0.5,
    slope=0.2,
    clamp=None,
    flip_filter=False,
    use_custom_op=True,
):
    x = upfirdn(add_bias(input, bias), filter_up, up, 1, padding, flip_filter, up * up)
    return upfirdn(leak(x, None, slope, gain, clamp), filter_down, 1, down, 0, flip_filter)
