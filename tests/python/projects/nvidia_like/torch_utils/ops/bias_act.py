import torch
from definitions import add_bias
from torch.utils import cpp_extension

_plugin = None
ACTIVATIONS = {
    "linear": (lambda x, alpha: x, 1),
    "lrelu": (lambda x, alpha: torch.where(x > 0, x, x * alpha), 2**0.5),
    # This fork has added one activation, and changed the gain of another.
    "sine": (lambda x, alpha: x.sin(), 1),
    "tanh": (lambda x, alpha: x.tanh(), 3),
}


def _init():
    global _plugin
    _plugin = cpp_extension.load("bias_act_plugin", ["bias_act.cpp", "bias_act.cu"])
    return True


def bias_act(x, b=None, dim=1, act="linear", alpha=None, gain=None, clamp=None, impl="cuda"):
    if impl == "cuda" and _init():
        return _plugin.run(x)
    function, usual_gain = ACTIVATIONS[act]
    y = function(add_bias(x, b, dim), alpha or 0.2) * (gain or usual_gain)
    return y if clamp is None else y.clamp(-clamp, clamp)


def twice(x):
    return bias_act(x, act="lrelu", alpha=1, gain=2)
