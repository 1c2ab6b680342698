"""Compiles the Triton kernels for real cards, with no GPU, and fails if one spills registers."""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

os.environ.pop("TRITON_INTERPRET", None)
sys.path.append(str(Path(__file__).parents[1] / "python"))

import torch  # noqa: E402
import triton  # noqa: E402
from triton.backends.compiler import GPUTarget  # noqa: E402

import styleganfix  # noqa: E402
from styleganfix import _triton  # noqa: E402
from styleganfix._triton import launches  # noqa: E402
from styleganfix._triton.check import tiny_arguments  # noqa: E402
from styleganfix._triton.recording import Recording  # noqa: E402
from support.probe import kernels  # noqa: E402

CARDS = [75, 80, 90]
DTYPES = [torch.float32, torch.float16, torch.float64, torch.bfloat16]


def leaf(shape, dtype, channels_last=False):
    x = torch.zeros(shape, dtype=dtype)
    if channels_last:
        x = x.movedim(1, -1).contiguous().movedim(-1, 1)
    return x.requires_grad_()


def differentiate(y, leaves, orders):
    """Take each order of gradients, both with a graph and without."""
    for _ in range(orders):
        seed = torch.zeros_like(y, requires_grad=True)
        torch.autograd.grad(y, leaves, seed, retain_graph=True, allow_unused=True)
        y = torch.autograd.grad(y, leaves, seed, create_graph=True, allow_unused=True)[-1]
        if y is None or not y.requires_grad:
            return
        leaves = [seed, *leaves]


def sampler(size, mode, padding, rank, dtype, layout):
    channels, channels_last = layout
    x = leaf([size, channels, *[size + 1] * rank], dtype, channels_last)
    grid = leaf([size, *[size + 2] * rank, rank], dtype)
    y = styleganfix.grid_sample(x, grid, mode, padding, align_corners=channels % 2 == 1)
    differentiate(y, [x, grid], 3)


def activation(size, act, clamp, dtype, shape):
    channels, rank, channels_last = shape
    x = leaf([size + 1, channels, *[2 * size] * rank], dtype, channels_last)
    b = leaf([channels], dtype)
    differentiate(styleganfix.bias_act(x, b, act=act, clamp=clamp), [b, x], 2)


def resampling(size, taps, factors, dtype, layout):
    channels, channels_last = layout
    x = leaf([size, channels, 16 * size, 16 * size + size % 16], dtype, channels_last)
    f = None if taps is None else torch.zeros(taps)
    differentiate(styleganfix.upfirdn2d(x, f, *factors, padding=size), [x], 1)


def filtering(size, filters, dtype, is_coded):
    (up_taps, up), (down_taps, down) = filters
    fu, fd = (None if taps is None else torch.zeros(taps) for taps in (up_taps, down_taps))
    x, b = leaf([size, 4, 16 * size, 16 * size + size % 16], dtype), leaf([4], dtype)
    with torch.set_grad_enabled(is_coded):
        y = styleganfix.filtered_lrelu(x, fu, fd, b, up, down, 4 * size, clamp=256)
    differentiate(y, [x], int(is_coded))


def modulation(size, dtype, layout):
    channels, channels_last = layout
    x = leaf([size, channels, 2 * size, 2 * size], dtype, channels_last)
    w, styles = leaf([channels, channels, 1, 1], dtype), leaf([size, channels], dtype)
    noise = leaf([size, 1, 2 * size, 2 * size], dtype)
    differentiate(styleganfix.modulated_conv2d(x, w, styles, noise), [noise, x, styles], 1)


# Each call takes a size, and then one of each list of options.
CALLS = {
    sampler: [
        ["bilinear", "bicubic", "nearest", "bspline"],
        ["zeros", "reflection", "border"],
        [2, 3],
        DTYPES,
        [(32, True), (3, False), (5, True)],
    ],
    activation: [
        "lrelu linear relu tanh sigmoid elu selu softplus swish".split(),
        [256],
        DTYPES,
        [(64, 2, False), (64, 2, True), (3, 2, True), (5, 0, False)],
    ],
    resampling: [
        [(4, 4), 12, (12, 12), None],
        [(2, 1), (1, 2), (1, 1), ((3, 1), (2, 4))],
        DTYPES,
        [(64, False), (64, True), (3, True)],
    ],
    modulation: [DTYPES, [(8, False), (8, True), (3, True)]],
    filtering: [
        [
            ((12, 2), (12, 2)),
            ((24, 4), (12, 2)),
            ((12, 2), ((12, 12), 2)),
            ((24, 4), ((12, 12), 2)),
            ((None, 1), (None, 1)),
            ((18, 3), (6, 1)),
        ],
        DTYPES,
        [True, False],
    ],
}


