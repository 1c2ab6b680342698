"""What we know of each family of projects. Another family is one more entry of `FAMILIES`.

A file is named by the end of its module's name, since projects keep it in any package.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from . import extensions, lending, ops, repairs


@dataclass(frozen=True)
class Family:
    # The functions of each file that we replace, on evidence.
    functions: Mapping[str, Sequence[ops.Op]] = field(default_factory=dict)
    # The modules that a file is lent if it cannot import them.
    loans: Mapping[str, lending.Loans] = field(default_factory=dict)
    # A package whose files all import one extension. Without it, those of `functions` still load.
    packages: Mapping[str, str] = field(default_factory=dict)
    # The function of a file that builds extensions from `sources`.
    builders: Mapping[str, str] = field(default_factory=dict)
    # The stand-in for the extension that is built from these sources, in alphabetical order.
    sources: Mapping[tuple[str, ...], type[extensions.Extension]] = field(default_factory=dict)
    # A file's decorator for the classes of networks, pickled ones too, and the functions that we
    # replace in the module of any such class.
    registrars: Mapping[str, tuple[str, Sequence[ops.Op]]] = field(default_factory=dict)
    # What is mended when a file is imported.
    mends: Mapping[str, Callable[[ModuleType, ExitStack], str | None]] = field(default_factory=dict)


def _unbuilt(name: str, kind: type[extensions.Extension] = extensions.Extension) -> lending.Loans:
    return {name: functools.partial(kind, name)}


_VERSIONS = {"pkg_resources": lending.version_parser}
_TORCH_BUILDER = {"torch.utils.cpp_extension": "load"}
_LAYERS = [ops.STYLEGAN2_CONV, ops.STYLEGAN3_CONV]
_MMCV_NAMES = {"input": "x", "use_custom_op": "impl"}
_MMCV_EXTENSION = _unbuilt("mmcv._ext", extensions.BiasAct)
_MMCV_FUNCTIONS = {
    "bias_act": [ops.BIAS_ACT.named(**_MMCV_NAMES, bias="b")],
    "conv2d_gradfix": [ops.CONV2D, ops.CONV_TRANSPOSE2D],
    "filtered_lrelu": [
        ops.FILTERED_LRELU.named(**_MMCV_NAMES, filter_up="fu", filter_down="fd", bias="b")
    ],
    "fused_bias_leakyrelu": [ops.FUSED_LEAKY_RELU.named("fused_bias_leakyrelu")],
    "upfirdn2d": [ops.UPFIRDN2D.named(**_MMCV_NAMES, filter="f")],
}
_SAMPLER_FILES = "cuda_gridsample", "grid_sample"

FAMILIES = {
    "NVIDIA": Family(
        functions={
            "bias_act": [ops.BIAS_ACT],
            "conv2d_gradfix": [ops.CONV2D, ops.CONV_TRANSPOSE2D],
            "conv2d_resample": [ops.CONV2D_RESAMPLE],
            "filtered_lrelu": [ops.FILTERED_LRELU],
            "ops.fma": [ops.FMA],
            "grid_sample_gradfix": [ops.GRID_SAMPLE],
            "upfirdn2d": [ops.UPFIRDN2D],
            **dict.fromkeys(["networks", "networks_stylegan2", "networks_stylegan3"], _LAYERS),
        },
        loans={"conv2d_gradfix": _VERSIONS, "grid_sample_gradfix": _VERSIONS},
        builders={"custom_ops": "get_plugin"},
        registrars={"persistence": ("persistent_class", _LAYERS)},
        mends={"dnnlib.util": repairs.float_betas, "torch_utils.misc": repairs.sampler_of_data},
    ),
    "rosinality": Family(
        functions={
            "conv2d_gradfix": [ops.CONV2D, ops.CONV_TRANSPOSE2D],
            "fused_act": [ops.FUSED_LEAKY_RELU],
            "non_leaking": [ops.GRID_SAMPLE],
            "upfirdn2d": [ops.PADDED_UPFIRDN2D],
        },
        builders=_TORCH_BUILDER,
        sources={
            ("fused_bias_act.cpp", "fused_bias_act_kernel.cu"): extensions.BiasAct,
            ("upfirdn2d.cpp", "upfirdn2d_kernel.cu"): extensions.Resample,
        },
        mends={"fused_act": repairs.old_range},
    ),
    "BasicSR": Family(
        functions={"fused_act": [ops.FUSED_LEAKY_RELU], "upfirdn2d": [ops.PADDED_UPFIRDN2D]},
        loans={
            "degradations": {"torchvision.transforms.functional_tensor": lending.tensor_transforms}
        },
    ),
    "mmcv": Family(
        functions=_MMCV_FUNCTIONS,
        # mmagic imports ops of mmcv that its StyleGAN models never call.
        loans=dict.fromkeys([*_MMCV_FUNCTIONS, "mmagic.models"], _MMCV_EXTENSION),
        packages={"mmcv.ops": "mmcv._ext"},
    ),
    "imaginaire": Family(
        functions={
            "bias_act": [ops.LEAKYRELU_BIAS_ACT.named("_bias_act")],
            "upfirdn2d": [ops.UPFIRDN2D],
        },
        loans={"bias_act": _unbuilt("bias_act_cuda"), "upfirdn2d": _unbuilt("upfirdn2d_cuda")},
    ),
    "cuda-gridsample-grad2": Family(
        functions=dict.fromkeys(_SAMPLER_FILES, [ops.GRID_SAMPLE_2D, ops.GRID_SAMPLE_3D]),
        loans=dict.fromkeys(_SAMPLER_FILES, _VERSIONS),
        builders=_TORCH_BUILDER,
        sources={("gridsample_cuda.cpp", "gridsample_cuda.cu"): extensions.SecondOrder},
    ),
}

EXTENSIONS = {k: v for family in FAMILIES.values() for k, v in family.sources.items()}
_FILES = {
    file
    for x in FAMILIES.values()
    for file in (*x.functions, *x.loans, *x.packages, *x.builders, *x.registrars, *x.mends)
}
_ENDINGS = tuple(f".{file}" for file in _FILES)


def is_known(module: str) -> bool:
    """Whether a family has a file of this name."""
    return f".{module}".endswith(_ENDINGS) and not module.startswith("styleganfix.")


def entries(column: str, module: str) -> list[Any]:
    """What the families hold for a module under one field of `Family`."""
    return [
        value
        for family in FAMILIES.values()
        for file, value in getattr(family, column).items()
        if f".{module}".endswith(f".{file}")
    ]
