"""The one use of Triton's private API: the C function behind a compiled kernel's launcher.

The public call passes through a dozen Python functions to reach it. Its arguments differ between
releases, so they are learnt by watching the launcher make one call.
"""

import copy
import functools
from collections.abc import Callable
from typing import Any

_PROGRAMS, _STREAM = 1234567, object()


@functools.cache
def _watched_call(binary: Any, count: int) -> tuple[Any, list[Any], list[Any], bool] | None:
    """The C function, what goes before and after its stream, and if a tuple holds the rest."""
    seen: list[Any] = []
    marks = tuple(object() for _ in range(count))
    try:
        # Scratch memory is allocated anew for each launch.
        if any(size for key, size in binary.metadata._asdict().items() if "scratch_size" in key):
            return None
        launcher = copy.copy(binary.run)
        function, launcher.launch = launcher.launch, lambda *args: seen.extend(args)
        about = binary.function, binary.packed_metadata, None, None, None
        launcher(_PROGRAMS, 1, 1, _STREAM, *about, *marks)
        is_packed, at = seen[-1] == marks, seen.index(_STREAM)
    except Exception:
        return None
    if _PROGRAMS not in seen[:at] or not (is_packed or tuple(seen[-count:]) == marks):
        return None
    return function, seen[:at], seen[at + 1 : -1 if is_packed else -count], is_packed


def direct_launch(
    binary: Any, programs: int, count: int, constants: tuple[Any, ...]
) -> Callable[..., None] | None:
    """A launch of `count` arguments, less the last `constants`. None if this Triton has no such."""
    from triton import runtime

    if (watched := _watched_call(binary, count)) is None:
        return None
    function, before, after, is_packed = watched
    launch = functools.partial(function, *[programs if n == _PROGRAMS else n for n in before])
    stream_of = runtime.driver.active.get_current_stream
    device = runtime.driver.active.get_current_device()
    if is_packed:
        return lambda *args: launch(stream_of(device), *after, args + constants)
    return lambda *args: launch(stream_of(device), *after, *args, *constants)
