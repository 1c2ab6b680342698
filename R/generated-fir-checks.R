# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.
#
# Resampling an image with a FIR filter.
#
# Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
# in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
# swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
# `fir` again. A separable filter stands for its outer product with itself.

# Refuse what fails the check `taps`.
check_taps <- function(value, name) {
  if (!is_tensor(value)) {
    refuse(
      "`", name, "` must be a number, or a vector or matrix of numbers, not ", describe(value), "."
    )
  }
}

# Refuse what fails the check `named_device`.
check_named_device <- function(value, name) {
  if (!is_text(value)) {
    refuse("`", name, "` must be a device or its name, not ", describe(value), ".")
  }
}

# Refuse what fails the check `factors`.
check_factors <- function(value, name, most) {
  if (
    !(
      are_whole(value) && length(to_ints(value)) %in% c(1, 2) &&
        min(nonempty(to_ints(value))) >= 1 && max(nonempty(to_ints(value))) <= most
    )
  ) {
    refuse(
      "`", name, "` must be one or two whole numbers from 1 to ", most, ", not ", describe(value),
      "."
    )
  }
}

# Refuse what fails the check `margins`.
check_margins <- function(value, name) {
  if (!(are_whole(value) && length(to_ints(value)) %in% c(1, 2, 4))) {
    refuse("`", name, "` must be one, two or four whole numbers, not ", describe(value), ".")
  }
}

# Refuse what fails the check `planar`.
check_planar <- function(shape) {
  if (!(length(shape) == 4 && all(slice_of(shape, common_channels) > 0))) {
    refuse(
      "`x` must have 4 axes, of which only the first may be empty, but its ", "shape is ",
      listed(shape), "."
    )
  }
}

# Refuse what fails the check `filter_shape`.
check_filter_shape <- function(shape, name) {
  if (!(length(shape) %in% c(1, 2) && all(shape > 0))) {
    refuse(
      "`", name, "` must have 1 or 2 axes, and none that is empty, but its shape is ",
      listed(shape), "."
    )
  }
}

# Refuse what fails the check `filter_fits`.
check_filter_fits <- function(name, taps, padded) {
  if (!all(on_zipped(function(k, size) k <= size, taps, padded))) {
    refuse(
      "`", name, "` spans ", listed(taps),
      " pixels, but with this `padding` the image that it filters has only ", listed(padded), "."
    )
  }
}

# Refuse what fails the check `countable`.
check_countable <- function(spans, most) {
  if (identity(1.0 * spans[[1]] * spans[[2]] > most)) {
    refuse(
      "With this `up` and `padding`, a channel of `x` would span ", listed(spans),
      " pixels. At most ", most, " are allowed."
    )
  }
}

# Refuse what fails the check `separable_shape`.
check_separable_shape <- function(shape) {
  if (!(length(shape) < 2)) {
    refuse("`separable` is true, so `f` must be a vector, but its shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `separable_gain`.
check_separable_gain <- function(gain) {
  if (!(gain >= 0)) {
    refuse("A separable filter runs twice, so its `gain` must be at least 0, not ", gain, ".")
  }
}
