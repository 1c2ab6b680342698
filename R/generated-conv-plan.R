# Generated from spec/conv_plan.yaml by `python -m opgen`. Do not edit.
#
# Checks and plans for the public convolutions.
#
# A plan reduces a call to one ordinary convolution or its adjoint. What that
# cannot express, such as uneven padding, becomes padding or cropping around it.

# The shape of the input, with a batch axis even if it has none.
read_input_shape <- function(input, rank) {
  check_tensor(input, "input")
  if (!(length(shape_of(input)) %in% c(rank + 1, rank + 2))) {
    abort_argument(
      "`input` must have ", rank + 2, " axes, or ", rank + 1, " without a batch, but its shape is ",
      listed(shape_of(input)), "."
    )
  }
  shape <- if (length(shape_of(input)) == rank + 2) shape_of(input) else c(1, shape_of(input))
  if (!(all(drop_first(shape, 2) > 0) || shape[[1]] == 0)) {
    abort_argument(
      "`input` must have no empty spatial axis, but its shape is ", listed(shape_of(input)), "."
    )
  }
  shape
}

# Reject a filter shape that cannot serve this rank and these groups.
check_filter <- function(shape, name, rank, groups) {
  if (length(shape) != rank + 2) {
    abort_argument(
      "`", name, "` must have ", rank + 2, " axes, but its shape is ", listed(shape), "."
    )
  }
  if (!(shape[[1]] > 0 && all(drop_first(shape, 2) > 0))) {
    abort_argument("`", name, "` must not be empty, but its shape is ", listed(shape), ".")
  }
  if (shape[[1]] %% groups != 0) {
    abort_argument(
      "`groups` is ", groups, ", which does not divide the first axis of `", name, "`, of size ",
      shape[[1]], "."
    )
  }
}

# Reject an input whose channels are not those that the filter takes.
check_channels <- function(channels, expected, weight_shape, groups) {
  if (channels != expected) {
    abort_argument(
      "`input` has ", channels, " channels, but a `weight` of shape ", listed(weight_shape),
      " with `groups` = ", groups, " takes ", expected, "."
    )
  }
}

# Reject a bias that is not one value for each output channel.
check_bias <- function(bias, channels, input) {
  if (!is.null(bias)) {
    check_tensor(bias, "bias")
    if (!(length(shape_of(bias)) == 1 && shape_of(bias)[[1]] == channels)) {
      abort_argument(
        "`bias` must have shape ", listed(c(channels)),
        ", one value for each output channel, but its shape is ", listed(shape_of(bias)), "."
      )
    }
    check_alike(bias, "bias", input, "input")
  }
}

# Whether a tensor holds complex numbers.
is_complex_dtype <- function(x) {
  dtype_of(x) %in% c("complex32", "complex64", "complex128")
}

# The geometry of an ordinary convolution, and the padding left for `pad_edges`.
forward_geometry <- function(like, shape, weight_shape, stride, padding, dilation, groups,
                             padding_mode) {
  size <- drop_first(shape, 2)
  kernel_size <- drop_first(weight_shape, 2)
  rank <- length(size)
  check_channels(shape[[2]], weight_shape[[2]] * groups, weight_shape, groups)
  steps <- read_per_axis(stride, "stride", rank, 1)
  gaps <- read_per_axis(dilation, "dilation", rank, 1)
  span <- kernel_span(kernel_size, gaps)
  total <- if (is_same(padding)) pmax(span - 1 - (size - 1) %% steps, 0) else span
  parts <- read_padding(padding, total)
  before <- parts[[1]]
  after <- parts[[2]]
  if (!(!is_text(padding) || padding != "same" || all(steps == 1))) {
    abort_argument(
      "`padding` = \"same\" needs a `stride` of 1, not ", listed(steps),
      ". \"same_upper\" and \"same_lower\" take any stride."
    )
  }
  if (!all(span <= size + before + after)) {
    abort_argument(
      "The kernel of `weight` spans ", listed(span),
      " with its dilation, which is more than the padded size of `input`, ",
      listed(size + before + after), "."
    )
  }
  if (padding_mode %in% c("reflect", "circular")) {
    most <- if (padding_mode == "reflect") size - 1 else size
    if (!all(pmax(before, after) <= most)) {
      abort_argument(
        "`padding` of ", listed(pmax(before, after)), " is more than the ", listed(most),
        " that `padding_mode` = \"", padding_mode, "\" can take from an `input` of size ",
        listed(size), "."
      )
    }
  }
  inner <- if (padding_mode == "zeros") pmin(before, after) else rep(0, rank)
  g <- make_geometry(size + before + after - 2 * inner, kernel_size, steps, inner, gaps, groups)
  list(with_route(like, shape[[1]], weight_shape, g), edge_list(before - inner, after - inner))
}

