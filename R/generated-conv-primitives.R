# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.
#
# Convolutions, transposed convolutions, and their gradients.
#
# A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
# Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
# any one of them is made of the other two, so every order runs on first-order kernels.

# `conv` on any device, in ops that stock autograd can batch and differentiate.
conv_on_portable <- function(x, w, b, is_weight, g) {
  run_script("conv_on_portable", x, w, b, torch::jit_scalar(is_weight), geometry_to_script(g))
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_on_depthwise <- function(x, w, b, is_weight, g) {
  run_script("conv_on_depthwise", x, w, b, torch::jit_scalar(is_weight), geometry_to_script(g))
}

# One call of stock's kernel.
conv_on_stock <- function(x, w, b, is_weight, g) {
  stock_conv(x, w, b, g$stride, g$padding, g$dilation, g$transposed, g$remainder, g$groups)
}

# The first kernel of `conv` that applies.
choose_conv <- function(x, w, b, is_weight, g) {
  choice <- kernel_choice(x, w, b)
  if (
    (if (choice == "auto") planes_pay(g$transposed, g) else choice == "depthwise") &&
      is_plain(x, w, b) && is_planar_depthwise(x, w, g)
  ) {
    return(conv_on_depthwise)
  }
  if (choice %in% c("auto", "stock")) {
    return(conv_on_stock)
  }
  conv_on_portable
}

# Stock's own graph node, where ours is slow and stock's is right and fast at every order.
conv_on_stock_node <- function(x, w, b, is_weight, g) {
  even_conv(x, w, b, g)
}

# What stock autograd records in place of `conv`, if anything.
choose_conv_node <- function(x, w, b, is_weight, g) {
  choice <- node_choice()
  if (
    (
      if (choice == "auto") has_slow_nodes() && !our_node_pays(x, w, g) else choice == "stock_node"
    ) && stock_node_serves(x, w, is_weight, g)
  ) {
    return(conv_on_stock_node)
  }
  NULL
}

# The convolution of `x` with `w`, plus a bias.
#
# `is_weight` is false where a gradient, not the caller's weight, stands in the filter's place.
conv <- function(x, w, b, is_weight, g) {
  if (is_watched(x, w, b)) {
    return(
      stock_conv(x, w, b, g$stride, g$padding, g$dilation, g$transposed, g$remainder, g$groups)
    )
  }
  conv_node(x, w, b, is_weight, g)
}

# What the rules of `conv` need besides the settings and the saved tensors.
conv_facts <- function(x, w, b, is_weight, g) {
  list(is_channels_last(x), is_channels_last(w))
}

# The wanted gradients of `conv`.
conv_grads <- function(grad, x, w, is_weight, g, x_last, w_last, want_x, want_w, want_b) {
  list(
    if (want_x) conv_dx(grad, w, x_last, is_weight, g), if (want_w) conv_dw(x, grad, w_last, g),
    if (want_b) grad$sum(r_axis(c(common_batch, count_range(space, rank_of(grad)))))
  )
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_grads_on_depthwise <- function(grad, x, w, is_weight, g, x_last, w_last, want_x, want_w,
                                    want_b) {
  run_script(
    "conv_grads_on_depthwise", grad, x, w, torch::jit_scalar(is_weight), geometry_to_script(g),
    torch::jit_scalar(x_last), torch::jit_scalar(w_last), torch::jit_scalar(want_x),
    torch::jit_scalar(want_w), torch::jit_scalar(want_b)
  )
}

# One call of stock's kernel.
conv_grads_on_stock <- function(grad, x, w, is_weight, g, x_last, w_last, want_x, want_w, want_b) {
  run_script(
    "conv_grads_on_stock", grad, x, w, torch::jit_scalar(is_weight), geometry_to_script(g),
    torch::jit_scalar(x_last), torch::jit_scalar(w_last), torch::jit_scalar(want_x),
    torch::jit_scalar(want_w), torch::jit_scalar(want_b)
  )
}

# The first kernel of all gradients of `conv` that applies, if any does.
choose_conv_grads <- function(grad, x, w, is_weight, g, x_last, w_last, want_x, want_w, want_b) {
  choice <- joint_choice(grad, x, w)
  if (
    want_x && want_w &&
      (
        if (choice == "auto") {
          tiles_pay(g) && !planes_pay(!g$transposed, g)
        } else {
          choice == "depthwise"
        }
      ) && is_plain(grad, x, w) && is_depthwise(x, g)
  ) {
    return(conv_grads_on_depthwise)
  }
  if (
    want_x && want_w &&
      (if (choice == "auto") !(gradients_pay(g) && is_depthwise(x, g)) else choice == "stock")
  ) {
    return(conv_grads_on_stock)
  }
  NULL
}

conv_node_forward <- function(ctx, x, w, b, plan) {
  node_forward(ctx, list(x = x, w = w, b = b), plan)
}

# What the runtime knows of `conv`.
conv_node_about <- list(
  name = "conv.primitives.conv",
  forward = conv_node_forward,
  choose = choose_conv,
  choose_node = choose_conv_node,
  facts = conv_facts,
  grads = conv_grads,
  choose_joint = choose_conv_grads,
  saved = list(x = c("w"), w = c("x")),
  weight = c("w", "is_weight")
)

# Runs `conv` by its plan, with a graph node if one is needed.
conv_node <- function(x, w, b, is_weight, g) {
  run_primitive(conv_node_about, list(x = x, w = w, b = b), list(is_weight = is_weight, g = g))
}

# `conv_dx` on any device, in ops that stock autograd can batch and differentiate.
conv_dx_on_portable <- function(gy, w, x_last, is_weight, g) {
  run_script(
    "conv_dx_on_portable", gy, w, torch::jit_scalar(x_last), torch::jit_scalar(is_weight),
    geometry_to_script(g)
  )
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_dx_on_depthwise <- function(gy, w, x_last, is_weight, g) {
  run_script(
    "conv_dx_on_depthwise", gy, w, torch::jit_scalar(x_last), torch::jit_scalar(is_weight),
    geometry_to_script(g)
  )
}

# The first kernel of `conv_dx` that applies.
choose_conv_dx <- function(gy, w, x_last, is_weight, g) {
  choice <- kernel_choice(gy, w)
  if (
    (if (choice == "auto") planes_pay(!g$transposed, g) else choice == "depthwise") &&
      is_plain(gy, w) && is_planar_depthwise(gy, w, g) && !x_last
  ) {
    return(conv_dx_on_depthwise)
  }
  conv_dx_on_portable
}

# The adjoint of `conv` in its input. `x_last` says whether that input was channels-last.
conv_dx <- function(gy, w, x_last, is_weight, g) {
  if (is_watched(gy, w)) {
    return(conv_dx_on_portable(gy, w, x_last, is_weight, g))
  }
  conv_dx_node(gy, w, x_last, is_weight, g)
}

# What the rules of `conv_dx` need besides the settings and the saved tensors.
conv_dx_facts <- function(gy, w, x_last, is_weight, g) {
  list(is_channels_last(w))
}

# The wanted gradients of `conv_dx`.
conv_dx_grads <- function(grad, gy, w, x_last, is_weight, g, w_last, want_gy, want_w) {
  list(if (want_gy) conv(grad, w, NULL, is_weight, g), if (want_w) conv_dw(grad, gy, w_last, g))
}

conv_dx_node_forward <- function(ctx, gy, w, plan) {
  node_forward(ctx, list(gy = gy, w = w), plan)
}

# What the runtime knows of `conv_dx`.
conv_dx_node_about <- list(
  name = "conv.primitives.conv_dx",
  forward = conv_dx_node_forward,
  choose = choose_conv_dx,
  facts = conv_dx_facts,
  grads = conv_dx_grads,
  saved = list(gy = c("w"), w = c("gy")),
  weight = c("w", "is_weight")
)

# Runs `conv_dx` by its plan, with a graph node if one is needed.
conv_dx_node <- function(gy, w, x_last, is_weight, g) {
  run_primitive(
    conv_dx_node_about, list(gy = gy, w = w), list(x_last = x_last, is_weight = is_weight, g = g)
  )
}

# `conv_dw` on any device, in ops that stock autograd can batch and differentiate.
conv_dw_on_portable <- function(x, gy, w_last, g) {
  run_script("conv_dw_on_portable", x, gy, torch::jit_scalar(w_last), geometry_to_script(g))
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_dw_on_depthwise <- function(x, gy, w_last, g) {
  run_script("conv_dw_on_depthwise", x, gy, torch::jit_scalar(w_last), geometry_to_script(g))
}

# The first kernel of `conv_dw` that applies.
choose_conv_dw <- function(x, gy, w_last, g) {
  choice <- kernel_choice(x, gy)
  if (
    (if (choice == "auto") tiles_pay(g) else choice == "depthwise") && is_plain(x, gy) &&
      is_depthwise(x, g)
  ) {
    return(conv_dw_on_depthwise)
  }
  conv_dw_on_portable
}

# The adjoint of `conv` in its filter. `w_last` says whether that filter was channels-last.
conv_dw <- function(x, gy, w_last, g) {
  if (is_watched(x, gy)) {
    return(conv_dw_on_portable(x, gy, w_last, g))
  }
  conv_dw_node(x, gy, w_last, g)
}

# What the rules of `conv_dw` need besides the settings and the saved tensors.
conv_dw_facts <- function(x, gy, w_last, g) {
  list(is_channels_last(x))
}

# The wanted gradients of `conv_dw`.
conv_dw_grads <- function(grad, x, gy, w_last, g, x_last, want_x, want_gy) {
  list(if (want_x) conv_dx(gy, grad, x_last, FALSE, g), if (want_gy) conv(x, grad, NULL, FALSE, g))
}

conv_dw_node_forward <- function(ctx, x, gy, plan) {
  node_forward(ctx, list(x = x, gy = gy), plan)
}

# What the runtime knows of `conv_dw`.
conv_dw_node_about <- list(
  name = "conv.primitives.conv_dw",
  forward = conv_dw_node_forward,
  choose = choose_conv_dw,
  facts = conv_dw_facts,
  grads = conv_dw_grads,
  saved = list(x = c("gy"), gy = c("x"))
)

# Runs `conv_dw` by its plan, with a graph node if one is needed.
conv_dw_node <- function(x, gy, w_last, g) {
  run_primitive(conv_dw_node_about, list(x = x, gy = gy), list(w_last = w_last, g = g))
}
