# Generated from spec/conv/schedule.py by `python -m opgen`. Do not edit.
#
# When each row of the kernel table can run, and when it pays.

# Up to this many taps in a row, oneDNN has a depthwise kernel for the filter's gradient.
narrow_filter <- 3

# From this many groups, a call for each costs more than one of our nodes.
node_groups <- 8

# From this many, it also costs more than a general kernel for all of them at once.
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

# Whether either gradient is better off on the "depthwise" row.
gradients_pay <- function(g) {
  tiles_pay(g) || planes_pay(!g$transposed, g)
}

# Whether a pass over the larger image costs more than one of our nodes.
is_large <- function(g) {
  max(prod(g$input_shape), prod(g$output_shape)) >= node_values
}

# Whether the stride is even, or no derivative can be a mixed one.
#
# Where the stride leaves padded pixels over, stock's mixed derivatives in input and filter raise
# an error: at order 3 if the layer is transposed, and at order 5 if not.
stock_has_every_order <- function(x, w, g) {
  max(nonempty(g$remainder)) == 0 || !(is_tracked(x) && is_tracked(w))
}

# Whether our second derivative wins.
#
# Stock's copies both images, and makes the filter's gradient one group at a time, even for a
# fixed filter. Ours needs a kernel for that gradient, which oneDNN lacks for most groups.
higher_orders_pay <- function(x, w, g) {
  if (g$groups == 1) {
    if (g$input_shape[[1]] == 1 || !is_large(g) || has_slow_nodes()) {
      return(FALSE)
    }
    # Stock's turns the batch into channels, which fill the vectors that a few would not.
    is_thin <- max(nonempty(slice_of(g$weight_shape, 0, space))) < lanes &&
      prod(slice_of(g$weight_shape, space)) == 1
    return(!is_thin || is_channels_last(x))
  }
  if (has_slow_nodes() && !(is_large(g) || expects_second_order())) {
    return(FALSE)
  }
  if (!is_tracked(w)) {
    return(g$groups >= node_groups || g$weight_shape[[2]] == 1 || is_large(g))
  }
  is_narrow <- item_at(g$weight_shape, common_last) <= narrow_filter && length(g$stride) < 3
  if (g$weight_shape[[2]] == 1 && (is_narrow || (tiles_pay(g) && !is_half(x)))) {
    return(g$groups >= node_groups)
  }
  g$groups >= many_groups && !is_half(x)
}

# Whether to copy the input so that the stride is even, in place of a hand-over.
makes_even <- function(x, w, g) {
  if (stock_has_every_order(x, w, g) || g$transposed) {
    return(FALSE)
  }
  if (!can_hand_over()) {
    return(TRUE)
  }
  if (!has_slow_nodes() || higher_orders_pay(x, w, g)) {
    return(FALSE)
  }
  # A hand-over calls back into R once in a plain step, and several times in a penalty.
  prod(g$input_shape) < (if (expects_second_order()) node_values else 2 * small)
}

# Whether even a plain step gains from the "depthwise" row.
first_order_pays <- function(x, w, g) {
  if (g$weight_shape[[2]] != 1 || !is_depthwise(x, g)) {
    return(FALSE)
  }
  if ((planes_pay(TRUE, g) || planes_pay(FALSE, g)) && is_planar_depthwise(x, w, g)) {
    return(is_large(g) || expects_second_order())
  }
  # The tiles of a smaller image would take much more memory than stock does.
  is_large(g) && tiles_pay(g) && is_tracked(w)
}

# Whether our node would cost more than it is likely to save.
stock_node_pays <- function(x, w, g) {
  if (first_order_pays(x, w, g)) {
    return(FALSE)
  }
  if ((g$groups == 1 && stock_has_every_order(x, w, g)) || can_hand_over()) {
    return(TRUE)
  }
  # The choice then holds for every order. A fixed filter in many groups is the blur of a GAN.
  if (g$groups >= node_groups && (is_large(g) || !is_tracked(w))) {
    if (higher_orders_pay(x, w, g) && expects_second_order()) {
      return(FALSE)
    }
  }
  # Making a stride even copies the input, which for a large one costs more than our node.
  stock_has_every_order(x, w, g) || prod(g$input_shape) < large
}
