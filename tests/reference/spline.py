"""The coefficients through the inverse of the sampler's own matrix at the pixels."""

import numpy as np

from .data import random_tensor
from .sampler import fold


def sampling_matrix(size, padding, aligned):
    matrix = np.zeros((size, size))
    for step, weight in ((-1, 1 / 6), (0, 4 / 6), (1, 1 / 6)):
        taps = fold(np.arange(size) + float(step), size, padding, aligned)[0]
        matrix += weight * (taps[:, None] == np.arange(size))
    return matrix


def evaluate(call, args, inputs):
    shape, y = args["x"]["shape"], inputs["x"]
    places = np.arange(len(y)).reshape(shape)
    for axis, size in list(enumerate(shape))[2:]:
        matrix = sampling_matrix(size, args.get("padding_mode", "zeros"), args.get("align_corners"))
        lines = np.moveaxis(places, axis, -1)[..., None]
        target, source, weights = np.broadcast_arrays(
            lines, lines.swapaxes(-1, -2), np.linalg.inv(matrix)
        )
        y = (y.take(source) * weights.ravel()).put(target, len(y))
    return y, shape


def random_case(rng):
    size = [rng.choice([1, 2, 3, 4, 7]) for _ in range(rng.randint(1, 3))]
    size[rng.randrange(len(size))] += rng.choice([0, 0, 14, 30])
    return "spline_coefficients", {
        "x": random_tensor(rng, [rng.randint(1, 2), rng.randint(1, 2), *size]),
        "padding_mode": rng.choice(["zeros", "border", "reflection"]),
        "align_corners": rng.random() < 0.5,
    }
