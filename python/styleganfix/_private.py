"""Every use of torch's private API. Each is exercised by tests/python/test_private.py."""

from collections.abc import Callable
from typing import Any, cast

import torch
from torch import Tensor
from torch.autograd import forward_ad

_C: Any = torch._C

convolution_backward: Callable[..., tuple[Tensor, Tensor, Tensor]]
grid_sampler_2d_backward: Callable[..., tuple[Tensor, Tensor]]
grid_sampler_3d_backward: Callable[..., tuple[Tensor, Tensor]]
convolution_backward = torch.ops.aten.convolution_backward.default
grid_sampler_2d_backward = torch.ops.aten.grid_sampler_2d_backward.default
grid_sampler_3d_backward = torch.ops.aten.grid_sampler_3d_backward.default

is_autocasting: Callable[[], bool] = _C._is_any_autocast_enabled
autocast_disabled: Callable[[], Any] = _C._DisableAutocast
is_in_transform: Callable[[], bool] = _C._are_functorch_transforms_active
is_wrapped: Callable[[Tensor], bool] = _C._functorch.is_functorch_wrapped_tensor
is_legacy_batched: Callable[[Tensor], bool] = _C._functorch.is_legacy_batchedtensor
# TorchScript is being removed from torch. Without it, `bool()` answers no.
is_jit_tracing: Callable[[], bool] = getattr(_C, "_is_tracing", bool)
is_view: Callable[[Tensor], bool] = Tensor._is_view
forward_mode: Callable[[bool], Any] = forward_ad._set_fwd_grad_enabled


def is_in_forward_mode() -> bool:
    return bool(forward_ad._current_level >= 0)


def primal(x: Tensor) -> Tensor:
    """A dual tensor without its tangent. `unpack_dual` alone cannot see through `vmap`."""
    if not _C._functorch.is_batchedtensor(x):
        return cast(Tensor, forward_ad.unpack_dual(x).primal)
    level = _C._functorch.maybe_get_level(x)
    inner, axis = _C._functorch._unwrap_batched(x, level)
    batched: Tensor = _C._functorch._add_batch_dim(primal(inner), axis, level)
    return batched


def is_eager() -> bool:
    """Whether ops compute values now, with no dispatch mode to record or fake them."""
    return bool(_C._len_torch_dispatch_stack() == 0)


def is_functionalizing() -> bool:
    kind = _C._functorch.TransformType.Functionalize
    return any(each.key() == kind for each in _C._functorch.get_interpreter_stack() or ())


def has_exact_matmul() -> bool:
    """Whether float32 matrix products on a CPU keep all their bits."""
    if hasattr(_C, "_get_fp32_precision_getter"):
        return bool(_C._get_fp32_precision_getter("mkldnn", "matmul") != "bf16")
    return torch.get_float32_matmul_precision() != "medium"


def uses_every_gradient() -> bool:
    """Whether the running backward pass is a plain one, given no list of inputs."""
    return bool(torch.autograd._is_checkpoint_valid())


def will_use_gradient(node: Any) -> bool:
    """Whether the running backward pass has a use for a gradient that flows into `node`."""
    try:
        return bool(_C._will_engine_execute_node(node))
    except RuntimeError:
        # Raised for a leaf that `autograd.grad` was asked for.
        return True


def outside_jit_trace(function: Callable[..., Any], *args: Any) -> Any:
    """Call a function unseen by `torch.jit.trace`, for which sizes are tensors."""
    state = _C._get_tracing_state()
    _C._set_tracing_state(None)
    try:
        return function(*args)
    finally:
        _C._set_tracing_state(state)


# This state is per thread, and the autograd engine copies it to the threads that work for a
# backward pass.
def get_thread_flag(key: str) -> bool:
    return bool(_C._is_key_in_tls(key) and _C._get_obj_in_tls(key))


def set_thread_flag(key: str, value: bool) -> None:
    _C._stash_obj_in_tls(key, value)
