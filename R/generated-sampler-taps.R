# Generated from spec/sampler/taps.py by `python -m opgen`. Do not edit.
#
# Where each grid point reads, and with what weights.
#
# Along one axis a point reads a few neighbouring pixels, its taps. Their weights are polynomials
# in the point's offset within its pixel. A tap in several axes has the product of these weights.
# Mode, padding and rank live here and nowhere else.
#
# Unless a docstring says otherwise, a tensor here has the axes (batch, tap, point).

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

# The taps of one point.
tap_count <- function(g) {
  prod(rep(c(length(tap_polynomials(g))), length(g$input_size)))
}
