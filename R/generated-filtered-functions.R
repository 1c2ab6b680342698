# Generated from spec/filtered/op.yaml by `python -m opgen`. Do not edit.
#
# A leaky ReLU between an upsampling and a downsampling.
#
# The activation is piecewise linear, so one code for each upsampled pixel holds its slope: 1
# above zero, -1 at or below it, and 0 where it is clamped. Given the codes, the derivative is
# linear: resample, multiply by the slopes, resample. That is `leak_gate`, and its adjoint is
# itself with the two resamplings turned round. The image is saved only for a filter's gradient.

# Check the arguments of `filtered_lrelu`, and read those that it needs.
read_filtered_lrelu <- function(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter) {
  key <- list(
    "filtered.functions.read_filtered_lrelu", facts_of(x), facts_of(fu), facts_of(fd), facts_of(b),
    up, down, padding, gain, slope, clamp, flip_filter
  )
  remember(key, function() {
    check_tensor(x, "x")
    if (!is.null(fu)) {
      check_tensor(fu, "fu")
    }
    if (!is.null(fd)) {
      check_tensor(fd, "fd")
    }
    if (!is.null(b)) {
      check_tensor(b, "b")
    }
    up <- read_factors(up, "up")
    down <- read_factors(down, "down")
    padding <- read_margins(padding, "padding")
    gain <- read_number(gain, "gain")
    slope <- read_number(slope, "slope")
    clamp <- if (is.null(clamp)) NULL else read_number(clamp, "clamp")
    flip_filter <- read_flag(flip_filter, "flip_filter")
    check_positive_gain(gain)
    plan <- plan_leak(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
    plan
  })
}

# A leaky ReLU on an upsampled image.
run_filtered_lrelu <- function(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter) {
  plan <- read_filtered_lrelu(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
  coded <- !is_watched(x, fu, fd, b) && is_tracked(x, fu, fd, b)
  b <- if (is.null(b)) NULL else tensor_type_as(b, x)
  if (is_exporting()) {
    return(exported_leak(x, filter_for(fu, x), filter_for(fd, x), b, plan))
  }
  leak(x, filter_for(fu, x), filter_for(fd, x), b, coded, plan)
}

# A leaky ReLU on an upsampled image.
filtered_lrelu_gradfix <- function(x, fu = NULL, fd = NULL, b = NULL, up = 1, down = 1, padding = 0,
                                   gain = 2^0.5, slope = 0.2, clamp = NULL, flip_filter = FALSE) {
  run_filtered_lrelu(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
}
