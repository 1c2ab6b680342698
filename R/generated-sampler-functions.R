# Generated from spec/sampler_functions.yaml by `python -m opgen`. Do not edit.
#
# The public sampler, with its checks and its plan.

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
      sorts = route == "rows" && gains_from_sorting(input, grid, taps),
      piece = points_per_piece(input, taps)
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
