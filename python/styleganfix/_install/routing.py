"""The function that takes the place of a project's: ours, but theirs where that serves better."""

import functools
import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.fx import Proxy

from .._runtime import kernels, private
from . import evidence, gpu
from .ops import Op
from .replace import Function


def route(
    theirs: Function, op: Op, builds: Callable[[], bool], advise: Callable[[], None]
) -> Function:
    """`builds` tries to build the project's extension, and `advise` says what to install."""
    ours, renames = op.ours, dict(op.renames)
    names = [each.name for each in evidence.parameters(ours)]
    first, bias = names[0], names[1] if names[1] in ("b", "bias") else None
    acts = evidence.usual_activations(theirs, op) if op.activations else None
    has_cuda_path, pays = op.has_cuda_path, op.pays

    @functools.cache
    def runs_on(device: torch.device) -> bool:
        """Whether the project's CUDA path builds, and has code for this card."""
        try:
            with warnings.catch_warnings(), torch.no_grad():
                warnings.simplefilter("ignore")
                if builds():
                    theirs(*evidence.arguments(theirs, ours, op.examples[-1], device))
                    return True
        except torch.cuda.OutOfMemoryError:
            raise
        except Exception:
            pass
        advise()
        return False

    def routed(*args: Any, **kwargs: Any) -> Any:
        named = {renames.get(k, k): v for k, v in kwargs.items()} if renames else kwargs
        x = args[0] if args else named.get(first)
        if not isinstance(x, Tensor):
            return ours(*args, **named) if isinstance(x, Proxy) else theirs(*args, **kwargs)
        if acts is not None:
            act = args[3] if len(args) > 3 else named.get("act", "linear")
            if act not in acts:
                if x.is_cuda and not kernels.is_tracing():
                    builds()
                return theirs(*args, **kwargs)
        b = None if bias is None else args[1] if len(args) > 1 else named.get(bias)
        if b is not None and isinstance(b, Tensor) and b.dtype != x.dtype and _promotes(x, b):
            return theirs(*args, **kwargs)
        if pays and not pays(*args, **named):
            return theirs(*args, **kwargs)
        if has_cuda_path and gpu.lacks_kernels(x) and _suits_a_plugin(x) and runs_on(x.device):
            return theirs(*args, **kwargs)
        try:
            return ours(*args, **named)
        except (TypeError, ValueError, AttributeError) as refusal:
            # A program that works must go on working. If both refuse, our message says more.
            try:
                return theirs(*args, **kwargs)
            except Exception:
                raise refusal from None

    return routed


def _promotes(x: Tensor, b: Tensor) -> bool:
    """Whether adding this bias gives another dtype than that of `x`, which ours would keep."""
    if torch.amp.is_autocast_available(x.device.type) and torch.is_autocast_enabled(x.device.type):
        return False
    return torch.promote_types(x.dtype, b.dtype) != x.dtype


def _suits_a_plugin(x: Tensor) -> bool:
    """Whether an extension could take this call, and no kernel of ours was asked for by name."""
    if kernels.choice != "auto" or x.dtype == torch.bfloat16 or kernels.is_watched(x):
        return False
    return kernels.is_plain(x) and not private.is_in_forward_mode()
