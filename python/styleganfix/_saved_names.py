"""Lets models that earlier releases saved find the private modules that they name."""

import sys

from . import _generated
from ._modules import layers

sys.modules |= {
    # Converted layers, saved by b2395d2.
    "styleganfix._layers": layers,
    # Graphs of `torch.fx`, saved by 7272233.
    "styleganfix._generated.conv_functions": _generated,
    "styleganfix._generated.sampler_functions": _generated,
}
# Such a model, saved again, then needs no further name.
for function in layers.convolve, layers.convolve_transposed, layers.as_stock, layers.replicate:
    function.__module__ = "styleganfix._layers"
