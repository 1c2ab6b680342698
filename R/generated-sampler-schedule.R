# Generated from spec/sampler/schedule.py by `python -m opgen`. Do not edit.
#
# When each kernel of the table can run, and when it pays.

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
# Off the CPU it adds in no fixed order. On it, guarding one kernel means reading the grid.
stock_can_differentiate <- function(grid, g) {
  if (!stock_has_mode(g)) {
    return(FALSE)
  }
  if (!is_on_cpu(grid)) {
    return(!is_deterministic())
  }
  !is_unguarded(g) || is_plain(grid)
}

# Whether a CPU has work to do.
can_pass <- function(x, grid) {
  is_on_cpu(x) && count_of(x) > 0 && count_of(grid) > 0
}

# Whether a sample is read often enough to repay its transpose.
#
# Each piece gives a whole image of sums, so its taps must fill one. The copies take more memory
# than stock's kernels do, so those keep their results unless `rows_beat_stock`.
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
