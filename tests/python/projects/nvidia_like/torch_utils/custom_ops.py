import torch
from torch.utils import cpp_extension


def get_plugin(module_name, sources, **settings):
    torch.cuda.get_device_name()
    return cpp_extension.load(module_name, sources)
