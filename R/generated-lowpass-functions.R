# Generated from spec/lowpass/op.yaml by `python -m opgen`. Do not edit.
#
# Low-pass filters by the window method.
#
# The ideal filter for a band is a sinc, and for a disc of frequencies it is a jinc. Either is cut
# to a few taps by a Kaiser window, whose shape follows from the width of the transition.

# Check the arguments of `lowpass_filter`, and read those that it needs.
read_lowpass_filter <- function(taps, cutoff, width, rate, radial) {
  key <- list("lowpass.functions.read_lowpass_filter", taps, cutoff, width, rate, radial)
  remember(key, function() {
    taps <- read_count(taps, "taps")
    cutoff <- read_number(cutoff, "cutoff")
    width <- read_number(width, "width")
    rate <- read_number(rate, "rate")
    radial <- read_flag(radial, "radial")
    check_above_zero(rate, "rate")
    check_above_zero(width, "width")
    check_above_zero(cutoff, "cutoff")
    check_in_band(cutoff, rate)
    plan <- designed(taps, cutoff / nonzero(rate), width / nonzero(rate), radial)
    list(taps, radial, plan)
  })
}

# Design a low-pass filter.
run_lowpass_filter <- function(taps, cutoff, width, rate, radial) {
  parts <- read_lowpass_filter(taps, cutoff, width, rate, radial)
  taps <- parts[[1]]
  radial <- parts[[2]]
  plan <- parts[[3]]
  f <- tensor_of(plan, dtype = torch::torch_float32())
  if (radial) f$reshape(c(taps, taps)) else f
}

# Design a low-pass filter.
lowpass_filter_gradfix <- function(taps, cutoff, width, rate, radial = FALSE) {
  run_lowpass_filter(taps, cutoff, width, rate, radial)
}
