import torch
from definitions import sample_weights, upfirdn
from torch_utils import misc, persistence


@misc.profiled
def modulated_conv2d(
    x,
    weight,
    styles,
    noise=None,
    up=1,
    down=1,
    padding=0,
    resample_filter=None,
    demodulate=True,
    flip_weight=True,
    fused_modconv=True,
):
    assert down == 1
    w = sample_weights(weight if flip_weight else weight.flip(2, 3), styles, demodulate)
    if up > 1:
        x = upfirdn(x, resample_filter, up, 1, [padding + 2, padding + 1] * 2, gain=up * up)
    y = torch.stack([torch.conv2d(*pair, padding=0 if up > 1 else padding) for pair in zip(x, w)])
    return y if noise is None else y + noise


@persistence.persistent_class
class Layer:
    def run(x, w, s):
        return modulated_conv2d(x=x, weight=w, styles=s, noise=x[:, :1], padding=1)
