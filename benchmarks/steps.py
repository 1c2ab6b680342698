"""The training steps that are timed. steps.R has the same ones.

With y the op's result, each step differentiates |y|^2 / 2, whose gradient in y is y itself. So a
step is nonlinear, yet spends its time in the op alone.
"""

import functools
import math
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional, grad

import networks
import plain
import stylegan2
import styleganfix

Workload = dict[str, Any]
Step = Callable[[], Sequence[Tensor]]
Op = Callable[..., Tensor]

_TENSORS = "input", "weight", "bias", "grad_output", "grid"

# How many convolution-sized passes a step needs at the least, with and without a frozen filter.
PASSES = {"penalty": (6, 4), "meta": (6, 6), "first order": (3, 2), "inference": (1, 1)}
PASSES |= {"fixed-grid penalty": (4, 4), "fixed grid": (2, 2)}


def step_names(work: Workload) -> list[str]:
    if work["call"] in networks.NETWORKS:
        return networks.NETWORKS[work["call"]][1]
    if work["call"] == "stylegan2":
        return ["R1", "path length", "plain discriminator"]
    if work["call"] == "grid_sample":
        return ["penalty", "first order", "fixed-grid penalty", "fixed grid", "inference"]
    if "grad_output" in work:
        return ["first order"]
    return ["penalty", *["meta"] * (not work.get("frozen")), "first order", "inference"]


def make_steps(work: Workload, name: str, device: str) -> tuple[Step, Step]:
    """Stock's step and ours, on the same inputs."""
    if work["call"] in networks.NETWORKS:
        return networks.make_step(work, name, False), networks.make_step(work, name, True)
    if work["call"] == "stylegan2":
        return _network_step(plain, work, name, device), _network_step(
            styleganfix, work, name, device
        )
    tensors = _tensors(work, device)
    stock = getattr(functional, work["call"], None) or getattr(grad, work["call"])
    ours = getattr(styleganfix, work["call"])
    return _op_step(stock, work, name, tensors), _op_step(ours, work, name, tensors)


def least_work(work: Workload, name: str) -> tuple[float, float]:
    """The floating-point operations and the bytes of a step that is done directly."""
    tensors = _tensors(work, "meta")
    y = getattr(styleganfix, work["call"])(**tensors, **work.get("args", {}))
    if "grid" in tensors:
        taps = {"nearest": 1, "bicubic": 4}.get(work.get("args", {}).get("mode"), 2)
        products = y.numel() * taps ** work["grid"][-1]
    else:
        narrow = tensors["input"] if "transpose" in work["call"] else tensors.get("grad_output", y)
        products = narrow.numel() * math.prod(tensors.get("weight", y).shape[1:])
    passes = PASSES[name][bool(work.get("frozen"))]
    return 2 * products * passes, 4 * sum(x.numel() for x in [y, *tensors.values()]) * passes


def _tensors(work: Workload, device: str) -> dict[str, Tensor]:
    torch.manual_seed(0)
    names: list[str] = [name for name in _TENSORS if name in work]
    tensors = {name: torch.randn(work[name], device=device) for name in names}
    if "weight" in work:
        tensors["weight"] /= math.sqrt(math.prod(work["weight"][1:]))
    if work.get("layout") == "channels_last":
        for name in tensors.keys() & {"input", "weight"}:
            tensors[name] = tensors[name].movedim(1, -1).contiguous().movedim(-1, 1)
    if work.get("points") == "random":
        tensors["grid"].uniform_(-1, 1)
    elif work.get("points") == "warp":
        axes = [torch.linspace(-1, 1, n, device=device) for n in work["grid"][1:-1]]
        lattice = torch.stack(torch.meshgrid(axes, indexing="ij")[::-1], -1)
        tensors["grid"] = lattice + 0.02 * tensors["grid"]
    if "grid" in tensors:
        # Within rounding of a pixel edge, stock's first and second derivatives take different
        # sides. Odd multiples of 2^-13 are never that close.
        tensors["grid"] = ((tensors["grid"] * 4096).floor() + 0.5) / 4096
    return tensors


def _op_step(op: Op, work: Workload, name: str, tensors: dict[str, Tensor]) -> Step:
    settings = {"align_corners": False} if "grid" in work else {}
    op = functools.partial(op, **settings | work.get("args", {}))
    if work.get("autocast"):
        op = torch.autocast(tensors["input"].device.type, torch.bfloat16)(op)
    fixed = {"weight"} if work.get("frozen") else {"grid"} if "fixed" in name else set()
    args = {key: x.detach().requires_grad_(key not in fixed) for key, x in tensors.items()}
    leaves = [x for x in args.values() if x.requires_grad]

    def inference() -> Sequence[Tensor]:
        with torch.no_grad():
            return [op(**args)]

    def backward(y: Tensor) -> Sequence[Tensor]:
        y.backward(y.detach())
        found = [x.grad for x in leaves if x.grad is not None]
        for x in leaves:
            x.grad = None
        return found

    def first_order() -> Sequence[Tensor]:
        return backward(op(**args))

    def penalty() -> Sequence[Tensor]:
        y = op(**args)
        through = args["grid" if "grid" in work and not fixed else "input"]
        (slope,) = torch.autograd.grad(y, through, y, create_graph=True)
        return backward(slope)

    def meta() -> Sequence[Tensor]:
        y = op(**args)
        (slope,) = torch.autograd.grad(y, args["weight"], y, create_graph=True)
        y = op(**args | {"weight": args["weight"] - slope / y.numel()})
        return torch.autograd.grad(y, args["weight"], y)

    steps = {"inference": inference, "meta": meta}
    return steps.get(name, penalty if "penalty" in name else first_order)


def _network_step(ops: ModuleType, work: Workload, name: str, device: str) -> Step:
    torch.manual_seed(0)
    widths, batch = work["widths"], work["batch"]
    size = 2 << len(widths)
    network: torch.nn.Module
    if name == "path length":
        network = stylegan2.Generator(ops, widths, widths[0], 3).to(device)
    else:
        network = stylegan2.Discriminator(ops, widths, 3).to(device)
    images = torch.randn(batch, 3, size, size, device=device, requires_grad=name == "R1")
    w = torch.randn(batch, widths[0], device=device, requires_grad=True)

    def step() -> Sequence[Tensor]:
        with torch.autocast(device, enabled=work.get("autocast", False)):
            output = network(w if name == "path length" else images).float()
        if name == "path length":
            loss = stylegan2.path_lengths(output, w, images).square().mean()
        else:
            loss = stylegan2.r1_penalty(output, images) if name == "R1" else output.mean()
        network.zero_grad()
        loss.backward()
        # Where only a constant slope depends on a parameter, stock gives zeros and we give none.
        return [torch.zeros_like(p) if p.grad is None else p.grad for p in network.parameters()]

    return step