# Check and plan a convolution.
plan_conv <- function(rank, input, weight, bias, stride, padding, dilation, groups, padding_mode) {
  key <- list(
    "plan_conv", rank, facts_of(input), facts_of(weight), facts_of(bias), stride, padding, dilation,
    groups, padding_mode
  )
  memoize(key, function() {
    shape <- read_input_shape(input, rank)
    check_tensor(weight, "weight")
    count <- read_count(groups, "groups")
    check_filter(shape_of(weight), "weight", rank, count)
    check_alike(weight, "weight", input, "input")
    check_bias(bias, shape_of(weight)[[1]], input)
    check_choice(padding_mode, "padding_mode", c("zeros", "reflect", "replicate", "circular"))
    parts <- forward_geometry(
      input, shape, shape_of(weight), stride, padding, dilation, count, padding_mode
    )
    g <- parts[[1]]
    edges <- parts[[2]]
    list(
      g = g,
      transposed = FALSE,
      unbatched = length(shape_of(input)) == rank + 1,
      is_complex = is_complex_dtype(input),
      input_edges = edges,
      output_edges = numeric(),
      padding_mode = padding_mode
    )
  })
}

# The pixels that a transposed convolution drops in front, and the size it keeps.
transposed_extent <- function(size, span, stride, dilation, padding, output_padding, output_size) {
  rank <- length(size)
  full <- (size - 1) * stride + span
  extra <- read_per_axis(output_padding, "output_padding", rank, 0)
  if (!all(extra < pmax(stride, dilation))) {
    abort_argument(
      "`output_padding` must be less than the larger of `stride` and ", "`dilation`, ",
      listed(pmax(stride, dilation)), ", not ", listed(extra), "."
    )
  }
  if (is_same(padding)) {
    least <- (size - 1) * stride + 1
    most <- size * stride
    kept <- most
  } else {
    parts <- read_padding(padding, full)
    before <- parts[[1]]
    after <- parts[[2]]
    least <- full - before - after
    most <- least + pmax(stride, dilation) - 1
    kept <- least + extra
  }
  if (!is.null(output_size)) {
    if (!all(extra == 0)) {
      abort_argument(
        "Give `output_size` or `output_padding`, not both. `output_padding` is ", listed(extra), "."
      )
    }
    kept <- read_per_axis(output_size, "output_size", rank, 1)
    if (!(all(kept >= least) && all(kept <= most))) {
      abort_argument(
        "`output_size` is ", listed(kept), ", but an `input` of size ", listed(size),
        " can reach only ", listed(pmax(least, 1)), " to ", listed(most), "."
      )
    }
  }
  if (!all(kept >= 1)) {
    abort_argument(
      "`padding` leaves no output: an `input` of size ", listed(size), " would give size ",
      listed(kept), "."
    )
  }
  list(read_padding(padding, pmax(full + extra - kept, 0))[[1]], kept)
}

