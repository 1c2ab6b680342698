# Generated from spec/activation/op.yaml by `python -m opgen`. Do not edit.

"""A bias, an activation, a gain and a clamp, in one step.

The derivative multiplies by a slope, which is `gate`. That is linear in what it multiplies,
so it is its own adjoint. Most slopes can be read from the result, and then nothing else is
saved. A piecewise linear activation has a constant slope, so every order is one more `gate`.
For a smooth one the slope's own change is a short formula in stock's ops.
"""

from typing import Any

from torch import Tensor
from torch.overrides import has_torch_function

from styleganfix._runtime import overrides
from styleganfix._runtime.plans import remember

from ..common.arguments import read_axis, read_choice, read_number
from ..common.checks import check_real, check_tensor
from .activation import Activation, plan_activation
from .apply import apply_activation


def read_bias_act_key(
    x: Tensor, b: Tensor | None, dim: Any, act: Any, alpha: Any, gain: Any, clamp: Any
) -> tuple[Any, ...]:
    return (
        "read_bias_act",
        x.shape,
        x.dtype,
        x.device,
        None if b is None else (b.shape, b.dtype, b.device),
        dim,
        act,
        alpha,
        gain,
        clamp,
    )


@remember(read_bias_act_key)
def read_bias_act(
    x: Tensor, b: Tensor | None, dim: Any, act: Any, alpha: Any, gain: Any, clamp: Any
) -> Activation:
    """Check the arguments of `bias_act`, and read those that it needs."""
    check_tensor(x, "x")
    if b is not None:
        check_tensor(b, "b")
    dim = read_axis(dim, "dim")
    act = read_choice(
        act,
        "act",
        ["linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu", "softplus", "swish"],
    )
    alpha = None if alpha is None else read_number(alpha, "alpha")
    gain = None if gain is None else read_number(gain, "gain")
    clamp = None if clamp is None else read_number(clamp, "clamp")
    check_real(x, "x")
    plan = plan_activation(x, b, dim, act, alpha, gain, clamp)
    return plan


def run_bias_act(
    x: Tensor, b: Tensor | None, dim: Any, act: Any, alpha: Any, gain: Any, clamp: Any
) -> Tensor:
    """Add a bias, then apply an activation, a gain and a clamp."""
    plan = read_bias_act(x, b, dim, act, alpha, gain, clamp)
    return apply_activation(x, None if b is None else b.type_as(x), plan)


def bias_act(
    x: Tensor,
    b: Tensor | None = None,
    dim: int = 1,
    act: str = "linear",
    alpha: float | None = None,
    gain: float | None = None,
    clamp: float | None = None,
) -> Tensor:
    """Add a bias, then apply an activation, a gain and a clamp.

    StyleGAN's `bias_act`, with derivatives of any order. It usually follows `modulated_conv2d`
    or `conv2d_resample`. As with torch's own `relu`, editing the result in place can make the
    backward pass raise an error, unless `act` is `"linear"`. A value that lies exactly on the
    clamp has a gradient of zero. The result has the dtype of `x`, under autocast too.

    Args:
        x: A tensor of any shape.
        b: One value for each position along `dim`, or `None`.
        dim: The axis of `x` that `b` runs along.
        act: The activation. One of `"linear"`, `"relu"`, `"lrelu"`, `"tanh"`, `"sigmoid"`,
            `"elu"`, `"selu"`, `"softplus"`, `"swish"`.
        alpha: The slope of `"lrelu"` below zero. `None` means 0.2. The others ignore it.
        gain: A factor on the activation. `None` means the square root of 2 for `"relu"`,
            `"lrelu"` and `"swish"`, and 1 for the others.
        clamp: The largest magnitude of the result, or `None` for no limit.

    Returns:
        A tensor of the shape, dtype and layout of `x`.

    Example::

        x = torch.randn(2, 3, 4, 5, requires_grad=True)
        b = torch.randn(3, requires_grad=True)
        y = styleganfix.bias_act(x=x, b=b, act="lrelu", clamp=2)
        (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
        slope.square().sum().backward()
        print(y.shape, x.grad.norm())
    """
    if has_torch_function(tensors := (x, b)):
        args = (x, b, dim, act, alpha, gain, clamp)
        return overrides.dispatch(bias_act, tensors, args, run_bias_act)
    return run_bias_act(x, b, dim, act, alpha, gain, clamp)
