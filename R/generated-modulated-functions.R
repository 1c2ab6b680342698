# Generated from spec/modulated/op.yaml by `python -m opgen`. Do not edit.
#
# A convolution whose weight is scaled for each sample, and then normalised.
#
# Scaling the weight by input channel is the same as scaling the image, and normalising it scales
# the result. So all samples share one convolution, between two scalings by channel. A scaling is
# bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
# whose own gradients are scalings again.

# Check the arguments of `modulated_conv2d`, and read those that it needs.
read_modulated_conv2d <- function(x, weight, styles, noise, up, down, padding, resample_filter,
                                  demodulate, flip_weight, input_gain) {
  key <- list(
    "modulated.functions.read_modulated_conv2d", facts_of(x), facts_of(weight), facts_of(styles),
    facts_of(noise), up, down, padding, facts_of(resample_filter), demodulate, flip_weight,
    facts_of(input_gain)
  )
  remember(key, function() {
    check_tensor(x, "x")
    check_tensor(weight, "weight")
    check_tensor(styles, "styles")
    if (!is.null(noise)) {
      check_tensor(noise, "noise")
    }
    up <- read_factors(up, "up")
    down <- read_factors(down, "down")
    padding <- read_margins(padding, "padding")
    if (!is.null(resample_filter)) {
      check_tensor(resample_filter, "resample_filter")
    }
    demodulate <- read_flag(demodulate, "demodulate")
    flip_weight <- read_flag(flip_weight, "flip_weight")
    if (!is.null(input_gain)) {
      check_tensor(input_gain, "input_gain")
    }
    plan <- plan_modulation(
      x, weight, styles, noise, up, down, padding, resample_filter, flip_weight, input_gain
    )
    list(demodulate, plan)
  })
}

# Convolution with a style for each sample.
run_modulated_conv2d <- function(x, weight, styles, noise, up, down, padding, resample_filter,
                                 demodulate, flip_weight, input_gain) {
  if (is_autocasting(x)) {
    x <- autocast(x)
  }
  parts <- read_modulated_conv2d(
    x, weight, styles, noise, up, down, padding, resample_filter, demodulate, flip_weight,
    input_gain
  )
  demodulate <- parts[[1]]
  plan <- parts[[2]]
  parts <- factors_for(x, weight, styles, input_gain, demodulate)
  w <- parts[[1]]
  s <- parts[[2]]
  d <- parts[[3]]
  y <- take_steps(channel_scale(x, s, NULL), w, resample_filter, plan$steps)
  finished(y, d, noise, plan$shares_noise)
}

# Convolution with a style for each sample.
modulated_conv2d_gradfix <- function(x, weight, styles, noise = NULL, up = 1, down = 1, padding = 0,
                                     resample_filter = NULL, demodulate = TRUE, flip_weight = TRUE,
                                     input_gain = NULL) {
  run_modulated_conv2d(
    x, weight, styles, noise, up, down, padding, resample_filter, demodulate, flip_weight,
    input_gain
  )
}
