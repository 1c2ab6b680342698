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

# The first kernel of `channel_scale` that applies.
choose_channel_scale <- function(x, s, noise) {
  choice <- kernel_choice(x, s, noise)
  if (choice %in% c("auto", "direct") && is_plain(x, s, noise)) {
    return(channel_scale_on_direct)
  }
  channel_scale_on_portable
}

# Stock's own graph node, where one of ours costs more than the passes that it saves.
channel_scale_on_stock_node <- function(x, s, noise) {
  portable_scale(x, s, noise)
}

# What stock autograd records in place of `channel_scale`, if anything.
choose_channel_scale_node <- function(x, s, noise) {
  choice <- node_choice()
  if ((if (choice == "auto") stock_scale_pays(x) else choice == "stock_node") && !is_half(x)) {
    return(channel_scale_on_stock_node)
  }
  NULL
}

# Each plane of `x` times its factor in `s`, plus noise that the channels share.
#
# `s` is (batch, channels), and `noise` broadcasts to (batch, 1, height, width). Both are
# float32 if `x` is narrower.
channel_scale <- function(x, s, noise) {
  if (is_watched(x, s, noise)) {
    return(channel_scale_on_portable(x, s, noise))
  }
  channel_scale_node(x, s, noise)
}

# What the rules of `channel_scale` need besides the settings and the saved tensors.
channel_scale_facts <- function(x, s, noise) {
  list(shape_if_given(noise))
}

# The wanted gradients of `channel_scale`.
channel_scale_grads <- function(grad, x, s, noise_shape, want_x, want_s, want_noise) {
  list(
    if (want_x) channel_scale(grad, s, NULL), if (want_s) channel_dot(grad, x),
    if (want_noise) noise_gradient(grad, noise_shape)
  )
}

# The first kernel of all gradients of `channel_scale` that applies, if any does.
choose_channel_scale_grads <- function(grad, x, s, noise_shape, want_x, want_s, want_noise) {
  NULL
}

channel_scale_node_forward <- function(ctx, x, s, noise, plan) {
  node_forward(ctx, list(x = x, s = s, noise = noise), plan)
}

# What the runtime knows of `channel_scale`.
channel_scale_node_about <- list(
  name = "modulated.primitives.channel_scale",
  forward = channel_scale_node_forward,
  choose = choose_channel_scale,
  choose_node = choose_channel_scale_node,
  facts = channel_scale_facts,
  grads = channel_scale_grads,
  choose_joint = choose_channel_scale_grads,
  saved = list(x = c("s"), s = c("x"))
)

# Runs `channel_scale` by its plan, with a graph node if one is needed.
channel_scale_node <- function(x, s, noise) {
  run_primitive(channel_scale_node_about, list(x = x, s = s, noise = noise), list())
}

# `channel_dot` on any device, in ops that stock autograd can batch and differentiate.
channel_dot_on_portable <- function(a, b) {
  run_script("channel_dot_on_portable", a, b)
}

# One of stock's kernels, which makes no image but the result.
channel_dot_on_direct <- function(a, b) {
  run_script("channel_dot_on_direct", a, b)
}

# On a CPU, a few rows at a time, whose products add up in a buffer that stays in cache.
channel_dot_on_slabs <- function(a, b) {
  run_script("channel_dot_on_slabs", a, b)
}

# The first kernel of `channel_dot` that applies.
choose_channel_dot <- function(a, b) {
  choice <- kernel_choice(a, b)
  if (choice %in% c("auto", "direct") && is_plain(a, b) && are_plain_planes(a, b)) {
    return(channel_dot_on_direct)
  }
  if (choice %in% c("auto", "slabs") && is_plain(a, b) && is_on_cpu(a) && count_of(a) > 0) {
    return(channel_dot_on_slabs)
  }
  channel_dot_on_portable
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

channel_dot_node_forward <- function(ctx, a, b, plan) {
  node_forward(ctx, list(a = a, b = b), plan)
}

# What the runtime knows of `channel_dot`.
channel_dot_node_about <- list(
  name = "modulated.primitives.channel_dot",
  forward = channel_dot_node_forward,
  choose = choose_channel_dot,
  grads = channel_dot_grads,
  saved = list(a = c("b"), b = c("a"))
)

# Runs `channel_dot` by its plan, with a graph node if one is needed.
channel_dot_node <- function(a, b) {
  run_primitive(channel_dot_node_about, list(a = a, b = b), list())
}
