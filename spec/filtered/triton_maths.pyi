# Generated from spec/filtered/ by `python -m opgen`. Do not edit.

from typing import Any

curve: Any
response: Any
slope_code: Any
through_codes: Any
