"""What the shared cases cannot say of `modulated_conv2d`: its range, its memory and its export."""

import itertools

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

import styleganfix
from styleganfix import modulated_conv2d
from support.calls import needs_torchscript
from support.probe import kernels

BLUR = styleganfix.setup_filter([1, 3, 3, 1])


def by_definition(x, weight, styles, gain, demodulate):
    """Each sample's own weight, in float64."""
    w = weight.double() * styles.double()[:, None, :, None, None]
    if demodulate:
        w = w * (w.square().sum([2, 3, 4], keepdim=True) + 1e-8).rsqrt()
    return torch.cat([torch.conv2d(a[None].double(), b * gain) for a, b in zip(x, w)])


@pytest.mark.parametrize("demodulate", [True, False])
@pytest.mark.parametrize("autocast", [False, True])
def test_float16_holds_every_result_that_fits_it(demodulate, autocast):
    torch.manual_seed(0)
    x, weight, styles = torch.randn(2, 32, 4, 4), torch.randn(4, 32, 3, 3), torch.randn(2, 32)
    checked = 0
    for a, b, c, gain in itertools.product([1, 1e4], [0.01, 1, 1e5], [0.01, 1e6], [0.01, 1, 100]):
        args = (x * a).half(), weight * b, styles * c
        expected = by_definition(*args, gain, demodulate)
        if 0.01 < (peak := expected.abs().max().item()) < 60000:
            with torch.autocast("cpu", torch.float16, enabled=autocast):
                gains = torch.tensor(float(gain))
                y = modulated_conv2d(*args, demodulate=demodulate, input_gain=gains)
            assert y.dtype == torch.float16
            torch.testing.assert_close(y.double(), expected, rtol=0, atol=4e-3 * peak)
            checked += 1
    assert checked >= 5


@pytest.mark.parametrize("dtype", [torch.float16, torch.float32])
def test_styles_or_weights_of_zero_give_zero(dtype):
    weight, styles = torch.randn(2, 3, 3, 3), torch.randn(2, 3)
    weight[0] = styles[1] = 0
    y = modulated_conv2d(torch.randn(2, 3, 4, 4, dtype=dtype), weight, styles)
    assert y[0, 1].isfinite().all() and not y[1].any() and not y[:, 0].any()


def test_no_weight_is_built_for_each_sample():
    sizes = []

    class Watch(TorchDispatchMode):
        def __torch_dispatch__(self, op, types, args=(), kwargs=None):
            result = op(*args, **kwargs or {})
            sizes.append(result.numel() if isinstance(result, torch.Tensor) else 0)
            return result

    shapes = (8, 32, 2, 2), (32, 32, 3, 3), (8, 32)
    leaves = [torch.randn(shape, requires_grad=True) for shape in shapes]
    with Watch():
        y = modulated_conv2d(*leaves, padding=1)
        (slope,) = torch.autograd.grad(y.square().sum(), leaves[2], create_graph=True)
        slope.square().sum().backward()
    assert max(sizes) == leaves[1].numel()


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_a_large_image_matches_the_portable_kernels_and_keeps_its_layout(layout):
    torch.manual_seed(0)
    x = torch.randn(2, 8, 96, 100).relu().contiguous(memory_format=layout)
    leaves = [x, torch.randn(8, 8, 3, 3), torch.randn(2, 8), torch.randn(96, 100)]

    def results():
        y = modulated_conv2d(*[each.requires_grad_() for each in leaves], padding=1)
        slopes = torch.autograd.grad(y.sin().sum(), leaves, create_graph=True)
        return [y, *slopes, *torch.autograd.grad(slopes[2].square().sum(), leaves)]

    found = results()
    assert "ChannelScale" in found[0].grad_fn.name()
    assert found[0].is_contiguous(memory_format=layout)
    with kernels("portable"):
        for ours, plain in zip(found, results()):
            torch.testing.assert_close(ours, plain, rtol=0, atol=1e-4 * plain.abs().max().item())


class Layers(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.randn(3, 3, 3, 3))

    def forward(self, x, styles, noise):
        y = modulated_conv2d(x, self.weight, styles, noise, 2, 1, 1, BLUR, input_gain=styles)
        return styleganfix.conv2d_resample(y, self.weight, BLUR, down=2, padding=1)


def batch_of(size):
    return torch.randn(size, 3, 4, 4), torch.randn(size, 3), torch.randn(size, 1, 8, 8)


@pytest.mark.filterwarnings("ignore:.*deprecated")
@pytest.mark.parametrize("tool", ["export", pytest.param("trace", marks=needs_torchscript)])
def test_a_recording_takes_any_batch(tool):
    layers = Layers()
    if tool == "trace":
        recorded = torch.jit.trace(layers, batch_of(2))
    else:
        batch = [{0: torch.export.Dim("batch")}] * 3
        recorded = torch.export.export(
            layers, batch_of(2), dynamic_shapes=batch, strict=False
        ).module()
    for args in (batch_of(1), batch_of(5)):
        torch.testing.assert_close(recorded(*args), layers(*args))


@pytest.mark.parametrize("radial", [False, True])
def test_a_lowpass_filter_passes_one_band_and_stops_the_other(radial):
    f = styleganfix.lowpass_filter(25, cutoff=12, width=8, rate=64, radial=radial)
    response = torch.fft.fft2(f if radial else f.outer(f), (64, 64)).abs()
    assert response[0, :9].min() > 0.98 and response[0, 16:33].max() < 0.02
    assert response[12, 0] == pytest.approx(0.5, abs=0.05)
    # This frequency is in the square of a separable filter, but on the rim of the disc.
    assert (response[8, 9] < 0.6) == radial
    f.zero_()
    assert styleganfix.lowpass_filter(25, 12, 8, 64, radial).sum() == pytest.approx(1)


@pytest.mark.parametrize("size", [0, 0.01])
def test_float16_gradients_hold_a_small_weight_with_large_styles(size):
    torch.manual_seed(0)
    x, weight, styles = torch.randn(2, 8, 4, 4), torch.randn(3, 8, 1, 1) * size, torch.randn(2, 8)
    found = []
    for dtype in (torch.float16, torch.float32):
        leaves = [x.to(dtype).requires_grad_(), weight.requires_grad_()]
        y = modulated_conv2d(*leaves, styles * 1000, demodulate=False)
        found.append(torch.autograd.grad(y, leaves, torch.full_like(y, 50)))
    for narrow, wide in zip(*found):
        torch.testing.assert_close(
            narrow.float(), wide, rtol=0, atol=4e-3 * wide.abs().max().item()
        )
