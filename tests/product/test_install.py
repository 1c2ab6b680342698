"""Each package installs as a user would install it, and then takes a second-order step."""

import re
import sys
import tarfile
import zipfile

import pytest

from styleganfix import _generated
from support import r

PYTHON_STEP = """
import sys; sys.path.insert(0, "site")
import torch, styleganfix
assert "site" in styleganfix.__file__
x, w = torch.ones(1, 1, 1, 1, requires_grad=True), torch.full((1, 1, 1, 1), 3.0, requires_grad=True)
(slope,) = torch.autograd.grad(styleganfix.conv2d(x, w).square().sum(), x, create_graph=True)
print(styleganfix.__version__, torch.autograd.grad(slope.sum(), w)[0].item())
"""
R_STEP = """
library(torch)
x <- torch_ones(1, 1, 1, 1, requires_grad = TRUE)
w <- torch_full(c(1, 1, 1, 1), 3, requires_grad = TRUE)
slope <- autograd_grad(styleganfix::conv2d_gradfix(x, w)$square()$sum(), x, create_graph = TRUE)
cat(format(packageVersion("styleganfix")), autograd_grad(slope[[1]]$sum(), w)[[1]]$item())
"""
VERSION = re.search(r"Version: (.+)", (r.ROOT / "DESCRIPTION").read_text())[1]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree."""
    folder = tmp_path_factory.mktemp("repository")
    r.run(["git", "init", "--quiet"], cwd=folder)
    git = [
        "git",
        f"--git-dir={folder / '.git'}",
        f"--work-tree={r.ROOT}",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test",
    ]
    r.run([*git, "add", "--all"])
    r.run([*git, "commit", "--quiet", "--no-gpg-sign", "--message=test"])
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    r.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder])
    return {path.suffix: path for path in folder.iterdir()}


def test_wheel_and_sdist_hold_the_python_package_alone(built):
    with zipfile.ZipFile(built[".whl"]) as wheel, tarfile.open(built[".gz"]) as sdist:
        for names in (wheel.namelist(), sdist.getnames()):
            assert any(name.endswith("styleganfix/py.typed") for name in names)
            assert not [
                name for name in names if re.search(r"opgen|spec/|\.Rd?$|torchscript", name)
            ]
        metadata = wheel.read(f"styleganfix-{VERSION}.dist-info/METADATA").decode()
    assert re.findall(r"(?m)^Requires-Dist: ([^;]*?)$", metadata.partition("\n\n")[0]) == [
        "numpy",
        "pillow",
        "safetensors>=0.4",
        "torch>=2.4",
    ]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_python_package_installs(source, built, repository, tmp_path):
    what = built[".whl"] if source == "wheel" else f"git+{repository.as_uri()}"
    r.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--no-deps",
            "--no-build-isolation",
            "--target=site",
            what,
        ],
        cwd=tmp_path,
    )
    assert r.run([sys.executable, "-c", PYTHON_STEP], cwd=tmp_path).split() == [VERSION, "12.0"]


@pytest.mark.parametrize("source", ["tarball", "git"])
def test_r_package_installs(source, repository, tmp_path):
    r.need_r()
    library = tmp_path / "library"
    library.mkdir()
    if source == "git":
        install = (
            f"remotes::install_git('{repository.as_uri()}', git = 'external', dependencies = FALSE)"
        )
        r.run(["Rscript", "-e", install], library, tmp_path)
    else:
        r.run(["git", "clone", "--quiet", repository, "clone"], cwd=tmp_path)
        r.run(["Rscript", "-e", "pkgbuild::build('clone', vignettes = FALSE)"], cwd=tmp_path)
        tarball = f"styleganfix_{VERSION}.tar.gz"
        r.run(["R", "CMD", "INSTALL", f"--library={library}", tarball], cwd=tmp_path)
    assert (library / "styleganfix/R/styleganfix.rdb").exists()
    r.need_backend()
    (tmp_path / "step.R").write_text(R_STEP)
    assert r.run(["Rscript", "step.R"], library, tmp_path).split() == [VERSION, "12"]


def test_r_package_loads_from_a_fresh_clone(repository, tmp_path):
    r.need_r()
    r.run(["git", "clone", "--quiet", repository, "clone"], cwd=tmp_path)
    program = "pkgload::load_all('clone', quiet = TRUE); cat(is.function(conv2d_gradfix))"
    assert r.run(["Rscript", "-e", program], cwd=tmp_path) == "TRUE"


def test_importing_loads_nothing_that_torch_has_not():
    program = "import sys, torch; old = {*sys.modules}\n"
    program += "import styleganfix; print(*{*sys.modules} - old)"
    assert all(
        name.startswith("styleganfix") for name in r.run([sys.executable, "-c", program]).split()
    )


def test_the_self_check_passes_on_every_function():
    output = r.run([sys.executable, "-m", "styleganfix"])
    assert f"styleganfix {VERSION}" in output
    assert {*re.findall(r"(?m)^(\w+) +ok ", output)} >= {*_generated.__all__}
