"""Every use of torch's private API. Each is exercised by tests/python/test_private.py.

Where a name is gone, a slower or more careful stand-in takes its place. If there can be none,
importing the package says which name is missing.
"""

import functools
import itertools
import operator
from collections.abc import Callable
from typing import Any, cast

import torch
from torch import Tensor
from torch.autograd import forward_ad

_NEEDED = object()


def _find(path: str, otherwise: Any = _NEEDED) -> Any:
    try:
        return functools.reduce(getattr, path.split("."), torch)
    except AttributeError:
        if otherwise is not _NEEDED:
            return otherwise
    raise ImportError(
        f"styleganfix needs `torch.{path}`, which torch {torch.__version__} does not have. "
        "Upgrade styleganfix, or use an earlier torch."
    )


def _yes(*_: object) -> bool:
    return True


aten: Any = _find("ops.aten")
convolution_backward: Callable[..., tuple[Tensor, Tensor, Tensor]]
grid_sampler_2d_backward: Callable[..., tuple[Tensor, Tensor]]
grid_sampler_3d_backward: Callable[..., tuple[Tensor, Tensor]]
convolution_backward = _find("ops.aten.convolution_backward.default")
grid_sampler_2d_backward = _find("ops.aten.grid_sampler_2d_backward.default")
grid_sampler_3d_backward = _find("ops.aten.grid_sampler_3d_backward.default")

is_in_transform: Callable[[], bool] = _find("_C._are_functorch_transforms_active")
is_wrapped: Callable[[Tensor], bool] = _find("_C._functorch.is_functorch_wrapped_tensor", _yes)
is_legacy_batched: Callable[[Tensor], bool] = _find("_C._functorch.is_legacy_batchedtensor")
# TorchScript is being removed from torch. Without it, `bool()` answers no.
is_jit_tracing: Callable[[], bool] = _find("_C._is_tracing", bool)
forward_mode: Callable[[bool], Any] = _find("autograd.forward_ad._set_fwd_grad_enabled")
# Whether a dispatch mode records, caches or fakes the ops that run.
has_dispatch_mode: Callable[[], object] = _find("_C._len_torch_dispatch_stack", _yes)
# False inside a subclass's handler, when it calls the function back.
subclasses_can_override: Callable[[], bool] = _find("_C._is_torch_function_enabled")
# Whether the running backward pass is a plain one, given no list of inputs.
uses_every_gradient: Callable[[], bool] = _find("autograd._is_checkpoint_valid")

# The running backward pass.
current_task: Callable[[], int] = _find("_C._current_graph_task_id")

# The innermost level of forward mode, or -1 outside it.
forward_level: Callable[[], int] = functools.partial(getattr, forward_ad, "_current_level", 0)

_is_batched = _find("_C._functorch.is_batchedtensor")
_level_of = _find("_C._functorch.maybe_get_level")
_unwrap_batched = _find("_C._functorch._unwrap_batched")
_add_batch_dim = _find("_C._functorch._add_batch_dim")
_transforms = _find("_C._functorch.get_interpreter_stack")
_FUNCTIONALIZE = _find("_C._functorch.TransformType.Functionalize")
_will_execute = _find("_C._will_engine_execute_node", _yes)
_get_tracing_state = _find("_C._get_tracing_state", _NEEDED if is_jit_tracing is not bool else None)
_set_tracing_state = _find("_C._set_tracing_state", _NEEDED if is_jit_tracing is not bool else None)

# A store for each thread, which the autograd engine copies to the threads that work for a
# backward pass. What is left in it can abort the process when the thread ends.
put_in_thread_store = _find("_C._stash_obj_in_tls", None)
is_in_thread_store = _find("_C._is_key_in_tls", None)
remove_from_thread_store = _find("_C._remove_obj_from_tls", None)

# The method that gives `DataParallel` a module's copy for one device.
REPLICATE = "_replicate_for_data_parallel"

