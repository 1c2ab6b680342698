"""The `triton` kernels of StyleGAN's ops, at sizes that take many programs and at their edges."""

import math

import pytest
import torch

from styleganfix import bias_act, filtered_lrelu, grid_sample, upfirdn2d
from support.fused import DEVICE, needs_triton, on_triton, only_last_programs
from support.probe import kernels

pytestmark = needs_triton

ACTS = "linear relu lrelu tanh sigmoid elu selu softplus swish".split()


def random(*shape, dtype=torch.float64):
    return torch.randn(shape, dtype=dtype, device=DEVICE)


def channels_last(x):
    return x.movedim(1, -1).contiguous().movedim(-1, 1)


def assert_as_portable(op, *leaves, seed=None):
    """Compare the value and the first gradients, with their layouts. Give the launches."""
    leaves = [each.requires_grad_() for each in leaves]
    with kernels("portable"):
        y = op(*leaves)
        seed = torch.randn_like(y) if seed is None else seed
        expected = y, *torch.autograd.grad(y, leaves, seed)
    with on_triton() as launches:
        y = op(*leaves)
        found = y, *torch.autograd.grad(y, leaves, seed)
    torch.testing.assert_close(found, expected, equal_nan=True)
    assert y.stride() == expected[0].stride() or 1 in y.shape
    assert launches
    return launches


LAYOUTS = {
    "contiguous": lambda x: x,
    "channels-last": channels_last,
    "transposed": lambda x: x.mT.contiguous().mT,
    "gapped": lambda x: x.repeat_interleave(2, -1)[..., ::2],
    "cropped": lambda x: torch.cat([x, x], -1)[..., : x.shape[-1]],
    "expanded": lambda x: x[:1, :1, :1, :1].expand(x.shape),
}


@pytest.mark.parametrize("seed", LAYOUTS)
@pytest.mark.parametrize("image", list(LAYOUTS)[:5])
def test_bias_act_takes_any_strides_in_one_launch_each_way(image, seed):
    x, gy = LAYOUTS[image](random(2, 4, 3, 4)), LAYOUTS[seed](random(2, 4, 3, 4))
    launches = assert_as_portable(
        lambda x, b: bias_act(x, b[::2], act="lrelu", clamp=1), x, random(8), seed=gy
    )
    assert [each.entry for each in launches] == ["activate_on_triton", "activate_grads_on_triton"]


@pytest.mark.parametrize(
    ("shape", "dim", "layout"),
    [
        ((3, 2, 20, 24), 1, "contiguous"),
        ((2, 2, 35, 37), 1, "contiguous"),
        ((700, 2, 1, 3), 1, "contiguous"),
        ((2, 36, 5, 7), 1, "channels-last"),
        ((70, 33), -1, ""),
    ],
)
def test_bias_act_sums_over_many_blocks(shape, dim, layout):
    x = LAYOUTS[layout or "contiguous"](random(*shape))
    launches = assert_as_portable(lambda x, b: bias_act(x, b, dim, "swish"), x, random(shape[dim]))
    assert len(launches) == 2 and all(each.programs > 3 for each in launches)


@pytest.mark.parametrize("clamp", [None, 0.5])
@pytest.mark.parametrize("act", ACTS)
def test_bias_act_keeps_odd_and_tiny_values(act, clamp):
    odd = [math.nan, math.inf, -math.inf, 1e300, -1e300, 0.0, 1e-20, -1e-20, -700.0]
    x = torch.tensor(odd, dtype=torch.float64, device=DEVICE)
    clamp = clamp or (1e305 if act == "linear" else None)
    assert_as_portable(lambda x: bias_act(x, act=act, clamp=clamp), x)
    with on_triton():
        found = bias_act(x, act=act, clamp=clamp)
    with kernels("portable"):
        expected = bias_act(x, act=act, clamp=clamp)
    torch.testing.assert_close(found, expected, rtol=1e-12, atol=0, equal_nan=True)


@pytest.mark.parametrize("act", ["lrelu", "tanh"])
def test_bias_acts_second_derivative_is_one_launch(act):
    x, seed = (random(2, 3).requires_grad_() for _ in range(2))
    with on_triton() as launches:
        (slope,) = torch.autograd.grad(bias_act(x, act=act), x, seed, create_graph=True)
        torch.autograd.grad(slope, seed if act == "lrelu" else [seed, x], slope.detach())
    # For a smooth activation, the last one carries the slope's change from the result to `x`.
    assert len(launches) == (3 if act == "lrelu" else 4)


