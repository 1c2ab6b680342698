"""Learns ten synthetic images that teach a fresh network to read handwritten digits.

An inner optimiser trains a random network on the synthetic images. The outer one follows the
gradient of its error on real digits, back through that training, to the images.
"""

import argparse

import torch
from sklearn import datasets
from torch import Tensor
from torch.nn.functional import cross_entropy, elu

import styleganfix

INNER_STEPS = 5


def classify(images: Tensor, weights: list[Tensor]) -> Tensor:
    hidden = elu(styleganfix.conv2d(images, weights[0], padding=1))
    hidden = elu(styleganfix.conv2d(hidden, weights[1], stride=2, padding=1))
    return styleganfix.conv2d(hidden, weights[2]).flatten(1)


def taught_by(images: Tensor) -> list[Tensor]:
    """The weights of a random network after training on one image of each class."""
    weights = [
        torch.randn(16, 1, 3, 3) / 3,
        torch.randn(16, 16, 3, 3) / 12,
        torch.zeros(10, 16, 4, 4),
    ]
    weights = [each.requires_grad_() for each in weights]
    for _ in range(INNER_STEPS):
        loss = cross_entropy(classify(images, weights), torch.arange(10))
        slopes = torch.autograd.grad(loss, weights, create_graph=True)
        weights = [each - 0.2 * slope for each, slope in zip(weights, slopes)]
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=300)
    steps = parser.parse_args().steps
    torch.manual_seed(0)
    digits = datasets.load_digits()
    images = torch.tensor(digits.images, dtype=torch.float32)[:, None] / 8 - 0.6
    labels = torch.tensor(digits.target)
    synthetic = (0.3 * torch.randn(10, 1, 8, 8)).requires_grad_()
    optimiser = torch.optim.Adam([synthetic], 0.03)

    for step in range(steps + 1):
        weights = taught_by(synthetic)
        if step % 50 == 0 or step == steps:
            right = classify(images[1400:], weights).argmax(1) == labels[1400:]
            print(
                f"step {step:4}  accuracy on unseen digits {right.float().mean():.3f}", flush=True
            )
        batch = torch.randint(1400, (256,))
        optimiser.zero_grad()
        cross_entropy(classify(images[batch], weights), labels[batch]).backward(inputs=[synthetic])
        optimiser.step()


if __name__ == "__main__":
    main()
