# Generated from spec/lowpass/design.py by `python -m opgen`. Do not edit.
#
# The taps of a filter, as plain numbers. Frequencies here are in cycles per pixel.
#
# Neither language has both Bessel functions. Each is a mean over half a turn of something smooth
# and periodic, so the midpoint rule is exact to rounding once it has a few points for each wiggle.

spare_points <- 16

# Evenly spaced angles, enough for a function that varies so fast.
half_turn <- function(wiggles) {
  count <- round(wiggles) + spare_points
  map_each("numeric", function(i) base::pi * (i + 0.5) / nonzero(count), count_range(count))
}

# Kaiser's rule for the window's parameter, by way of the attenuation in decibels.
kaiser_shape <- function(taps, width) {
  decibels <- 2.285 * (taps - 1) * 2 * base::pi * width + 7.95
  if (decibels > 50) {
    return(0.1102 * (decibels - 8.7))
  }
  over <- max(decibels - 21, 0.0)
  shape <- 0.5842 * in_domain(over^0.4) + 0.07886 * over
  shape
}

# The window at some offsets from its centre, up to a factor that keeps it finite.
kaiser_window <- function(offsets, shape) {
  reach <- max(max(nonempty(offsets)), 0.5)
  levels <- map_each(
    "numeric", function(t) shape * in_domain(sqrt(1 - t / nonzero(reach) * (t / nonzero(reach)))),
    offsets
  )
  peak <- max(nonempty(levels))
  cosines <- map_each(
    "numeric", function(a) in_domain(cos(a)), half_turn(5 * in_domain(sqrt(shape)))
  )
  window <- numeric()
  for (level in levels) {
    window <- c(
      window,
      sum(map_each("numeric", function(cosine) in_domain(exp(level * cosine - peak)), cosines))
    )
  }
  window
}

# The ideal filter for a band.
sinc <- function(phase) {
  if (phase == 0) 1.0 else in_domain(sin(phase)) / nonzero(phase)
}

# The ideal filter for a disc: the Bessel function J1, over its argument.
jinc <- function(phase) {
  angles <- half_turn(phase)
  terms <- map_each(
    "numeric",
    function(a) in_domain(cos(phase * in_domain(cos(a)))) * in_domain(sin(a)) * in_domain(sin(a)),
    angles
  )
  sum(terms) / nonzero(length(angles))
}

# All the taps, row by row.
designed <- function(taps, cutoff, width, radial) {
  offsets <- count_range(taps) - (taps - 1) / 2
  window <- kaiser_window(offsets, kaiser_shape(taps, width))
  turn <- 2 * base::pi * cutoff
  values <- numeric()
  for (at in along_zip(offsets, window)) {
    y <- offsets[[at]]
    weight <- window[[at]]
    if (radial) {
      for (at_2 in along_zip(offsets, window)) {
        x <- offsets[[at_2]]
        other <- window[[at_2]]
        values <- c(values, weight * other * jinc(turn * in_domain(sqrt(x * x + y * y))))
      }
    } else {
      values <- c(values, weight * sinc(turn * y))
    }
  }
  total <- sum(values)
  map_each("numeric", function(value) value / nonzero(total), values)
}
