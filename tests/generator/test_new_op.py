"""A new op takes one YAML file, and then works in both languages."""

import json
import shutil
import sys

import pytest

from opgen.__main__ import main
from support import r

# For x = (1, 2, 3) and w = (4, 5, 6), the slope is 2xw. These are the gradients of its square.
EXPECTED = [[128, 400, 864], [32, 160, 432]]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = r.copy_package(tmp_path_factory.mktemp("toy"))
    shutil.copy(r.ROOT / "tests/generator/toy.yaml", folder / "spec")
    assert main([str(folder)]) == 0
    return folder


def test_second_derivative_in_python(checkout):
    program = """
import sys; sys.path.insert(0, "")
import torch, styleganfix
x, w = (torch.tensor(v, requires_grad=True) for v in ([1.0, 2, 3], [4.0, 5, 6]))
(slope,) = torch.autograd.grad(styleganfix.toy(x, w).sum(), x, create_graph=True)
print([g.tolist() for g in torch.autograd.grad(slope.square().sum(), [x, w])])
"""
    assert json.loads(r.run([sys.executable, "-c", program], cwd=checkout / "python")) == EXPECTED


def test_second_derivative_in_r(r_backend, checkout):
    worker = r.Worker(r.install(checkout, checkout / "library"))
    found = worker.call("""function() {
      x <- torch_tensor(c(1, 2, 3), requires_grad = TRUE)
      w <- torch_tensor(c(4, 5, 6), requires_grad = TRUE)
      slope <- autograd_grad(toy_gradfix(x, w)$sum(), x, create_graph = TRUE)[[1]]
      lapply(autograd_grad(slope$square()$sum(), list(x, w)), as.numeric)
    }""")
    worker.close()
    assert found == EXPECTED
