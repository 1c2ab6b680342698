"""Whole networks and training iterations. networks.R has those that R can run."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

import plain
import stylegan2
import styleganfix

Workload = dict[str, Any]
Step = Callable[[], Sequence[Tensor]]


def _block(layers: Any, style: str, before: int, after: int) -> list[nn.Module]:
    """Layers that halve an image's sides."""
    conv, relu = layers.Conv2d, nn.LeakyReLU(0.2)
    if style == "DCGAN":
        return [conv(before, after, 4, 2, 1), relu]
    if style == "strided":
        return [conv(before, after, 3, 2, 1), relu]
    if style == "separable":
        return [conv(before, after, 1), relu, conv(after, after, 3, 2, 1, groups=after), relu]
    if style == "VGG":
        return [
            conv(before, after, 3, 1, 1),
            relu,
            conv(after, after, 3, 1, 1),
            relu,
            nn.AvgPool2d(2),
        ]
    blur = conv(after, after, 4, 2, 1, groups=after, bias=False).requires_grad_(False)
    nn.init.constant_(blur.weight, 1 / 16)
    return [conv(before, after, 3, 1, 1), relu, blur]


def _critic(layers: Any, work: Workload, outputs: int = 1) -> nn.Module:
    widths = work["widths"]
    pairs = zip([3, *widths], widths)
    blocks = [each for a, b in pairs for each in _block(layers, work["style"], a, b)]
    head = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(widths[-1], outputs)
    return nn.Sequential(*blocks, *head)


def _switched(work: Workload, is_ours: bool, make: Callable[[Any], nn.Module]) -> nn.Module:
    """A network that is switched to our ops in the workload's `way`, unless that is `patch`."""
    way = work.get("way", "convert") if is_ours else "stock"
    network = make(styleganfix.nn if way == "layers" else nn)
    return styleganfix.convert(network) if way == "convert" else network


def _descend(loss: Tensor, optimiser: torch.optim.Optimizer) -> list[Tensor]:
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    return [loss.detach()]


def critic(work: Workload, name: str, is_ours: bool) -> Step:
    network = _switched(work, is_ours, lambda layers: _critic(layers, work))
    x = torch.randn(work["batch"], 3, work["size"], work["size"], requires_grad=name == "penalty")
    is_patched = is_ours and work.get("way") == "patch"

    def step() -> Sequence[Tensor]:
        with styleganfix.patch() if is_patched else contextlib.nullcontext():
            scores = network(x)
        network.zero_grad()
        (stylegan2.r1_penalty(scores, x) if name == "penalty" else scores.mean()).backward()
        return [each.grad for each in network.parameters() if each.grad is not None]

    return step


def wgan_gp(work: Workload, name: str, is_ours: bool) -> Step:
    """Five critic steps with the penalty, then one generator step."""

    def generator(layers: Any) -> nn.Module:
        widths = work["widths"][::-1]
        ups = (layers.ConvTranspose2d(a, b, 4, 2, 1) for a, b in zip(widths, [*widths[1:], 3]))
        return nn.Sequential(*(each for up in ups for each in (nn.ReLU(), up)), nn.Tanh())

    judge = _switched(work, is_ours, lambda layers: _critic(layers, work))
    maker = _switched(work, is_ours, generator)
    optimisers = [torch.optim.Adam(each.parameters(), 1e-4) for each in (judge, maker)]
    side = work["size"] >> len(work["widths"])
    z = torch.randn(work["batch"], work["widths"][-1], side, side)
    real = torch.randn(work["batch"], 3, work["size"], work["size"])

    def step() -> Sequence[Tensor]:
        for _ in range(5):
            with torch.no_grad():
                fake = maker(z)
            between = ((real + fake) / 2).requires_grad_()
            (slope,) = torch.autograd.grad(judge(between).sum(), between, create_graph=True)
            penalty = (slope.flatten(1).norm(dim=1) - 1).square().mean()
            _descend(judge(fake).mean() - judge(real).mean() + 10 * penalty, optimisers[0])
        return _descend(-judge(maker(z)).mean(), optimisers[1])

    return step


