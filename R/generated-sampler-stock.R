# Generated from spec/sampler_stock.yaml by `python -m opgen`. Do not edit.
#
# The sampler's value and first gradients on stock's kernels.

# The sampled image.
stock_sample <- function(x, grid, g) {
  stock_grid_sampler(x, finite_grid(grid, g), g$mode_code, g$padding_code, g$align_corners)
}