# Check and plan a transposed convolution.
plan_conv_transpose <- function(rank, input, weight, bias, stride, padding, output_padding, groups,
                                dilation, output_size) {
  key <- list(
    "plan_conv_transpose", rank, facts_of(input), facts_of(weight), facts_of(bias), stride, padding,
    output_padding, groups, dilation, output_size
  )
  memoize(key, function() {
    shape <- read_input_shape(input, rank)
    check_tensor(weight, "weight")
    count <- read_count(groups, "groups")
    check_filter(shape_of(weight), "weight", rank, count)
    check_alike(weight, "weight", input, "input")
    check_channels(shape[[2]], shape_of(weight)[[1]], shape_of(weight), count)
    check_bias(bias, shape_of(weight)[[2]] * count, input)
    size <- drop_first(shape, 2)
    steps <- read_per_axis(stride, "stride", rank, 1)
    gaps <- read_per_axis(dilation, "dilation", rank, 1)
    span <- kernel_span(drop_first(shape_of(weight), 2), gaps)
    parts <- transposed_extent(size, span, steps, gaps, padding, output_padding, output_size)
    before <- parts[[1]]
    kept <- parts[[2]]
    # An ordinary adjoint drops as much behind as in front, less up to one stride.
    # To drop more, crop the output. To drop less, extend the input with zeros.
    computed <- pmax(kept, (size - 1) * steps + span - 2 * before)
    g <- make_geometry(computed, drop_first(shape_of(weight), 2), steps, before, gaps, count)
    list(
      g = with_route(input, shape[[1]], shape_of(weight), g),
      transposed = TRUE,
      unbatched = length(shape_of(input)) == rank + 1,
      is_complex = is_complex_dtype(input),
      input_edges = edge_list(rep(0, rank), g$output_size - size),
      output_edges = edge_list(rep(0, rank), kept - computed),
      padding_mode = "zeros"
    )
  })
}

# As `forward_geometry`, for the convolution whose output has this gradient.
gradient_geometry <- function(grad_output, shape, weight_shape, stride, padding, dilation, groups) {
  if (is_complex_dtype(grad_output)) {
    abort_argument("`grad_output` must be real, but its dtype is ", dtype_of(grad_output), ".")
  }
  parts <- forward_geometry(
    grad_output, shape, weight_shape, stride, padding, dilation, groups, "zeros"
  )
  g <- parts[[1]]
  edges <- parts[[2]]
  expected <- c(shape[[1]], weight_shape[[1]], g$output_size)
  if (
    !(length(shape_of(grad_output)) == length(expected) && all(shape_of(grad_output) == expected))
  ) {
    abort_argument(
      "`grad_output` must have the shape of the convolution's output, ", listed(expected),
      ", but its shape is ", listed(shape_of(grad_output)), "."
    )
  }
  list(g, edges)
}

# Check and plan the gradient of a convolution's input.
plan_conv_input <- function(rank, input_size, weight, grad_output, stride, padding, dilation,
                            groups) {
  key <- list(
    "plan_conv_input", rank, input_size, facts_of(weight), facts_of(grad_output), stride, padding,
    dilation, groups
  )
  memoize(key, function() {
    shape <- read_shape(input_size, "input_size", rank + 2)
    check_tensor(weight, "weight")
    check_tensor(grad_output, "grad_output")
    count <- read_count(groups, "groups")
    check_filter(shape_of(weight), "weight", rank, count)
    check_alike(weight, "weight", grad_output, "grad_output")
    parts <- gradient_geometry(
      grad_output, shape, shape_of(weight), stride, padding, dilation, count
    )
    g <- parts[[1]]
    edges <- parts[[2]]
    list(g, -edges)
  })
}

# Check and plan the gradient of a convolution's weight.
plan_conv_weight <- function(rank, input, weight_size, grad_output, stride, padding, dilation,
                             groups) {
  key <- list(
    "plan_conv_weight", rank, facts_of(input), weight_size, facts_of(grad_output), stride, padding,
    dilation, groups
  )
  memoize(key, function() {
    check_tensor(input, "input")
    if (length(shape_of(input)) != rank + 2) {
      abort_argument(
        "`input` must have ", rank + 2, " axes, but its shape is ", listed(shape_of(input)), "."
      )
    }
    weight_shape <- read_shape(weight_size, "weight_size", rank + 2)
    check_tensor(grad_output, "grad_output")
    count <- read_count(groups, "groups")
    check_filter(weight_shape, "weight_size", rank, count)
    check_alike(input, "input", grad_output, "grad_output")
    gradient_geometry(grad_output, shape_of(input), weight_shape, stride, padding, dilation, count)
  })
}
