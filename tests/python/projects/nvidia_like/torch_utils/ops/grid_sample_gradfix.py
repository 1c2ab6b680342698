import torch
from definitions import FirstOrderOnly

enabled = False


def grid_sample(input, grid):
    return FirstOrderOnly.apply(torch.grid_sampler_2d(input, grid, 0, 0, False))
