# Generated from spec/filtered/plan.py by `python -m opgen`. Do not edit.
#
# What decides the values of a call of `filtered_lrelu`.

# A Filtering as the tuple that the kernels take.
filtering_to_script <- function(record) {
  remember(list("Filtering", record), function() {
    fields <- list(
      fir_resampling_to_script(record$first), fir_resampling_to_script(record$second),
      script_float(record$slope), torch::jit_scalar(record$clamps), script_float(record$clamp)
    )
    torch::jit_tuple(fields)
  })
}

# The two resamplings that a gradient goes through.
backwards <- function(p) {
  update_record(p, first = adjoint(p$second), second = adjoint(p$first))
}

# The same without the second resampling.
halfway <- function(p) {
  y <- unchanged(p$first$y$out)
  x <- unchanged(p$first$x$out)
  update_record(p, second = update_record(p$second, y = y, x = x, gain = 1.0))
}

# The pixels of one upsampled plane.
upsampled_pixels <- function(p) {
  p$first$y$out * p$first$x$out
}

# What comes between the resamplings.
activation_of <- function(p) {
  make_activation("lrelu", p$slope, 1.0, if (p$clamps) p$clamp, 0)
}

# Check a call and describe it.
plan_leak <- function(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip) {
  up_taps <- filter_taps(fu, "fu", x)
  down_taps <- filter_taps(fd, "fd", x)
  if (!is.null(b)) {
    activation_check_bias(b, x, common_channels)
  }
  check_not_negative(slope, "slope")
  if (!is.null(clamp)) {
    check_not_negative(clamp, "clamp")
  }
  wide <- plan_axes(slice_of(shape_of(x), space), "fu", up_taps, up, c(1, 1), padding)
  narrow <- plan_axes(
    c(wide[[1]]$out, wide[[2]]$out), "fd", down_taps, c(1, 1), down, list(c(0, 0), c(0, 0))
  )
  first <- list(
    y = wide[[1]],
    x = wide[[2]],
    channels = shape_of(x)[[2]],
    flip = flip,
    gain = gain * up[[1]] * up[[2]]
  )
  list(
    first = first,
    second = update_record(first, y = narrow[[1]], x = narrow[[2]], gain = 1.0),
    slope = slope,
    clamps = !is.null(clamp),
    clamp = if (is.null(clamp)) 0.0 else clamp
  )
}
