# Generated from spec/sampler/taps.py by `python -m opgen`. Do not edit.
#
# Where each grid point reads, and with what weights.
#
# `point.py` gives the taps along one axis. A tap in several axes has the product of their weights.
#
# Unless a docstring says otherwise, a tensor here has the axes (batch, tap, point).

# The taps of one point.
tap_count <- function(g) {
  prod(repeated(c(axis_tap_count(g)), length(g$input_size)))
}
