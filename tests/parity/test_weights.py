"""Weights saved in one language give the same outputs and penalties in the other."""

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from styleganfix import nn

IN_R = """function(path, saves) {
  model <- nn_sequential(
    nn_conv2d_gradfix(2, 4, 3, stride = 2, groups = 2, padding = 1, padding_mode = "reflect"),
    nn_tanh(),
    nn_conv_transpose2d_gradfix(4, 3, c(3, 2), stride = 2, output_padding = 1)
  )
  if (saves) {
    safetensors::safe_save_file(model$state_dict(), path)
  } else {
    model$load_state_dict(safetensors::safe_load_file(path, framework = "torch"))
  }
  x <- torch_linspace(-1, 1, 60)$view(c(1, 2, 5, 6))$requires_grad_()
  y <- model(x)
  loss <- penalty(y, x)
  list(y = y, penalty = loss$view(1), slope = autograd_grad(loss, model[[1]]$weight)[[1]])
}"""


@pytest.mark.parametrize("r_saves", [True, False], ids=["R to Python", "Python to R"])
def test_weights_cross_over(r_worker, tmp_path, r_saves):
    model = torch.nn.Sequential(
        nn.Conv2d(2, 4, 3, stride=2, groups=2, padding=1, padding_mode="reflect"),
        torch.nn.Tanh(),
        nn.ConvTranspose2d(4, 3, (3, 2), stride=2, output_padding=1),
    )
    path = str(tmp_path / "weights.safetensors")
    save_file(model.state_dict(), path)
    found = r_worker.tensors(IN_R, path, r_saves)
    model.load_state_dict(load_file(path))
    x = torch.linspace(-1, 1, 60).view(1, 2, 5, 6).requires_grad_()
    y = model(x)
    loss = torch.autograd.grad(y.square().sum(), x, create_graph=True)[0].square().sum()
    (slope,) = torch.autograd.grad(loss, model[0].weight)
    for key, value in {"y": y, "penalty": loss, "slope": slope}.items():
        np.testing.assert_allclose(found[key], value.detach().numpy(), rtol=1e-4, atol=1e-5)
