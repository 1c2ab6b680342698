"""The words that the spec may use beyond its own. In Python each is what it seems.

Each has a signature in Python's notation, with `;` between the forms of one that has several.
A method's leaves out its owner. An `Axis`, or each of some `Axes`, is printed from 1 in R.
"""

from __future__ import annotations

from dataclasses import dataclass

from .kinds import (
    ANY,
    BOOL,
    DEVICE,
    DTYPE,
    FLOAT,
    INT,
    INTS,
    STR,
    TENSOR,
    Kind,
    list_of,
    tuple_of,
)


@dataclass(frozen=True)
class Word:
    """`returns` is None where it is the type of the numbers that the word is given.

    `r` is the R function that it becomes, or the method if it starts with `$`. A word that has
    none can be used only in kernels, which R runs as TorchScript. `script` is TorchScript's name,
    if it differs.
    """

    takes: str
    returns: Kind | None
    r: str | None = None
    in_kernels: bool = True
    in_rules: bool = True
    script: str | None = None


def _runtime(names: str, takes: str, returns: Kind) -> dict[str, Word]:
    return {name: Word(takes, returns, name, in_kernels=False) for name in names.split()}


def _words(
    names: str, takes: str, r: str | None, prefix: str = "", returns: Kind = TENSOR
) -> dict[str, Word]:
    """Words with one signature. `{}` in `r` is the name."""
    return {
        prefix + name: Word(takes, returns, r and r.format(name), in_rules=r is not None)
        for name in names.split()
    }


def _torch(names: str, takes: str, r: str | None = "torch::torch_{}") -> dict[str, Word]:
    return _words(names, takes, r, "torch.")


def _methods(names: str, takes: str = "", r: str | None = "${}") -> dict[str, Word]:
    return _words(names, takes, r)


def _backward(names: str, takes: str, results: int) -> dict[str, Word]:
    returns = tuple_of(*[TENSOR] * results)
    return {n: Word(takes, returns, in_rules=False, script=f"torch.{n}") for n in names.split()}


def _aten(names: str, takes: str) -> dict[str, Word]:
    """Stock's kernels that Python has no function for, or none that takes an output."""
    return {
        f"aten.{name}": Word(takes, TENSOR, in_rules=False, script=f"torch.{name}")
        for name in names.split()
    }


def _functional(names: str, takes: str, in_kernels: bool) -> dict[str, Word]:
    return {
        f"torch.nn.functional.{name}": Word(
            takes, TENSOR, f"torch::nnf_{name}", in_kernels, script=f"torch.{name}"
        )
        for name in names.split()
    }


# Only kernels can pass these.
KERNEL_KEYWORDS = {"out", "grad_input", "alpha", "value", "rounding_mode"}

_X = "x: Tensor, /"
_XY = "x: Tensor, y: Tensor, /"
_VALUE = "value: Any, /"
_TENSORS = "*tensors: Tensor | None"
_OTHER = "other: Tensor | Number, /"
_OUT = "*, out: Tensor = ..."
_INTO = "/, *, grad_input: Tensor = ..."
_PLACED = "*, dtype: Dtype = ..., device: Device = ..."
_CONVOLVED = (
    "stride: Ints, padding: Ints, dilation: Ints, transposed: bool, extra: Ints, groups: int"
)
_CONVOLUTION = f"x: Tensor, w: Tensor, b: Tensor | None, {_CONVOLVED}, /"
_SAMPLED = "x: Tensor, grid: Tensor, mode: int, padding: int, corners: bool"
_RANGE = "end: {0}, /{1}; start: {0}, end: {0}, step: {0} = ..., /{1}"
_EXTREME = "numbers: Numbers, /; first: Number, second: Number, /"
_BOUNDS = "min: Number | None = ..., max: Number | None = ..."
_ELEMENTWISE = "abs cos exp expm1 floor log log1p reciprocal round rsqrt sign sin sqrt square"

