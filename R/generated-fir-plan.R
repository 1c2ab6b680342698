# Generated from spec/fir/plan.py by `python -m opgen`. Do not edit.
#
# Checks the arguments of a resampling, and describes it. Pairs here are (y, x).

# The pixels of one upsampled and padded channel must be countable in 32 bits.
most_pixels <- 2147483647

# Check an image and a filter for it, and give the filter's taps along each axis.
filter_taps <- function(f, name, x) {
  check_planar(shape_of(x))
  check_real(x, "x")
  if (is.null(f)) {
    return(c(1, 1))
  }
  check_filter_shape(shape_of(f), name)
  check_real(f, name)
  check_device(f, name, x, "x")
  c(fixed(shape_of(f)[[1]]), fixed(shape_of(f)[[place_in(shape_of(f), common_last)]]))
}

# The two axes of a resampling with the filter `name`.
plan_axes <- function(size, name, taps, up, down, padding) {
  parts <- padding
  before <- parts[[1]]
  after <- parts[[2]]
  spans <- size * up + pmax(before, 0) + pmax(after, 0)
  check_countable(spans, most_pixels)
  padded <- size * up + before + after
  check_filter_fits(name, taps, padded)
  axes <- list()
  for (at in seq_along(size)) {
    n <- size[[at]]
    span <- padded[[at]]
    k <- taps[[at]]
    u <- up[[at]]
    d <- down[[at]]
    p <- before[[at]]
    axes <- c(
      axes, list(list(size = n, out = (span - k) %/% d + 1, up = u, down = d, before = p, taps = k))
    )
  }
  axes
}

# Describe a call of `upfirdn2d`.
plan_resampling <- function(x, f, up, down, padding, flip, gain) {
  taps <- filter_taps(f, "f", x)
  axes <- plan_axes(slice_of(shape_of(x), space), "f", taps, up, down, padding)
  list(y = axes[[1]], x = axes[[2]], channels = shape_of(x)[[2]], flip = flip, gain = gain)
}

# Describe a call that scales the size by its factors, and keeps the centre and the mean.
plan_centred <- function(x, f, up, down, padding, flip, gain) {
  taps <- filter_taps(f, "f", x)
  before <- padding[[1]] + (taps + up - down) %/% 2
  after <- padding[[2]] + (taps - up - down + 1) %/% 2
  plan_resampling(x, f, up, down, list(before, after), flip, gain * up[[1]] * up[[2]])
}
