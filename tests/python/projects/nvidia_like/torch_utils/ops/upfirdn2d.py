from definitions import resample


def upfirdn2d(x, f, up=1, down=1, padding=0, flip_filter=False, gain=1, impl="cuda"):
    padding = [padding] * 4 if isinstance(padding, int) else list(padding)
    if len(padding) == 2:
        padding = [padding[0], padding[0], padding[1], padding[1]]
    return gain * resample(x, f, (up, up), (down, down), padding)


def upsample2d(x, f):
    return upfirdn2d(x, f, up=2, padding=[2, 1, 2, 1], gain=4)
