# Generated from spec/sampler/point.py by `python -m opgen`. Do not edit.
#
# The maths of one point along one axis: its pixel, its taps and their weights.
#
# A point reads a few neighbouring pixels, its taps. Their weights are polynomials in the point's
# offset within its pixel. Mode and padding live here and nowhere else.

# Each tap's weight as coefficients of the offset, lowest power first.
nearest <- list(1.0)

linear <- list(c(1.0, -1.0), c(0.0, 1.0))

# Keys' cubic convolution with a = -3/4.
cubic <- list(
  c(0.0, -0.75, 1.5, -0.75), c(1.0, 0.0, -2.25, 1.25), c(0.0, 0.75, 1.5, -1.25),
  c(0.0, 0.0, -0.75, 0.75)
)

# The uniform cubic B-spline.
b_spline <- list(
  c(1 / 6, -0.5, 0.5, -1 / 6), c(2 / 3, 0.0, -1.0, 0.5), c(1 / 6, 0.5, 0.5, -0.5),
  c(0.0, 0.0, 0.0, 1 / 6)
)

# The weights of the taps along one axis.
tap_polynomials <- function(g) {
  if (g$mode %in% c("nearest", "bilinear")) {
    return(if (g$mode == "nearest") nearest else linear)
  }
  if (g$mode == "bicubic") cubic else b_spline
}

# The taps along one axis. As many derivatives of their weights are not zero.
axis_tap_count <- function(g) {
  length(tap_polynomials(g))
}
