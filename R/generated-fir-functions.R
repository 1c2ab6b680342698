# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.
#
# Resampling an image with a FIR filter.
#
# Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
# in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
# swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
# `fir` again. A separable filter stands for its outer product with itself.

# Check the arguments of `upfirdn2d`, and read those that it needs.
read_upfirdn2d <- function(x, f, up, down, padding, flip_filter, gain) {
  key <- list(
    "fir.functions.read_upfirdn2d", facts_of(x), facts_of(f), up, down, padding, flip_filter, gain
  )
  remember(key, function() {
    check_tensor(x, "x")
    if (!is.null(f)) {
      check_tensor(f, "f")
    }
    up <- read_factors(up, "up")
    down <- read_factors(down, "down")
    padding <- read_margins(padding, "padding")
    flip_filter <- read_flag(flip_filter, "flip_filter")
    gain <- read_number(gain, "gain")
    plan <- plan_resampling(x, f, up, down, padding, flip_filter, gain)
    plan
  })
}

# Upsample, pad, filter and downsample an image.
run_upfirdn2d <- function(x, f, up, down, padding, flip_filter, gain) {
  plan <- read_upfirdn2d(x, f, up, down, padding, flip_filter, gain)
  apply_fir(x, filter_for(f, x), plan)
}

# Upsample, pad, filter and downsample an image.
upfirdn2d_gradfix <- function(x, f, up = 1, down = 1, padding = 0, flip_filter = FALSE, gain = 1) {
  run_upfirdn2d(x, f, up, down, padding, flip_filter, gain)
}

# Check the arguments of `filter2d`, and read those that it needs.
read_filter2d <- function(x, f, padding, flip_filter, gain) {
  key <- list("fir.functions.read_filter2d", facts_of(x), facts_of(f), padding, flip_filter, gain)
  remember(key, function() {
    check_tensor(x, "x")
    if (!is.null(f)) {
      check_tensor(f, "f")
    }
    padding <- read_margins(padding, "padding")
    flip_filter <- read_flag(flip_filter, "flip_filter")
    gain <- read_number(gain, "gain")
    plan <- plan_centred(x, f, c(1, 1), c(1, 1), padding, flip_filter, gain)
    plan
  })
}

# Filter an image and keep its size.
run_filter2d <- function(x, f, padding, flip_filter, gain) {
  plan <- read_filter2d(x, f, padding, flip_filter, gain)
  apply_fir(x, filter_for(f, x), plan)
}

# Filter an image and keep its size.
filter2d_gradfix <- function(x, f, padding = 0, flip_filter = FALSE, gain = 1) {
  run_filter2d(x, f, padding, flip_filter, gain)
}

# Check the arguments of `upsample2d`, and read those that it needs.
read_upsample2d <- function(x, f, up, padding, flip_filter, gain) {
  key <- list(
    "fir.functions.read_upsample2d", facts_of(x), facts_of(f), up, padding, flip_filter, gain
  )
  remember(key, function() {
    check_tensor(x, "x")
    if (!is.null(f)) {
      check_tensor(f, "f")
    }
    up <- read_factors(up, "up")
    padding <- read_margins(padding, "padding")
    flip_filter <- read_flag(flip_filter, "flip_filter")
    gain <- read_number(gain, "gain")
    plan <- plan_centred(x, f, up, c(1, 1), padding, flip_filter, gain)
    plan
  })
}

# Upsample an image with a filter.
run_upsample2d <- function(x, f, up, padding, flip_filter, gain) {
  plan <- read_upsample2d(x, f, up, padding, flip_filter, gain)
  apply_fir(x, filter_for(f, x), plan)
}

# Upsample an image with a filter.
upsample2d_gradfix <- function(x, f, up = 2, padding = 0, flip_filter = FALSE, gain = 1) {
  run_upsample2d(x, f, up, padding, flip_filter, gain)
}

# Check the arguments of `downsample2d`, and read those that it needs.
read_downsample2d <- function(x, f, down, padding, flip_filter, gain) {
  key <- list(
    "fir.functions.read_downsample2d", facts_of(x), facts_of(f), down, padding, flip_filter, gain
  )
  remember(key, function() {
    check_tensor(x, "x")
    if (!is.null(f)) {
      check_tensor(f, "f")
    }
    down <- read_factors(down, "down")
    padding <- read_margins(padding, "padding")
    flip_filter <- read_flag(flip_filter, "flip_filter")
    gain <- read_number(gain, "gain")
    plan <- plan_centred(x, f, c(1, 1), down, padding, flip_filter, gain)
    plan
  })
}

# Downsample an image with a filter.
run_downsample2d <- function(x, f, down, padding, flip_filter, gain) {
  plan <- read_downsample2d(x, f, down, padding, flip_filter, gain)
  apply_fir(x, filter_for(f, x), plan)
}

# Downsample an image with a filter.
downsample2d_gradfix <- function(x, f, down = 2, padding = 0, flip_filter = FALSE, gain = 1) {
  run_downsample2d(x, f, down, padding, flip_filter, gain)
}

# Check the arguments of `setup_filter`, and read those that it needs.
read_setup_filter <- function(f, device, normalize, flip_filter, gain, separable) {
  key <- list(
    "fir.functions.read_setup_filter", facts_of(f), device, normalize, flip_filter, gain, separable
  )
  remember(key, function() {
    check_taps(f, "f")
    device <- if (is.null(device)) NULL else read_device(device, "device")
    normalize <- read_flag(normalize, "normalize")
    flip_filter <- read_flag(flip_filter, "flip_filter")
    gain <- read_number(gain, "gain")
    separable <- if (is.null(separable)) NULL else read_flag(separable, "separable")
    plan <- stays_separable(f, separable, gain)
    list(device, normalize, flip_filter, gain, plan)
  })
}

# Prepare a filter for resampling.
run_setup_filter <- function(f, device, normalize, flip_filter, gain, separable) {
  f <- to_tensor(if (is.null(f)) 1 else f)
  device <- device_name(device)
  parts <- read_setup_filter(f, device, normalize, flip_filter, gain, separable)
  device <- parts[[1]]
  normalize <- parts[[2]]
  flip_filter <- parts[[3]]
  gain <- parts[[4]]
  plan <- parts[[5]]
  to_device(prepared(f, plan, normalize, flip_filter, gain), device)
}

# Prepare a filter for resampling.
setup_filter_gradfix <- function(f, device = NULL, normalize = TRUE, flip_filter = FALSE, gain = 1,
                                 separable = NULL) {
  run_setup_filter(f, device, normalize, flip_filter, gain, separable)
}
