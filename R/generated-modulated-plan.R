# Generated from spec/modulated/plan.py by `python -m opgen`. Do not edit.
#
# Checks the arguments of a modulated convolution.

# Refuse a tensor that cannot be combined, element by element, with one of shape `whole`.
check_factor <- function(value, name, x, whole) {
  if (!is.null(value)) {
    check_real(value, name)
    check_device(value, name, x, "x")
    check_broadcasts(shape_of(value), name, whole)
  }
}

# Describe a call of `modulated_conv2d`.
plan_modulation <- function(x, w, styles, noise, up, down, padding, f, flip_weight, gain) {
  steps <- plan_steps(
    x, w, "weight", f, "resample_filter", up, down, padding, 1, flip_weight, FALSE
  )
  check_real(w, "weight")
  check_styles_shape(shape_of(styles), slice_of(shape_of(x), 0, space))
  check_factor(styles, "styles", x, slice_of(shape_of(x), 0, space))
  check_factor(gain, "input_gain", x, slice_of(shape_of(x), 0, space))
  check_factor(noise, "noise", x, c(shape_of(x)[[1]], shape_of(w)[[1]], steps$size))
  shares_noise <- is.null(noise) || rank_of(noise) < 3 || item_at(shape_of(noise), -3) == 1
  list(steps = steps, shares_noise = shares_noise)
}
