# Generated from spec/modulated/direct.py by `python -m opgen`. Do not edit.
#
# The kernels that store no image but their result, and when stock's node serves instead.

# Whether the image is too small to repay one of our nodes.
stock_scale_pays <- function(x) {
  if (has_slow_nodes()) {
    return(count_of(x) < node_values)
  }
  is_on_cpu(x) && count_of(x) < small
}

# Whether an image's planes are the rows of a matrix.
is_planar <- function(x) {
  pixels <- shape_of(x)[[3]] * shape_of(x)[[4]]
  steps <- c(shape_of(x)[[2]] * pixels, pixels, shape_of(x)[[4]], 1)
  all(
    map_each("logical", function(axis) stride_of(x, axis) == item_at(steps, axis), count_range(4))
  )
}

# Whether a CPU's matrix product can read both images as they lie.
are_plain_planes <- function(a, b) {
  is_on_cpu(a) && !is_half(a) && count_of(a) > 0 && is_planar(a) && is_planar(b)
}
