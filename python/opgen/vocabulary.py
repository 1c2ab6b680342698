"""The words that the spec may use beyond its own. In Python each is what it seems.

`r` is the R function that a word becomes, or the method if it starts with `$`. A word that has
none can be used only in kernels, which R runs as TorchScript.
"""

from __future__ import annotations

from dataclasses import dataclass

from .kinds import ANY, BOOL, FLOAT, INT, INTS, STR, TENSOR, Kind, list_of, tuple_of


@dataclass(frozen=True)
class Word:
    """`returns` is None where it follows from the arguments.

    `takes` lists the types of the arguments, where R would mistake others. `axes` are the
    positions of those that R counts from 1. `script` is TorchScript's name, if it differs.
    """

    returns: Kind | None
    r: str | None = None
    in_kernels: bool = True
    in_rules: bool = True
    takes: tuple[Kind, ...] | None = None
    axes: tuple[int, ...] = ()
    script: str | None = None


def _runtime(names: str, returns: Kind | None) -> dict[str, Word]:
    return {name: Word(returns, name, in_kernels=False) for name in names.split()}


def _in_kernels(names: str, returns: Kind = TENSOR, prefix: str = "") -> dict[str, Word]:
    return {prefix + name: Word(returns, in_rules=False) for name in names.split()}


def _backward(name: str, results: int) -> dict[str, Word]:
    return {name: Word(tuple_of(*[TENSOR] * results), in_rules=False, script=f"torch.{name}")}


def _aten(names: str) -> dict[str, Word]:
    """Stock's kernels that Python has no function for, or none that takes an output."""
    return {f"aten.{n}": Word(TENSOR, in_rules=False, script=f"torch.{n}") for n in names.split()}


_LIST = list_of(ANY)

# These are imported from `styleganfix._runtime`, and R/runtime.R has their twins.
RUNTIME = {
    **_runtime("is_tensor is_text is_flag is_number is_whole are_whole are_pairs to_flag", BOOL),
    **_runtime(
        "is_autocasting is_deterministic is_finite is_plain is_watched has_slow_nodes", BOOL
    ),
    **_runtime("has_x86_onednn can_hand_over is_tracked expects_second_order reads_half", BOOL),
    **_runtime("stock_samples_twice", BOOL),
    **_runtime("describe dtype_of device_of kernel_choice joint_choice node_choice", STR),
    **_runtime("to_int first_axis fixed thread_count", INT),
    **_runtime("to_float", FLOAT),
    **_runtime("to_ints", INTS),
    **_runtime("to_pairs", tuple_of(INTS, INTS)),
    **_runtime("autocast autocast_wide as_weight", TENSOR),
    **_runtime("to_tensor to_device", TENSOR),
    **_runtime("refuse device_name", ANY),
    "given": Word(TENSOR, "identity"),
    "stock_conv": Word(TENSOR, "stock_conv", in_kernels=False, in_rules=False),
    "stock_grid_sample": Word(TENSOR, "stock_grid_sample", in_kernels=False, in_rules=False),
    **_backward("convolution_backward", 3),
    **_backward("grid_sampler_2d_backward", 2),
    **_backward("grid_sampler_3d_backward", 2),
}

FUNCTIONS = {
    **RUNTIME,
    "len": Word(INT, "length", takes=(_LIST,)),
    "all": Word(BOOL, "all", takes=(list_of(BOOL),)),
    "any": Word(BOOL, "any", takes=(list_of(BOOL),)),
    "abs": Word(None, "abs"),
    "min": Word(None, "min"),
    "max": Word(None, "max"),
    "sum": Word(None, "sum", takes=(_LIST,)),
    "float": Word(FLOAT, "as.numeric", takes=(INT,)),
    "bool": Word(BOOL, in_rules=False, takes=(TENSOR,)),
    "range": Word(INTS, "count_range"),
    "math.prod": Word(INT, "prod", takes=(INTS,), script="prod"),
    "round": Word(INT, "round", in_kernels=False, takes=(FLOAT,)),
    "math.gcd": Word(INT, in_rules=False, takes=(INT, INT), script="torch.gcd"),
    "math.floor": Word(INT, "floor", in_kernels=False, takes=(FLOAT,)),
    "math.log2": Word(FLOAT, "log2", in_kernels=False, takes=(FLOAT,)),
    "math.sqrt": Word(FLOAT, "sqrt", takes=(FLOAT,), script="torch.sqrt"),
    **{
        f"torch.nn.functional.{n}": Word(TENSOR, f"torch::nnf_{n}", script=f"torch.{n}")
        for n in ("hardtanh", "leaky_relu")
    },
    "torch.zeros_like": Word(TENSOR, "torch::torch_zeros_like"),
    "torch.nn.functional.pad": Word(TENSOR, "stock_pad", script="torch.pad"),
    **{
        f"torch.nn.functional.{n}": Word(TENSOR, f"torch::nnf_{n}", in_kernels=False)
        for n in ("elu", "selu", "silu", "softplus")
    },
    **{f"torch.{n}": Word(TENSOR, f"torch::torch_{n}") for n in ("real", "imag", "complex")},
    **_in_kernels(
        """add arange cat channel_shuffle convolution full_like grid_sampler minimum mul
        stack where""",
        prefix="torch.",
    ),
    **_in_kernels("addcmul clamp_min div empty_like ones_like sigmoid tanh", prefix="torch."),
    **_aten(
        """elu elu_backward hardtanh_backward leaky_relu leaky_relu_backward sigmoid_backward silu
        silu_backward softplus tanh_backward threshold_backward"""
    ),
    **_in_kernels("embedding_bag", tuple_of(*[TENSOR] * 4), "torch."),
}

METHODS = {
    **{
        name: Word(TENSOR, f"${name}")
        for name in "contiguous cos detach exp expand relu reshape sin tanh type_as".split()
    },
    **{
        name: Word(TENSOR, f"${name}", axes=(1,))
        for name in ("flip", "squeeze", "sum", "unsqueeze")
    },
    **{n: Word(TENSOR, f"${n}") for n in "abs add_ addcmul le mul_ sigmoid".split()},
    "element_size": Word(INT, "$element_size"),
    "float": Word(TENSOR, "to_float32"),
    "movedim": Word(TENSOR, "torch::torch_movedim", axes=(1, 2)),
    "numel": Word(INT, "count_of"),
    "stride": Word(INT, "stride_of", takes=(TENSOR, INT)),
    **_in_kernels(
        """addcmul_ all argsort bincount clamp copy_ cumsum div double eq floor
        fmod gather int isfinite logical_not long masked_fill_ nan_to_num narrow new_empty
        new_full new_zeros pow repeat round scatter_add scatter_add_ select sign take transpose
        unfold view zero_"""
    ),
    **_in_kernels("char clamp_ exp_ flatten unflatten expm1 gt log1p lt"),
    **_in_kernels("split unbind", list_of(TENSOR)),
    **_in_kernels("equal", BOOL),
}

LIST_METHODS = {"index": Word(INT, "position_in"), "append": Word(ANY, "c")}

ATTRIBUTES = {
    "shape": Word(INTS, "shape_of"),
    "ndim": Word(INT, "rank_of"),
    "is_cpu": Word(BOOL, "is_on_cpu"),
    "dtype": Word(ANY),
    "device": Word(ANY),
}
