"""The commands `convert` and `generate`."""

import argparse
import io
import math
import re
import sys
import time
from pathlib import Path

import torch

from .._generated.network.synthesis import picture_levels
from .._runtime.errors import refuse
from . import Generator, files, load_generator

_NETWORK = "a .pkl of stylegan2-ada-pytorch or stylegan3, or a converted file"
# A batch has about this many pixels, which bounds its memory.
_BATCH_PIXELS = 512 * 512


def add_to(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND")
    about = "write a trained generator as a safetensors file, which R can load too"
    command = commands.add_parser("convert", help=about, description=about)
    command.add_argument("network", type=Path, help=_NETWORK)
    command.add_argument("out", type=Path, help="the file to write, such as network.safetensors")
    command.set_defaults(run=convert)

    about = "draw a grid of pictures with a trained generator"
    command = commands.add_parser("generate", help=about, description=about)
    add = command.add_argument
    add("network", type=Path, help=_NETWORK)
    add("--seeds", type=read_seeds, default="0-15", help="such as 0-3,42 (default: %(default)s)")
    add("--out", type=Path, required=True, help="the picture to write, such as grid.png")
    add("--columns", type=int, help="pictures in a row (default: a square grid)")
    add("--class", type=int, dest="label", help="the class from 0, if the generator has classes")
    add("--trunc", type=float, default=1.0, help="truncation: 0 is the average, 1 (default) none")
    add("--noise-mode", choices=["const", "random", "none"], default="const", help="default: const")
    add("--device", help="such as cpu or cuda:1 (default: cuda if there is one)")
    command.set_defaults(run=generate)


def read_seeds(text: str) -> list[int]:
    seeds: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r" *(\d+)(?:-(\d+))? *", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (1, 0)
        if not first <= last < 2**32:
            raise argparse.ArgumentTypeError(
                f'"{part}" is not a seed from 0 to 4294967295, or a rising range such as 0-15'
            )
        seeds += range(first, last + 1)
    return seeds


def load_for(network: Path, out: Path) -> Generator:
    """Load a generator, once it is clear that the result has somewhere to go."""
    files.check_target(out)
    if out.exists() and out.samefile(network):
        refuse(f'"{out}" is the network itself, which would be lost. Name another file.')
    print(f"Reading {network}", file=sys.stderr, flush=True)
    return load_generator(network)


def convert(options: argparse.Namespace) -> None:
    g = load_for(options.network, options.out)
    g.save(options.out)
    kind, size = type(g.synthesis).__name__, g.img_resolution
    classes = f", {g.c_dim} classes" if g.c_dim else ""
    print(f"Wrote {options.out}: {kind}, {size} x {size} pixels{classes}")


def labels_for(g: Generator, label: int | None) -> torch.Tensor:
    if g.c_dim == 0 and label is not None:
        refuse(f"This generator has no classes, but --class is {label}.")
    if g.c_dim > 0 and label not in range(g.c_dim):
        refuse(f"This generator has {g.c_dim} classes: give --class, from 0 to {g.c_dim - 1}.")
    return torch.tensor([[float(each == label) for each in range(g.c_dim)]])


def usable_device(name: str | None) -> torch.device:
    try:
        return torch.zeros(
            1, device=name or ("cuda" if torch.cuda.is_available() else "cpu")
        ).device
    except (RuntimeError, AssertionError, ImportError) as error:
        refuse(f"--device {name} cannot be used: {str(error).splitlines()[0]}")


def generate(options: argparse.Namespace) -> None:
    from PIL import Image

    seeds: list[int] = options.seeds
    columns = math.ceil(math.sqrt(len(seeds))) if options.columns is None else options.columns
    if columns < 1:
        refuse(f"--columns must be at least 1, not {columns}.")
    file_format = Image.registered_extensions().get(options.out.suffix.lower())
    if file_format not in Image.SAVE:
        refuse(f'--out must end as a picture does, such as in .png or .jpg, not "{options.out}".')
    device = usable_device(options.device)
    g = load_for(options.network, options.out).to(device)
    label, size = labels_for(g, options.label).to(device), g.img_resolution
    mode = {1: "L", 3: "RGB", 4: "RGBA"}.get(g.img_channels)
    if mode is None:
        refuse(f"A picture has 1, 3 or 4 channels, but this generator makes {g.img_channels}.")

    grid = Image.new(mode, (min(columns, len(seeds)) * size, -(-len(seeds) // columns) * size))
    batch, start = min(max(_BATCH_PIXELS // size**2, 1), 8), time.monotonic()
    for first in range(0, len(seeds), batch):
        z = g.latents(seeds[first : first + batch])
        with torch.no_grad():
            images = g(z, label.expand(len(z), -1), options.trunc, noise_mode=options.noise_mode)
        for i, levels in enumerate(picture_levels(images).byte().cpu().numpy(), first):
            picture = Image.frombytes(mode, (size, size), levels.tobytes())
            grid.paste(picture, (i % columns * size, i // columns * size))
        show_progress(first + len(z), len(seeds), time.monotonic() - start)
    encoded = io.BytesIO()
    grid.save(encoded, file_format)
    files.write_whole(options.out, encoded.getvalue())
    print(f"Wrote {options.out}")


def show_progress(done: int, total: int, seconds: float) -> None:
    left = f", {seconds / done * (total - done):.0f} s left" if done < total else ""
    end = "\r" if sys.stderr.isatty() and left else "\n"
    print(f"{done} of {total} pictures{left}".ljust(40), end=end, file=sys.stderr, flush=True)
