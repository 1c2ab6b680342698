# Generated from spec/sampler/op.yaml by `python -m opgen`. Do not edit.
#
# Sampling an image at grid points.
#
# Take the derivative of order k of the sampled image with respect to each grid point,
# and add up its terms in proportions `mix`. Paired with `gy`, that is linear in each of
# the image, `gy` and `mix`. Its three partial gradients are `scatter`, `gather` and `dot`,
# so they differentiate into each other. A derivative in the grid raises k by one. Order 0
# has no mix.

# Refuse what fails the check `image_rank`.
check_image_rank <- function(shape) {
  if (!length(shape) %in% c(4, 5)) {
    refuse("`input` must have 4 or 5 axes, but its shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `image_empty`.
check_image_empty <- function(shape) {
  if (!all(slice_of(shape, space) > 0)) {
    refuse("`input` must have no empty spatial axis, but its shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `grid_shape`.
check_grid_shape <- function(shape, image) {
  if (!(length(shape) == length(image) && item_at(shape, common_last) == length(image) - 2)) {
    refuse(
      "`grid` must have ", length(image), " axes, the last of size ", length(image) - 2,
      ", for an `input` of shape ", listed(image), ", but its shape is ", listed(shape), "."
    )
  }
}

# Refuse what fails the check `grid_batch`.
check_grid_batch <- function(batch, expected) {
  if (batch != expected) {
    refuse("`grid` has a batch of ", batch, ", but `input` has a batch of ", expected, ".")
  }
}
