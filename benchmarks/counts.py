"""Counts the launches and bytes of steps on the GPU path, beside stock's. It needs no GPU.

The steps run on meta tensors. Each op that is no view counts as a launch, and moves each of its
tensors once, or twice if it updates it. Caches are ignored. These are counts, not timings.
"""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from unittest import mock

import torch
from torch import Tensor
from torch.nn import functional
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

import styleganfix
from styleganfix import _triton
from styleganfix._runtime import private as _private
from styleganfix._runtime.plans import plans

Op = Callable[..., Tensor]

# These only make or describe a tensor.
FREE = ("empty", "new_empty", "_unsafe_view")
# These read only a tensor's shape, or only write it.
UNREAD = ("new_", "zeros_like", "ones_like", "full_like", "zero_", "fill_", "copy_")


@dataclass
class Count:
    launches: int = 0
    bytes: int = 0

    def add(self, *values: object) -> None:
        self.launches += 1
        for x in tree_leaves(values):
            if isinstance(x, Tensor):
                held = (size for size, stride in zip(x.shape, x.stride()) if stride != 0)
                self.bytes += math.prod(held) * x.element_size()


class Counting(TorchDispatchMode):
    count: Count

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = op(*args, **(kwargs or {}))
        name = op.__name__
        if name.startswith("grid_sampler") and "backward" in name:
            # Stock's kernel adds to an image that it first fills with zeros, if that is wanted.
            if args[-1][0]:
                self.count.add(result[0])
            self.count.add(args, result[0] if args[-1][0] else None, result[1])
        elif name.startswith("convolution_backward") and not args[-1][1]:
            # Only the weight's gradient reads the image.
            self.count.add(args[0], args[2], result[0])
        elif not op.is_view and not name.startswith(FREE):
            read = {key: each for key, each in (kwargs or {}).items() if key != "out"}
            self.count.add(args[1:] if name.startswith(UNREAD) else args, read, result)
        return result


@contextlib.contextmanager
def as_on_a_gpu(has_triton: bool) -> Iterator[Count]:
    """Choose kernels for meta tensors as for CUDA's, and count what they launch."""
    mode = Counting()  # type: ignore[no-untyped-call]
    mode.count = Count()
    plans.clear()
    with (
        mode,
        mock.patch.object(_private, "has_dispatch_mode", bool),
        mock.patch.object(_triton, "takes", lambda *_: has_triton),
        mock.patch.object(_triton, "prepare", lambda fused, *_: fused),
        mock.patch.object(_triton, "launch", lambda _, __, *args, **___: mode.count.add(args)),
    ):
        yield mode.count
    plans.clear()


def leaf(*shape: int, dtype: torch.dtype = torch.float32, channels_last: bool = False) -> Tensor:
    x = torch.empty(shape, dtype=dtype, device="meta")
    if channels_last:
        x = x.movedim(1, -1).contiguous().movedim(-1, 1)
    return x.requires_grad_()


def first_order(op: Op, leaves: Sequence[Tensor]) -> None:
    y = op(*leaves)
    torch.autograd.grad(y, leaves, torch.empty_like(y))


def penalty(op: Op, leaves: Sequence[Tensor]) -> None:
    """The value, the gradient of the last leaf, and that gradient's own gradients."""
    y = op(*leaves)
    seed = torch.empty_like(y, requires_grad=True)
    (slope,) = torch.autograd.grad(y, leaves[-1], seed, create_graph=True)
    torch.autograd.grad(slope, [*leaves, seed], torch.empty_like(slope), allow_unused=True)


@dataclass
class Step:
    name: str
    run: Callable[[Op, Sequence[Tensor]], None]
    ours: Op
    stock: Op
    leaves: Sequence[Tensor]

    def count(self, path: str) -> Count:
        """On the path "stock", "portable" or "triton"."""
        with as_on_a_gpu(path == "triton") as count:
            self.run(self.stock if path == "stock" else self.ours, self.leaves)
        return count


def stock_sample(x: Tensor, grid: Tensor) -> Tensor:
    return functional.grid_sample(x, grid, align_corners=False)


def plain_bias_act(x: Tensor, b: Tensor) -> Tensor:
    return (functional.leaky_relu(x + b[:, None, None], 0.2) * math.sqrt(2)).clamp(-256, 256)