# The taps, `up`, `down`, and the launches that keep the taps in registers, of all launches.
STENCILS = [
    ((3, 2), 1, 1, (2, 2)),
    ((3, 2), (2, 3), (1, 2), (2, 2)),
    ((4,), 2, 1, (2, 2)),
    ((6,), 1, 1, (0, 4)),
    ((5, 2), 2, (2, 4), (0, 2)),
]


@pytest.mark.parametrize("layout", ["contiguous", "channels-last"])
@pytest.mark.parametrize(("taps", "up", "down", "counts"), STENCILS)
def test_upfirdn2d_joins_its_tiles(taps, up, down, counts, layout):
    x, f = LAYOUTS[layout](random(2, 3, 19, 25)), random(*taps)
    x = x if layout == "contiguous" else x[..., 1:-1]
    launches = assert_as_portable(lambda x: upfirdn2d(x, f, up, down, (3, -1, 2, 4)), x)
    assert (sum("TAPS" in each.constants for each in launches), len(launches)) == counts
    assert launches[0].programs > 1


@pytest.mark.parametrize("op", [upfirdn2d, filtered_lrelu])
def test_an_infinite_pixel_spoils_only_the_results_that_read_it(op):
    x, f = random(1, 1, 7, 7).abs(), random(3).abs()
    x[0, 0, 3, 3] = math.inf
    filters = [f, f] if op is filtered_lrelu else [f]
    assert_as_portable(lambda x: op(x, *filters, up=2, down=2, padding=2), x)


HUGE = {
    "grid_sample": lambda x: grid_sample(
        x, torch.linspace(-1, 1, 18).view(3, 1, 3, 2).to(x)[: len(x)]
    ),
    "bias_act": lambda x: bias_act(x, x[0, :, 0, 0], act="lrelu"),
    "upfirdn2d": lambda x: upfirdn2d(x, x.new_ones(2, 2), padding=1),
    "filtered_lrelu": lambda x: filtered_lrelu(x, x.new_ones(2), None, padding=1),
}


@pytest.mark.parametrize("axis", range(4))
@pytest.mark.parametrize("op", HUGE.values(), ids=HUGE)
def test_places_do_not_overflow_past_two_to_the_31(op, axis):
    # On a CPU, only the pages that are touched take memory.
    memory = torch.empty(2**31 + 16, dtype=torch.float16, device=DEVICE)
    shape = [3 if i == axis else 1 for i in range(4)]
    x = memory.as_strided(shape, [2**30 + 1 if i == axis else 1 for i in range(4)])
    x.copy_(torch.randn(shape))
    with on_triton() as launches:
        torch.testing.assert_close(op(x), op(x.clone()))
    assert len(launches) == 2


# The last results of each of these read only the last corner of the image.
DENSE = {
    "bias_act": lambda x: bias_act(x, act="lrelu"),
    "bias_act with a bias": lambda x: bias_act(x, x.new_ones(x.shape[1]), act="lrelu"),
    "short stencil": lambda x: upfirdn2d(x, x.new_ones(2, 2), padding=(1, 0, 1, 0)),
    "long stencil": lambda x: upfirdn2d(x, x.new_ones(2, 2), 2, 2, (1, 0, 1, 0)),
}


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last], ids=str)
@pytest.mark.parametrize("op", DENSE.values(), ids=DENSE)
def test_the_end_of_a_result_past_two_to_the_31_is_written(op, layout):
    x = torch.empty(33, 64, 1024, 1024, dtype=torch.float16, device=DEVICE, memory_format=layout)
    corner = x[-1:, -2:, -4:, -8:].normal_()
    with on_triton() as launches, only_last_programs(2):
        found = op(x)[-1, -1, -1, -2:]
    torch.testing.assert_close(found, op(corner.clone())[-1, -1, -1, -2:])
    assert len(launches) == 1


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last], ids=str)
def test_the_last_sample_past_two_to_the_31_is_written(layout):
    x = random(1, 4, 3, 3, dtype=torch.float16).contiguous(memory_format=layout)
    grid = torch.empty(1, 2**15, 2**14 + 1, 2, device=DEVICE)
    corner = grid[:, -1:, -2:].uniform_(-1, 1)
    with on_triton() as launches, only_last_programs(1):
        found = grid_sample(x, grid)[..., -1:, -2:]
    torch.testing.assert_close(found, grid_sample(x, corner.clone()))
    assert len(launches) == 1
