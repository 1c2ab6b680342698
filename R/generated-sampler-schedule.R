# Generated from spec/sampler/schedule.py by `python -m opgen`. Do not edit.
#
# When each row of the kernel table can run, and when it pays.

# From this many channels, a pixel's row is worth a read of its own, and a tap is worth sorting.
row_channels <- 32

# Half as many will do from this many taps, since each point's own work is then shared among more.
many_taps <- 8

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

# Whether a CPU has work to do, on finite values alone.
all_finite <- function(x, grid, gy, mix) {
  if (!can_pass(x, grid, TRUE) || !is_finite(x)) {
    return(FALSE)
  }
  (is.null(gy) || is_finite(gy)) && (is.null(mix) || is_finite(mix))
}

# Whether a sample is read often enough to repay its transpose.
#
# Each piece gives a whole image of sums, so its taps must fill one. The copies take more memory
# than stock's kernels do, so those keep the results that they can give.
rows_pay <- function(x, is_stocks, g) {
  channels <- shape_of(x)[[2]]
  least <- if (tap_count(g) >= many_taps) row_channels %/% 2 else row_channels
  if (channels < least || (is_stocks && stock_has_mode(g))) {
    return(FALSE)
  }
  points <- prod(g$output_size)
  fills <- tap_count(g) * min(points, points_per_piece(channels, g)) >= prod(g$input_size)
  fills && channels * tap_count(g) * points >= row_reads
}

# Whether a point has many taps, or a list of points misses the cache on every plane.
#
# That serves a penalty's first gradients, since its next order needs the memory anyway.
rows_beat_stock <- function(x, g) {
  channels <- shape_of(x)[[2]]
  if (!rows_pay(x, FALSE, g) || channels * prod(g$output_size) < row_reads) {
    return(FALSE)
  }
  misses <- min(nonempty(g$output_size)) == 1 && channels * prod(g$input_size) > cached_values
  (tap_count(g) > many_taps && channels >= row_channels) || (misses && tap_count(g) > 1)
}

# Whether a lone sample has enough planes and points to split, and threads to take them.
shares_pay <- function(x, g) {
  channels <- shape_of(x)[[2]]
  if (shape_of(x)[[1]] != 1 || thread_count() == 1 || is_channels_last(x)) {
    return(FALSE)
  }
  share_count(channels) > 1 && channels * prod(g$output_size) >= shared_values
}
