# Generated from spec/sampler_taps.yaml by `python -m opgen`. Do not edit.
#
# Where each grid point reads, and with what weights.
#
# Along one axis a point reads a few neighbouring pixels, its taps. Their
# weights are polynomials in the point's offset within its pixel. A tap in
# several axes has the product of these weights. Mode, padding and rank live
# here and nowhere else.
#
# A derivative of order k has rank ** k terms. Term t differentiates along the
# grid coordinates that are the k digits of t in base rank.

# Coordinates are clamped to this, so that no pixel position overflows.
farthest <- 1048576.0

# A Sampling record as the tuple that the kernels take.
sampling_to_script <- function(record) {
  fields <- list(
    record$mode, record$padding_mode, torch::jit_scalar(as.integer(record$mode_code)),
    torch::jit_scalar(as.integer(record$padding_code)), torch::jit_scalar(record$align_corners),
    as.integer(record$input_size), as.integer(record$output_size), torch::jit_scalar(record$fused),
    torch::jit_scalar(record$stock), torch::jit_scalar(as.integer(record$shares)),
    torch::jit_scalar(record$bounded), record$route, torch::jit_scalar(record$sorts),
    torch::jit_scalar(as.integer(record$piece))
  )
  torch::jit_tuple(fields)
}

# Read NaN as -1, and clamp what is huge or infinite.
finite_grid <- function(grid, g) {
  if (g$bounded) grid else grid$nan_to_num(-1.0)$clamp(-farthest, farthest)
}
