"""Whole training steps: meta-learning, an eikonal loss, and R1 on two processes."""

import subprocess
import sys
from pathlib import Path

import pytest
import torch

import styleganfix
from support.calls import random


def assert_matches_differences(loss, x):
    (slope,) = torch.autograd.grad(loss(x), x)
    for _ in range(3):
        step = torch.randn_like(x)
        numeric = (loss(x + 1e-6 * step) - loss(x - 1e-6 * step)).item() / 2e-6
        assert abs(numeric) > 1e-6
        assert (slope * step).sum().item() == pytest.approx(numeric, rel=1e-5)


def test_meta_gradient_through_several_sgd_steps():
    start = [random(3, 2, 3, 3) / 4, random(3), random(3, 2, 3, 3) / 4]
    held_out = random(2, 2, 6, 6).detach()

    def error(x, first, bias, second):
        hidden = styleganfix.conv2d(x, first, bias, stride=2, padding=1).tanh()
        return (styleganfix.conv_transpose2d(hidden, second, None, 2, 1, 1) - x).square().mean()

    def after_training(x):
        weights = start
        for _ in range(4):
            slopes = torch.autograd.grad(error(x, *weights), weights, create_graph=True)
            weights = [w - 0.3 * slope for w, slope in zip(weights, slopes)]
        return error(held_out, *weights)

    assert_matches_differences(after_training, random(2, 2, 6, 6))


@pytest.mark.parametrize("through", [0, 1], ids=["planes", "points"])
def test_eikonal_loss_on_a_tri_plane(through):
    args = [random(3, 8, 6, 6), random(40, 3) / 3]
    readout = random(8).detach()

    def eikonal(x):
        planes, points = [*args[:through], x, *args[through + 1 :]]
        grid = torch.stack([points[:, pair] for pair in ([0, 1], [0, 2], [1, 2])])[:, None]
        distance = readout @ styleganfix.grid_sample(planes, grid).sum(0)[:, 0].tanh()
        (normal,) = torch.autograd.grad(distance.sum(), points, create_graph=True)
        return (normal.norm(dim=1) - 1).square().mean()

    assert_matches_differences(eikonal, args[through])


@pytest.mark.skipif(sys.platform != "linux", reason="the test names Linux's loopback interface")
def test_r1_step_on_two_processes_equals_one(tmp_path):
    command = [sys.executable, Path(__file__).with_name("ddp_step.py"), tmp_path]
    workers = [subprocess.Popen([*command, str(rank)]) for rank in range(2)]
    try:
        assert [worker.wait(120) for worker in workers] == [0, 0]
    finally:
        for worker in workers:
            worker.kill()
