# Generated from spec/sampler/schedule.py by `python -m opgen`. Do not edit.
#
# When each row of the kernel table can run, and when it pays.

# From this many channels, a pixel's row is worth a read of its own, and a tap is worth sorting.
row_channels <- 32

# Below this many values read from a sample, changing its layout costs more calls than it saves.
row_reads <- 1048576

# An image of more values than this does not fit in one core's own cache.
cached_values <- 524288

# Below this many values in the output, threads are not worth waking.
shared_values <- 65536

# Whether stock's backward kernel exists and is safe.
#
# Off the CPU it adds in no fixed order. On it, one kernel writes out of bounds for a NaN.
stock_can_differentiate <- function(grid, g) {
  if (!stock_has_mode(g)) {
    return(FALSE)
  }
  if (!is_on_cpu(grid)) {
    return(!is_deterministic())
  }
  is_unguarded <- length(g$input_size) == 2 && g$mode == "bilinear" && g$padding_mode != "zeros"
  !is_unguarded || is_finite(grid)
}

# Whether a CPU call needs no derivative, or our nodes can take over for the higher ones.
stock_node_serves <- function(x, grid, g) {
  if (!is_on_cpu(grid) || !stock_has_mode(g)) {
    return(FALSE)
  }
  !is_tracked(x, grid) || (can_hand_over() && stock_can_differentiate(grid, g))
}

# Whether a CPU has work to do. A result that stock also gives must have stock's NaNs.
can_pass <- function(x, grid, is_stocks) {
  is_on_cpu(x) && count_of(x) > 0 && count_of(grid) > 0 && (!is_stocks || is_finite(grid))
}

# Whether a sample is read often enough to repay its transpose.
#
# Each piece gives a whole image of sums, so its taps must fill one. Stock's kernels are beaten
# only where a point has many taps, or a list of points misses the cache on every plane.
rows_pay <- function(x, is_stocks, g) {
  channels <- shape_of(x)[[2]]
  if (channels < row_channels) {
    return(FALSE)
  }
  points <- prod(g$output_size)
  pixels <- prod(g$input_size)
  taps <- tap_count(g)
  if (
    channels * taps * points < row_reads ||
      taps * min(points, points_per_piece(channels, g)) < pixels
  ) {
    return(FALSE)
  }
  misses <- min(g$output_size) == 1 && channels * pixels > cached_values
  beats_stock <- channels * points >= row_reads && taps > 1 && (taps > 8 || misses)
  beats_stock || !(is_stocks && stock_has_mode(g))
}

# Whether a lone sample has enough channels and points to split.
shares_pay <- function(x, g) {
  channels <- shape_of(x)[[2]]
  share_count(channels) > 1 && channels * prod(g$output_size) >= shared_values
}
