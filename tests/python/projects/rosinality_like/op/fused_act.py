from pathlib import Path

from torch.utils.cpp_extension import load

here = Path(__file__).parent
fused = load("fused", sources=[here / "fused_bias_act.cpp", here / "fused_bias_act_kernel.cu"])


def fused_leaky_relu(input, bias, negative_slope=0.2, scale=2**0.5):
    y = fused.fused_bias_act(input, bias, input.new_empty(0), 3, 0, negative_slope, scale)
    return y.detach()
