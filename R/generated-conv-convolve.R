# Generated from spec/conv/convolve.py by `python -m opgen`. Do not edit.
#
# Carries out a plan.

# Pad an image, or crop it where an amount is negative.
pad_edges <- function(x, edges, mode) {
  if (length(edges) == 0) {
    return(x)
  }
  # Autocast may widen what it pads.
  tensor_type_as(torch::nnf_pad(x, edges, if (mode == "zeros") "constant" else mode), x)
}

# The same tensor, but a trace of this raises an error at sizes that need other padding.
held_to_remainders <- function(x, plan) {
  for (i in count_range(length(plan$g$stride))) {
    axis <- common_last - i
    step <- item_at(plan$g$stride, axis)
    if (step > 1) {
      missing <- (
        sum(slice_of(plan$input_edges, 2 * i, 2 * i + 2)) - item_at(plan$g$input_shape, axis)
      ) %% nonzero(step)
      whole <- torch::nnf_pad(x, c(repeated(0, 2 * i + 1), missing))
      whole <- tensor_flatten(
        tensor_unflatten(whole, axis, c(-1, step)), r_axis(axis - 1), r_axis(axis)
      )
      x <- torch::nnf_pad(whole, c(repeated(0, 2 * i + 1), -missing))
    }
  }
  x
}

# Carry out a plan on real tensors.
convolve_real <- function(input, w, b, plan) {
  unbatched <- rank_of(input) < length(plan$g$input_shape)
  x <- if (unbatched) input$unsqueeze(1) else input
  y <- conv(pad_edges(x, plan$input_edges, plan$padding_mode), w, b, TRUE, plan$g)
  y <- pad_edges(y, plan$output_edges, "zeros")
  if (unbatched) y$squeeze(1) else y
}

# Carry out a plan. A complex product takes three real ones.
convolve <- function(x, w, b, plan) {
  if (plan$is_bare && rank_of(x) == length(plan$g$input_shape)) {
    return(conv(x, w, b, TRUE, plan$g))
  }
  if (!plan$is_complex) {
    return(convolve_real(x, w, b, plan))
  }
  b_real <- if (is.null(b)) NULL else torch::torch_real(b)
  b_sum <- if (is.null(b)) NULL else torch::torch_real(b) + torch::torch_imag(b)
  reals <- convolve_real(torch::torch_real(x), torch::torch_real(w), b_real, plan)
  imags <- convolve_real(torch::torch_imag(x), torch::torch_imag(w), NULL, plan)
  sums <- convolve_real(
    torch::torch_real(x) + torch::torch_imag(x), torch::torch_real(w) + torch::torch_imag(w), b_sum,
    plan
  )
  torch::torch_complex(reals - imags, sums - reals - imags)
}
