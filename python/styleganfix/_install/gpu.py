"""What is known of a GPU on which our Triton kernels cannot run."""

from torch import Tensor
from torch.compiler import is_compiling

from .. import _triton

ADVICE = (
    "our GPU kernels cannot run here and the project's own are not built, so its ops take more "
    "time and memory. For full speed, install torch 2.9 or later with Triton (on Windows, the "
    "package triton-windows), or the CUDA toolkit. A card older than Turing needs the toolkit."
)


def lacks_kernels(x: Tensor) -> bool:
    return x.is_cuda and not is_compiling() and not _triton.runs_on(x.device)
