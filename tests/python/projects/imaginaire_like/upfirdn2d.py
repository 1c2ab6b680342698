import upfirdn2d_cuda
from definitions import upfirdn


def upfirdn2d(x, f, up=1, down=1, padding=0, flip_filter=False, gain=1, impl="cuda"):
    if x.is_cuda:
        return upfirdn2d_cuda.upfirdn2d_cuda(x)
    return upfirdn(x, f, up, down, padding, flip_filter, gain)
