"""A Triton kernel's error at a point depends only on the values that the point reads."""

import pytest
import torch
from torch.nn import functional

from styleganfix import bias_act, grid_sample, upfirdn2d
from support.fused import DEVICE, needs_triton, on_triton
from support.probe import kernels

pytestmark = needs_triton

FILLS = {
    "sparse": lambda x: x * (torch.rand_like(x) < 0.03),
    "peaked": lambda x: x * torch.where(torch.rand_like(x) < 0.02, 1e12, 1.0),
    "wide": lambda x: x * 10 ** torch.linspace(-15, 15, x.shape[-1], device=DEVICE),
}
every_fill = pytest.mark.parametrize("fill", FILLS.values(), ids=FILLS)


def random(*shape):
    return torch.randn(shape, device=DEVICE)


def assert_local(step, inputs, sizes):
    """Each result is within rounding of its `sizes`, and so exact where those are zero."""
    with on_triton() as launches:
        found = step(*inputs)
    with kernels("portable"):
        exact = step(*[each.double() for each in inputs])
    for ours, right, size in zip(found, exact, sizes, strict=True):
        assert right.any() and ((ours - right).abs() <= 2e-6 * size).all()
    assert launches


def with_gradient(op):
    def step(x, seed):
        y = op(x := x.detach().requires_grad_())
        return y, *torch.autograd.grad(y, x, seed)

    return step


@every_fill
@pytest.mark.parametrize(("taps", "up"), [((3, 3), 1), ((4,), 2), ((5,), 1)])
def test_upfirdn2d(taps, up, fill):
    def resampling(f):
        return with_gradient(lambda x: upfirdn2d(x, f.to(x), up, padding=2))

    f, x = random(*taps), fill(random(1, 2, 7, 20))
    seed = fill(torch.randn_like(upfirdn2d(x, f, up, padding=2)))
    with kernels("portable"):
        sizes = resampling(f.abs())(x.abs().double(), seed.abs().double())
    assert_local(resampling(f), [x, seed], sizes)


@every_fill
@pytest.mark.parametrize("act", ["lrelu", "tanh"])
def test_bias_act(act, fill):
    x, seed = (fill(random(1, 2, 7, 20)) for _ in range(2))
    assert_local(with_gradient(lambda x: bias_act(x, act=act)), [x, seed], [x.abs(), seed.abs()])


@every_fill
@pytest.mark.parametrize(("mode", "reach"), [("bilinear", 1), ("bicubic", 2)])
def test_grid_sample(mode, reach, fill):
    def step(x, grid, seed):
        x, grid, seed = (each.detach().requires_grad_() for each in (x, grid, seed))
        y = grid_sample(x, grid, mode)
        (slope,) = torch.autograd.grad(y, grid, torch.ones_like(y), create_graph=True)
        return y, slope.movedim(-1, 1), *torch.autograd.grad(y, x, seed)

    # One point near each pixel's centre, at a position that float32 holds exactly.
    centres = functional.affine_grid(torch.eye(2, 3, device=DEVICE)[None], (1, 1, 8, 16), False)
    grid = (centres * 1024 + torch.randint_like(centres, -60, 60)).round() / 1024
    x, seed = (fill(random(1, 1, 8, 16)) for _ in range(2))
    near_x, near_seed = (functional.max_pool2d(e.abs(), 2 * reach + 1, 1, reach) for e in (x, seed))
    assert_local(step, [x, grid, seed], [near_x, 16 * near_x, near_seed])
