"""Draws ordinary layers and sampler calls at random."""

import math
import random

from steps import Workload

WIDTHS = [8, 16, 24, 32, 48, 64, 96, 128, 192, 256]


def _sizes(rng: random.Random, pixels: float, rank: int, least: int) -> list[int]:
    side = pixels ** (1 / rank)
    return [max(least, round(side * rng.uniform(0.85, 1.15))) for _ in range(rank)]


def layer(rng: random.Random) -> Workload:
    """A convolution of about 30 thousand to 4 million values, and at most 1.5 billion products."""
    kinds = ["dense", "strided", "transposed", "1x1", "RGB", "grouped", "depthwise", "blur"]
    kind, rank = rng.choice(kinds), rng.choice([1, 2, 2, 2, 2, 3])
    before, after = rng.choice(WIDTHS), rng.choice(WIDTHS)
    kernel, stride, groups = rng.choice([3, 3, 5] if rank < 3 else [3]), 1, 1
    if kind in ("strided", "transposed"):
        kernel, stride = rng.choice([3, 4]), 2
    elif kind == "1x1":
        kernel = 1
    elif kind == "RGB":
        before, after = rng.choice([(3, after), (before, 3)])
        kernel = rng.choice([1, 3])
    elif kind == "grouped":
        groups = rng.choice([2, 4, 8])
    elif kind == "depthwise":
        after = groups = before
        kernel, stride = rng.choice([3, 5, 7] if rank < 3 else [3]), rng.choice([1, 1, 2])
    elif kind == "blur":
        before = after = groups = rng.choice([3, before])
        rank, kernel, stride = 2, 4, rng.choice([1, 2])
    batch = rng.choice([1, 2, 4, 8, 16, 32])
    values = 2 ** rng.uniform(15, 22) / max(before, after)
    values = min(values, 1.5e9 / (before * after / groups * kernel**rank))
    is_transposed = kind == "transposed"
    size = _sizes(rng, values / batch / (2**rank if is_transposed else 1), rank, kernel)
    filters = [before, after] if is_transposed else [after, before // groups]
    work: Workload = {
        "kind": kind,
        "call": f"conv{'_transpose' * is_transposed}{rank}d",
        "input": [batch, before, *size],
        "weight": [*filters, *[kernel] * rank],
        "args": {"stride": stride, "padding": (kernel - 1) // 2, "groups": groups},
        "frozen": kind == "blur",
        "autocast": rng.random() < 0.25,
    }
    if kind != "blur" and rng.random() < 0.7:
        work["bias"] = [after]
    return work | ({"layout": "channels_last"} if rank > 1 and rng.random() < 0.3 else {})


def sampler(rng: random.Random) -> Workload:
    """A warp of an image, or a list of random points in one."""
    rank, batch = rng.choice([2, 2, 2, 3]), rng.choice([1, 2, 3, 4, 8])
    channels = rng.choice([1, 3, 3, 8, 16, 32, 64])
    size = _sizes(rng, 2 ** rng.uniform(14, 21) / batch / (channels + 2), rank, 4)
    is_warp = rng.random() < 0.5
    count = round(math.prod(size) * 2 ** rng.uniform(-2, 1))
    modes = ["bilinear"] * 4 + ["nearest"] + ["bicubic"] * (rank == 2)
    work: Workload = {
        "kind": "sampler",
        "call": "grid_sample",
        "input": [batch, channels, *size],
        "grid": [batch, *(size if is_warp else [*[1] * (rank - 1), count]), rank],
        "points": "warp" if is_warp else "random",
        "args": {
            "mode": rng.choice(modes),
            "padding_mode": rng.choice(["zeros", "zeros", "border", "reflection"]),
        },
        "autocast": rng.random() < 0.15,
    }
    return work | ({"layout": "channels_last"} if rng.random() < 0.25 else {})


def workloads(seed: int, count: int) -> list[Workload]:
    """Three layers for each sampler call."""
    rng = random.Random(seed)
    return [sampler(rng) if i % 4 == 3 else layer(rng) for i in range(count)]