# These are imported from `styleganfix._runtime`, and R/runtime.R has their twins.
RUNTIME = {
    **_runtime("is_tensor is_text is_flag is_number is_whole", _VALUE, BOOL),
    **_runtime("are_whole are_pairs to_flag", _VALUE, BOOL),
    **_runtime("is_deterministic has_slow_nodes has_x86_onednn", "", BOOL),
    **_runtime("is_exporting is_jit_tracing", "", BOOL),
    "surely": Word("condition: bool, /", BOOL, "identity"),
    **_runtime("is_plain is_watched is_tracked", _TENSORS, BOOL),
    **_runtime("is_autocasting needs_our_node", _X, BOOL),
    **_runtime("reads_half", _XY, BOOL),
    **_runtime("describe", _VALUE, STR),
    **_runtime("dtype_of device_of", _X, STR),
    **_runtime("kernel_choice joint_choice", _TENSORS, STR),
    **_runtime("node_choice", "", STR),
    **_runtime("to_int", _VALUE, INT),
    **_runtime("fixed", "size: int, /", INT),
    **_runtime("first_axis thread_count", "", INT),
    **_runtime("to_float", _VALUE, FLOAT),
    **_runtime("to_ints", _VALUE, INTS),
    **_runtime("to_pairs", _VALUE, tuple_of(INTS, INTS)),
    **_runtime("autocast", _X, TENSOR),
    **_runtime("autocast_wide", _XY, TENSOR),
    **_runtime("to_tensor", _VALUE, TENSOR),
    **_runtime("to_device", "x: Tensor, name: str | None, /", TENSOR),
    **_runtime("device_name", _VALUE, ANY),
    **_runtime("refuse", "*parts: Any", ANY),
    "given": Word("x: Tensor | None, /", TENSOR, "identity"),
    "stock_conv": Word(_CONVOLUTION, TENSOR, "stock_conv", in_kernels=False, in_rules=False),
    "stock_grid_sample": Word(
        "x: Tensor, grid: Tensor, mode: str, padding: str, corners: bool, /",
        TENSOR,
        "stock_grid_sample",
        in_kernels=False,
        in_rules=False,
    ),
    **_backward(
        "convolution_backward",
        f"grad: Tensor, x: Tensor, w: Tensor, bias: Ints | None, {_CONVOLVED}, wanted: Flags, /",
        3,
    ),
    **_backward(
        "grid_sampler_2d_backward grid_sampler_3d_backward",
        f"grad: Tensor, {_SAMPLED}, wanted: Flags, /",
        2,
    ),
}

_ON_NUMBERS = {
    "len": Word("values: List, /", INT, "length"),
    "all": Word("flags: Flags, /", BOOL, "all"),
    "any": Word("flags: Flags, /", BOOL, "any"),
    "abs": Word("number: Number, /", None, "abs"),
    "min": Word(_EXTREME, None, "min"),
    "max": Word(_EXTREME, None, "max"),
    "sum": Word("numbers: Numbers, /", None, "sum"),
    "float": Word("number: Number, /", FLOAT, "as.numeric"),
    "range": Word(_RANGE.format("int", ""), INTS, "count_range"),
    "round": Word("number: float, /", INT, "round", in_kernels=False),
    "math.prod": Word("numbers: Ints, /", INT, "prod", script="prod"),
    "math.gcd": Word("first: int, second: int, /", INT, "common_divisor", script="torch.gcd"),
    **{
        f"math.{name}": Word("number: float, /", INT, r, script=f"torch.{name}")
        for name, r in (("floor", "floor"), ("ceil", "ceiling"))
    },
    "math.log2": Word("number: Number, /", FLOAT, "log2", in_kernels=False),
    **{
        f"math.{name}": Word("number: Number, /", FLOAT, name, script=f"torch.{name}")
        for name in ("sqrt", "exp", "log", "sin", "cos")
    },
}

