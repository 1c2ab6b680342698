"""The "stepwise" kernel: stock's kernel for each step, all writing to the one new tensor."""

import torch
from torch import Tensor

from styleganfix._runtime import aten

from .activation import Activation
from .bias import along
from .curves import SELU_DEPTH, SELU_SCALE

# Above this, softplus equals its input even in float64.
SOFTPLUS_IS_LINEAR = 40.0


def write_curve(z: Tensor, y: Tensor, a: Activation) -> None:
    """Write the activation of `z` with its gain to `y`, which may be `z`."""
    gain = a.gain
    if a.act == "linear":
        torch.mul(z, gain, out=y)
    elif a.act == "elu":
        aten.elu(z, 1.0, gain, 1.0, out=y)
    elif a.act == "selu":
        aten.elu(z, SELU_DEPTH, SELU_SCALE * gain, 1.0, out=y)
    else:
        if a.act == "relu":
            torch.clamp_min(z, 0.0, out=y)
        elif a.act == "lrelu":
            aten.leaky_relu(z, a.alpha, out=y)
        elif a.act == "tanh":
            torch.tanh(z, out=y)
        elif a.act == "sigmoid":
            torch.sigmoid(z, out=y)
        elif a.act == "softplus":
            aten.softplus(z, 1.0, SOFTPLUS_IS_LINEAR, out=y)
        else:
            aten.silu(z, out=y)
        if gain != 1:
            y.mul_(gain)


def stepwise_activate(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The activation of `x` plus a bias."""
    y = torch.empty_like(x)
    write_curve(x if b is None else torch.add(x, along(b, a.axis, x.ndim), out=y), y, a)
    return y.clamp_(-a.clamp, a.clamp) if a.clamps else y


def write_slope(v: Tensor, source: Tensor, dx: Tensor, a: Activation) -> None:
    """Write `v` times the slope of the activation with its gain to `dx`."""
    gain = a.gain
    if a.act == "linear":
        torch.mul(v, gain, out=dx)
    elif a.act == "elu":
        aten.elu_backward(v, 1.0, gain, 1.0, True, source, grad_input=dx)
    elif a.act == "selu":
        aten.elu_backward(v, SELU_DEPTH, SELU_SCALE * gain, 1.0, True, source, grad_input=dx)
    else:
        if a.act == "relu":
            aten.threshold_backward(v, source, 0.0, grad_input=dx)
        elif a.act == "softplus":
            torch.mul(source, -1 / gain, out=dx).expm1_().mul_(v)
            gain = -gain
        elif a.act == "lrelu":
            aten.leaky_relu_backward(v, source, a.alpha, False, grad_input=dx)
        elif a.act == "swish":
            aten.silu_backward(v, source, grad_input=dx)
        else:
            u = source if gain == 1 else torch.div(source, gain, out=dx)
            if a.act == "tanh":
                aten.tanh_backward(v, u, grad_input=dx)
            else:
                aten.sigmoid_backward(v, u, grad_input=dx)
        if gain != 1:
            dx.mul_(gain)


def stepwise_gate(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`v` times the slope."""
    dx = torch.empty_like(source)
    if a.clamps:
        y = stepwise_activate(source, None, a) if a.is_folded else source
        # Whether stock's kernel passes a NaN depends on its place in the tensor.
        torch.nan_to_num(y, a.clamp, out=dx)
        v = aten.hardtanh_backward(v, dx, -a.clamp, a.clamp, grad_input=dx)
        dx = torch.empty_like(dx) if a.act in ["softplus", "tanh", "sigmoid"] else dx
    write_slope(v, source, dx, a)
    return dx
