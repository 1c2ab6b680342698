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
  c(fixed(shape_of(f)[[1]]), fixed(item_at(shape_of(f), common_last)))
}

# The two axes of a resampling with the filter `name`.
plan_axes <- function(size, name, taps, up, down, padding) {
  parts <- padding
  before <- parts[[1]]
  after <- parts[[2]]
  spans <- on_zipped(function(n, u, p, q) n * u + pmax(p, 0) + pmax(q, 0), size, up, before, after)
  check_countable(spans, most_pixels)
  padded <- on_zipped(function(n, u, p, q) n * u + p + q, size, up, before, after)
  check_filter_fits(name, taps, padded)
  axes <- list()
  for (at in along_zip(size, padded, taps, up, down, before, after)) {
    n <- size[[at]]
    span <- padded[[at]]
    k <- taps[[at]]
    u <- up[[at]]
    d <- down[[at]]
    p <- before[[at]]
    q <- after[[at]]
    out <- (span - k) %/% nonzero(d) + 1
    axes <- c(
      axes, list(list(size = n, out = out, up = u, down = d, before = p, after = q, taps = k))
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
  before <- on_zipped(function(p, k, u, d) p + (k + u - d) %/% 2, padding[[1]], taps, up, down)
  after <- on_zipped(function(q, k, u, d) q + (k - u - d + 1) %/% 2, padding[[2]], taps, up, down)
  plan_resampling(x, f, up, down, list(before, after), flip, gain * up[[1]] * up[[2]])
}
