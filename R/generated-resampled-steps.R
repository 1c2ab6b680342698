# Generated from spec/resampled/steps.py by `python -m opgen`. Do not edit.
#
# Checks a convolution with resampling, and puts its steps in order. Pairs here are (y, x).

# Describe a step whose filter is known to fit.
resampled_resampling <- function(size, channels, taps, up, down, padding, flip, gain) {
  axes <- plan_axes(size, "f", taps, up, down, padding)
  list(y = axes[[1]], x = axes[[2]], channels = channels, flip = flip, gain = gain)
}

# Describe a call, whose weight and filter have these names.
plan_steps <- function(x, w, w_name, f, f_name, up, down, padding, groups, flip_weight, flip) {
  taps <- filter_taps(f, f_name, x)
  check_layer_weight(shape_of(w), w_name)
  check_device(w, w_name, x, "x")
  check_layer_groups(shape_of(w)[[1]], w_name, groups)
  check_layer_channels(shape_of(x)[[2]], shape_of(w)[[2]] * groups, w_name, shape_of(w))
  size <- slice_of(shape_of(x), space)
  kernel <- map_each("numeric", function(k) fixed(k), slice_of(shape_of(w), space))
  ones <- c(1, 1)
  zeros <- c(0, 0)
  rises <- max(nonempty(up)) > 1
  falls <- max(nonempty(down)) > 1
  # Each pass of the filter gets the margin that keeps the image centred.
  lead <- padding[[1]]
  tail <- padding[[2]]
  if (rises) {
    lead <- on_zipped(function(p, k, u) p + (k + u - 1) %/% 2, lead, taps, up)
    tail <- on_zipped(function(q, k, u) q + (k - u) %/% 2, tail, taps, up)
  }
  if (falls) {
    lead <- on_zipped(function(p, k, d) p + (k - d + 1) %/% 2, lead, taps, down)
    tail <- on_zipped(function(q, k, d) q + (k - d) %/% 2, tail, taps, down)
  }
  passes <- (if (rises) 1 else 0) + (if (falls) 1 else 0)
  room <- on_zipped(
    function(n, u, p, q, k) n * u + p + q - passes * (k - 1), size, up, lead, tail, taps
  )
  check_layer_fits(w_name, kernel, room)
  out <- map_each("numeric", function(n, k, d) (n - k) %/% nonzero(d) + 1, room, kernel, down)
  is_point <- max(nonempty(kernel)) == 1
  transposed <- rises && !is_point
  before <- list()
  after <- list()
  stride <- ones
  margin <- zeros
  if (rises) {
    if (transposed) {
      # The convolution inserts the zeros, and leaves its whole reach for the filter to crop.
      stride <- up
      size <- on_zipped(function(n, u, k) (n - 1) * u + k, size, up, kernel)
      lead <- on_zipped(function(p, k) p - k + 1, lead, kernel)
      tail <- on_zipped(function(q, k, u) q - k + u, tail, kernel, up)
    }
    rise <- if (transposed) ones else up
    gain <- as.numeric(up[[1]] * up[[2]])
    first <- resampled_resampling(
      size, shape_of(w)[[1]], taps, rise, ones, list(lead, tail), flip, gain
    )
    after <- c(after, list(first))
    if (falls) {
      size <- c(first$y$out, first$x$out)
      after <- c(
        after,
        list(
          resampled_resampling(
            size, shape_of(w)[[1]], taps, ones, down, list(zeros, zeros), flip, 1.0
          )
        )
      )
    }
  } else if (falls || any(on_zipped(function(p, q) p != q | p < 0, lead, tail))) {
    fall <- if (is_point) down else ones
    stride <- if (is_point) ones else down
    taps <- if (falls) taps else ones
    before <- c(
      before,
      list(
        resampled_resampling(size, shape_of(x)[[2]], taps, ones, fall, list(lead, tail), flip, 1.0)
      )
    )
  } else {
    margin <- lead
  }
  list(
    before = before,
    after = after,
    resamples = passes > 0,
    flips = !is_point && flip_weight == transposed,
    transposed = transposed,
    stride = stride,
    padding = margin,
    groups = groups,
    size = out
  )
}
