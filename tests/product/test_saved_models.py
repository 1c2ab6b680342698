"""Whole models that earlier releases saved still open, with the results that those gave."""

import io
import subprocess
import tarfile

import pytest
import torch

from support import r
from support.calls import is_ours

every_release = pytest.mark.parametrize("release", ["7272233", "b2395d2"])


@pytest.mark.usefixtures("our_nodes")
def test_python():
    """The file holds our layers, converted ones and a sampler, with inputs and results."""
    saved = torch.load(r.ROOT / "tests/product/saved/model-7272233.pt", weights_only=False)
    model, x = saved["model"], saved["x"].requires_grad_()
    hidden = model["converted"](model["layers"](x))
    y = model["sampler"](hidden, saved["grid"])
    (slope,) = torch.autograd.grad(y.square().sum(), x, create_graph=True)
    curvature = torch.autograd.grad(slope.square().sum(), model["layers"][0].weight)[0]
    assert is_ours(hidden) and is_ours(y)
    torch.testing.assert_close([y, curvature], [saved["y"], saved["curvature"]])


@every_release
def test_python_with_graphs_of_torch_fx(release):
    saved = torch.load(r.ROOT / f"tests/product/saved/traced-{release}.pt", weights_only=False)
    model = saved["model"]
    hidden = model["layers"](saved["x"])
    y = model["sampler"](model["traced"](hidden), saved["grid"])
    assert is_ours(hidden) and is_ours(y)
    torch.testing.assert_close(y, saved["y"])
    file = io.BytesIO()
    torch.save(model, file)
    assert b"styleganfix._" not in file.getvalue().replace(b"styleganfix._layers", b"")


SAVE = """
layers <- nn_sequential(
  nn_conv2d_gradfix(2, 2, 3, stride = 2, padding = 1, padding_mode = "reflect"), nn_tanh(),
  nn_conv_transpose2d_gradfix(2, 2, 3, stride = 2), convert_gradfix(nn_conv2d(2, 2, 3))
)
torch_save(nn_module_list(list(layers, nn_grid_sample_gradfix("bicubic", "border", TRUE))), "model")
"""
RUN = """
model <- torch_load("model")
x <- torch_linspace(-1, 1, 32)$view(c(1, 2, 4, 4))$requires_grad_()
y <- model[[2]](model[[1]](x), torch_linspace(-0.7, 0.9, 4)$view(c(1, 1, 2, 2)))
slope <- autograd_grad(y$square()$sum(), x, create_graph = TRUE)[[1]]
cat(as.numeric(y), as.numeric(autograd_grad(slope$square()$sum(), model$parameters[[1]])[[1]]))
"""


@every_release
def test_r(release, r_backend, r_library, tmp_path):
    """A saved R module holds a copy of torch's own code, so the release writes it afresh."""
    archive = subprocess.run(["git", "archive", release], cwd=r.ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout lacks commit {release}")
    tarfile.open(fileobj=io.BytesIO(archive.stdout)).extractall(tmp_path / "old", filter="data")
    old_library = r.install(tmp_path / "old", tmp_path / "library")

    def results(code, library):
        (tmp_path / "run.R").write_text(f"library(torch); library(styleganfix); {code}")
        return list(map(float, r.run(["Rscript", "run.R"], library, tmp_path).split()))

    expected = results(SAVE + RUN, old_library)
    assert len(expected) == 40 and results(RUN, r_library) == pytest.approx(expected, abs=1e-5)
