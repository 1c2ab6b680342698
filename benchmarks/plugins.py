"""Times styleganfix beside NVIDIA's compiled plugins, on a GPU and in float16.

Both sides run the code of a checkout of NVlabs/stylegan3, as it is and after `install()`, in one
process. Building the plugins takes nvcc and ninja, and the networks need SciPy and requests.
"""

import argparse
import contextlib
import functools
import importlib
import statistics
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

import torch
from torch import Tensor
from torch.utils import cpp_extension

import styleganfix
from measure import alternate, disagreement, peak_bytes

Step = Callable[[], object]

PLUGINS = ("bias_act", "upfirdn2d", "filtered_lrelu")
# A timing spans this many calls of an op, so that launches overlap as they do in a network.
CALLS = 10
# Rounding to float16 moves a few values across the kink, which changes their gradients.
TOLERANCE = 0.02


@dataclass(frozen=True)
class Run:
    """Where to run and for how long. A rehearsal has small sizes, on a CPU."""

    device: str
    seconds: float

    @property
    def is_rehearsal(self) -> bool:
        return self.device == "cpu"


def project(name: str) -> ModuleType:
    """A module of the checkout."""
    return importlib.import_module(name)


def op_file(name: str) -> ModuleType:
    return project(f"torch_utils.ops.{name}")


def build_plugins() -> None:
    """Stop unless each plugin builds, since the project's other path is far slower."""

    def load(name: str, **options: Any) -> None:
        # The project imports what it has built by name, which newer releases of torch do not allow.
        sys.modules[name] = usual(name, **options)

    usual = cpp_extension.load
    for name in PLUGINS:
        try:
            with mock.patch.object(cpp_extension, "load", load):
                op_file(name)._init()
            if op_file(name)._plugin is None:
                raise ImportError("the project chose its reference path")
        except Exception as error:
            sys.exit(f"NVIDIA's `{name}` plugin did not build, so nothing was timed: {error}")


class Forbidden:
    """Stands for a plugin while our side runs."""

    def __getattr__(self, name: str) -> Any:
        raise RuntimeError(f"The plugin's `{name}` ran after install(), in place of our kernel.")


@contextlib.contextmanager
def ours() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        styleganfix.install(quiet=True)
        stack.callback(styleganfix.uninstall)
        for name in PLUGINS:
            stack.enter_context(mock.patch.object(op_file(name), "_plugin", Forbidden()))
        yield


def compare(title: str, prepare: Callable[[], Step], calls: int, run: Run) -> None:
    """Print the times and peak memory of a step, which `prepare` gives for each side."""
    times: list[list[float]] = [[], []]
    peaks = [0, 0]
    # Each side goes first once, in case the card slows down as it warms.
    for side in (0, 1) if run.is_rehearsal else (0, 1, 1, 0):
        with ours() if side else contextlib.nullcontext():
            step = prepare()
            # These calls compile kernels, choose convolutions and make the optimisers' state.
            for _ in range(1 if run.is_rehearsal else 3):
                step()
            peaks[side] = peak_bytes(step, run.device)
            timed = functools.partial(repeat, step, calls)
            times[side] += alternate([timed], run.device, run.seconds / 4)[0]
            del step, timed
    theirs, mine = (statistics.median(each) / calls * 1e3 for each in times)
    cells = [f"{theirs:.3f}", f"{mine:.3f}", f"{theirs / mine:.2f}x"]
    cells += [f"{each / 2**20:.0f}" for each in peaks]
    print("|", " | ".join([title, *cells]), "|", flush=True)


def repeat(step: Step, calls: int) -> None:
    for _ in range(calls):
        step()


