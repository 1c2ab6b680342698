# Generated from spec/sampler/ by `python -m opgen`. Do not edit.

from typing import Any

Sampling: Any
tap_polynomials: Any
axis_tap_count: Any
first_tap: Any
derived_polynomial: Any
tap_weight: Any
pixel_scale: Any
to_pixels: Any
fold_inside: Any
locate: Any
padded_tap: Any
term_orders: Any
