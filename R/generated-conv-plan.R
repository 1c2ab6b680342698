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
    padding <- shared_out(
      padding,
      map_each("numeric", function(k, n, s) k - 1 - (n - 1) %% nonzero(s), span, size, stride)
    )
  }
  padded <- on_zipped(function(n, a, b) n + a + b, size, padding$before, padding$after)
  check_kernel_fits(span, padded)
  if (padding_mode %in% c("reflect", "circular")) {
    most <- if (padding_mode == "reflect") size - 1 else size
    widest <- on_zipped(function(a, b) pmax(a, b), padding$before, padding$after)
    check_edge_fits(widest, most, padding_mode, size)
  }
  # The kernel itself can add zeros, as many before as after.
  inner <- on_zipped(function(a, b) pmin(a, b), padding$before, padding$after)
  if (padding_mode != "zeros") {
    inner <- repeated(0, length(size))
  }
  kept <- map_each("numeric", function(n, k, s) (n - k) %/% nonzero(s) + 1, padded, span, stride)
  g <- list(
    stride = stride,
    padding = inner,
    dilation = dilation,
    groups = groups,
    transposed = FALSE,
    remainder = map_each("numeric", function(n, k, s) (n - k) %% nonzero(s), padded, span, stride),
    input_shape = c(slice_of(shape, 0, space), on_zipped(function(n, p) n - 2 * p, padded, inner)),
    weight_shape = weight_shape,
    output_shape = c(shape[[1]], weight_shape[[1]], kept)
  )
  edges <- edge_list(
    on_zipped(function(n, p) n - p, padding$before, inner),
    on_zipped(function(n, p) n - p, padding$after, inner)
  )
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
  # Stock cannot differentiate its gradient kernel in a graph that leaves these free.
  stride <- map_each("numeric", function(n) fixed(n), stride)
  dilation <- map_each("numeric", function(n) fixed(n), dilation)
  before <- map_each("numeric", function(n) fixed(n), padding$before)
  after <- map_each("numeric", function(n) fixed(n), padding$after)
  padding <- list(style = padding$style, before = before, after = after)
  plan <- plan_ordinary(
    grad_output, shape, weight_shape, stride, padding, dilation, fixed(groups), "zeros"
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
  limit <- on_zipped(function(s, d) pmax(s, d), stride, dilation)
  check_output_padding(extra, limit)
  full <- on_zipped(function(n, s, k) (n - 1) * s + k, size, stride, span)
  least <- on_zipped(function(n, a, b) n - a - b, full, padding$before, padding$after)
  most <- on_zipped(function(n, m) n + m - 1, least, limit)
  kept <- on_zipped(function(n, e) n + e, least, extra)
  if (padding$style != "valid") {
    least <- on_zipped(function(n, s) (n - 1) * s + 1, size, stride)
    most <- on_zipped(function(n, s) n * s, size, stride)
    kept <- most
  }
  if (!is.null(output_size)) {
    check_one_of_two(extra)
    check_reachable(output_size, least, most, size)
    kept <- output_size
  }
  check_output_empty(kept, size)
  if (padding$style != "valid") {
    padding <- shared_out(padding, on_zipped(function(n, e, m) n + e - m, full, extra, kept))
  }
  # An ordinary adjoint drops as much behind as in front, less up to one stride.
  # To drop more, crop the output. To drop less, extend the input with zeros.
  over <- on_zipped(function(m, n, p) pmax(m - n + 2 * p, 0), kept, full, padding$before)
  computed <- on_zipped(function(n, p, more) n - 2 * p + more, full, padding$before, over)
  added <- map_each("numeric", function(more, s) more %/% nonzero(s), over, stride)
  g <- list(
    stride = stride,
    padding = padding$before,
    dilation = dilation,
    groups = groups,
    transposed = TRUE,
    remainder = map_each("numeric", function(more, s) more %% nonzero(s), over, stride),
    input_shape = c(slice_of(shape, 0, space), on_zipped(function(n, more) n + more, size, added)),
    weight_shape = shape_of(weight),
    output_shape = c(shape[[1]], channels, computed)
  )
  cropped <- edge_list(repeated(0, length(size)), on_zipped(function(m, n) m - n, kept, computed))
  plan_of(input, g, edge_list(repeated(0, length(size)), added), cropped, "zeros")
}
