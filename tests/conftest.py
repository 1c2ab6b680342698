import os

import pytest
import torch

from support import r
from support.probe import kernels

# CUDA's default for convolutions rounds float32 inputs to 10 bits.
torch.backends.cudnn.allow_tf32 = False
# Triton reads this when it is imported.
if not torch.cuda.is_available():
    os.environ["TRITON_INTERPRET"] = "1"


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture(scope="session")
def r_library(tmp_path_factory):
    """A library that holds the R package, installed from a copy of this checkout."""
    r.need_r()
    folder = tmp_path_factory.mktemp("r")
    return r.install(r.copy_package(folder / "source"), folder / "library")


@pytest.fixture(scope="session")
def r_backend():
    r.need_backend()


@pytest.fixture(scope="session")
def r_worker(r_backend, r_library):
    worker = r.Worker(r_library)
    yield worker
    worker.close()


@pytest.fixture
def our_nodes():
    """Run on our graph nodes, where small calls would take stock's."""
    with kernels("portable"):
        yield
