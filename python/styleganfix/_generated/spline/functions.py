# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.

"""The coefficients of the cubic B-spline through some samples.

Along one axis, the spline's value at sample i is (c[i - 1] + 4 c[i] + c[i + 1]) / 6, where the
padding says what c is beyond each end. `prefilter` solves that for c along every axis. It is
linear, and its adjoint solves the transposed system, so it differentiates into itself.
"""

from typing import Any

from torch import Tensor
from torch.overrides import has_torch_function

from styleganfix._runtime import is_jit_tracing, overrides
from styleganfix._runtime.plans import remember

from ..common.arguments import read_choice, read_flag
from ..common.checks import check_real, check_tensor
from ..common.images import SPACE, held_to
from .checks import check_samples_shape
from .primitives import prefilter
from .solve import ends_for


def read_spline_coefficients_key(
    x: Tensor, padding_mode: Any, align_corners: Any
) -> tuple[Any, ...]:
    return ("read_spline_coefficients", x.shape, x.dtype, x.device, padding_mode, align_corners)


@remember(read_spline_coefficients_key)
def read_spline_coefficients(x: Tensor, padding_mode: Any, align_corners: Any) -> str:
    """Check the arguments of `spline_coefficients`, and read those that it needs."""
    check_tensor(x, "x")
    padding_mode = read_choice(padding_mode, "padding_mode", ["zeros", "border", "reflection"])
    align_corners = None if align_corners is None else read_flag(align_corners, "align_corners")
    check_samples_shape(x.shape)
    check_real(x, "x")
    plan = ends_for(padding_mode, align_corners)
    return plan


def run_spline_coefficients(x: Tensor, padding_mode: Any, align_corners: Any) -> Tensor:
    """Make a B-spline pass through an image's pixels."""
    plan = read_spline_coefficients(x, padding_mode, align_corners)
    if is_jit_tracing():
        x = held_to(x, SPACE, x.shape[SPACE:])
    return prefilter(x, plan, False)


def spline_coefficients(
    x: Tensor, padding_mode: str = "zeros", align_corners: bool | None = False
) -> Tensor:
    """Make a B-spline pass through an image's pixels.

    With `mode = "bspline"`, `grid_sample` takes its input as a spline's coefficients, and so
    blurs an image. This gives the coefficients whose spline passes through every pixel. Give
    both functions the same `padding_mode` and `align_corners`. With `"reflection"`, the result
    is that of SciPy's `spline_filter`, in its mode `"mirror"` if the corners are aligned and
    `"reflect"` if not. `"border"` gives that of its mode `"nearest"`. The padding bends the
    spline near each edge. So for a loss on curvature, leave a margin of one control point:
    sample no farther out than the second pixel from each edge. That is enough for learned
    coefficients. In those that this function gives, some of the bend reaches further in, and it
    shrinks 3.7 times with each pixel. A value that is not finite spoils the coefficients within
    15 pixels of it, or 31 in float64.

    Args:
        x: Shape (batch, channels, spatial axes), with any number of spatial axes.
        padding_mode: What `grid_sample` will find outside the coefficients. One of `"zeros"`,
            `"border"`, `"reflection"`.
        align_corners: As in `grid_sample`. It matters only for `"reflection"`.

    Returns:
        A tensor of the same shape and dtype.

    Example::

        x = torch.randn(2, 2, 4, 5, requires_grad=True)
        y = styleganfix.spline_coefficients(x=x)
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x,)):
        args = (x, padding_mode, align_corners)
        return overrides.dispatch(spline_coefficients, tensors, args, run_spline_coefficients)
    return run_spline_coefficients(x, padding_mode, align_corners)
