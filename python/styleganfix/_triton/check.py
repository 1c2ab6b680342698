"""The check at first use: a call's own binaries run a tiny call, beside the portable kernel."""

import importlib
import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from .._runtime import kernels
from .launches import ALIGNMENT, Launch, Variant, compile_for
from .recording import Recording

# The error that a check allows, as a fraction of the largest value.
TOLERANCE = {
    torch.float64: 1e-10,
    torch.float32: 1e-4,
    torch.float16: 4e-3,
    torch.bfloat16: 3e-2,
    torch.int8: 0.0,
}


def tiny_arguments(fused: Callable[..., Any], args: Sequence[Any]) -> list[Any]:
    """A call like this one, from the `tiny_call` beside its launchers."""
    launchers = importlib.import_module(".triton_launch", fused.__module__.rpartition(".")[0])
    call = dict(zip(inspect.signature(fused).parameters, args))
    changes = launchers.tiny_call(call)
    return [changes.get(name, each) for name, each in call.items()]


def check(
    fused: Callable[..., Any],
    portable: Callable[..., Any],
    args: Sequence[Any],
    launches: Sequence[Launch],
) -> list[Launch]:
    """Check the first of a call's launches, and give all whose binaries that ran.

    A tiny call would often compile other binaries, for its aligned tensors and its small sizes.
    """
    ran = []

    def binary_for(variant: Variant, given: Sequence[Any]) -> Any:
        for each in launches:
            if each.variant.serves(variant):
                ran.append(each)
                return each.binary
        return compile_for(variant, given)

    tiny = tiny_arguments(fused, args)
    recording = Recording(fused, tiny, binary_for)
    if launches[0] not in ran:
        raise LookupError("its check at first use did not reach it")
    found = recording.as_function()(*tiny)
    with kernels.only_portable():
        expected = portable(*map(_exact, tiny))
    tolerance = max(TOLERANCE[each.dtype] for each in tiny if isinstance(each, Tensor))
    pairs = [(found, expected)] if isinstance(found, Tensor) else zip(found, expected, strict=True)
    for ours, right in pairs:
        if right is not None and right.numel() > 0:
            largest = max(float(right.abs().max()), 1.0) if right.is_floating_point() else 0.0
            if ours.shape != right.shape or not _error(ours, right) <= tolerance * largest:
                raise ArithmeticError("its result on a tiny input was wrong")
    return ran


def _exact(value: Any) -> Any:
    if not isinstance(value, Tensor):
        return value
    return value.to("cpu", torch.float64 if value.is_floating_point() else value.dtype)


def _error(ours: Tensor, right: Tensor) -> float:
    return float((_exact(ours).double() - right).abs().max())


def tiny_like(x: Tensor, shape: Sequence[int]) -> Tensor:
    """Numbers within 1.25 of zero that the dtype of `x` holds, laid out as `x` is.

    The axes keep their order, an expanded one stays so, and a gap keeps its stride's last bits.
    """
    strides, reach, tiny_reach = [0] * x.ndim, 1, 1
    for axis in sorted(range(x.ndim), key=lambda i: (x.stride(i), x.shape[i] > 1, -i)):
        stride = x.stride(axis)
        if stride > reach:
            strides[axis] = tiny_reach + 1 + (stride - tiny_reach - 1) % ALIGNMENT
        else:
            strides[axis] = tiny_reach if stride == reach else min(stride, tiny_reach)
        reach = max(reach, stride * x.shape[axis])
        tiny_reach = max(tiny_reach, strides[axis] * shape[axis])
    count = 1 + sum(stride * max(size - 1, 0) for stride, size in zip(strides, shape))
    seed = torch.Generator().manual_seed(math.prod(shape))
    odd = torch.randint(-40, 40, [count], generator=seed, device="cpu") * 2 + 1
    values = odd / 64 if x.is_floating_point() else odd % 3 - 1
    return values.to(x.device, x.dtype).as_strided(tuple(shape), strides)
