"""The smooth sampler against SciPy, and on images whose derivatives are known."""

import pytest
import torch
from scipy import ndimage

import styleganfix


@pytest.mark.parametrize("size", [(5, 7), (4, 5, 6)])
@pytest.mark.parametrize(
    ("padding", "aligned", "scipys"),
    [
        ("zeros", False, "grid-constant"),
        ("border", True, "nearest"),
        ("reflection", False, "reflect"),
        ("reflection", True, "mirror"),
    ],
)
def test_values_are_scipys(size, padding, aligned, scipys):
    image = torch.randn(size, dtype=torch.float64)
    points = torch.rand(300, len(size), dtype=torch.float64) * 4 - 2
    grid = points.view(*[1] * len(size), 300, -1)
    found = styleganfix.grid_sample(image[None, None], grid, "bspline", padding, aligned)
    n = torch.tensor(size)
    pixels = (points.flip(1) + 1) / 2 * (n - 1 if aligned else n) - (0 if aligned else 0.5)
    expected = ndimage.map_coordinates(
        image.numpy(), pixels.T.numpy(), order=3, prefilter=False, mode=scipys
    )
    torch.testing.assert_close(found.flatten(), torch.tensor(expected))


@pytest.mark.parametrize(("power", "curvature"), [(1, 0.0), (2, 2.0)])
def test_a_ramp_is_straight_and_a_parabola_bends_evenly(power, curvature):
    image = torch.linspace(-1, 1, 12, dtype=torch.float64).pow(power).expand(1, 1, 12, 12)
    grid = (torch.rand(1, 1, 50, 2, dtype=torch.float64) - 0.5).requires_grad_()
    y = styleganfix.grid_sample(image, grid, "bspline", align_corners=True)
    (slope,) = torch.autograd.grad(y.sum(), grid, create_graph=True)
    (bend,) = torch.autograd.grad(slope[..., 0].sum(), grid)
    torch.testing.assert_close(bend, torch.tensor([curvature, 0.0]).double().expand_as(bend))


def test_an_affine_field_does_not_bend_inside_a_margin_of_one_control_point():
    image = torch.arange(8.0, dtype=torch.float64).expand(1, 1, 8, 8)

    def energy(reach):
        grid = torch.linspace(-reach, reach, 50).double()[:, None].repeat(1, 1, 1, 2)
        y = styleganfix.grid_sample(image, grid.requires_grad_(), "bspline", "border", True)
        (slope,) = torch.autograd.grad(y.sum(), grid, create_graph=True)
        return torch.autograd.grad(slope[..., 0].sum(), grid)[0].square().mean()

    assert energy(5 / 7) < 1e-10 and energy(1) > 1
