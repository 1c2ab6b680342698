from definitions import upfirdn


def upfirdn2d(x, f, up=1, down=1, padding=0, flip_filter=False, gain=1, impl="cuda"):
    return upfirdn(x, f, up, down, padding, flip_filter, gain)


def upsample2d(x, f):
    return upfirdn2d(x, f, up=2, padding=[2, 1, 2, 1], gain=4)
