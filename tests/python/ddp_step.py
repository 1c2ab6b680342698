"""One of two processes that take a step whose loss is an R1 penalty alone."""

import copy
import os
import sys
import warnings
from pathlib import Path

import torch
from torch import distributed, nn

sys.path.append(str(Path(__file__).parents[2] / "python"))

import styleganfix  # noqa: E402


def step(model, images):
    images = images.clone().requires_grad_()
    scores = model(images)
    (slope,) = torch.autograd.grad(scores.sum(), images, create_graph=True)
    (slope.square().sum() / len(images)).backward()


folder, rank = Path(sys.argv[1]), int(sys.argv[2])
os.environ["GLOO_SOCKET_IFNAME"] = "lo"
warnings.filterwarnings("error", "Grad strides")
distributed.init_process_group("gloo", (folder / "store").as_uri(), rank=rank, world_size=2)
torch.manual_seed(0)
for layout in (torch.contiguous_format, torch.channels_last):
    layers = [
        nn.Conv2d(3, 4, 3, stride=2),
        nn.Softplus(),
        nn.ConvTranspose2d(4, 2, 3),
        nn.Softplus(),
    ]
    stock = nn.Sequential(*layers, nn.Conv2d(2, 2, 1, bias=False)).double().to(memory_format=layout)
    ours = styleganfix.convert(copy.deepcopy(stock))
    images = torch.randn(4, 3, 9, 9, dtype=torch.float64)
    step(stock, images)
    shared = nn.parallel.DistributedDataParallel(ours)
    step(shared, images.chunk(2)[rank])
    for found, expected in zip(ours.parameters(), stock.parameters()):
        torch.testing.assert_close(found.grad, expected.grad)
        assert found.grad.stride() == found.stride()
distributed.barrier()
# Gloo's threads sometimes abort an interpreter that is shutting down.
os._exit(0)
