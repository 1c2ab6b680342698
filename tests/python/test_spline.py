"""`spline_coefficients` against SciPy, and through the sampler."""

import numpy as np
import pytest
import torch
from scipy import ndimage
from torch.nn import functional

import styleganfix
from support.probe import kernels, kernels_run

every_size = pytest.mark.parametrize("size", [(37, 64), (20, 33, 18)])


@every_size
@pytest.mark.parametrize(
    ("padding", "aligned", "scipys"),
    [("reflection", True, "mirror"), ("reflection", False, "reflect"), ("border", True, "nearest")],
)
def test_coefficients_are_scipys(size, padding, aligned, scipys):
    x = torch.randn(size, dtype=torch.float64)
    found = styleganfix.spline_coefficients(x[None, None], padding, aligned)[0, 0]
    np.testing.assert_allclose(found, ndimage.spline_filter(x, mode=scipys), rtol=0, atol=1e-12)


def test_zero_padding_gives_scipys_coefficients_of_the_odd_extension():
    x = torch.randn(1, 1, 9, dtype=torch.float64)
    odd = torch.cat([functional.pad(x, [0, 1]), -functional.pad(x.flip(2), [0, 1])], 2)
    expected = ndimage.spline_filter1d(odd, mode="grid-wrap")[..., :9]
    np.testing.assert_allclose(styleganfix.spline_coefficients(x), expected, rtol=0, atol=1e-12)


@every_size
@pytest.mark.parametrize("aligned", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize(("dtype", "error"), [(torch.float32, 1e-5), (torch.float64, 1e-13)])
def test_an_identity_warp_gives_the_image(size, padding, aligned, dtype, error):
    x = torch.rand(2, 3, *size, dtype=dtype)
    theta = torch.eye(len(size), len(size) + 1, dtype=dtype).expand(2, -1, -1)
    grid = functional.affine_grid(theta, x.shape, aligned)
    coefficients = styleganfix.spline_coefficients(x, padding, aligned)
    found = styleganfix.grid_sample(coefficients, grid, "bspline", padding, aligned)
    torch.testing.assert_close(found, x, rtol=0, atol=error)


@pytest.mark.parametrize("shape", [(3, 1, 500, 400), (1, 1, 70, 90, 101), (1, 2, 300001)])
def test_a_large_image_is_solved_in_pieces_with_the_same_result(shape):
    x = (torch.randn(shape) * (torch.rand(shape) < 1e-3)).requires_grad_()

    def results():
        y = styleganfix.spline_coefficients(x, "reflection", True)
        return y, *torch.autograd.grad(y, x, x)

    with kernels("auto"), kernels_run() as names:
        found = results()
    with kernels("portable"):
        torch.testing.assert_close(found, results(), rtol=1e-6, atol=1e-6)
    assert names == {"prefilter_on_pieces"}


def test_autocast_does_not_lower_the_precision():
    x = torch.rand(1, 1, 8, 8)
    with torch.autocast("cpu"):
        found = styleganfix.spline_coefficients(x)
    assert torch.equal(found, styleganfix.spline_coefficients(x))


@pytest.mark.parametrize(("dtype", "reach"), [(torch.float32, 15), (torch.float64, 31)])
def test_a_nan_spreads_no_farther_than_documented(dtype, reach):
    x = torch.zeros(1, 1, 200, dtype=dtype).index_fill(2, torch.tensor(100), torch.nan)
    spoilt = styleganfix.spline_coefficients(x).flatten().ne(0).nonzero().flatten()
    assert spoilt.tolist() == list(range(100 - reach, 101 + reach))
