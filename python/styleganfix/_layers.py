"""The names that converted models saved by release b2395d2 refer to."""

from ._modules.layers import as_stock, convolve, convolve_transposed, replicate

__all__ = ["as_stock", "convolve", "convolve_transposed", "replicate"]
