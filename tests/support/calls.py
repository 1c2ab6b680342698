"""Small calls of each op beside an independent formula that stock autograd can differentiate."""

import contextlib
from collections import Counter

import pytest
import torch
from torch.nn import functional
from torch.utils._python_dispatch import TorchDispatchMode

import styleganfix

needs_torchscript = pytest.mark.skipif(
    not hasattr(torch.jit, "trace"), reason="this torch has no TorchScript"
)


def random(*shape, dtype=torch.float64):
    return torch.randn(shape, dtype=dtype).requires_grad_()


def tent_sample(image, grid):
    """Bilinear sampling as a dense product with tent functions."""
    height, width = image.shape[-2:]
    x, y = (
        (1 - (((grid[..., i, None] + 1) * n - 1) / 2 - torch.arange(n)).abs()).clamp(min=0)
        for i, n in enumerate((width, height))
    )
    return torch.einsum("nchw,nijh,nijw->ncij", image, y, x)


def matrix_resample(x, f, up, down, before, out):
    """Resampling as a dense product with one matrix for each tap."""
    f = f[:, None] * f if f.ndim == 1 else f
    y_taps, x_taps = (
        (torch.arange(n) * up + before - torch.arange(m)[:, None] * down)
        .eq(torch.arange(k).flip(0)[:, None, None])
        .to(x.dtype)
        for n, m, k in zip(x.shape[2:], out, f.shape)
    )
    return torch.einsum("aih,ab,bjw,nchw->ncij", y_taps, f, x_taps, x)


def stepwise_leak(x, fu, fd, b):
    z = matrix_resample(x + b[:, None, None], fu, 2, 1, 1, (4, 6)) * 4
    return matrix_resample(functional.leaky_relu(z, 0.2).clamp(-1, 1), fd, 1, 2, 0, (2, 2))


def conv(ops):
    return lambda x, w, b: ops.conv2d(x, w, b, 2, 1)


def transposed(ops):
    return lambda x, w, b: ops.conv_transpose2d(x, w, b, 2, 1)


# For each op: ours, the formula, and the shapes of the arguments.
OPS = {
    "conv": (conv(styleganfix), conv(functional), [(2, 2, 5, 4), (3, 2, 3, 3), (3,)]),
    "transposed": (
        transposed(styleganfix),
        transposed(functional),
        [(2, 2, 3, 2), (2, 3, 3, 3), (3,)],
    ),
    "sampler": (styleganfix.grid_sample, tent_sample, [(2, 2, 3, 4), (2, 2, 3, 2)]),
    "lrelu": (
        lambda x, b: styleganfix.bias_act(x, b, act="lrelu", gain=1.5, clamp=1),
        lambda x, b: (functional.leaky_relu(x + b[:, None], 0.2) * 1.5).clamp(-1, 1),
        [(2, 3, 4), (3,)],
    ),
    "tanh": (
        lambda x, b: styleganfix.bias_act(x, b, -1, "tanh", gain=1.5, clamp=1),
        lambda x, b: ((x + b).tanh() * 1.5).clamp(-1, 1),
        [(3, 4), (4,)],
    ),
    "swish": (
        lambda x, b: styleganfix.bias_act(x, b, act="swish", gain=1.5, clamp=1),
        lambda x, b: ((x + b) * (x + b).sigmoid() * 1.5).clamp(-1, 1),
        [(3, 4), (4,)],
    ),
    "upfirdn2d": (
        lambda x, f: styleganfix.upfirdn2d(x, f, 2, 1, -1),
        lambda x, f: matrix_resample(x, f, 2, 1, -1, (2, 5)),
        [(2, 2, 3, 4), (3, 2)],
    ),
    "phases": (
        lambda x, f: styleganfix.upfirdn2d(x, f, 2, 3, 1),
        lambda x, f: matrix_resample(x, f, 2, 3, 1, (2, 3)),
        [(2, 2, 3, 4), (3, 2)],
    ),
    "filtered": (
        lambda *tensors: styleganfix.filtered_lrelu(*tensors, 2, 2, 1, gain=1, clamp=1),
        stepwise_leak,
        [(2, 2, 2, 3), (3,), (2, 3), (2,)],
    ),
}
every_op = pytest.mark.parametrize(("ours", "formula", "shapes"), OPS.values(), ids=OPS)


def arguments(shapes, dtype=torch.float64):
    return [(torch.randn(shape, dtype=dtype) * 0.6).requires_grad_() for shape in shapes]


def penalty(y, leaves):
    slopes = torch.autograd.grad(y.sin().sum(), leaves, create_graph=True)
    return sum(slope.square().sum() for slope in slopes)


def second_order(function, args):
    return torch.autograd.grad(penalty(function(*args), args), args)


@contextlib.contextmanager
def kernel_calls():
    """Count forward convolutions as "conv", and input and weight gradients as "dx" and "dw"."""
    counts = Counter()

    class Count(TorchDispatchMode):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            if func is torch.ops.aten.convolution.default:
                counts["dx" if args[6] else "conv"] += 1
            elif func is torch.ops.aten.convolution_backward.default:
                counts["convolution_backward"] += 1
                names = "conv" if args[7] else "dx", "dw"
                counts.update(name for name, wanted in zip(names, args[-1]) if wanted)
            else:
                counts[func.__name__.partition(".")[0]] += 1
            return func(*args, **(kwargs or {}))

    with Count():
        yield counts


def convolutions(counts):
    return {name: counts[name] for name in ("conv", "dx", "dw") if counts[name]}


def is_ours(y):
    return isinstance(y.grad_fn, torch.autograd.function.BackwardCFunction)
