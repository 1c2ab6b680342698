"""Makes inst/extdata/discs.safetensors, the small generator that the R examples load.

It is a StyleGAN2 of 32 pixels, fitted to draw a disc whose place, size and colour the latent sets.
"""

import sys
import tempfile
from pathlib import Path

import torch

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "python"), str(ROOT / "benchmarks")]

from support import snapshots  # noqa: E402

STEPS = 4000


def discs(z):
    knobs = (z / z.square().mean(1, keepdim=True).sqrt()).tanh()[:, :, None, None]
    axis = torch.linspace(-1, 1, 32)
    distance = torch.hypot(axis - 0.3 * knobs[:, :1], axis[:, None] - 0.3 * knobs[:, 1:2])
    inside = ((0.5 + 0.15 * knobs[:, 2:3] - distance) * 30).sigmoid()
    return inside * (1.1 + 0.7 * knobs[:, 3:]) - 0.8


def main():
    net = snapshots.generator("skip", widths=(16, 16, 12, 8), clamp=None)
    with tempfile.TemporaryDirectory() as folder:
        g = snapshots.loaded(net, Path(folder))
    groups = [{"params": each.parameters()} for each in (g.mapping, g.synthesis)]
    optimiser = torch.optim.Adam(groups)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [1.0, 0.04], STEPS)
    for step in range(1, STEPS + 1):
        z = torch.randn(16, g.z_dim)
        loss = (g(z) - discs(z)).square().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step} of {STEPS}: loss {loss.item():.4f}", flush=True)
    g.mapping.w_avg.copy_(g.mapping(torch.randn(10000, g.z_dim)).detach().mean([0, 1]))
    g.save(ROOT / "inst/extdata/discs.safetensors")


if __name__ == "__main__":
    main()
