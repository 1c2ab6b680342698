# Generated from spec/resampled/op.yaml by `python -m opgen`. Do not edit.
#
# A convolution between an upsampling and a downsampling.
#
# Insert zeros, pad, filter, convolve, filter again, and keep every so many pixels. Filters and
# convolutions commute, so the convolution can take the stride itself, and never meets an inserted
# zero or makes a dropped pixel. It is made of other ops, and has their derivatives.

# Check the arguments of `conv2d_resample`, and read those that it needs.
read_conv2d_resample <- function(x, w, f, up, down, padding, groups, flip_weight, flip_filter) {
  key <- list(
    "resampled.functions.read_conv2d_resample", facts_of(x), facts_of(w), facts_of(f), up, down,
    padding, groups, flip_weight, flip_filter
  )
  remember(key, function() {
    check_tensor(x, "x")
    check_tensor(w, "w")
    if (!is.null(f)) {
      check_tensor(f, "f")
    }
    up <- read_factors(up, "up")
    down <- read_factors(down, "down")
    padding <- read_margins(padding, "padding")
    groups <- read_count(groups, "groups")
    flip_weight <- read_flag(flip_weight, "flip_weight")
    flip_filter <- read_flag(flip_filter, "flip_filter")
    check_alike(w, "w", x, "x")
    plan <- plan_steps(x, w, "w", f, "f", up, down, padding, groups, flip_weight, flip_filter)
    plan
  })
}

# Convolution with upsampling or downsampling.
run_conv2d_resample <- function(x, w, f, up, down, padding, groups, flip_weight, flip_filter) {
  if (is_autocasting(x)) {
    x <- autocast(x)
    w <- autocast(w)
  }
  plan <- read_conv2d_resample(x, w, f, up, down, padding, groups, flip_weight, flip_filter)
  take_steps(x, w, f, plan)
}

# Convolution with upsampling or downsampling.
conv2d_resample_gradfix <- function(x, w, f = NULL, up = 1, down = 1, padding = 0, groups = 1,
                                    flip_weight = TRUE, flip_filter = FALSE) {
  run_conv2d_resample(x, w, f, up, down, padding, groups, flip_weight, flip_filter)
}
