"""NVIDIA's functions take anything that Python can turn into a number, and ours are stricter."""

import math
from typing import Any

from .._runtime import surely


def limit(value: Any) -> float | None:
    return None if value is None or surely(float(value) == math.inf) else float(value)
