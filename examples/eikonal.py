"""Fits a signed distance field to points on a torus, with a tri-plane and an eikonal loss.

The data give only the surface. The loss on the field's gradient fills in the distances, and
training it differentiates the sampler twice. The planes are read as B-splines, whose gradient
is smooth across pixels. With `--picture`, it draws the true field and, to its right, the fit.
"""

import argparse
import math
from collections.abc import Callable

import torch
from PIL import Image
from torch import Tensor, nn

import styleganfix

MAJOR, MINOR = 0.55, 0.2
SIZE = 12
# The padding bends a spline in its outermost cell, so the points stay one control point inside.
INSIDE = (SIZE - 3) / (SIZE - 1)


def true_distance(points: Tensor) -> Tensor:
    return torch.hypot(torch.hypot(points[:, 0], points[:, 1]) - MAJOR, points[:, 2]) - MINOR


def surface(count: int) -> tuple[Tensor, Tensor]:
    """Random points on the torus, and their normals."""
    a, b = torch.rand(2, count) * 2 * math.pi
    ring = torch.stack([a.cos(), a.sin(), torch.zeros(count)], 1)
    normals = torch.stack([a.cos() * b.cos(), a.sin() * b.cos(), b.sin()], 1)
    return MAJOR * ring + MINOR * normals, normals


class Field(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.planes = nn.Parameter(0.01 * torch.randn(3, 8, SIZE, SIZE))
        self.decode = nn.Sequential(nn.Linear(8, 32), nn.Softplus(10), nn.Linear(32, 1))

    def forward(self, points: Tensor) -> Tensor:
        grid = torch.stack([points[:, pair] for pair in ([0, 1], [0, 2], [1, 2])])[:, None]
        features = styleganfix.grid_sample(self.planes, grid * INSIDE, "bspline", "border", True)
        correction: Tensor = self.decode(features.sum(0)[:, 0].T)[:, 0]
        return points.square().sum(1).sqrt() - 0.5 + correction


@torch.no_grad()
def draw(fields: list[Callable[[Tensor], Tensor]], path: str, size: int = 256) -> None:
    """One column for each field: a slice along the ring, and one across it. A band is 0.1 wide."""
    axis = torch.linspace(-1, 1, size)
    flat = torch.cartesian_prod(axis, axis, torch.zeros(1))
    points = torch.cat([flat, flat[:, [1, 2, 0]]])
    distance = torch.cat([field(points).reshape(-1, size) for field in fields], 1)[..., None]
    inside, outside = torch.tensor([230, 120, 60]), torch.tensor([110, 170, 240])
    shade = 0.8 + 0.2 * (distance * 2 * math.pi / 0.1).cos()
    Image.fromarray((torch.where(distance < 0, inside, outside) * shade).byte().numpy()).save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=600)
    parser.add_argument("--picture", help="a PNG file to write")
    options = parser.parse_args()
    steps = options.steps
    torch.manual_seed(0)
    field = Field()
    optimiser = torch.optim.Adam(field.parameters(), 0.01)
    probes = torch.rand(10_000, 3) * 2 - 1

    for step in range(steps + 1):
        if step % 100 == 0 or step == steps:
            error = (field(probes) - true_distance(probes)).abs().mean().item()
            print(f"step {step:4}  mean distance error {error:.4f}", flush=True)
        on, normals = surface(1000)
        points = torch.cat([on, torch.rand(3000, 3) * 2 - 1]).requires_grad_()
        distance = field(points)
        (slope,) = torch.autograd.grad(distance.sum(), points, create_graph=True)
        loss = 3 * distance[:1000].abs().mean() + (slope[:1000] - normals).square().mean()
        loss = loss + (slope.norm(dim=1) - 1).square().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    if options.picture:
        draw([true_distance, field], options.picture)


if __name__ == "__main__":
    main()
