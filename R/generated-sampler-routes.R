# Generated from spec/sampler_routes.yaml by `python -m opgen`. Do not edit.
#
# The rules that choose the sampler's route.

# Taps, or pairs of output values, per piece. Its temporaries then stay in cache.
sampler_piece <- 1048576

# A call with fewer values than this has nothing to split into pieces.
sampler_least <- 1

# With more pixels than this for each tap, copying the image costs more than masks.
sampler_sparse <- 1

# An image of more values than this does not fit in one core's own cache.
sampler_cached <- 524288

# From this many channels, a pixel's row is worth one read of its own.
row_channels <- 12

# Below this many values read, changing the layout costs more calls than it saves.
row_reads <- 1048576

# Stock finds a point's taps anew for each share of the channels, so none has fewer.
shared_channels <- 8

# From this many channels, sorting a tap costs less than adding it plane by plane.
sorted_channels <- 32

# How many values of the image one pass reads.
values_read <- function(input, grid, taps) {
  shape_of(input)[[1]] * shape_of(input)[[2]] * taps * prod(
    utils::head(drop_first(shape_of(grid), 1), -1)
  )
}

# Name the fastest way to run the orders that stock's kernels do not serve.
choose_sampler_route <- function(input, grid, taps) {
  if (
    is_tracing() ||
      device_of(input) != "cpu" ||
      prod(c(shape_of(grid), shape_of(input)[[2]])) < sampler_least
  ) {
    return("direct")
  }
  if (
    prod(drop_first(shape_of(input), 2)) > sampler_sparse * taps * prod(
      utils::head(drop_first(shape_of(grid), 1), -1)
    )
  ) {
    return("sparse")
  }
  if (shape_of(input)[[2]] >= row_channels && values_read(input, grid, taps) >= row_reads) {
    "rows"
  } else {
    "planes"
  }
}

# Whether stock's CPU kernels beat the "rows" route at first order.
#
# They do unless a large call has many taps to a point, or misses the cache: they
# read one plane at a time, and a list of points has no spatial order.
suits_stock <- function(input, grid, taps) {
  if (values_read(input, grid, taps) < 4 * row_reads || taps == 1) {
    return(TRUE)
  }
  scattered <- any(
    utils::head(drop_first(shape_of(grid), 1), -1) == 1
  ) && shape_of(input)[[2]] * prod(drop_first(shape_of(input), 2)) > sampler_cached
  taps == 4 && !(scattered && shape_of(input)[[2]] >= sorted_channels)
}

# Into how many samples to split a lone sample's channels.
#
# Stock's CPU kernels give each thread whole samples.
channel_shares <- function(input, grid) {
  shares <- 1
  if (
    shape_of(input)[[1]] == 1 &&
      16 * shape_of(input)[[2]] * prod(utils::head(drop_first(shape_of(grid), 1), -1)) >= row_reads
  ) {
    for (count in c(2, 4, 8)) {
      if (shape_of(input)[[2]] %% count == 0 && shape_of(input)[[2]] >= count * shared_channels) {
        shares <- count
      }
    }
  }
  shares
}

# How many points a pass takes at a time.
points_per_piece <- function(input, taps) {
  pmax(sampler_piece %/% pmax(taps, shape_of(input)[[2]] %/% 2), 1)
}

# Whether to sort taps by pixel. Each piece then gives a whole image, and must fill it.
gains_from_sorting <- function(input, grid, taps) {
  fills <- taps * pmin(
    points_per_piece(input, taps), prod(utils::head(drop_first(shape_of(grid), 1), -1))
  ) >= prod(drop_first(shape_of(input), 2))
  fills && shape_of(input)[[2]] >= sorted_channels
}