def launches_of(call, *args):
    """The launches of a call, none of which runs. Each must be one that its check would reach."""
    found = []

    def prepare(fused, portable, usual, *given):
        real, tiny = [], []
        recording = Recording(fused, given, lambda *launch: real.append(launch))
        Recording(fused, tiny_arguments(fused, given), lambda variant, _: tiny.append(variant))
        for variant, _ in real:
            assert any(map(variant.serves, tiny)), f"no check for {call.__name__}{args}: {variant}"
        found.extend(real)
        with mock.patch.object(launches.Launch, "ready", lambda _: lambda *_: None):
            return recording.as_function()

    with kernels("triton"), mock.patch.multiple(_triton, runs_on=bool, prepare=prepare):
        call(*args)
    assert found
    return found


def build(launch, card):
    """Compile as a launch on that card would."""
    driver = SimpleNamespace(
        get_current_device=lambda: card,
        get_current_stream=lambda _: 0,
        get_current_target=lambda: GPUTarget("cuda", card, 32),
    )
    triton.runtime.driver.set_active(driver)
    with warnings.catch_warnings():
        # A user would see it at the first call.
        warnings.simplefilter("error", UserWarning)
        return launches.compile_for(*launch)


def with_huge_sizes(launch):
    """A launch whose sizes and strides all take 64 bits."""
    variant, args = launch
    return variant, [2**33 if type(x) is int else x for x in args]


def resources(compiled):
    """The registers of a thread, and the bytes that it keeps in memory instead."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(compiled.asm["cubin"])
        file.flush()
        command = [triton.knobs.nvidia.cuobjdump.path, "--dump-resource-usage", file.name]
        used = dict(re.findall(r"(\w+):(\d+)", subprocess.check_output(command, text=True)))
    return int(used["REG"]), int(used["STACK"]) + int(used["LOCAL"])


def each_option_once(options):
    count = max(map(len, options))
    return [[values[i % len(values)] for values in options] for i in range(count)]


def each_pair_once(options):
    """Choices among which every two options meet."""

    def pairs(chosen):
        return set(itertools.combinations(enumerate(chosen), 2))

    found, met, every = each_option_once(options)[:1], set(), list(itertools.product(*options))
    while not pairs(found[-1]) <= met:
        met |= pairs(found[-1])
        found.append(max(every, key=lambda chosen: len(pairs(chosen) - met)))
    return found[:-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="every pair of options, on every card")
    parser.add_argument("--only", default="", help="a pattern for the lines to build")
    settings = parser.parse_args()
    seen, faults, cards = set(), 0, itertools.cycle(CARDS)
    for call, options in CALLS.items():
        for chosen in (each_pair_once if settings.all else each_option_once)(options):
            title = " ".join(map(str, [call.__name__, *chosen]))
            if not re.search(settings.only, title):
                continue
            built = {}
            for launch, larger in zip(
                *(launches_of(call, n, *chosen) for n in (2, 16)), strict=True
            ):
                constants = dict(launch[0].constants)
                for card in CARDS if settings.all else [next(cards)]:
                    compiled = build(launch, card)
                    if build(larger, card) is not compiled:
                        faults += 1
                        print(f"{title}: compiled anew for another size: {constants}")
                    if compiled.hash not in seen:
                        built[compiled.hash] = registers, spilled = resources(compiled)
                        faults += spilled > 0
                        if spilled:
                            print(f"{title}: {spilled} bytes spill on sm_{card}: {constants}")
                    seen.add(compiled.hash)
            if list(chosen) == each_option_once(options)[0]:
                build(with_huge_sizes(launch), CARDS[-1])
            print(f"{title}: registers {[each[0] for each in built.values()]}", flush=True)
    print(f"Triton {triton.__version__} built {len(seen)} kernels, with {faults} faults")
    return int(faults > 0 or not seen)


if __name__ == "__main__":
    sys.exit(main())
