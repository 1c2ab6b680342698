import importlib

ext_module = importlib.import_module("mmcv._ext")


def fused_bias_leakyrelu(input, bias, negative_slope=0.2, scale=2**0.5):
    settings = {"act": 3, "grad": 0, "alpha": negative_slope, "scale": scale}
    return ext_module.fused_bias_leakyrelu(input, bias, bias[:0], **settings)