FUNCTIONS = {
    **RUNTIME,
    **_ON_NUMBERS,
    **_torch(f"{_ELEMENTWISE} real imag zeros_like ones_like", _X),
    **_torch("sigmoid tanh", f"{_X}, {_OUT}"),
    **_torch("bmm complex matmul maximum minimum outer", _XY),
    **_torch("cat stack", "tensors: list[Tensor], /, dim: Axis = ..."),
    **_torch("where", "mask: Tensor, x: Tensor | Number, y: Tensor | Number, /", "tensor_where"),
    **_torch("full_like", "x: Tensor, fill: Number, /"),
    **_torch("zeros ones randn", f"shape: Ints, /, {_PLACED}", "tensor_{}"),
    **_torch("full", f"shape: Ints, fill: float, /, {_PLACED}", "tensor_{}"),
    **_torch("eye", f"size: int, /, {_PLACED}"),
    **_torch("linspace", f"start: Number, end: Number, steps: int, /, {_PLACED}"),
    **_torch("arange", _RANGE.format("int", f", {_PLACED}"), "tensor_{}"),
    # TorchScript's rounds to float32 on the way.
    "torch.tensor": Word(
        "numbers: Numbers, /, *, dtype: Dtype, device: Device = ...", TENSOR, "tensor_of", False
    ),
    **_torch("sinc", _X, "tensor_{}"),
    "torch.special.i0": Word(_X, TENSOR, "torch::torch_i0", script="torch.i0"),
    "torch.special.bessel_j1": Word(
        _X, TENSOR, "tensor_bessel_j1", in_rules=False, script="torch.special_bessel_j1"
    ),
    "torch.nn.functional.pad": Word(
        "x: Tensor, edges: Ints, mode: str = ..., /", TENSOR, "torch::nnf_pad", script="torch.pad"
    ),
    **_functional("hardtanh", "x: Tensor, low: float, high: float, /", in_kernels=True),
    **_functional(
        "leaky_relu", "x: Tensor, slope: float, inplace: bool = ..., /", in_kernels=False
    ),
    **_functional("linear", "x: Tensor, w: Tensor, /", in_kernels=False),
    **_functional("relu", "x: Tensor, inplace: bool, /", in_kernels=False),
    **_functional("elu selu silu", _X, in_kernels=False),
    **_functional("softplus", "x: Tensor, beta: float, threshold: float, /", in_kernels=False),
    # The rest are for kernels only.
    "bool": Word(_X, BOOL, in_rules=False),
    **_torch("empty_like", _X, None),
    **_torch("nan_to_num", f"x: Tensor, nan: float, /, {_OUT}", None),
    "torch.linalg.vector_norm": Word(_X, TENSOR, in_rules=False, script="torch.linalg_vector_norm"),
    **_torch("add", f"x: Tensor, {_OTHER}, {_OUT}, alpha: Number = ...", None),
    **_torch("mul div", f"x: Tensor, {_OTHER}, {_OUT}", None),
    **_torch("addcmul", f"start: Tensor, {_XY}, {_OUT}, value: Number = ...", None),
    **_torch("clamp_min", f"x: Tensor, low: Number, /, {_OUT}", None),
    **_torch("channel_shuffle", "x: Tensor, groups: int, /", None),
    **_torch("convolution", _CONVOLUTION, None),
    **_torch("grid_sampler", f"{_SAMPLED}, /", None),
    **_words(
        "torch.embedding_bag",
        "table: Tensor, index: Tensor, starts: Tensor, scaled: bool = ..., mode: int = ...,"
        " sparse: bool = ..., weights: Tensor | None = ..., /",
        None,
        returns=tuple_of(*[TENSOR] * 4),
    ),
    **_aten("elu silu softplus leaky_relu", "x: Tensor, /, *settings: float, out: Tensor = ..."),
    **_aten("sigmoid_backward silu_backward tanh_backward", f"grad: Tensor, x: Tensor, {_INTO}"),
    **_aten("threshold_backward", f"grad: Tensor, x: Tensor, limit: float, {_INTO}"),
    **_aten("hardtanh_backward", f"grad: Tensor, x: Tensor, low: float, high: float, {_INTO}"),
    **_aten("leaky_relu_backward", f"grad: Tensor, x: Tensor, slope: float, is_y: bool, {_INTO}"),
    **_aten(
        "elu_backward",
        f"grad: Tensor, a: float, gain: float, rate: float, is_y: bool, x: Tensor, {_INTO}",
    ),
}

