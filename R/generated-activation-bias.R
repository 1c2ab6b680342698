# Generated from spec/activation/bias.py by `python -m opgen`. Do not edit.
#
# A bias along one axis of a tensor.

# A bias in the shape that broadcasts.
activation_along <- function(b, axis, rank) {
  b$reshape(c(shape_of(b)[[1]], repeated(1, rank - axis - 1)))
}

# A tensor plus a bias that may be absent.
biased <- function(x, b, axis) {
  if (is.null(b)) x else x + activation_along(b, axis, rank_of(x))
}

# The adjoint of `spread`.
bias_gradient <- function(dx, axis) {
  if (rank_of(dx) == 1) {
    dx
  } else {
    dx$sum(r_axis(c(count_range(axis), count_range(axis + 1, rank_of(dx)))))
  }
}
