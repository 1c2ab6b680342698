"""Trains a small StyleGAN2-style GAN with R1 and path-length penalties, and draws its samples.

It learns scikit-learn's handwritten digits, or the images in a folder. It also runs under
`torchrun`, where each process takes a batch of its own.
"""

import argparse
import os
import time
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageOps
from torch import Tensor, distributed
from torch.nn.functional import interpolate, pad, softplus

import styleganfix
from stylegan2 import Discriminator, Generator, augment, path_lengths, r1_penalty

WIDTHS = [32, 24, 16]
SIZE = 16
LATENT = 32
BATCH = 32
PENALTY_EVERY = 4
TITLE_HEIGHT = 30


def load_digits() -> Tensor:
    from sklearn import datasets

    digits = torch.tensor(datasets.load_digits().images, dtype=torch.float32)[:, None]
    return interpolate(digits / 8 - 1, SIZE, mode="bilinear")


def load_folder(folder: Path) -> Tensor:
    images = []
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in Image.registered_extensions() and not path.name.startswith("."):
            try:
                with Image.open(path) as image:
                    images.append(as_pixels(image))
            except OSError as error:
                raise SystemExit(f"cannot read {path}: {error}") from None
    if not images:
        raise SystemExit(f"there are no images in {folder}")
    return torch.tensor(np.stack(images)).permute(0, 3, 1, 2).contiguous() / 127.5 - 1


def as_pixels(image: Image.Image) -> np.ndarray:
    """The central square, upright, in 8-bit colour on white."""
    image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) // 256).astype(np.uint8))
    square = ImageOps.fit(image.convert("RGBA"), (SIZE, SIZE))
    return np.asarray(Image.alpha_composite(Image.new("RGBA", square.size, "white"), square))[
        ..., :3
    ]


def titled(title: str, images: Tensor) -> np.ndarray:
    """Rows of 16 images under a title."""
    rows = pad(images.clamp(-1, 1), (1, 1, 1, 1)).unflatten(0, (-1, 16)).permute(0, 3, 1, 4, 2)
    pixels = ((rows.flatten(2, 3).flatten(0, 1) + 1) * 127.5).byte().expand(-1, -1, 3).cpu().numpy()
    head = Image.new("RGB", (3 * pixels.shape[1], TITLE_HEIGHT), "white")
    ImageDraw.Draw(head).text((6, 4), title, "black", font_size=18)
    return np.concatenate([np.asarray(head), pixels.repeat(3, 0).repeat(3, 1)])


def descend(loss: Tensor, network: torch.nn.Module, optimiser: torch.optim.Optimizer) -> None:
    parameters = list(network.parameters())
    optimiser.zero_grad()
    loss.backward(inputs=parameters)
    if distributed.is_available() and distributed.is_initialized():
        for gradient in (each.grad for each in parameters if each.grad is not None):
            distributed.all_reduce(gradient.div_(distributed.get_world_size()))
    optimiser.step()


def train(images: Tensor, steps: int, rank: int) -> Generator:
    device, colours = images.device, images.shape[1]
    torch.manual_seed(0)
    painter = Generator(styleganfix, WIDTHS, LATENT, colours).to(device)
    critic = Discriminator(styleganfix, WIDTHS, colours).to(device)
    average = Generator(styleganfix, WIDTHS, LATENT, colours).to(device).requires_grad_(False)
    average.load_state_dict(painter.state_dict())
    painter_optimiser, critic_optimiser = (
        torch.optim.Adam(each.parameters(), 0.01, betas=(0.0, 0.99)) for each in (painter, critic)
    )
    torch.manual_seed(1 + rank)
    mean_length, start = torch.zeros((), device=device), time.perf_counter()

    for step in range(steps):
        penalised = step % PENALTY_EVERY == 0
        w = painter.styles(torch.randn(BATCH, LATENT, device=device))
        fakes = painter(w)
        painter_loss = softplus(-critic(augment(styleganfix, fakes))).mean()
        if penalised:
            lengths = path_lengths(fakes, w, torch.randn_like(fakes))
            mean_length = mean_length.lerp(lengths.detach().mean(), 0.05)
            painter_loss = painter_loss + PENALTY_EVERY * (lengths - mean_length).square().mean()
        descend(painter_loss, painter, painter_optimiser)

        reals = images[torch.randint(len(images), (BATCH,))].requires_grad_(penalised)
        scores = critic(augment(styleganfix, reals))
        critic_loss = (
            softplus(-scores) + softplus(critic(augment(styleganfix, fakes.detach())))
        ).mean()
        if penalised:
            r1 = r1_penalty(scores, reals)
            critic_loss = critic_loss + PENALTY_EVERY * 0.05 * r1
        descend(critic_loss, critic, critic_optimiser)

        for mean, latest in zip(average.parameters(), painter.parameters()):
            mean.lerp_(latest.detach(), 0.05)
        if rank == 0 and (step % 200 == 0 or step == steps - 1):
            print(
                f"step {step + 1:4}/{steps}  {time.perf_counter() - start:4.0f} s"
                f"  generator {painter_loss.item():.2f}  discriminator {critic_loss.item():.2f}"
                f"  R1 {r1.item():.3f}  path length {mean_length.item():.3f}",
                flush=True,
            )
    return average


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=Path, help="a folder of images, in place of the digits")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--output", type=Path, default=Path("samples.png"))
    options = parser.parse_args()
    if (
        not options.output.parent.is_dir()
        or options.output.suffix not in Image.registered_extensions()
    ):
        parser.error(
            f"--output must name an image file in an existing folder, not {options.output}"
        )

    rank = int(os.environ.get("RANK", 0))
    on_gpu = torch.cuda.is_available()
    if "RANK" in os.environ:
        distributed.init_process_group("nccl" if on_gpu else "gloo")
    images = load_folder(options.images) if options.images else load_digits()
    images = images.to(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if on_gpu else "cpu")
    painter = train(images, options.steps, rank)
    if rank == 0:
        samples = painter(painter.styles(torch.randn(96, LATENT, device=images.device)))
        reals = images[torch.randint(len(images), (32,))]
        picture = np.concatenate([titled("Real", reals), titled("Generated", samples)])
        Image.fromarray(picture).save(options.output)
        print(f"Wrote {options.output}: two rows of real images, then six of samples.")
    if "RANK" in os.environ:
        distributed.destroy_process_group()


if __name__ == "__main__":
    main()
