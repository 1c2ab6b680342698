import torch


class Sampler(torch.autograd.Function):
    @staticmethod
    def forward(ctx, input, grid):
        return torch.nn.functional.grid_sample(input, grid, align_corners=False)


grid_sample = Sampler.apply


def augment(images, grid):
    return grid_sample(images, grid)
