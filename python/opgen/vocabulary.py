"""The words that formulas may use beyond the spec's own, and their spelling in each target.

A spelling is a template: `{0}` is the first argument (a method's tensor), `{all}` is all of
them and `{rest}` is all but the first. A word with no spelling for a target cannot be used
in code that the target needs. `runtime.` marks a hand-written Python helper.
"""

from __future__ import annotations

from dataclasses import dataclass

from .kinds import ANY, BOOL, INT, INTS, STR, TENSOR, Kind, list_of


@dataclass(frozen=True)
class Word:
    """`returns` is None where it follows from the arguments. `axes` lists axis arguments."""

    returns: Kind | None
    python: str
    script: str | None
    r: str | None
    differentiable: bool = True
    axes: tuple[int, ...] = ()


def _tuple(*parts: Kind) -> Kind:
    return Kind("tuple", parts)


def _runtime(name: str, returns: Kind, script: str | None = None) -> Word:
    return Word(returns, f"runtime.{name}({{all}})", script, f"{name}({{all}})")


def _builtin(name: str, returns: Kind | None, r: str | None) -> Word:
    return Word(returns, f"{name}({{all}})", f"{name}({{all}})", r)


def _method(name: str, *axes: int, returns: Kind = TENSOR, in_rules: bool = False) -> Word:
    call = f"{{0}}.{name}({{rest}})"
    r = f"{{0}}${name}({{rest}})" if in_rules else None
    return Word(returns, call, call, r, in_rules, axes)


def _torch(name: str, *axes: int, returns: Kind = TENSOR, in_rules: bool = False) -> Word:
    call = f"torch.{name}({{all}})"
    r = f"torch::torch_{name}({{all}})" if in_rules else None
    return Word(returns, call, call, r, in_rules, axes)


def _kernel(name: str, returns: Kind) -> Word:
    return Word(returns, f"private.{name}({{all}})", f"torch.{name}({{all}})", None, False)


def _stock(name: str) -> Word:
    call = f"torch.{name}({{all}})"
    return Word(TENSOR, call, call, f"stock_{name}({{all}})", differentiable=False)


_PREDICATES = """
    is_tensor is_text is_flag is_whole are_whole are_pairs to_flag is_tracked is_tracing
    is_autocasting is_within has_onednn weight_gradients_disabled
"""

_IN_KERNEL_FUNCTIONS = """
    add arange channel_shuffle full_like kron minimum mul searchsorted tensor where zeros_like
"""

FUNCTIONS = {
    "len": _builtin("len", INT, "length({0})"),
    "all": _builtin("all", BOOL, "all({0})"),
    "any": _builtin("any", BOOL, "any({0})"),
    "min": _builtin("min", None, "pmin({all})"),
    "max": _builtin("max", None, "pmax({all})"),
    "range": _builtin("range", INTS, "count_from({all})"),
    "prod": Word(INT, "math.prod({0})", "prod({0})", "prod({0})"),
    "repeat": Word(None, "[{0}] * {1}", "[{0}] * {1}", "rep({all})"),
    "position": Word(INT, "{1}.index({0})", "{1}.index({0})", "match({all}) - 1"),
    **{name: _runtime(name, BOOL) for name in _PREDICATES.split()},
    **{name: _runtime(name, STR) for name in ("describe", "dtype_of", "device_of")},
    **{name: _runtime(name, TENSOR) for name in ("autocast", "autocast_wide")},
    "to_int": _runtime("to_int", INT),
    "to_ints": _runtime("to_ints", INTS),
    "to_pairs": _runtime("to_pairs", _tuple(INTS, INTS)),
    # R has no switch for deterministic algorithms, and no batched or subclassed tensors.
    "is_deterministic": _runtime("is_deterministic", BOOL, script="False"),
    "is_ordinary": _runtime("is_ordinary", BOOL, script="True"),
    "to_float32": Word(
        TENSOR, "{0}.float()", "{0}.float()", "{0}$to(dtype = torch::torch_float32())"
    ),
    "pad": Word(TENSOR, "torch.nn.functional.pad({all})", None, "torch::nnf_pad({all})"),
    **{f"torch.{name}": _stock(name) for name in ("convolution", "grid_sampler")},
    "torch.convolution_backward": _kernel("convolution_backward", _tuple(TENSOR, TENSOR, TENSOR)),
    **{
        f"torch.{name}": _kernel(name, _tuple(TENSOR, TENSOR))
        for name in ("grid_sampler_2d_backward", "grid_sampler_3d_backward")
    },
    "torch.embedding_bag": _torch("embedding_bag", returns=_tuple(TENSOR, TENSOR, TENSOR, TENSOR)),
    "torch.cat": _torch("cat", 1),
    "torch.stack": _torch("stack", 1),
    **{f"torch.{name}": _torch(name, in_rules=True) for name in ("real", "imag", "complex")},
    **{f"torch.{name}": _torch(name) for name in _IN_KERNEL_FUNCTIONS.split()},
}

_IN_RULES = "clamp contiguous cos exp expand nan_to_num reshape sin type_as"
_IN_KERNELS = """
    abs add_ addcmul addcmul_ addmm_ argsort bincount bmm copy_ div eq floor fmod int long
    logical_not masked_fill_ masked_select matmul mul_ new_empty new_full new_zeros nonzero pow
    repeat round sign t take view zero_
"""
_AXIS_FIRST = "cumsum flip gather narrow scatter_add scatter_add_ select"

METHODS = {
    **{name: _method(name, in_rules=True) for name in _IN_RULES.split()},
    **{name: _method(name, 1, in_rules=True) for name in ("squeeze", "sum", "unsqueeze")},
    "movedim": Word(
        TENSOR,
        "{0}.movedim({rest})",
        "{0}.movedim({rest})",
        "torch::torch_movedim({all})",
        axes=(1, 2),
    ),
    **{name: _method(name) for name in _IN_KERNELS.split()},
    **{name: _method(name, 1) for name in _AXIS_FIRST.split()},
    "transpose": _method("transpose", 1, 2),
    **{name: _method(name, 2, returns=list_of(TENSOR)) for name in ("chunk", "split")},
    "is_contiguous": _method("is_contiguous", returns=BOOL),
    "unbind": _method("unbind", 1, returns=list_of(TENSOR)),
    "numel": _method("numel", returns=INT),
    "stride": _method("stride", 1, returns=INT),
    "append": _method("append", returns=ANY),
}

ATTRIBUTES = {
    "shape": Word(INTS, "{0}.shape", "{0}.shape", "shape_of({0})"),
    "ndim": Word(INT, "{0}.ndim", "{0}.dim()", "length(shape_of({0}))"),
    "is_cpu": Word(BOOL, "{0}.is_cpu", "{0}.is_cpu", None),
    "dtype": Word(ANY, "{0}.dtype", "{0}.dtype", None),
    "device": Word(ANY, "{0}.device", "{0}.device", None),
}
