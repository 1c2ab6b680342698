# Generated from spec/modulated/op.yaml by `python -m opgen`. Do not edit.
#
# A convolution whose weight is scaled for each sample, and then normalised.
#
# Scaling the weight by input channel is the same as scaling the image, and normalising it scales
# the result. So all samples share one convolution, between two scalings by channel. A scaling is
# bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
# whose own gradients are scalings again.

# Refuse what fails the check `styles_shape`.
check_styles_shape <- function(shape, expected) {
  if (!(length(shape) == 2 && all(on_zipped(function(a, b) a == b, shape, expected)))) {
    refuse(
      "`styles` must have shape ", listed(expected),
      ", one value for each sample and channel of `x`, but its shape is ", listed(shape), "."
    )
  }
}

# Refuse what fails the check `broadcasts`.
check_broadcasts <- function(shape, name, whole) {
  if (
    !(
      length(shape) <= length(whole) &&
        all(
          on_zipped(
            function(a, b) a == b | a == 1, shape, slice_of(whole, length(whole) - length(shape))
          )
        )
    )
  ) {
    refuse(
      "`", name, "` must broadcast to shape ", listed(whole), ", but its shape is ", listed(shape),
      "."
    )
  }
}