def maml(work: Workload, name: str, is_ours: bool) -> Step:
    """Five-way tasks with one inner step, by a loop with autograd or by `torch.func`."""

    def learner(layers: Any) -> nn.Module:
        stride, body = work["stride"], list[nn.Module]()
        for before in (1, 64, 64, 64):
            body += [layers.Conv2d(before, 64, 3, stride, 1), nn.GroupNorm(1, 64), nn.ReLU()]
            body += [nn.MaxPool2d(2)] * (stride == 1)
        return nn.Sequential(*body, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, 5))

    network = _switched(work, is_ours, learner)
    start: dict[str, Tensor] = dict(network.named_parameters())
    tasks, labels = torch.randn(work["tasks"], 2, 5, 1, 28, 28), torch.arange(5)

    def loss(weights: dict[str, Tensor], x: Tensor) -> Tensor:
        return functional.cross_entropy(torch.func.functional_call(network, weights, x), labels)

    def slopes(weights: dict[str, Tensor], x: Tensor) -> dict[str, Tensor]:
        found = torch.autograd.grad(loss(weights, x), [*weights.values()], create_graph=True)
        return dict(zip(weights, found))

    def adapted_loss(weights: dict[str, Tensor], task: Tensor) -> Tensor:
        found = (slopes if name == "autograd" else torch.func.grad(loss))(weights, task[0])
        return loss({key: w - 0.1 * found[key] for key, w in weights.items()}, task[1])

    def step() -> Sequence[Tensor]:
        if name == "autograd":
            total = torch.stack([adapted_loss(start, task) for task in tasks]).sum()
            return torch.autograd.grad(total, [*start.values()])
        weights, outer = {k: w.detach() for k, w in start.items()}, torch.func.grad(adapted_loss)
        if name == "func.grad":
            return [each for task in tasks for each in outer(weights, task).values()]
        return [*torch.func.vmap(outer, (None, 0))(weights, tasks).values()]

    return step


def eikonal(work: Workload, name: str, is_ours: bool) -> Step:
    """A distance field on three planes, with a small decoder."""
    sample: Any = styleganfix.grid_sample if is_ours else functional.grid_sample
    planes = nn.Parameter(0.1 * torch.randn(3, work["channels"], work["size"], work["size"]))
    decoder = nn.Sequential(nn.Linear(work["channels"], 32), nn.Softplus(), nn.Linear(32, 1))
    optimiser = torch.optim.Adam([planes, *decoder.parameters()], 1e-4)
    points = ((torch.randint(-4096, 4096, (work["points"], 3)) + 0.5) / 4096).requires_grad_()

    def step() -> Sequence[Tensor]:
        grid = torch.stack([points[:, :2], points[:, 1:], points[:, ::2]])[:, None]
        distance = decoder(sample(planes, grid, align_corners=False).sum(0)[:, 0].T)
        (slope,) = torch.autograd.grad(distance.sum(), points, create_graph=True)
        return _descend(distance.abs().mean() + (slope.norm(dim=1) - 1).square().mean(), optimiser)

    return step


def lazy_stylegan2(work: Workload, name: str, is_ours: bool) -> Step:
    """Sixteen iterations, with one R1 step and two path-length steps among them."""
    ops, widths, batch = styleganfix if is_ours else plain, work["widths"], work["batch"]
    maker, judge = stylegan2.Generator(ops, widths, 64, 3), stylegan2.Discriminator(ops, widths, 3)
    making, judging = (torch.optim.Adam(each.parameters(), 1e-4) for each in (maker, judge))
    z, real = torch.randn(batch, 64), torch.randn(batch, 3, *[2 << len(widths)] * 2)

    def step() -> Sequence[Tensor]:
        for i in range(16):
            with torch.no_grad():
                fake = maker(maker.styles(z))
            scores = torch.cat([judge(fake), -judge(real)])
            found = _descend(functional.softplus(scores).mean(), judging)
            judge.requires_grad_(False)
            _descend(functional.softplus(-judge(maker(maker.styles(z)))).mean(), making)
            judge.requires_grad_(True)
            if i % 8 == 0:
                w = maker.styles(z)
                _descend(stylegan2.path_lengths(maker(w), w, real).square().mean(), making)
        images = real.clone().requires_grad_()
        return found + _descend(stylegan2.r1_penalty(judge(images), images), judging)

    return step


# For each network: what makes its steps, and their names.
NETWORKS: dict[str, tuple[Callable[[Workload, str, bool], Step], list[str]]] = {
    "critic": (critic, ["plain", "penalty"]),
    "wgan_gp": (wgan_gp, ["iteration"]),
    "maml": (maml, ["autograd", "func.grad", "func.vmap"]),
    "eikonal": (eikonal, ["iteration"]),
    "lazy_stylegan2": (lazy_stylegan2, ["16 iterations"]),
}


def make_step(work: Workload, name: str, is_ours: bool) -> Step:
    torch.manual_seed(0)
    return NETWORKS[work["call"]][0](work, name, is_ours)
