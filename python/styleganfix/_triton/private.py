"""The one use of Triton's private API: the C function behind a compiled kernel's launcher.

The public call passes through a dozen Python functions to reach it. Its arguments differ between
releases, so they are learnt by watching the launcher make one call.
"""

import copy
from collections.abc import Callable
from typing import Any


def direct_launch(
    binary: Any, programs: int, count: int, constants: tuple[Any, ...]
) -> Callable[..., None] | None:
    """A launch of `count` arguments, less the last `constants`. None if this Triton has no such."""
    seen: list[Any] = []
    stream, marks = object(), tuple(object() for _ in range(count))
    try:
        from triton import runtime

        # Scratch memory is allocated anew for each launch.
        if any(size for key, size in binary.metadata._asdict().items() if "scratch_size" in key):
            return None
        launch, watched = binary.run.launch, copy.copy(binary.run)
        watched.launch = lambda *args: seen.extend(args)
        watched(
            *(programs, 1, 1, stream, binary.function, binary.packed_metadata, None, None, None),
            *marks,
        )
        is_packed = seen[-1] == marks
        if not is_packed and tuple(seen[-count:]) != marks:
            return None
        at = seen.index(stream)
        before, after = seen[:at], seen[at + 1 : -1 if is_packed else -count]
        stream_of = runtime.driver.active.get_current_stream
        device = runtime.driver.active.get_current_device()
    except Exception:
        return None

    if is_packed:
        return lambda *args: launch(*before, stream_of(device), *after, args + constants)
    return lambda *args: launch(*before, stream_of(device), *after, *args, *constants)
