"""The Triton kernel of a scaling by channel, over several tiles and past 2^31 elements."""

import pytest
import torch

from styleganfix._generated.modulated.primitives import channel_scale
from support.fused import DEVICE, needs_triton, on_triton, only_last_programs

pytestmark = needs_triton
LAYOUTS = [torch.contiguous_format, torch.channels_last]


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize(
    ("shape", "noise_shape", "dtype"),
    [
        ((2, 36, 12, 11), (2, 1, 12, 11), torch.float16),
        ((2, 35, 13, 11), (13, 11), torch.float32),
        ((3, 1, 1, 1), (), torch.float32),
    ],
)
def test_one_launch_gives_the_result_and_one_all_gradients(shape, noise_shape, dtype, layout):
    torch.manual_seed(0)
    # Most values are zero and a few are large, so a value from the wrong place shows.
    x, grad = (
        (torch.randn(shape).relu() ** 4).to(DEVICE, dtype, memory_format=each)
        for each in (LAYOUTS[0] if noise_shape == (13, 11) else layout, layout)
    )
    s, noise = torch.rand(shape[:2], device=DEVICE), torch.rand(noise_shape, device=DEVICE)
    leaves = [each.requires_grad_() for each in (x, s, noise)]
    with on_triton(checked=True):
        torch.autograd.grad(channel_scale(*leaves), leaves, grad)
    with on_triton() as launches:
        y = channel_scale(*leaves)
        found = [y, *torch.autograd.grad(y, leaves, grad)]
    assert len(launches) == 2
    exact = x.double() * s.double()[:, :, None, None] + noise
    expected = [exact.to(dtype), *torch.autograd.grad(exact, leaves, grad.double())]
    for ours, plain in zip(found, expected):
        torch.testing.assert_close(ours, plain, rtol=max(torch.finfo(ours.dtype).eps, 1e-5), atol=0)


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_the_end_of_an_image_past_two_to_the_31_is_read_and_written(layout):
    # On a CPU, only the pages that are touched take memory.
    x = torch.empty(33, 64, 1024, 1024, dtype=torch.float16, device=DEVICE, memory_format=layout)
    corner = x[-1, -1, -1, -64:].normal_().float()
    s, noise = torch.randn(33, 64, device=DEVICE), torch.randn(1024, 1024, device=DEVICE)
    with on_triton() as launches, only_last_programs(1):
        y = channel_scale(x, s, noise)
    assert len(launches) == 1
    torch.testing.assert_close(y[-1, -1, -1, -64:], (corner * s[-1, -1] + noise[-1, -64:]).half())
