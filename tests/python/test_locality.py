"""A kernel's error at a point depends only on the values that the point reads.

Each result is compared, element by element, with the portable kernel's in float64. What an element
reads is found by nudging every input by a fraction of itself, and seeing how far the element moves.
"""

import functools

import pytest
import torch

import styleganfix
from reference import data
from support.probe import kernels, kernels_run

SQUARE, TAPS = torch.tensor([[1.0, 3, 2], [2, 5, 1]]) / 8, torch.tensor([1.0, 3, 4, 2]) / 8


def sampler(mode, rank):
    shapes = [(1, 16, *[11] * rank), (1, *[1] * (rank - 1), 150, rank)]
    return functools.partial(styleganfix.grid_sample, mode=mode), shapes


# For each op: calls, and the shapes of their tensors. The first tensor is filled as an image.
CALLS = {
    "conv": [
        (lambda x, w: styleganfix.conv2d(x, w, None, 1, 2, 1, 3), [(2, 3, 24, 20), (3, 1, 5, 5)]),
        (lambda x, w: styleganfix.conv_transpose2d(x, w, None, 2), [(2, 2, 12, 9), (2, 3, 3, 3)]),
        (lambda x: styleganfix.conv2d(x, SQUARE.to(x)[None, None], None, 2), [(2, 1, 12, 9)]),
    ],
    "sampler": [
        sampler("bilinear", 2),
        sampler("bilinear", 3),
        *(sampler(mode, 2) for mode in ("bspline", "nearest")),
    ],
    "fir": [
        (lambda x: styleganfix.upfirdn2d(x, SQUARE.to(x), 2, 3, 2), [(2, 9, 20, 24)]),
        (lambda x: styleganfix.upsample2d(x, TAPS.to(x)), [(2, 9, 20, 24)]),
    ],
    "activation": [
        (functools.partial(styleganfix.bias_act, act=act, clamp=clamp), [(2, 3, 20, 24)])
        for act, clamp in [("lrelu", None), ("lrelu", 4), ("linear", 4), ("relu", None)]
    ],
    "filtered": [
        (
            lambda x: styleganfix.filtered_lrelu(x, TAPS.to(x), SQUARE.to(x), None, 2, 2, 2),
            [(2, 9, 20, 24)],
        )
    ],
}


def sparse(shape):
    """Zero outside a box around the centre."""
    x = torch.zeros(shape)
    box = (..., *[slice(n // 3, n // 2 + 2) for n in shape[2:]])
    x[box] = torch.randn(x[box].shape) + 3
    return x


def peaked(shape):
    x = torch.randn(shape) * 1e-3
    x[(..., *[n // 2 for n in shape[2:]])] = 1e6
    return x


def wide(shape):
    return torch.randn(shape) * 10 ** torch.linspace(-6, 6, shape[-1])


def results(op, tensors, seeds):
    """The value, the first gradients with and without a graph, and the second ones."""
    args = [x.detach().requires_grad_() for x in tensors]
    y = op(*args)
    seed = seeds(y).requires_grad_()
    plain = torch.autograd.grad(y, args, seed, retain_graph=True)
    first = torch.autograd.grad(y, args, seed, create_graph=True)
    steps = [seeds(each) for each in first]
    second = torch.autograd.grad(first, [*args, seed], steps, materialize_grads=True)
    return [each.detach().double() for each in (y, *plain, *first, *second)]


def seeds_like(x, nudge=lambda x: x):
    values = torch.randn(x.shape, generator=torch.Generator().manual_seed(x.numel()))
    return nudge(values.to(x.dtype))


@functools.cache
def expected(op, index, fill):
    call, shapes = CALLS[op][index]
    tensors = [fill(shapes[0]), *map(torch.randn, shapes[1:])]
    if op == "sampler":
        # These points are the same in any precision, and some lie far outside the image.
        tensors[1] = (torch.randint(-700, 700, shapes[1]) + 0.5) / 512

    def nudge(x):
        return x * (1 + 1e-9 * torch.randn_like(x))

    wide_tensors = [x.double() for x in tensors]
    with kernels("portable"):
        exact = results(call, wide_tensors, seeds_like)
        nudged = functools.partial(seeds_like, nudge=nudge)
        moved = [results(call, list(map(nudge, wide_tensors)), nudged) for _ in range(8)]
    reach = [(torch.stack(others) - x).abs().amax(0) / 1e-9 for x, *others in zip(exact, *moved)]
    return tensors, exact, reach


def kernels_of(op):
    return next(data.choices_for(case) for case in data.CASES.values() if case["op"] == op)[1:]


@pytest.mark.parametrize("fill", [sparse, peaked, wide])
@pytest.mark.parametrize(("op", "kernel"), [(op, each) for op in CALLS for each in kernels_of(op)])
def test_each_elements_error_is_small_beside_what_it_reads(op, kernel, fill):
    ran = set()
    for index, (call, _) in enumerate(CALLS[op]):
        tensors, exact, reach = expected(op, index, fill)
        with kernels(kernel), kernels_run() as names:
            found = results(call, tensors, seeds_like)
        ran |= names
        for each, truth, size in zip(found, exact, reach):
            assert ((each - truth).abs() <= 2e-5 * size).all()
    assert any(name.endswith(f"_on_{kernel}") for name in ran)


@pytest.mark.parametrize("mode", ["bilinear", "bicubic", "bspline"])
@pytest.mark.parametrize("kernel", ["portable", "rows", "planes", "in_place"])
def test_a_flat_image_has_no_slope(kernel, mode):
    x = torch.randn(1, 16, 1, 1).repeat(1, 1, 13, 13).requires_grad_()
    grid = (torch.rand(1, 1, 200, 2) - 0.5).requires_grad_()
    with kernels(kernel):
        y = styleganfix.grid_sample(x, grid, mode)
        for asked in ([grid], [grid, x]):
            assert not torch.autograd.grad(y, asked, torch.randn_like(y), True)[0].any()


@pytest.mark.parametrize("outside", [0, 0.7])
def test_an_eikonal_loss_on_planes_that_are_flat_outside_a_disc(outside):
    axis = torch.linspace(-1, 1, 161)
    planes = torch.where(axis.square() + axis[:, None].square() < 0.3, torch.randn(32, 161, 161), 0)
    grid = (torch.randint(-4500, 4500, (1, 1, 40_000, 2)) + 0.5) / 4096

    def gradient(dtype):
        x, points = (each.to(dtype).requires_grad_() for each in (planes[None] + outside, grid))
        y = styleganfix.grid_sample(x, points, padding_mode="border" if outside else "zeros")
        (slope,) = torch.autograd.grad(y.sum(), points, create_graph=True)
        return torch.autograd.grad((slope.norm(dim=-1) - 1).square().sum(), x)[0]

    with kernels_run() as names:
        found = gradient(torch.float32)
    with kernels("portable"):
        exact = gradient(torch.float64)
    assert "dot_on_rows" in names and (found - exact).norm() < 2e-5 * exact.norm()
    assert found[exact == 0].abs().max() == 0
