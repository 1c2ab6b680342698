# Generated from spec/sampler/op.yaml by `python -m opgen`. Do not edit.
#
# Sampling an image at grid points.
#
# Take the derivative of order k of the sampled image with respect to each grid point,
# and add up its terms in proportions `mix`. Paired with `gy`, that is linear in each of
# the image, `gy` and `mix`. Its three partial gradients are `scatter`, `gather` and `dot`,
# so they differentiate into each other. A derivative in the grid raises k by one. Order 0
# has no mix.

# Check the arguments of `grid_sample`, and read those that it needs.
read_grid_sample <- function(input, grid, mode, padding_mode, align_corners) {
  key <- list(
    "sampler.functions.read_grid_sample", facts_of(input), facts_of(grid), mode, padding_mode,
    align_corners
  )
  remember(key, function() {
    check_tensor(input, "input")
    check_tensor(grid, "grid")
    mode <- read_choice(mode, "mode", c("bilinear", "nearest", "bicubic", "bspline"))
    padding_mode <- read_choice(padding_mode, "padding_mode", c("zeros", "border", "reflection"))
    align_corners <- if (is.null(align_corners)) NULL else read_flag(align_corners, "align_corners")
    check_image_rank(shape_of(input))
    check_image_empty(shape_of(input))
    check_grid_shape(shape_of(grid), shape_of(input))
    check_grid_batch(shape_of(grid)[[1]], shape_of(input)[[1]])
    check_real(input, "input")
    plan <- plan_sampling(input, grid, mode, padding_mode, align_corners)
    plan
  })
}

# Sample an image at grid points, with gradients of any order.
run_grid_sample <- function(input, grid, mode, padding_mode, align_corners) {
  if (is_autocasting(input)) {
    input <- autocast_wide(input, grid)
    grid <- autocast_wide(grid, input)
  }
  plan <- read_grid_sample(input, grid, mode, padding_mode, align_corners)
  parts <- plan
  g <- parts[[1]]
  mixed <- parts[[2]]
  if (g$mode != "bilinear" && is_jit_tracing() && !stock_has_mode(g)) {
    input <- held_to(input, space, g$input_size)
    grid <- held_to(grid, 1, g$output_size)
  }
  if (!g$is_half) {
    return(gather(input, grid, NULL, 0, g))
  }
  if (reads_half(input, grid)) {
    return(gather(input, to_float32(grid), NULL, 0, mixed))
  }
  tensor_type_as(gather(to_float32(input), to_float32(grid), NULL, 0, g), input)
}

# Sample an image at grid points, with gradients of any order.
grid_sample_gradfix <- function(input, grid, mode = c("bilinear", "nearest", "bicubic", "bspline"),
                                padding_mode = c("zeros", "border", "reflection"),
                                align_corners = FALSE) {
  mode <- match_choice(mode, c("bilinear", "nearest", "bicubic", "bspline"))
  padding_mode <- match_choice(padding_mode, c("zeros", "border", "reflection"))
  run_grid_sample(input, grid, mode, padding_mode, align_corners)
}
