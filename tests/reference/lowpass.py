"""The oracle of `lowpass_filter`, from SciPy's window and Bessel function."""

import numpy as np
from scipy import signal, special

from .autodiff import Vector


def evaluate(call, args, inputs):
    taps, cutoff, rate = args["taps"], args["cutoff"], args["rate"]
    shape = signal.kaiser_beta(signal.kaiser_atten(taps, 2 * args["width"] / rate))
    window = signal.windows.kaiser(taps, shape)
    cycles = (np.arange(taps) - (taps - 1) / 2) * cutoff / rate
    if args.get("radial"):
        phase = np.maximum(2 * np.pi * np.hypot(cycles, cycles[:, None]), 1e-30)
        f = special.j1(phase) / phase * window * window[:, None]
    else:
        f = np.sinc(2 * cycles) * window
    return Vector((f / f.sum()).astype(np.float32)), list(f.shape)
