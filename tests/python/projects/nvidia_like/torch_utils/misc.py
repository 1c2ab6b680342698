import torch


class InfiniteSampler(torch.utils.data.Sampler):
    def __init__(self, data):
        super().__init__(data)
