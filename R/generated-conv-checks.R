# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.
#
# Convolutions, transposed convolutions, and their gradients.
#
# A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
# Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
# any one of them is made of the other two, so every order runs on first-order kernels.

# Refuse what fails the check `per_axis`.
check_per_axis <- function(value, name, rank) {
  if (!(are_whole(value) && length(to_ints(value)) %in% c(1, rank))) {
    refuse(
      "`", name, "` must be one whole number, or one for each of the ", rank, " spatial axes, not ",
      describe(value), "."
    )
  }
}

# Refuse what fails the check `at_least`.
check_at_least <- function(numbers, value, name, least) {
  if (!(min(nonempty(numbers)) >= least)) {
    refuse("`", name, "` must be at least ", least, ", not ", describe(value), ".")
  }
}

# Refuse what fails the check `shape`.
check_shape <- function(value, name, axes) {
  if (!(are_whole(value) && length(to_ints(value)) == axes && min(nonempty(to_ints(value))) >= 0)) {
    refuse("`", name, "` must be a shape of ", axes, " whole numbers, not ", describe(value), ".")
  }
}

# Refuse what fails the check `pairs`.
check_pairs <- function(padding, rank) {
  if (!(are_pairs(padding) && length(padding) == rank)) {
    refuse(
      "`padding` must be a string, a whole number, or a whole number or ",
      "(before, after) pair for each of the ", rank, " spatial axes, not ", describe(padding), "."
    )
  }
}

# Refuse what fails the check `input_rank`.
check_input_rank <- function(shape, rank) {
  if (!length(shape) %in% c(rank + 1, rank + 2)) {
    refuse(
      "`input` must have ", rank + 2, " axes, or ", rank + 1, " without a batch, but its shape is ",
      listed(shape), "."
    )
  }
}

# Refuse what fails the check `batched`.
check_batched <- function(shape, rank) {
  if (length(shape) != rank + 2) {
    refuse("`input` must have ", rank + 2, " axes, but its shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `input_empty`.
check_input_empty <- function(shape, rank, batch) {
  if (!(all(slice_of(shape, -rank) > 0) || batch == 0)) {
    refuse("`input` must have no empty spatial axis, but its shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `weight_rank`.
check_weight_rank <- function(shape, name, rank) {
  if (length(shape) != rank + 2) {
    refuse("`", name, "` must have ", rank + 2, " axes, but its shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `weight_empty`.
check_weight_empty <- function(shape, name) {
  if (!all(c(shape[[1]], slice_of(shape, space)) > 0)) {
    refuse("`", name, "` must not be empty, but its shape is ", listed(shape), ".")
  }
}

# Refuse what fails the check `groups`.
check_groups <- function(shape, name, groups) {
  if (shape[[1]] %% nonzero(groups) != 0) {
    refuse(
      "`groups` is ", groups, ", which does not divide the first axis of `", name, "`, of size ",
      shape[[1]], "."
    )
  }
}

# Refuse what fails the check `channels`.
check_channels <- function(channels, expected, weight_shape, groups) {
  if (channels != expected) {
    refuse(
      "`input` has ", channels, " channels, but a `weight` of shape ", listed(weight_shape),
      " with `groups` = ", groups, " takes ", expected, "."
    )
  }
}

# Refuse what fails the check `bias_shape`.
check_bias_shape <- function(shape, channels) {
  if (!(length(shape) == 1 && shape[[1]] == channels)) {
    refuse(
      "`bias` must have shape ", listed(c(channels)),
      ", one value for each output channel, but its shape is ", listed(shape), "."
    )
  }
}

# Refuse what fails the check `same_stride`.
check_same_stride <- function(style, stride) {
  if (!(style != "same" || max(nonempty(stride)) == 1)) {
    refuse(
      "`padding` = \"same\" needs a `stride` of 1, not ", listed(stride),
      ". \"same_upper\" and \"same_lower\" take any stride."
    )
  }
}

# Refuse what fails the check `kernel_fits`.
check_kernel_fits <- function(span, padded) {
  if (!all(on_zipped(function(k, n) k <= n, span, padded))) {
    refuse(
      "The kernel of `weight` spans ", listed(span),
      " with its dilation, which is more than the padded size of `input`, ", listed(padded), "."
    )
  }
}

# Refuse what fails the check `edge_fits`.
check_edge_fits <- function(edges, most, padding_mode, size) {
  if (!all(on_zipped(function(edge, n) edge <= n, edges, most))) {
    refuse(
      "`padding` of ", listed(edges), " is more than the ", listed(most),
      " that `padding_mode` = \"", padding_mode, "\" can take from an `input` of size ",
      listed(size), "."
    )
  }
}

# Refuse what fails the check `output_padding`.
check_output_padding <- function(extra, limit) {
  if (!all(on_zipped(function(e, n) e < n, extra, limit))) {
    refuse(
      "`output_padding` must be less than the larger of `stride` and ", "`dilation`, ",
      listed(limit), ", not ", listed(extra), "."
    )
  }
}

# Refuse what fails the check `one_of_two`.
check_one_of_two <- function(extra) {
  if (max(nonempty(extra)) != 0) {
    refuse(
      "Give `output_size` or `output_padding`, not both. `output_padding` is ", listed(extra), "."
    )
  }
}

# Refuse what fails the check `reachable`.
check_reachable <- function(kept, least, most, size) {
  if (!all(on_zipped(function(n, low, high) n >= low & n <= high, kept, least, most))) {
    refuse(
      "`output_size` is ", listed(kept), ", but an `input` of size ", listed(size),
      " can reach only ", listed(pmax(least, 1)), " to ", listed(most), "."
    )
  }
}

# Refuse what fails the check `output_empty`.
check_output_empty <- function(kept, size) {
  if (!all(kept >= 1)) {
    refuse(
      "`padding` leaves no output: an `input` of size ", listed(size), " would give size ",
      listed(kept), "."
    )
  }
}

# Refuse what fails the check `real_gradient`.
check_real_gradient <- function(grad_output) {
  if (dtype_of(grad_output) %in% complex) {
    refuse("`grad_output` must be real, but its dtype is ", dtype_of(grad_output), ".")
  }
}

# Refuse what fails the check `gradient_shape`.
check_gradient_shape <- function(shape, expected) {
  if (
    !(length(shape) == length(expected) && all(on_zipped(function(a, b) a == b, shape, expected)))
  ) {
    refuse(
      "`grad_output` must have the shape of the convolution's output, ", listed(expected),
      ", but its shape is ", listed(shape), "."
    )
  }
}