METHODS = {
    **_methods(f"{_ELEMENTWISE} contiguous clone detach logical_not relu sigmoid tanh"),
    **_methods("eq ne lt le gt ge pow", _OTHER),
    **_methods("mul_", _OTHER),
    **_methods("add_", f"{_OTHER}, *, alpha: Number = ..."),
    **_methods("matmul", "other: Tensor, /"),
    **_methods("type_as", "other: Tensor, /", "tensor_{}"),
    **_methods("addcmul", f"{_XY}, *, value: Number = ..."),
    **_methods("clamp", _BOUNDS),
    **_methods("sum mean", "; dim: Axis | Axes, keepdim: bool = ..."),
    **_methods("amax amin", "dim: Axis | Axes, keepdim: bool = ..."),
    **_methods("cumsum squeeze unsqueeze", "dim: Axis"),
    **_methods("flip permute", "dims: Axes, /"),
    **_methods("transpose", "first: Axis, second: Axis, /"),
    **_methods("movedim", "source: Axis, target: Axis, /", "torch::torch_{}"),
    **_methods("flatten", "start_dim: Axis = ..., end_dim: Axis = ...", "tensor_{}"),
    **_methods("unflatten", "dim: int, sizes: Ints, /", "tensor_{}"),
    **_methods("expand reshape", "shape: Ints, /"),
    **_methods("repeat", "counts: Ints, /", "$`{}`"),
    **_methods("narrow", "dim: int, start: int, length: int, /", "tensor_{}"),
    **_methods("select", "dim: int, index: int, /", "tensor_{}"),
    **_methods("gather index_select", "dim: Axis, index: Tensor, /", "tensor_{}"),
    **_words("unbind", "dim: Axis", "${}", returns=list_of(TENSOR)),
    **_methods("new_zeros", f"shape: Ints, /, {_PLACED}", "tensor_{}"),
    **_methods("new_full", f"shape: Ints, fill: Number, /, {_PLACED}", "tensor_{}"),
    **_methods("to", "dtype: Dtype; *, device: Device, dtype: Dtype = ...", "tensor_{}"),
    **_methods("float", "", "to_float32"),
    **_methods("double long", "", "tensor_{}"),
    "element_size": Word("", INT, "$element_size"),
    "numel": Word("", INT, "count_of"),
    "stride": Word("dim: int, /", INT, "stride_of"),
    # The rest are for kernels only.
    **_methods("all char exp_ expm1_ int isfinite zero_", "", None),
    **_methods("copy_ take", "other: Tensor, /", None),
    **_methods("fmod bitwise_and bitwise_right_shift", _OTHER, None),
    **_methods("div", f"{_OTHER}, *, rounding_mode: str = ...", None),
    **_methods("addcmul_", f"{_XY}, *, value: Number = ...", None),
    **_methods("clamp_", _BOUNDS, None),
    **_methods("argsort", "*, stable: bool", None),
    **_methods("bincount", "*, minlength: int = ...", None),
    **_methods("masked_fill_", "mask: Tensor, fill: Number, /", None),
    **_methods("nan_to_num", "nan: float, posinf: float = ..., neginf: float = ...", None),
    **_methods("new_empty", f"shape: Ints, /, {_PLACED}", None),
    **_methods("view", "shape: Ints, /", None),
    **_methods("scatter_add scatter_add_", "dim: Axis, index: Tensor, values: Tensor, /", None),
    **_methods("unfold", "dim: Axis, size: int, step: int, /", None),
    **_words("split", "size: int | Ints, /, dim: Axis = ...", None, returns=list_of(TENSOR)),
    **_words("equal", "other: Tensor, /", None, returns=BOOL),
}

LIST_METHODS = {
    "index": Word("value: Number | str | bool, /", INT, "position_in"),
    "append": Word(_VALUE, ANY, "c"),
}

ATTRIBUTES = {
    "shape": Word("", INTS, "shape_of"),
    "ndim": Word("", INT, "rank_of"),
    "is_cpu": Word("", BOOL, "is_on_cpu"),
    "dtype": Word("", DTYPE, "$dtype"),
    "device": Word("", DEVICE, "$device"),
}

# Here `r` and `script` are the values. TorchScript knows a dtype by its number.
CONSTANTS = {
    "math.pi": Word("", FLOAT, "base::pi", script="3.141592653589793"),
    **{
        f"torch.{name}": Word("", DTYPE, f"torch::torch_{name}()", script=str(number))
        for name, number in {"int64": 4, "float16": 5, "float32": 6, "float64": 7}.items()
    },
}
