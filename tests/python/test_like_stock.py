"""Seeded comparisons with stock, at sizes where the tables choose each kernel by themselves."""

import functools
import math
import random

import pytest
import torch
from torch.fx.experimental.proxy_tensor import make_fx
from torch.nn import functional
from torch.utils import checkpoint as checkpoints

import styleganfix
from styleganfix._runtime.kernels import has_x86_onednn
from support.probe import kernels, kernels_run

needs_x86 = pytest.mark.skipif(not has_x86_onednn(), reason="the kernel needs x86 oneDNN")


@pytest.fixture(autouse=True)
def two_threads():
    """Some kernels are chosen only where there are threads to share the work."""
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


def convolution(rng, rank, channels, kernel, values, batch=4, stride=1, depthwise=True):
    channels, kernel = rng.choice(channels), rng.choice(kernel)
    side = int((values / batch / channels) ** (1 / rank))
    size = [side + rng.randint(1, 4) for _ in range(rank)]
    groups = channels if depthwise else 1
    shapes = [batch, channels, *size], [channels, channels // groups, *[kernel] * rank], [channels]
    name = rng.choice([f"conv{rank}d", f"conv_transpose{rank}d"])
    return (
        name,
        shapes,
        {"stride": stride, "padding": rng.randint(0, kernel // 2), "groups": groups},
    )


def sampler(rng, image, points, modes=("bilinear",)):
    options = {"mode": rng.choice(modes), "align_corners": rng.random() < 0.5}
    options["padding_mode"] = rng.choice(["zeros", "border", "reflection"])
    points = [*points[:-1], points[-1] + rng.randrange(100)]
    return "grid_sample", [image, [image[0], *points, len(points)]], options


def served_by(rows, draw, *args, **options):
    marks = [needs_x86] * ("depthwise" in rows)
    return pytest.param(
        set(rows.split()), lambda rng: draw(rng, *args, **options), marks=marks, id=rows
    )


PLANES = "conv_on_depthwise conv_dx_on_depthwise"
CALLS = [
    served_by(f"{PLANES} conv_dw_on_depthwise", convolution, 2, [1, 3], [5, 7], 200_000),
    served_by(PLANES, convolution, 2, [2, 3], [2, 3], 600_000, stride=2),
    served_by(PLANES, convolution, 2, [3], [3], 3_400_000, batch=24),
    served_by(PLANES, convolution, 3, [2, 3], [3], 200_000, batch=20),
    served_by("conv_grads_on_depthwise", convolution, 2, [24, 40], [4, 5], 1_100_000),
    served_by("conv_grads_on_depthwise", convolution, 1, [24], [7, 15], 1_100_000, stride=2),
    served_by(
        "conv_on_stock conv_grads_on_stock",
        convolution,
        2,
        [16, 32],
        [1, 3],
        150_000,
        depthwise=False,
    ),
    served_by("gather_on_shares gather_grads_on_shares", sampler, [1, 16, 9, 9, 9], [2, 30, 100]),
    served_by(
        "gather_on_stock gather_grads_on_stock",
        sampler,
        [2, 3, 30, 30],
        [40, 40],
        ["bilinear", "bicubic"],
    ),
]
every_call = pytest.mark.parametrize(("rows", "draw"), CALLS)
FILLS = {
    "normal": torch.randn,
    "one-signed": torch.rand,
    "constant": lambda shape: torch.full(shape, random.Random(shape[0]).uniform(0.3, 0.9)),
}


def prepared(draw, seed, fill=torch.randn):
    """Our op and stock's, with their tensors."""
    name, shapes, options = draw(random.Random(seed))
    tensors = list(map(fill, shapes))
    if name == "grid_sample":
        # Odd multiples of 2^-13 are the same points in any precision, and on no pixel edge.
        tensors[1] = (torch.randint(-4500, 4500, shapes[1]) + 0.5) / 4096
    ops = (functools.partial(getattr(each, name), **options) for each in (styleganfix, functional))
    return *ops, tensors


def results(op, tensors, seed=None, dtype=torch.float32, **options):
    """The value and every gradient. The seed is the value's gradient, by default a mean's."""
    args = [x.to(dtype).detach().requires_grad_() for x in tensors]
    y = op(*args)
    seed = torch.full_like(y, 1 / y.numel()) if seed is None else seed.to(dtype)
    return [y.detach(), *torch.autograd.grad(y, args, seed, **options)]


@every_call
@pytest.mark.parametrize("fill", FILLS)
def test_the_kernel_runs_within_three_times_stocks_error(rows, draw, fill):
    ours, stock, tensors = prepared(draw, fill, FILLS[fill])
    seed = None if fill == "constant" else FILLS[fill](stock(*tensors).shape)
    with kernels_run() as names:
        found = results(ours, tensors, seed)
    assert rows <= names
    exact = results(stock, tensors, seed, torch.float64)
    for each, theirs, truth in zip(found, results(stock, tensors, seed), exact):
        allowed = max(3 * (theirs - truth).norm(), 1e-6 * truth.norm(), 1e-9)
        assert (each - truth).norm() <= allowed
        assert each.stride() == theirs.stride()


@pytest.mark.parametrize("offset", [0, 100])
def test_a_penaltys_slope_on_rows_keeps_stocks_precision(offset):
    draw = functools.partial(sampler, image=[2, 40, 120, 120], points=[1, 60_000])
    ours, stock, tensors = prepared(draw, offset, lambda shape: torch.rand(shape) + offset)
    seed = torch.randn(stock(*tensors).shape)
    with kernels_run() as names:
        found = results(ours, tensors, seed, create_graph=True)[2]
    exact, theirs = (
        results(stock, tensors, seed, dtype)[2] for dtype in (torch.double, torch.float)
    )
    assert "dot_on_rows" in names and (found - exact).norm() <= 3 * (theirs - exact).norm()


def test_a_long_constant_sum_keeps_stocks_precision():
    tensors = [torch.full((1, 2, 128, 128, 128), 0.7), torch.randn(2, 1, 3, 3, 3)]
    ours, stock = (functools.partial(ops.conv3d, groups=2) for ops in (styleganfix, functional))
    error, stocks = ((results(op, tensors)[2] / 0.35 - 1).abs().max() for op in (ours, stock))
    assert error <= max(3 * stocks, 1e-6)


@every_call
@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_a_value_that_is_not_finite_spreads_as_in_stock(rows, draw, value):
    ours, stock, tensors = prepared(draw, str(value))
    seed = torch.randn(stock(*tensors).shape)
    for spoiled in [tensors[0], seed, *tensors[1:2] * (len(tensors) == 3)]:
        clean = spoiled.clone()
        spoiled.view(-1)[[0, spoiled.numel() // 3, -1]] = value
        for found, expected in zip(results(ours, tensors, seed), results(stock, tensors, seed)):
            assert found.isfinite().equal(expected.isfinite())
        spoiled.copy_(clean)


def close(found, expected):
    for each, theirs in zip(found, expected, strict=True):
        assert (each - theirs).norm() <= 1e-4 * theirs.norm()


@every_call
@pytest.mark.skipif(
    not hasattr(checkpoints, "create_selective_checkpoint_contexts"),
    reason="this torch has no selective checkpointing",
)
def test_a_checkpoint_can_cache_every_op(rows, draw):
    ours, stock, tensors = prepared(draw, "checkpoint")
    seed = torch.randn(stock(*tensors).shape)
    contexts = functools.partial(
        checkpoints.create_selective_checkpoint_contexts,
        lambda *_, **__: checkpoints.CheckpointPolicy.MUST_SAVE,
    )

    def cached(*args):
        return checkpoints.checkpoint(
            lambda *a: ours(*a).square(), *args, use_reentrant=False, context_fn=contexts
        )

    close(results(cached, tensors, seed), results(lambda *a: stock(*a).square(), tensors, seed))


@every_call
def test_a_traced_step_serves_other_values(rows, draw):
    ours, stock, tensors = prepared(draw, "trace")
    seed = torch.randn(stock(*tensors).shape)
    traced = make_fx(lambda *args: results(ours, args, seed))(*tensors)
    others = [x.flip(-2) if x.ndim > 1 else -x for x in tensors]
    close(traced(*others), results(stock, others, seed))


def laid_out(shape, rng):
    """A tensor with its axes stored in any of the orders that models give."""
    x = torch.randn(shape)
    match rng.choice(["plain", "last", "last", "swapped", "gapped", "expanded"]):
        case "last":
            return (
                x.movedim(1, -1)
                .contiguous()
                .clone(memory_format=torch.contiguous_format)
                .movedim(-1, 1)
            )
        case "swapped":
            return x.transpose(0, 1).contiguous().transpose(0, 1)
        case "gapped":
            return torch.stack([x, x], -1)[..., 0]
        case "expanded":
            return x[:1].expand(shape)
    return x


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("choice", ["auto", "stock"])
def test_every_gradient_has_stocks_strides(seed, choice):
    rng = random.Random(seed)
    draw = functools.partial(
        convolution,
        rank=rng.choice([1, 2, 2, 2, 3]),
        channels=[1, 3, 16],
        kernel=[1, 1, 3, 5],
        values=rng.choice([10_000, 150_000]),
        batch=rng.choice([1, 2]),
        stride=rng.choice([1, 2]),
        depthwise=rng.random() < 0.5,
    )
    ours, stock, tensors = prepared(draw, seed)
    args = [laid_out(x.shape, rng).requires_grad_() for x in tensors[:2]]
    gradient = laid_out(stock(*args).shape, rng)
    for asked, create_graph in [(args, False), (args, True), (args[:1], False), (args[1:], False)]:
        with kernels(choice):
            found, expected = (
                (y := op(*args), *torch.autograd.grad(y, asked, gradient, None, create_graph))
                for op in (ours, stock)
            )
        assert [x.stride() for x in found] == [x.stride() for x in expected]
        close(found, expected)


def test_a_patch_embeddings_input_gradient_can_be_viewed_flat():
    layer = styleganfix.nn.Conv2d(3, 16, 4, 4)
    x = torch.randn(2, 3, 16, 16, requires_grad=True)
    score = functional.layer_norm(layer(x).flatten(2).transpose(1, 2), [16]).sin().sum()
    (slope,) = torch.autograd.grad(score, x, create_graph=True)
    assert slope.view(2, -1).shape == (2, 768)


def test_a_widely_dilated_volume_takes_stocks_memory():
    tensors = [torch.randn(1, 4, 32, 32, 32), torch.randn(4, 4, 3, 3, 3)]
    peaks = []
    for ops in (styleganfix, functional):
        with torch.profiler.profile(profile_memory=True) as profile:
            results(functools.partial(ops.conv3d, padding=300, dilation=300), tensors)
        peaks.append(max(event.cpu_memory_usage for event in profile.events()))
    assert peaks[0] <= 1.25 * peaks[1]


@pytest.mark.parametrize(
    ("rows", "image", "points"),
    [
        ("dot_grads_on_planes", (2, 3, 30, 30), (2, 400, 400, 2)),
        ("dot_grads_on_planes", (40, 2, 9, 9, 9), (40, 2, 20, 60, 3)),
        ("dot_on_shares dot_grads_on_rows", (1, 32, 30, 30), (1, 101, 103, 2)),
        ("dot_on_rows dot_grads_on_rows gather_grads_on_rows", (2, 40, 120, 120), (2, 1, 60001, 2)),
        ("dot_on_rows gather_grads_on_rows", (2, 16, 33, 33, 33), (2, 1, 1, 70001, 3)),
    ],
)
def test_a_large_samplers_second_order_matches_differences_of_stock(rows, image, points):
    x = torch.randn(image, dtype=torch.float64, requires_grad=True)
    grid = (torch.rand(points, dtype=torch.float64) * 2.2 - 1.1).requires_grad_()
    step = torch.randn_like(grid)

    def stock_slope(h):
        y = functional.grid_sample(x, grid + h * step, align_corners=False)
        return torch.autograd.grad(y.square().sum(), [x, grid])

    with kernels_run() as names:
        y = styleganfix.grid_sample(x, grid).square().sum()
        found = torch.autograd.grad(
            torch.autograd.grad(y, grid, create_graph=True), [x, grid], step
        )
    assert set(rows.split()) <= names
    for each, ahead, behind in zip(found, stock_slope(1e-10), stock_slope(-1e-10)):
        allowed = 1e-4 * each.abs().max().item()
        torch.testing.assert_close(each, (ahead - behind) / 2e-10, rtol=1e-3, atol=allowed)
