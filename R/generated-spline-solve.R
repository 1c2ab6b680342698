# Generated from spec/spline/solve.py by `python -m opgen`. Do not edit.
#
# The spline's equations, solved by cyclic reduction in a few passes over the image.
#
# Filtering with [1, -4, 1] turns the equations' weights [1, 4, 1] into [1, -14, 1] on every second
# sample. Each further pass doubles that distance and about squares the centre's weight, until the
# neighbours are lost in rounding. A margin continues the samples past each end.
#
# No product of matrices or convolution is used, because a GPU may round their inputs to 10 bits.

# The values that stay in cache beside their temporaries.
spline_bundle <- 262144

# What the sampler reads one step past an end: "zero", the "last" value or that "before".
ends_for <- function(padding_mode, align_corners) {
  if (padding_mode == "zeros") {
    return("zero")
  }
  is_aligned <- if (is.null(align_corners)) FALSE else align_corners
  if (padding_mode == "reflection" && is_aligned) "before" else "last"
}
