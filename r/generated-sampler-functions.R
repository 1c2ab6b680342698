# Generated from spec/sampler_functions.yaml by `python -m opgen`. Do not edit.
#
# The public sampler, with its checks and the rule that chooses its route.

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

# Whether a tensor holds 16-bit floats.
is_half <- function(x) {
  dtype_of(x) %in% c("float16", "bfloat16")
}

# Reject an image and a grid that do not go together.
check_sampler_tensors <- function(input, grid) {
  check_tensor(input, "input")
  check_tensor(grid, "grid")
  if (!(length(shape_of(input)) %in% c(4, 5))) {
    abort_argument("`input` must have 4 or 5 axes, but its shape is ", listed(shape_of(input)), ".")
  }
  if (!all(drop_first(shape_of(input), 2) > 0)) {
    abort_argument(
      "`input` must have no empty spatial axis, but its shape is ", listed(shape_of(input)), "."
    )
  }
  if (
    !(
      length(shape_of(grid)) == length(shape_of(input)) && rev(shape_of(grid))[[1]] == length(
        drop_first(shape_of(input), 2)
      )
    )
  ) {
    abort_argument(
      "`grid` must have ", length(shape_of(input)), " axes, the last of size ",
      length(drop_first(shape_of(input), 2)), ", for an `input` of shape ", listed(shape_of(input)),
      ", but its shape is ", listed(shape_of(grid)), "."
    )
  }
  if (shape_of(grid)[[1]] != shape_of(input)[[1]]) {
    abort_argument(
      "`grid` has a batch of ", shape_of(grid)[[1]], ", but `input` has a batch of ",
      shape_of(input)[[1]], "."
    )
  }
  if (!(is_half(input) || dtype_of(input) %in% c("float32", "float64"))) {
    abort_argument(
      "`input` must hold real floating-point numbers, but its dtype is ", dtype_of(input), "."
    )
  }
  if (is_half(input) && dtype_of(grid) == "float32") {
    check_device(grid, "grid", input, "input")
  } else {
    check_alike(grid, "grid", input, "input")
  }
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
  reads <- shape_of(input)[[1]] * shape_of(input)[[2]] * taps * prod(
    utils::head(drop_first(shape_of(grid), 1), -1)
  )
  if (shape_of(input)[[2]] >= row_channels && reads >= row_reads) "rows" else "planes"
}

# Whether stock's CPU kernels beat the "rows" route at first order.
#
# They do unless a large call has many taps to a point, or misses the cache: they
# read one plane at a time, and a list of points has no spatial order.
suits_stock <- function(input, grid, taps) {
  if (
    shape_of(input)[[1]] * shape_of(input)[[2]] * taps * prod(utils::head(drop_first(shape_of(grid), 1), -1)) < 4 * row_reads ||
      taps == 1
  ) {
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

# Check and plan a call of the sampler.
plan_sampler <- function(input, grid, mode, padding_mode, align_corners) {
  key <- list("plan_sampler", facts_of(input), facts_of(grid), mode, padding_mode, align_corners)
  memoize(key, function() {
    check_sampler_tensors(input, grid)
    modes <- c("bilinear", "nearest", "bicubic")
    padding_modes <- c("zeros", "border", "reflection")
    check_choice(mode, "mode", modes)
    check_choice(padding_mode, "padding_mode", padding_modes)
    rank <- length(drop_first(shape_of(input), 2))
    if (!(mode != "bicubic" || rank == 2)) {
      abort_argument(
        "`mode` = \"bicubic\" needs an `input` of 4 axes, but its shape is ",
        listed(shape_of(input)), "."
      )
    }
    taps <- prod(rep(c(2, 1, 4)[[match(mode, modes)]], rank))
    route <- choose_sampler_route(input, grid, taps)
    piece <- pmax(sampler_piece %/% pmax(taps, shape_of(input)[[2]] %/% 2), 1)
    # Each piece's sorted taps give a whole image, so they must be as many as its pixels.
    fills <- taps * pmin(
      piece, prod(utils::head(drop_first(shape_of(grid), 1), -1))
    ) >= prod(drop_first(shape_of(input), 2))
    g <- list(
      mode = mode,
      padding_mode = padding_mode,
      mode_code = match(mode, modes) - 1,
      padding_code = match(padding_mode, padding_modes) - 1,
      align_corners = read_flag(align_corners, "align_corners"),
      input_size = drop_first(shape_of(input), 2),
      output_size = utils::head(drop_first(shape_of(grid), 1), -1),
      fused = rank == 2 || device_of(input) != "cpu",
      stock = route != "rows" || suits_stock(input, grid, taps),
      bounded = FALSE,
      route = route,
      shares = if (route == "direct") 1 else channel_shares(input, grid),
      sorts = route == "rows" && shape_of(input)[[2]] >= sorted_channels && fills,
      piece = piece
    )
    list(g = g, bounded = update_record(g, bounded = TRUE), widened = is_half(input))
  })
}

# Sample a float32 or float64 image.
run_sampler <- function(x, grid, plan) {
  g <- if (is_within(grid, farthest)) plan$bounded else plan$g
  if (is_tracked(x, grid)) gather(x, grid, NULL, 0, g) else stock_sample(x, grid, g)
}

# Sample an image at grid points, with gradients of any order.
grid_sample_gradfix <- function(input, grid, mode = c("bilinear", "nearest", "bicubic"),
                                padding_mode = c("zeros", "border", "reflection"),
                                align_corners = FALSE) {
  mode <- match_choice(mode, c("bilinear", "nearest", "bicubic"))
  padding_mode <- match_choice(padding_mode, c("zeros", "border", "reflection"))
  if (is_autocasting()) {
    input <- autocast_wide(input, grid)
    grid <- autocast_wide(grid, input)
  }
  plan <- plan_sampler(input, grid, mode, padding_mode, align_corners)
  if (plan$widened) {
    return(
      run_sampler(
        input$to(dtype = torch::torch_float32()), grid$to(dtype = torch::torch_float32()), plan
      )$type_as(input)
    )
  }
  run_sampler(input, grid, plan)
}
