# Generated from spec/modulated/op.yaml by `python -m opgen`. Do not edit.
#
# A convolution whose weight is scaled for each sample, and then normalised.
#
# Scaling the weight by input channel is the same as scaling the image, and normalising it scales
# the result. So all samples share one convolution, between two scalings by channel. A scaling is
# bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
# whose own gradients are scalings again.

# `channel_scale` on any device, in ops that stock autograd can batch and differentiate.
channel_scale_on_portable <- function(x, s, noise) {
  run_script("channel_scale_on_portable", x, s, noise)
}

# One of stock's kernels, which makes no image but the result.
channel_scale_on_direct <- function(x, s, noise) {
  run_script("channel_scale_on_direct", x, s, noise)
}

# The value of `channel_scale`, from the first row of the table that applies.
channel_scale_kernel <- function(x, s, noise, in_graph) {
  choice <- kernel_choice(x, s, noise)
  if (choice %in% c("auto", "direct") && is_plain(x, s, noise)) {
    return(channel_scale_on_direct(x, s, noise))
  }
  channel_scale_on_portable(x, s, noise)
}

channel_scale_node_forward <- function(ctx, x, s, noise) {
  result <- detached(run_kernel(channel_scale_kernel(x, s, noise, TRUE), "channel_scale_kernel"))
  sources <- sources_of(x = x, s = s, noise = noise)
  facts <- channel_scale_facts(noise)
  ctx$save_for_backward(
    x = if (!is.null(sources$s)) x,
    s = if (!is.null(sources$x)) s,
    kept = list(noise_shape = facts[[1]], sources = sources)
  )
  release_inputs(ctx)
  result
}

channel_scale_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- channel_scale_grads(
    grad, saved[["x"]], saved[["s"]], saved[["noise_shape"]], needs$x, needs$s, needs$noise
  )
  stats::setNames(grads, c("x", "s", "noise"))
}

# Run `channel_scale`, with a graph node if one is needed.
channel_scale_node <- function(x, s, noise) {
  if (!is_tracked(x, s, noise)) {
    return(run_kernel(channel_scale_kernel(x, s, noise, FALSE), "channel_scale_kernel"))
  }
  apply_node(
    channel_scale_node_forward, channel_scale_node_backward, list(x = x, s = s, noise = noise)
  )
}

# Stock's own graph node, where one of ours costs more than the passes that it saves.
channel_scale_on_stock_node <- function(x, s, noise) {
  portable_scale(x, s, noise)
}

# Each plane of `x` times its factor in `s`, plus noise that the channels share.
#
# `s` is (batch, channels), and `noise` broadcasts to (batch, 1, height, width). Both are
# float32 if `x` is narrower.
channel_scale <- function(x, s, noise) {
  if (is_watched(x, s, noise)) {
    return(channel_scale_on_portable(x, s, noise))
  }
  choice <- node_choice()
  if ((if (choice == "auto") stock_scale_pays(x) else choice == "stock_node") && !is_half(x)) {
    return(channel_scale_on_stock_node(x, s, noise))
  }
  channel_scale_node(x, s, noise)
}

# What the rules of `channel_scale` know of tensors that they do not save.
channel_scale_facts <- function(noise) {
  list(shape_if_given(noise))
}

# The wanted gradients of `channel_scale`.
channel_scale_grads <- function(grad, x, s, noise_shape, want_x, want_s, want_noise) {
  list(
    if (want_x) channel_scale(grad, s, NULL), if (want_s) channel_dot(grad, x),
    if (want_noise) noise_gradient(grad, noise_shape)
  )
}

# `channel_dot` on any device, in ops that stock autograd can batch and differentiate.
channel_dot_on_portable <- function(a, b) {
  run_script("channel_dot_on_portable", a, b)
}

# One of stock's kernels, which makes no image but the result.
channel_dot_on_direct <- function(a, b) {
  run_script("channel_dot_on_direct", a, b)
}

# The value of `channel_dot`, from the first row of the table that applies.
channel_dot_kernel <- function(a, b, in_graph) {
  choice <- kernel_choice(a, b)
  if (choice %in% c("auto", "direct") && is_plain(a, b) && are_plain_planes(a, b)) {
    return(channel_dot_on_direct(a, b))
  }
  channel_dot_on_portable(a, b)
}

channel_dot_node_forward <- function(ctx, a, b) {
  result <- detached(run_kernel(channel_dot_kernel(a, b, TRUE), "channel_dot_kernel"))
  sources <- sources_of(a = a, b = b)
  ctx$save_for_backward(
    a = if (!is.null(sources$b)) a,
    b = if (!is.null(sources$a)) b,
    kept = list(sources = sources)
  )
  release_inputs(ctx)
  result
}

channel_dot_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- channel_dot_grads(grad, saved[["a"]], saved[["b"]], needs$a, needs$b)
  stats::setNames(grads, c("a", "b"))
}

# Run `channel_dot`, with a graph node if one is needed.
channel_dot_node <- function(a, b) {
  if (!is_tracked(a, b)) {
    return(run_kernel(channel_dot_kernel(a, b, FALSE), "channel_dot_kernel"))
  }
  apply_node(channel_dot_node_forward, channel_dot_node_backward, list(a = a, b = b))
}

# The sum of `a * b` over each plane. It is float32 if they are narrower.
channel_dot <- function(a, b) {
  if (is_watched(a, b)) {
    return(channel_dot_on_portable(a, b))
  }
  channel_dot_node(a, b)
}

# The wanted gradients of `channel_dot`.
channel_dot_grads <- function(grad, a, b, want_a, want_b) {
  list(if (want_a) channel_scale(b, grad, NULL), if (want_b) channel_scale(a, grad, NULL))
}
