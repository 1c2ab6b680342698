# Generated from spec/conv/schedule.py by `python -m opgen`. Do not edit.
#
# When each kernel of the table can run, and when it pays.

# Up to this many taps in a row, oneDNN has a depthwise kernel for the filter's gradient.
narrow_filter <- 3

# From this many groups, a call for each costs more than one of our slow nodes.
many_groups <- 32

# Whether a float32 layer on a CPU has one channel for each group, on both sides.
is_depthwise <- function(x, g) {
  is_single <- g$weight_shape[[1]] == g$groups && g$weight_shape[[2]] == 1
  is_single && g$input_shape[[1]] > 0 && is_on_cpu(x) && dtype_of(x) == "float32"
}

# Whether it is depthwise, and stock's result would be channels-first.
is_planar_depthwise <- function(x, w, g) {
  is_depthwise(x, g) && !is_channels_last(x) && !is_channels_last(w)
}

# The values on the larger side of a depthwise layer that oneDNN runs, or else 0.
depthwise_values <- function(g) {
  if (g$weight_shape[[2]] != 1 || g$weight_shape[[1]] != g$groups || !has_x86_onednn()) {
    return(0)
  }
  max(prod(g$input_shape), prod(g$output_shape))
}

# Whether stock leaves vectors part empty, or lacks the kernel.
planes_pay <- function(adjoint, g) {
  values <- depthwise_values(g)
  if (values < small) {
    return(FALSE)
  }
  if (length(g$stride) == 3 && adjoint) {
    # Fewer planes cannot be cut into pieces, and would take a third more memory than stock.
    return(can_mirror(g) && g$input_shape[[1]] * g$groups > 2 * lanes)
  }
  if (length(g$stride) == 3) {
    return(g$groups < few_channels && max(nonempty(g$stride)) == 1)
  }
  g$groups < few_channels && g$input_shape[[1]] > 1
}

# Whether stock would unfold the input for the filter's gradient, by far more than tiles do.
tiles_pay <- function(g) {
  if (depthwise_values(g) < small || length(g$stride) == 3 || max(nonempty(g$dilation)) > 1) {
    return(FALSE)
  }
  taps <- prod(slice_of(g$weight_shape, space))
  is_wide <- item_at(g$weight_shape, common_last) > narrow_filter && taps > 2 * prod(g$stride)
  is_wide && (g$groups >= few_channels || g$groups == 1 || taps > 16)
}

# Whether either gradient is better off on the "depthwise" kernel.
gradients_pay <- function(g) {
  tiles_pay(g) || planes_pay(!g$transposed, g)
}

# Whether the stride is even, or no derivative can be a mixed one.
#
# Where the stride leaves padded pixels over, stock's mixed derivatives in input and filter raise
# an error: at order 3 if the layer is transposed, and at order 5 if not.
stock_has_every_order <- function(x, w, g) {
  max(nonempty(g$remainder)) == 0 || !(is_tracked(x) && is_tracked(w))
}

# Whether stock's node is right at every order, if need be on a padded input, and in blocks.
stock_node_serves <- function(x, w, is_weight, g) {
  if (!is_on_cpu(x) || g$input_shape[[1]] == 0 || (is_weight && needs_our_node(w))) {
    return(FALSE)
  }
  !g$transposed || stock_has_every_order(x, w, g)
}

# Whether even a slow node costs less than a padded copy, or than stock's second derivative.
#
# That makes a call for each group. A size decides only where both nodes save both tensors.
our_node_pays <- function(x, w, g) {
  values <- max(prod(g$input_shape), prod(g$output_shape))
  if (g$groups >= many_groups || (!stock_has_every_order(x, w, g) && values >= small)) {
    return(TRUE)
  }
  is_single <- g$weight_shape[[2]] == 1 && g$groups > 1
  is_single && (!is_tracked(w) || (is_tracked(x) && values >= node_values))
}
