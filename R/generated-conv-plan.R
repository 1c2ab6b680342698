# Generated from spec/conv/plan.py by `python -m opgen`. Do not edit.
#
# Reduces a call to one stock convolution.
#
# What that cannot express, such as uneven padding, becomes padding or cropping around it.

# The plan of a call on tensors of this dtype.
plan_of <- function(like, g, input_edges, output_edges, mode) {
  is_complex <- dtype_of(like) %in% complex
  list(
    g = g,
    input_edges = input_edges,
    output_edges = output_edges,
    padding_mode = mode,
    is_complex = is_complex,
    is_bare = !is_complex && length(input_edges) + length(output_edges) == 0
  )
}

# Refuse a filter's shape that cannot serve this rank and these groups.
check_filter <- function(shape, name, rank, groups) {
  check_weight_rank(shape, name, rank)
  check_weight_empty(shape, name)
  check_groups(shape, name, groups)
}

# Check a layer's tensors, and give the input's shape with a batch axis even if it has none.
batched_shape <- function(input, weight, rank, groups) {
  check_input_rank(shape_of(input), rank)
  shape <- if (length(shape_of(input)) == rank + 2) c(shape_of(input)) else c(1, shape_of(input))
  check_input_empty(shape_of(input), rank, shape[[1]])
  check_filter(shape_of(weight), "weight", rank, groups)
  check_alike(weight, "weight", input, "input")
  shape
}

# Refuse a bias that is not one value for each output channel.
conv_check_bias <- function(bias, channels, input) {
  if (!is.null(bias)) {
    check_bias_shape(shape_of(bias), channels)
    check_alike(bias, "bias", input, "input")
  }
}

# Plan an ordinary convolution from its shapes.
plan_ordinary <- function(like, shape, weight_shape, stride, padding, dilation, groups,
                          padding_mode) {
  check_channels(shape[[2]], weight_shape[[2]] * groups, weight_shape, groups)
  check_same_stride(padding$style, stride)
  size <- slice_of(shape, space)
  span <- kernel_span(slice_of(weight_shape, space), dilation)
  if (padding$style != "valid") {
    padding <- shared_out(padding, span - 1 - (size - 1) %% stride)
  }
  padded <- size + padding$before + padding$after
  check_kernel_fits(span, padded)
  if (padding_mode %in% c("reflect", "circular")) {
    most <- if (padding_mode == "reflect") size - 1 else size
    widest <- pmax(padding$before, padding$after)
    check_edge_fits(widest, most, padding_mode, size)
  }
  # The kernel itself can add zeros, as many before as after.
  inner <- pmin(padding$before, padding$after)
  if (padding_mode != "zeros") {
    inner <- rep(0, length(size))
  }
  kept <- (padded - span) %/% stride + 1
  g <- list(
    stride = stride,
    padding = inner,
    dilation = dilation,
    groups = groups,
    transposed = FALSE,
    remainder = (padded - span) %% stride,
    input_shape = c(slice_of(shape, 0, space), padded - 2 * inner),
    weight_shape = weight_shape,
    output_shape = c(shape[[1]], weight_shape[[1]], kept)
  )
  edges <- edge_list(padding$before - inner, padding$after - inner)
  plan_of(like, g, edges, numeric(), padding_mode)
}

# Check and plan a convolution.
plan_conv <- function(input, weight, bias, stride, padding, dilation, groups, padding_mode) {
  shape <- batched_shape(input, weight, length(stride), groups)
  conv_check_bias(bias, shape_of(weight)[[1]], input)
  plan_ordinary(input, shape, shape_of(weight), stride, padding, dilation, groups, padding_mode)
}

# Check and plan the convolution whose output has this gradient.
plan_gradient <- function(grad_output, shape, weight_shape, stride, padding, dilation, groups) {
  check_real_gradient(grad_output)
  plan <- plan_ordinary(
    grad_output, shape, weight_shape, stride, padding, dilation, groups, "zeros"
  )
  check_gradient_shape(shape_of(grad_output), plan$g$output_shape)
  plan
}

# Check and plan a transposed convolution, whose output padding is `extra`.
plan_transposed <- function(input, weight, bias, stride, padding, extra, groups, dilation,
                            output_size) {
  shape <- batched_shape(input, weight, length(stride), groups)
  channels <- shape_of(weight)[[2]] * groups
  check_channels(shape[[2]], shape_of(weight)[[1]], shape_of(weight), groups)
  conv_check_bias(bias, channels, input)
  size <- slice_of(shape, space)
  span <- kernel_span(slice_of(shape_of(weight), space), dilation)
  limit <- pmax(stride, dilation)
  check_output_padding(extra, limit)
  full <- (size - 1) * stride + span
  least <- full - padding$before - padding$after
  most <- least + limit - 1
  kept <- least + extra
  if (padding$style != "valid") {
    least <- (size - 1) * stride + 1
    most <- size * stride
    kept <- most
  }
  if (!is.null(output_size)) {
    check_one_of_two(extra)
    check_reachable(output_size, least, most, size)
    kept <- output_size
  }
  check_output_empty(kept, size)
  if (padding$style != "valid") {
    padding <- shared_out(padding, full + extra - kept)
  }
  # An ordinary adjoint drops as much behind as in front, less up to one stride.
  # To drop more, crop the output. To drop less, extend the input with zeros.
  over <- pmax(kept - full + 2 * padding$before, 0)
  computed <- full - 2 * padding$before + over
  added <- over %/% stride
  g <- list(
    stride = stride,
    padding = padding$before,
    dilation = dilation,
    groups = groups,
    transposed = TRUE,
    remainder = over %% stride,
    input_shape = c(slice_of(shape, 0, space), size + added),
    weight_shape = shape_of(weight),
    output_shape = c(shape[[1]], channels, computed)
  )
  cropped <- edge_list(rep(0, length(size)), kept - computed)
  plan_of(input, g, edge_list(rep(0, length(size)), added), cropped, "zeros")
}
