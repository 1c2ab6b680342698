import bias_act_cuda
from definitions import leak


def _bias_act(x, b=None, dim=1, act="linear", alpha=None, gain=None, clamp=None, impl="cuda"):
    if x.is_cuda:
        return bias_act_cuda.bias_act_cuda(x)
    slope, usual_gain = {"linear": (1, 1), "leakyrelu": (alpha or 0.2, 2**0.5)}[act]
    return leak(x, b, slope, gain or usual_gain, clamp, dim)
