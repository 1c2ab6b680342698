"""The Triton kernel of `filtered_lrelu`, element by element."""

import math

import pytest
import torch

from styleganfix import filtered_lrelu
from support.fused import DEVICE, needs_triton, on_triton
from support.probe import kernels

pytestmark = needs_triton

# The shapes of the filters, the upsampling factor, the padding, and the size of a small image.
LAYERS = {
    "separable": ([12], [12], 2, [9, 8, 9, 8], [3, 9]),
    "separable by 4": ([24], [12], 4, [-6, -9, 22, 7], [2, 15]),
    "radial": ([12], [12, 12], 2, [11, 10, 11, 10], [2, 9]),
    "radial by 4": ([24], [12, 12], 4, [-2, -5, 18, 11], [2, 13]),
}


def random(*shape, dtype=torch.float64):
    return torch.randn(shape, dtype=dtype, device=DEVICE)


def hard_planes(height, width):
    """A sparse plane, a peaked one, and one whose values span twelve orders of magnitude."""
    x = random(1, 3, height, width)
    x[0, 0, :, 1:] = 0
    x[0, 1, -1, -1] = 1e6
    x[0, 2] *= torch.logspace(-8, 4, width, device=DEVICE)
    return x.float()


def value_and_gradient(op, x, seed):
    x = x.detach().requires_grad_()
    y = op(x)
    return y, *torch.autograd.grad(y, x, seed(y))


def assert_as_portable(op, x, **tolerance):
    """Compare the value and the gradient, and give the launches."""

    def seed(y):
        return torch.arange(y.numel()).cos().view(y.shape).to(y)

    with kernels("portable"):
        expected = value_and_gradient(op, x, seed)
    with on_triton() as launches:
        found = value_and_gradient(op, x, seed)
    torch.testing.assert_close(found, expected, equal_nan=True, **tolerance)
    assert found[0].stride() == expected[0].stride() or 1 in found[0].shape
    return launches


@pytest.mark.parametrize(("fu", "fd", "up", "padding", "size"), LAYERS.values(), ids=LAYERS)
def test_each_error_is_small_beside_the_values_that_it_reads(fu, fd, up, padding, size):
    x, fu, fd = hard_planes(*size), random(*fu).float(), random(*fd).float()

    def op(x):
        return filtered_lrelu(x, fu, fd, None, up, 2, padding, clamp=256)

    def magnitudes(x):
        return filtered_lrelu(x, fu.abs(), fd.abs(), None, up, 2, padding, slope=1)

    gy = hard_planes(*op(x).shape[2:])
    with on_triton() as launches:
        found = value_and_gradient(op, x, lambda _: gy)
    with kernels("portable"):
        expected = value_and_gradient(op, x.double(), lambda _: gy.double())
        bounds = value_and_gradient(magnitudes, x.double().abs(), lambda _: gy.double().abs())
    assert len(launches) == 2 and (bounds[0] == 0).any()
    for ours, exact, bound in zip(found, expected, bounds, strict=True):
        assert ((ours - exact).abs() <= 1e-6 * bound).all()


@pytest.mark.parametrize("shape", [(1, 1, 66, 2), (2, 2, 2, 35)], ids=["bands", "warps"])
def test_strips_and_bands_join(shape):
    fu, fd, b = random(3), random(3), random(2 * shape[1])[::2]
    launches = assert_as_portable(
        lambda x: filtered_lrelu(x, fu, fd, b, 2, 2, (3, 5, 2, 4), clamp=2), random(*shape)
    )
    assert len(launches) == 2 and launches[0].programs == (1 if shape[2] > 2 else 3)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_layer_with_no_filters_rounds_once(dtype):
    x, b = random(2, 3, 5, 7, dtype=dtype), random(3, dtype=dtype)
    x = x.contiguous(memory_format=torch.channels_last)
    launches = assert_as_portable(lambda x: filtered_lrelu(x, b=b, gain=1, slope=1, clamp=1), x)
    assert len(launches) == 2


@pytest.mark.parametrize("odd", [math.inf, math.nan])
@pytest.mark.parametrize("taps", [[3], [2, 3]], ids=["separable", "2-D"])
def test_an_odd_pixel_spoils_only_the_results_that_read_it(taps, odd):
    """The planes share a warp, and so lend each other values that no result may use."""
    x, f = random(1, 3, 3, 5).abs(), random(*taps).abs()
    x[0, 1, 0, 0] = odd
    assert_as_portable(lambda x: filtered_lrelu(x, f, f, None, 2, 2, 2, clamp=1e9), x)


def test_a_long_filter_or_an_odd_factor_takes_the_stencil():
    fu, fd, b = random(3), random(9), random(2)
    launches = assert_as_portable(
        lambda x: filtered_lrelu(x, fu, fd, b, 3, 1, 4, clamp=2), random(1, 2, 2, 3)
    )
    assert len(launches) > 2


def test_it_writes_the_portable_kernels_codes():
    x, fu, fd = random(1, 2, 4, 5).requires_grad_(), random(3), random(2)
    saved = []
    for kernel in (on_triton(), kernels("portable")):
        with kernel:
            y = filtered_lrelu(x, fu, fd, None, 2, 4, [1, 2], clamp=1)
        saved += [each for each in y.grad_fn.saved_tensors if each is not None and each.ndim == 4]
    assert len(saved) == 2 and torch.equal(*saved)


@pytest.mark.skipif(DEVICE != "cpu", reason="only a CPU has the kernel that groups its codes")
def test_it_reads_codes_that_are_grouped():
    x, f = random(3, 7, 2, 3).requires_grad_(), random(3)
    with kernels("pieces"):
        y = filtered_lrelu(x, f, f, None, 2, 2, 2, clamp=1)
        expected = torch.autograd.grad(y.sum(), x, retain_graph=True)
    with on_triton() as launches:
        torch.testing.assert_close(torch.autograd.grad(y.sum(), x), expected)
    assert len(launches) == 1
