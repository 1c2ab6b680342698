import torch


class InfiniteSampler(torch.utils.data.Sampler):
    def __init__(self, data):
        super().__init__(data)


def profiled(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    wrapper.__name__ = function.__name__
    return wrapper
