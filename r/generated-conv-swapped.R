# Generated from spec/conv_swapped.yaml by `python -m opgen`. Do not edit.
#
# The "swapped" route: a filter's gradient as a forward convolution.
#
# In 3-D, and for a single input channel, oneDNN's kernel for it may unfold the
# input once for each tap. With batch and channels swapped, the output's gradient
# is a filter for the forward kernel, which unfolds nothing.

# Below this many unfolded values, the bands' calls cost more than the unfolding.
swapped_unfolded <- 524288

# Whether oneDNN would unfold enough to make the swap pay.
gains_from_swapping <- function(batch, depth, filters, g) {
  unfolds <- length(g$stride) == 3 || (
    depth == 1 && filters >= lanes && length(g$stride) == 2 && rev(
      g$output_size
    )[[1]] <= widest_filter
  )
  taps <- prod(g$kernel_size)
  unfolds && g$groups == 1 && taps > 1 && batch * depth * taps * prod(
    g$output_size
  ) >= swapped_unfolded
}