# Where the dispatcher first handles a derivative: under `torch.func`, and on each device.
DERIVATIVE_KEYS = "FuncTorchDynamicLayerFrontMode", "AutogradCPU", "AutogradCUDA", "AutogradMPS"
# The last key before a device's own, which calls in inference mode reach too.
LAST_KEY = "BackendSelect"
# The public form imports the compiler at once, which takes seconds.
never_compiled: Callable[[Callable[..., Tensor]], Callable[..., Tensor]]
never_compiled = _find("_disable_dynamo", torch.compiler.disable)


def _of_operator(operator: str, attribute: str, otherwise: Any = _NEEDED) -> Any:
    name, _, overload = operator.partition(".")
    return _find(f"ops.aten.{name}.{overload or 'default'}.{attribute}", otherwise)


def stock_kernel(operator: str, key: str = "CompositeImplicitAutograd") -> Callable[..., Tensor]:
    """An operator's kernel for one key, whatever else is registered for it."""
    return functools.partial(_of_operator(operator, "_op_dk"), _find(f"_C.DispatchKey.{key}"))


def kernel_question(operator: str, key: str) -> Callable[[], bool]:
    """A function that says whether a kernel is now registered for just this key."""
    ask = _find("_C._dispatch_has_kernel_for_dispatch_key")
    return functools.partial(ask, f"aten::{operator}", _find(f"_C.DispatchKey.{key}"))


def kernel_below(operator: str, key: str) -> Callable[..., Tensor]:
    """A function that takes a kernel's key set and arguments, and goes on with the next key."""
    redispatch = _of_operator(operator, "redispatch")
    below = _find("_C._dispatch_keyset_full_after")(_find(f"_C.DispatchKey.{key}"))
    return lambda keys, *args: redispatch(keys & below, *args)


def forget_kernels(operator: str) -> None:
    """Empty the cache in which compilers remember which of an operator's kernels to run."""
    _of_operator(operator, "_dispatch_cache", {}).clear()


def unregister(library: torch.library.Library) -> None:
    _find("library.Library._destroy")(library)


def is_in_forward_mode() -> bool:
    return forward_level() >= 0


def primal(x: Tensor) -> Tensor:
    """A dual tensor without its tangent. `unpack_dual` alone cannot see through `vmap`."""
    if not _is_batched(x):
        return cast(Tensor, forward_ad.unpack_dual(x).primal)
    level = _level_of(x)
    inner, axis = _unwrap_batched(x, level)
    return cast(Tensor, _add_batch_dim(primal(inner), axis, level))


def is_functionalizing() -> bool:
    return any(each.key() == _FUNCTIONALIZE for each in _transforms() or ())


_asks_for_weights = -1
_NODE_OF_EDGE = operator.itemgetter(0)


def used_gradients(ctx: Any, needs: list[bool], small_weight: int | None) -> list[bool]:
    """Those of a node's needed gradients that the running backward pass may have a use for.

    Torch tells of a leaf that `autograd.grad` was asked for by raising an error, which costs half
    as much as a small layer's gradient. So after one small weight, the others count as asked for.
    """
    global _asks_for_weights
    if small_weight is not None and _asks_for_weights == current_task():
        return needs
    used, edges = list(needs), filter(None, map(_NODE_OF_EDGE, ctx.next_functions))
    for i in itertools.compress(itertools.count(), needs):
        try:
            used[i] = bool(_will_execute(next(edges)))
        except RuntimeError:
            _asks_for_weights = current_task() if i == small_weight else _asks_for_weights
    return used


def hooks_of(x: Tensor) -> list[object]:
    return list((x._backward_hooks or {}).values())


def outside_jit_trace(function: Callable[..., Any], *args: Any) -> Any:
    """Call a function unseen by `torch.jit.trace`, for which sizes are tensors."""
    state = _get_tracing_state()
    _set_tracing_state(None)
    try:
        return function(*args)
    finally:
        _set_tracing_state(state)
