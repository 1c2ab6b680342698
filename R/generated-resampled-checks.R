# Generated from spec/resampled/op.yaml by `python -m opgen`. Do not edit.
#
# A convolution between an upsampling and a downsampling.
#
# Insert zeros, pad, filter, convolve, filter again, and keep every so many pixels. Filters and
# convolutions commute, so the convolution can take the stride itself, and never meets an inserted
# zero or makes a dropped pixel. It is made of other ops, and has their derivatives.

# Refuse what fails the check `layer_weight`.
check_layer_weight <- function(shape, name) {
  if (!(length(shape) == 4 && all(shape > 0))) {
    refuse(
      "`", name, "` must have 4 axes, and none that is empty, but its shape is ", listed(shape), "."
    )
  }
}

# Refuse what fails the check `layer_groups`.
check_layer_groups <- function(outputs, name, groups) {
  if (outputs %% nonzero(groups) != 0) {
    refuse(
      "`groups` is ", groups, ", which does not divide the ", outputs, " output channels of `",
      name, "`."
    )
  }
}

# Refuse what fails the check `layer_channels`.
check_layer_channels <- function(channels, expected, name, shape) {
  if (channels != expected) {
    refuse(
      "`x` has ", channels, " channels, but `", name, "`, of shape ", listed(shape), ", takes ",
      expected, "."
    )
  }
}

# Refuse what fails the check `layer_fits`.
check_layer_fits <- function(name, kernel, padded) {
  if (!all(on_zipped(function(k, size) k <= size, kernel, padded))) {
    refuse(
      "`", name, "` spans ", listed(kernel),
      " pixels, but with this `padding` the image that it meets has only ", listed(padded), "."
    )
  }
}
