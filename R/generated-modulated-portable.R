# Generated from spec/modulated/portable.py by `python -m opgen`. Do not edit.
#
# A scaling by channel and its adjoints, on any device.

# One factor for each plane, in the shape that broadcasts.
by_plane <- function(s) {
  s$unsqueeze(3)$unsqueeze(4)
}

# Each plane times its factor, plus the noise.
portable_scale <- function(x, s, noise) {
  y <- x * by_plane(s)
  tensor_type_as(if (is.null(noise)) y else y + noise, x)
}

# The shape of a tensor that may be absent.
shape_if_given <- function(x) {
  if (is.null(x)) 1 else c(shape_of(x))
}

# The adjoint of broadcasting noise of some shape.
noise_gradient <- function(grad, shape) {
  total <- common_widened(grad$sum(r_axis(c(common_channels)), keepdim = TRUE))
  whole <- c(repeated(1, 4 - length(shape)), shape)
  for (axis in count_range(4)) {
    if (item_at(whole, axis) != item_at(shape_of(total), axis)) {
      total <- total$sum(r_axis(c(axis)), keepdim = TRUE)
    }
  }
  total$reshape(shape)
}
