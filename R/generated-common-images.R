# Generated from spec/common/images.py by `python -m opgen`. Do not edit.
#
# The axes of an image, its two layouts, and its division into pieces.

common_batch <- 0

common_channels <- 1

# The first spatial axis.
space <- 2

common_last <- -1

# Whether a tensor of floats holds them in 16 bits.
is_half <- function(x) {
  x$element_size() == 2
}

# A tensor in the precision that sums are taken in.
common_widened <- function(x) {
  if (x$element_size() == 2) to_float32(x) else x
}

# Whether stock's kernels take a tensor as channels-last, and so lay their results out so.
#
# Its strides must rise from the channels, through the spatial axes backwards, to the batch.
is_channels_last <- function(x) {
  step <- stride_of(x, common_channels)
  least <- step * shape_of(x)[[2]]
  for (axis in count_range(rank_of(x) - 1, common_channels, -1)) {
    if (stride_of(x, axis) < least) {
      return(FALSE)
    }
    least <- stride_of(x, axis) * item_at(shape_of(x), axis)
  }
  step > 0 && least > step && stride_of(x, common_batch) >= least
}

# The same tensor, but a trace of this raises an error if some axes have other sizes.
held_to <- function(x, first, sizes) {
  for (i in count_range(length(sizes))) {
    x <- tensor_unflatten(x, first + i, c(item_at(sizes, i)))
  }
  x
}

# Amounts of padding in the order that stock's `pad` takes, or none if all are zero.
edge_list <- function(before, after) {
  edges <- numeric()
  for (at in along_zip(before, after)) {
    first <- before[[at]]
    second <- after[[at]]
    edges <- c(first, second, edges)
  }
  if (any(edges != 0)) edges else slice_of(edges, 0, 0)
}
