import torch
from definitions import sample_weights
from torch_utils import misc, persistence


@misc.profiled
def modulated_conv2d(x, w, s, demodulate=True, padding=0, input_gain=None):
    if demodulate:
        w = torch.nn.functional.normalize(w, dim=(1, 2, 3)) * w[0].numel() ** 0.5
        s = s / s.norm() * s.numel() ** 0.5
    x = x if input_gain is None else x * input_gain[..., None, None]
    pairs = zip(x, sample_weights(w, s, demodulate))
    return torch.stack([torch.conv2d(*pair, padding=padding) for pair in pairs])


@persistence.persistent_class
class Layer:
    def run(x, w, s):
        return modulated_conv2d(x=x, w=w, s=s, padding=(2, 1), input_gain=s[0])