def layers(device: str) -> dict[str, tuple[Sequence[int], Callable[[Tensor, Tensor], Tensor]]]:
    """StyleGAN's layers: the shape of the image, and the op on that and a bias."""
    blur = styleganfix.setup_filter([1, 3, 3, 1]).to(device)
    short, long = (torch.hann_window(n + 2, False, device=device)[1:-1] / n * 2 for n in (12, 24))
    square = short.outer(short)

    def act(x: Tensor, b: Tensor) -> Any:
        return op_file("bias_act").bias_act(x, b, act="lrelu", clamp=256)

    def fir(**options: Any) -> Callable[[Tensor, Tensor], Tensor]:
        return lambda x, _: op_file("upfirdn2d").upfirdn2d(x, blur, **options)

    def leak(fu: Tensor, fd: Tensor, padding: list[int]) -> Callable[[Tensor, Tensor], Tensor]:
        options = {"up": len(fu) // 6, "down": 2, "padding": padding * 2, "clamp": 256}
        return lambda x, b: op_file("filtered_lrelu").filtered_lrelu(x, fu, fd, b, **options)

    return {
        "`bias_act`": ((32, 128, 128, 128), act),
        "4 x 4 blur": ((32, 64, 257, 257), fir(padding=1, gain=4)),
        "4 x 4, down by 2": ((32, 64, 256, 256), fir(down=2, padding=1)),
        "4 x 4, up by 2": ((32, 64, 128, 128), fir(up=2, padding=[2, 1, 2, 1], gain=4)),
        "StyleGAN3-T, up 2": ((16, 128, 278, 278), leak(short, short, [9, 8])),
        "StyleGAN3-T, up 4": ((16, 182, 150, 150), leak(long, short, [-6, -9])),
        "StyleGAN3-R, up 2": ((8, 1024, 148, 148), leak(short, square, [11, 10])),
        "StyleGAN3-R, up 4": ((8, 1024, 84, 84), leak(long, square, [-2, -5])),
    }


def time_layer(
    title: str, shape: Sequence[int], op: Callable[[Tensor, Tensor], Tensor], run: Run
) -> None:
    """Check that both sides agree on a layer, and time its two passes."""
    dtype = torch.float32 if run.is_rehearsal else torch.float16
    shape = (1, 2, 20, 20) if run.is_rehearsal else shape
    x, b = (torch.randn(each, dtype=dtype, device=run.device) for each in (shape, shape[1:2]))
    leaves = [x.requires_grad_(), b.requires_grad_()]
    seed = torch.randn_like(op(x, b))

    def backward() -> Step:
        y = op(x, b)
        return lambda: torch.autograd.grad(y, leaves, seed, retain_graph=True, allow_unused=True)

    def results() -> list[Tensor]:
        y = op(x, b)
        return [y.detach(), *torch.autograd.grad(y, x, seed)]

    with ours():
        found = results()
    if not (error := disagreement(results(), found)) <= TOLERANCE:
        sys.exit(f"{title}: the two sides differ by {error:.2g} of the result's norm.")
    del found
    compare(f"{title}, forward", lambda: functools.partial(op, x, b), CALLS, run)
    compare(f"{title}, backward", backward, CALLS, run)


def iteration(network: str, batch: int, run: Run) -> Step:
    """The two phases that every training iteration has, with augmentation and Adam."""
    torch.manual_seed(0)
    size, base, most = (16, 64, 4) if run.is_rehearsal else (256, 32768, 512)
    shared = {"c_dim": 0, "img_resolution": size, "img_channels": 3}
    # NVIDIA trains StyleGAN2 at this size with half of the channels.
    widths = {"channel_base": base // 2 if network == "StyleGAN2" else base, "channel_max": most}
    second = project("training.networks_stylegan2")
    options: dict[str, Any]
    if network == "StyleGAN2":
        kind, options = second.Generator, widths | {"fused_modconv_default": "inference_only"}
    else:
        kind = project("training.networks_stylegan3").Generator
        options = widths | {"mapping_kwargs": {"num_layers": 2}}
    if network == "StyleGAN3-R":
        options |= {name: 2 * each for name, each in widths.items()}
        options |= {"conv_kernel": 1, "use_radial_filters": True}
    generator = kind(z_dim=512, w_dim=512, **shared, **options).to(run.device)
    critic = second.Discriminator(**shared, **widths).to(run.device)
    changes = "xflip rotate90 xint scale rotate aniso xfrac brightness contrast lumaflip hue"
    augment = project("training.augment").AugmentPipe(
        **dict.fromkeys([*changes.split(), "saturation"], 1)
    )
    augment.to(run.device).p.fill_(0.5)
    loss = project("training.loss").StyleGAN2Loss(
        torch.device(run.device),
        generator,
        critic,
        augment,
        style_mixing_prob=0.9 if network == "StyleGAN2" else 0,
    )
    phases = {"Gmain": generator.requires_grad_(False), "Dmain": critic.requires_grad_(False)}
    optimisers = [torch.optim.Adam(each.parameters(), 1e-4) for each in phases.values()]
    images = torch.rand(batch, 3, size, size, device=run.device) * 2 - 1
    labels = images.new_zeros(batch, 0)

    def step() -> None:
        for (phase, module), optimiser in zip(phases.items(), optimisers):
            module.requires_grad_(True)
            latents = torch.randn(batch, 512, device=run.device)
            loss.accumulate_gradients(phase, images, labels, latents, labels, 1, 0)
            module.requires_grad_(False)
            optimiser.step()
            optimiser.zero_grad()

    return step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="the folder of NVlabs/stylegan3")
    parser.add_argument("--only", choices=["ops", "iterations"], help="time only these")
    parser.add_argument("--seconds", type=float, default=2, help="to spend timing each line")
    parser.add_argument(
        "--rehearse", action="store_true", help="run small sizes on a CPU, with no plugins"
    )
    settings = parser.parse_args()
    if not (settings.checkout / "torch_utils/ops/filtered_lrelu.py").is_file():
        parser.error(f"{settings.checkout} is not a checkout of NVlabs/stylegan3")
    if not (settings.rehearse or torch.cuda.is_available()):
        parser.error("there is no GPU. To try the script on a CPU, add --rehearse")
    run = Run("cpu", 0) if settings.rehearse else Run("cuda", settings.seconds)
    sys.path.insert(0, str(settings.checkout.resolve()))
    # Under `install()`, the project can import the packages that it was written for.
    with ours():
        for name in ("conv2d_gradfix", "grid_sample_gradfix"):
            op_file(name)
    if run.is_rehearsal:
        print("A rehearsal on a CPU. No plugin runs, so these figures say nothing about them.")
    else:
        build_plugins()
        print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}")
    # Either side warns if it leaves its fast kernels.
    for warning in ("styleganfix uses its other kernels", "no optimized CUDA kernel"):
        warnings.filterwarnings("error", f".*{warning}")
    # The settings of the project's training loop.
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    for name in ("conv2d_gradfix", "grid_sample_gradfix"):
        vars(op_file(name))["enabled"] = True

    print("| step | NVIDIA, ms | ours, ms | speed-up | NVIDIA, peak MiB | ours, peak MiB |")
    print("|---|---|---|---|---|---|")
    if settings.only != "iterations":
        for title, (shape, op) in layers(run.device).items():
            time_layer(title, shape, op, run)
    if settings.only != "ops":
        for network in ("StyleGAN2", "StyleGAN3-T", "StyleGAN3-R"):
            for batch in (4,) if run.is_rehearsal else (4, 32):
                prepare = functools.cache(functools.partial(iteration, network, batch, run))
                compare(f"{network} iteration, batch {batch}", prepare, 1, run)


if __name__ == "__main__":
    main()
