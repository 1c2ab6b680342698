# Generated from spec/activation/op.yaml by `python -m opgen`. Do not edit.
#
# A bias, an activation, a gain and a clamp, in one step.
#
# The derivative multiplies by a slope, which is `gate`. That is linear in what it multiplies,
# so it is its own adjoint. Most slopes can be read from the result, and then nothing else is
# saved. A piecewise linear activation has a constant slope, so every order is one more `gate`.
# For a smooth one the slope's own change is a short formula in stock's ops.

# Refuse what fails the check `bias_axis`.
check_bias_axis <- function(axis, shape) {
  if (!(axis >= -length(shape) && axis < length(shape))) {
    refuse("`dim` names no axis of `x`, whose shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `bias_length`.
check_bias_length <- function(shape, length) {
  if (!(length(shape) == 1 && shape[[1]] == length)) {
    refuse(
      "`b` must have one axis of size ", length, " to match `x`, but its shape is ", listed(shape),
      "."
    )
  }
}

# Refuse what fails the check `not_negative`.
check_not_negative <- function(value, name) {
  if (identity(value < 0)) {
    refuse("`", name, "` must be at least 0, not ", value, ".")
  }
}