def plain_upfirdn2d(x: Tensor, f: Tensor, up: int = 1, down: int = 1, padding: int = 0) -> Tensor:
    """Depthwise convolutions, which skip the inserted zeros and the dropped pixels too."""
    channels = x.shape[1]
    for w in [f] if f.ndim == 2 else [f[None], f[:, None]]:
        weight = w.expand(channels, 1, -1, -1)
        stride = [max(up, down) if taps > 1 else 1 for taps in w.shape]
        if up > 1:
            cut = [taps - 1 - padding if taps > 1 else 0 for taps in w.shape]
            extra = [step - 1 for step in stride]
            x = functional.conv_transpose2d(x, weight, None, stride, cut, extra, channels)
        else:
            edges = [padding if taps > 1 else 0 for taps in w.shape]
            x = functional.conv2d(x, weight, None, stride, edges, groups=channels)
    return x


def resampling(name: str, taps: Sequence[int], up: int, down: int, padding: int) -> Step:
    f = torch.empty(taps, device="meta")
    return Step(
        f"`upfirdn2d`, {name}",
        first_order,
        lambda x: styleganfix.upfirdn2d(x, f, up, down, padding),
        lambda x: plain_upfirdn2d(x, f, up, down, padding),
        [leaf(16, 128, 128, 128)],
    )


def filtering(name: str, down_taps: Sequence[int]) -> Step:
    fu, fd = torch.empty(12, device="meta"), torch.empty(down_taps, device="meta")

    def plain(x: Tensor, b: Tensor) -> Tensor:
        wide = plain_upfirdn2d(x + b[:, None, None], fu, up=2, padding=11)
        return plain_upfirdn2d(functional.leaky_relu(wide, 0.2).clamp(-256, 256), fd, down=2)

    return Step(
        f"`filtered_lrelu`, {name}",
        first_order,
        lambda x, b: styleganfix.filtered_lrelu(x, fu, fd, b, 2, 2, 11, clamp=256),
        plain,
        [leaf(16, 128, 148, 148), leaf(128)],
    )


def activate(x: Tensor, b: Tensor) -> Tensor:
    return styleganfix.bias_act(x, b, act="lrelu", clamp=256)


def steps() -> list[Step]:
    sample = styleganfix.grid_sample, stock_sample
    points = leaf(3, 1, 2**20, 2)
    planes = [leaf(3, 32, 256, 256), points]
    volume = [leaf(1, 16, 128, 128, 128), leaf(1, 1, 1, 2**20, 3)]
    images = [leaf(32, 3, 256, 256), leaf(32, 256, 256, 2)]
    last = [leaf(3, 32, 256, 256, channels_last=True), points]
    half = [leaf(*x.shape, dtype=torch.float16) for x in planes]
    layer = [leaf(16, 128, 128, 128), leaf(128, 128, 3, 3), leaf(128)]
    return [
        Step("Tri-plane, penalty", penalty, *sample, planes),
        Step("Volume, penalty", penalty, *sample, volume),
        Step("Images, penalty", penalty, *sample, images),
        Step("Tri-plane, first order", first_order, *sample, planes),
        Step("Tri-plane, first order, channels-last", first_order, *sample, last),
        Step("Tri-plane, first order, float16", first_order, *sample, half),
        Step("Volume, first order", first_order, *sample, volume),
        Step("Convolution, first order", first_order, styleganfix.conv2d, functional.conv2d, layer),
        Step("`bias_act`", first_order, activate, plain_bias_act, [layer[0], layer[2]]),
        resampling("4 x 4 blur", [4, 4], 1, 1, 2),
        resampling("4 x 4, up by 2", [4, 4], 2, 1, 2),
        resampling("12 separable, down by 2", [12], 1, 2, 5),
        filtering("12 separable", [12]),
        filtering("12 x 12 down", [12, 12]),
    ]


def main() -> None:
    print("| step | PyTorch's own | without Triton | with Triton |\n|---|---|---|---|")
    for step in steps():
        cells = []
        for path in ("stock", "portable", "triton"):
            try:
                count = step.count(path)
                cells.append(f"{count.launches}, {count.bytes / 1e9:.2f} GB")
            except (RuntimeError, NotImplementedError):
                # Stock's sampler has a second derivative only from torch 2.12.
                if path != "stock":
                    raise
                cells.append("none")
        print(f"| {' | '.join([step.name, *cells])} |")


if __name__ == "__main__":
    main()
