"""The words of the spec language that Python has to define. R/runtime.R is its twin."""

import math
import numbers
import operator
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar, cast

import torch
from torch import Tensor
from torch.nn import functional

from .. import _triton
from .errors import describe as describe
from .errors import refuse as refuse
from .kernels import has_slow_nodes as has_slow_nodes
from .kernels import has_x86_onednn as has_x86_onednn
from .kernels import is_exporting as is_exporting
from .kernels import is_jit_tracing as is_jit_tracing
from .kernels import is_plain as is_plain
from .kernels import is_tracked as is_tracked
from .kernels import is_watched as is_watched
from .kernels import joint_choice as joint_choice
from .kernels import kernel_choice as kernel_choice
from .kernels import needs_our_node as needs_our_node
from .kernels import node_choice as node_choice
from .overrides import reaching_stock
from .plans import probe as probe
from .private import aten as aten
from .private import convolution_backward as convolution_backward
from .private import grid_sampler_2d_backward as grid_sampler_2d_backward
from .private import grid_sampler_3d_backward as grid_sampler_3d_backward

Ints: TypeAlias = Sequence[int]

_T = TypeVar("_T")
_Record = TypeVar("_Record")
_FOLLOWS_AUTOCAST = torch.float32, torch.bfloat16, torch.float16
_CONVOLUTIONS: list[Callable[..., Tensor]] = [torch.conv1d, torch.conv2d, torch.conv3d]
_TRANSPOSED: list[Callable[..., Tensor]]
_TRANSPOSED = [torch.conv_transpose1d, torch.conv_transpose2d, torch.conv_transpose3d]


def stock_grid_sample(x: Tensor, grid: Tensor, mode: str, padding: str, corners: bool) -> Tensor:
    return reaching_stock(functional.grid_sample, x, grid, mode, padding, corners)


def stock_conv(
    x: Tensor,
    w: Tensor,
    b: Tensor | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    extra: Ints,
    groups: int,
) -> Tensor:
    """Subclasses and tools get the function that stock's layers call, which is the one they know.

    Otherwise this calls what that calls, and so does not pass through `install()` again.
    """
    if not is_watched(x, w, b):
        extra = extra if transposed else [0]
        return torch.convolution(x, w, b, stride, padding, dilation, transposed, extra, groups)
    stride, padding, dilation = tuple(stride), tuple(padding), tuple(dilation)
    if transposed:
        settings = stride, padding, tuple(extra), groups, dilation
        return reaching_stock(_TRANSPOSED[len(stride) - 1], x, w, b, *settings)
    return reaching_stock(
        _CONVOLUTIONS[len(stride) - 1], x, w, b, stride, padding, dilation, groups
    )


def replace(record: _Record, /, **changes: Any) -> _Record:
    """As `dataclasses.replace`, which torch 2.4 cannot compile."""
    # Its compiler can call a class only if it has found that by name.
    kind = getattr(sys.modules[type(record).__module__], type(record).__name__)
    fields = {name: getattr(record, name) for name in kind.__slots__}
    changed: _Record = kind(**{**fields, **changes})
    return changed


def given(x: Tensor | None) -> Tensor:
    assert x is not None
    return x


def first_axis() -> int:
    return 0


def is_tensor(value: object) -> bool:
    return isinstance(value, Tensor)


def is_text(value: object) -> bool:
    return isinstance(value, str)


def is_flag(value: object) -> bool:
    return isinstance(value, bool)


def to_flag(value: object) -> bool:
    return bool(value)


def is_number(value: object) -> bool:
    if torch.compiler.is_compiling() and not isinstance(value, (Tensor, int)):
        # A compiler shows a NumPy number as an array, and may not know its value.
        if isinstance(value, float) or getattr(value, "ndim", None) == 0:
            return not surely(float(cast(float, value)) * 0 != 0)
    is_real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return is_real and -math.inf < cast(float, value) < math.inf


def surely(condition: bool) -> bool:
    """A condition, or false where a compiler has a symbol for it. That puts no limit on a graph."""
    return condition is True


def to_float(value: Any) -> float:
    return float(value)


def is_whole(value: Any) -> bool:
    if isinstance(value, (int, torch.SymInt)):
        return True
    if isinstance(value, Tensor):
        return value.numel() == 1 and not value.is_floating_point()
    return isinstance(value, numbers.Real) and float(value).is_integer()


def to_int(value: Any) -> int:
    return cast(int, value) if isinstance(value, torch.SymInt) else int(value)


def fixed(size: int) -> int:
    """A size that a compiler must take as a constant."""
    return operator.index(size)


def _items(value: Any) -> list[Any]:
    # A compiler cannot look for an attribute of a number that it has left free.
    if isinstance(value, int):
        return [value]
    is_sequence = isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) == 1
    return list(value) if is_sequence else [value]


def are_whole(value: object) -> bool:
    return all(is_whole(item) for item in _items(value))


def to_ints(value: object) -> list[int]:
    return [to_int(item) for item in _items(value)]


def are_pairs(value: object) -> bool:
    return isinstance(value, (list, tuple)) and all(
        are_whole(item) and len(_items(item)) in (1, 2) for item in value
    )


def to_pairs(value: Any) -> tuple[list[int], list[int]]:
    return [to_ints(item)[0] for item in value], [to_ints(item)[-1] for item in value]


def dtype_of(x: Tensor) -> str:
    return str(x.dtype)[len("torch.") :]


def device_of(x: Tensor) -> str:
    return str(x.device)


def reads_half(x: Tensor, other: Tensor) -> bool:
    """Whether a kernel will read half-precision tensors as they are."""
    return _triton.takes(x, other)


def to_tensor(value: Any) -> Any:
    """Numbers as a floating-point tensor. Anything else is left for a check to report."""
    if isinstance(value, Tensor):
        return value if value.is_floating_point() or value.is_complex() else value.float()
    try:
        return torch.tensor(value, dtype=torch.float32, device="cpu")
    except (TypeError, ValueError):
        return value


def device_name(value: Any) -> Any:
    return str(value) if isinstance(value, torch.device) else value


def to_device(x: Tensor, name: str | None) -> Tensor:
    return x if name is None else x.to(name)


def thread_count() -> int:
    return torch.get_num_threads()


def is_deterministic() -> bool:
    return torch.are_deterministic_algorithms_enabled()


def is_autocasting(x: Any) -> bool:
    """Whether autocast is on for a tensor's device."""
    if not isinstance(x, Tensor):
        return False
    if x.is_cuda or x.is_cpu:
        return torch.is_autocast_enabled("cuda" if x.is_cuda else "cpu")
    device = x.device.type
    return torch.amp.is_autocast_available(device) and torch.is_autocast_enabled(device)


def _autocast_dtype(x: Any) -> torch.dtype | None:
    """The dtype that autocast gives a convolution of this tensor, if it applies to it."""
    applies = is_autocasting(x) and x.dtype in _FOLLOWS_AUTOCAST
    return torch.get_autocast_dtype(x.device.type) if applies else None


def autocast(x: Any) -> Any:
    """Cast as autocast does for a convolution."""
    dtype = _autocast_dtype(x)
    return x if dtype is None or dtype == x.dtype else x.to(dtype=dtype)


def autocast_wide(x: Tensor, other: Tensor) -> Tensor:
    """Cast as autocast does for the sampler: to float32 on a CPU, else to the wider dtype."""
    if is_tensor(other) and _autocast_dtype(x):
        return x.float() if x.is_cpu or other.dtype == torch.float32 else x
    return x
