"""What a call did, for `_shortcuts` to read. Nothing is noted unless that is listening."""

import threading
from typing import Any


class _Thread(threading.local):
    notes: list[tuple[Any, ...]] | None = None


thread = _Thread()


def note(*event: Any) -> None:
    if thread.notes is not None:
        thread.notes.append(event)
