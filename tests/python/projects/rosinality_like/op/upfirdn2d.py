from torch.utils.cpp_extension import load

extension = load("upfirdn2d", sources=["op/upfirdn2d.cpp", "op/upfirdn2d_kernel.cu"])


def upfirdn2d(input, kernel, up=1, down=1, pad=(0, 0)):
    y = extension.upfirdn2d(input.movedim(1, 3), kernel, up, up, down, down, *pad, *pad)
    return y.movedim(3, 1).detach()
