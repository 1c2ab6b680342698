import torch


def construct_class_by_name(*args, class_name, **settings):
    return getattr(torch.optim, class_name)(*args, **settings)
