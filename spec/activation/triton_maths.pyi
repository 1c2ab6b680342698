# Generated from spec/activation/ by `python -m opgen`. Do not edit.

from typing import Any

curve: Any
curve_slope: Any
response: Any
within_clamp: Any
gated: Any
slope_change: Any
