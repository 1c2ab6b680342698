import torch
from definitions import upfirdn
from torch_utils import misc


@misc.profiled
def conv2d_resample(
    x, w, f=None, up=1, down=1, padding=0, groups=1, flip_weight=True, flip_filter=False
):
    if up > 1 or down > 1:
        # Both ends share the taps that the factors leave over.
        first = (len(f) + up - down) // 2
        edges = [padding + first, padding + len(f) - down - first] * 2
        x, padding = upfirdn(x, f, up, 1, edges, flip_filter, up * up), 0
    return torch.conv2d(x, w if flip_weight else w.flip(2, 3), None, down, padding, 1, groups)
