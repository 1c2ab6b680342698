# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.
#
# Convolutions, transposed convolutions, and their gradients.
#
# A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
# Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
# any one of them is made of the other two, so every order runs on first-order kernels.

# `conv` on any device, in ops that stock autograd can batch and differentiate.
conv_on_portable <- function(x, w, b, g) {
  run_script("conv_on_portable", x, w, b, geometry_to_script(g))
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_on_depthwise <- function(x, w, b, g) {
  run_script("conv_on_depthwise", x, w, b, geometry_to_script(g))
}

# One call of stock's kernel.
conv_on_stock <- function(x, w, b, g) {
  stock_conv(x, w, b, g$stride, g$padding, g$dilation, g$transposed, g$remainder, g$groups)
}

# The value of `conv`, from the first row of the table that applies.
conv_kernel <- function(x, w, b, is_weight, g, in_graph) {
  choice <- kernel_choice(x, w, b)
  if (
    (if (choice == "auto") planes_pay(g$transposed, g) else choice == "depthwise") &&
      is_plain(x, w, b) && is_planar_depthwise(x, w, g)
  ) {
    return(conv_on_depthwise(x, w, b, g))
  }
  if (choice %in% c("auto", "stock")) {
    return(conv_on_stock(x, w, b, g))
  }
  conv_on_portable(x, w, b, g)
}

conv_node_forward <- function(ctx, x, w, b, is_weight, g) {
  result <- detached(run_kernel(conv_kernel(x, w, b, is_weight, g, TRUE), "conv_kernel"))
  sources <- sources_of(x = x, w = w, b = b)
  facts <- conv_facts(x, w)
  ctx$save_for_backward(
    x = if (!is.null(sources$w)) x,
    w = if (!is.null(sources$x)) w,
    kept = list(
      is_weight = is_weight,
      g = g,
      x_last = facts[[1]],
      w_last = facts[[2]],
      sources = sources
    )
  )
  release_inputs(ctx)
  result
}

conv_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass, weight = if (saved$is_weight) "w")
  grads <- conv_grads(
    grad, saved[["x"]], saved[["w"]], saved[["is_weight"]], saved[["g"]], saved[["x_last"]],
    saved[["w_last"]], needs$x, needs$w, needs$b
  )
  stats::setNames(grads, c("x", "w", "b"))
}

# Run `conv`, with a graph node if one is needed.
conv_node <- function(x, w, b, is_weight, g) {
  if (!is_tracked(x, w, b)) {
    return(run_kernel(conv_kernel(x, w, b, is_weight, g, FALSE), "conv_kernel"))
  }
  if (is_weight) note_weight(w)
  apply_node(
    conv_node_forward, conv_node_backward, list(x = x, w = w, b = b, is_weight = is_weight, g = g)
  )
}

# Stock's gradient of one argument of `conv`, as a result of our nodes.
conv_take_over <- function(name, found, grad, saved, is_weight, g) {
  facts <- conv_facts(saved[["x"]], saved[["w"]])
  local_known(
    c("conv_dx_kernel", "conv_dw_kernel"),
    conv_known(if (name == "x") found, if (name == "w") found)
  )
  grads <- conv_grads(
    grad, saved[["x"]], saved[["w"]], is_weight, g, facts[[1]], facts[[2]], name == "x",
    name == "w", name == "b"
  )
  grads[[match(name, c("x", "w", "b"))]]
}

# The same, with our nodes taking over when a derivative of this order gets a graph.
conv_hand_over <- function(x, w, b, is_weight, g, derivative) {
  run <- function(x, w) {
    even_conv(x, w, b, g)
  }
  note_step(
    hand_over(run, list(x = x, w = w), conv_take_over, list(is_weight, g)), conv_hand_over,
    list(x, w, b), list(is_weight, g, derivative)
  )
}

# Stock's own graph node, which costs nothing.
conv_on_stock_node <- function(x, w, b, is_weight, g) {
  if (is_weight) {
    w <- as_weight(w)
  }
  if (higher_orders_pay(x, w, g) && can_hand_over()) {
    return(conv_hand_over(x, w, b, is_weight, g, 1))
  }
  if (!stock_has_every_order(x, w, g) && !makes_even(x, w, g) && can_hand_over()) {
    return(conv_hand_over(x, w, b, is_weight, g, 2))
  }
  even_conv(x, w, b, g)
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
  choice <- node_choice()
  if (
    (if (choice == "auto") stock_node_pays(x, w, g) else choice == "stock_node") && is_on_cpu(x) &&
      g$input_shape[[1]] > 0 && (stock_has_every_order(x, w, g) || !g$transposed || can_hand_over())
  ) {
    return(conv_on_stock_node(x, w, b, is_weight, g))
  }
  conv_node(x, w, b, is_weight, g)
}

# What the rules of `conv` know of tensors that they do not save.
conv_facts <- function(x, w) {
  list(is_channels_last(x), is_channels_last(w))
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_grads_on_depthwise <- function(grad, x, w, g, w_last, want_b) {
  run_script(
    "conv_grads_on_depthwise", grad, x, w, geometry_to_script(g), torch::jit_scalar(w_last),
    torch::jit_scalar(want_b)
  )
}

# One call of stock's kernel.
conv_grads_on_stock <- function(grad, x, w, g, want_b) {
  run_script("conv_grads_on_stock", grad, x, w, geometry_to_script(g), torch::jit_scalar(want_b))
}

# The wanted gradients of `conv`.
conv_grads <- function(grad, x, w, is_weight, g, x_last, w_last, want_x, want_w, want_b) {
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
    return(conv_grads_on_depthwise(grad, x, w, g, w_last, want_b))
  }
  if (
    want_x && want_w &&
      (if (choice == "auto") !(gradients_pay(g) && is_depthwise(x, g)) else choice == "stock")
  ) {
    return(conv_grads_on_stock(grad, x, w, g, want_b))
  }
  list(
    if (want_x) conv_dx(grad, w, x_last, is_weight, g), if (want_w) conv_dw(x, grad, w_last, g),
    if (want_b) grad$sum(r_axis(c(common_batch, count_range(space, rank_of(grad)))))
  )
}

# The values of conv_dx, conv_dw that stock's gradients hold.
conv_known <- function(grad_x, grad_w) {
  list(grad_x, grad_w)
}

# `conv_dx` on any device, in ops that stock autograd can batch and differentiate.
conv_dx_on_portable <- function(gy, w, x_last, g) {
  run_script("conv_dx_on_portable", gy, w, torch::jit_scalar(x_last), geometry_to_script(g))
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_dx_on_depthwise <- function(gy, w, g) {
  run_script("conv_dx_on_depthwise", gy, w, geometry_to_script(g))
}

# The value of `conv_dx`, from the first row of the table that applies.
conv_dx_kernel <- function(gy, w, x_last, is_weight, g, in_graph) {
  choice <- kernel_choice(gy, w)
  if (
    (if (choice == "auto") planes_pay(!g$transposed, g) else choice == "depthwise") &&
      is_plain(gy, w) && is_planar_depthwise(gy, w, g) && !x_last
  ) {
    return(conv_dx_on_depthwise(gy, w, g))
  }
  conv_dx_on_portable(gy, w, x_last, g)
}

conv_dx_node_forward <- function(ctx, gy, w, x_last, is_weight, g) {
  result <- detached(
    run_kernel(conv_dx_kernel(gy, w, x_last, is_weight, g, TRUE), "conv_dx_kernel")
  )
  sources <- sources_of(gy = gy, w = w)
  facts <- conv_dx_facts(w)
  ctx$save_for_backward(
    gy = if (!is.null(sources$w)) gy,
    w = if (!is.null(sources$gy)) w,
    kept = list(is_weight = is_weight, g = g, w_last = facts[[1]], sources = sources)
  )
  release_inputs(ctx)
  result
}

conv_dx_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass, weight = if (saved$is_weight) "w")
  grads <- conv_dx_grads(
    grad, saved[["gy"]], saved[["w"]], saved[["is_weight"]], saved[["g"]], saved[["w_last"]],
    needs$gy, needs$w
  )
  stats::setNames(grads, c("gy", "w"))
}

# Run `conv_dx`, with a graph node if one is needed.
conv_dx_node <- function(gy, w, x_last, is_weight, g) {
  if (!is_tracked(gy, w)) {
    return(run_kernel(conv_dx_kernel(gy, w, x_last, is_weight, g, FALSE), "conv_dx_kernel"))
  }
  if (is_weight) note_weight(w)
  apply_node(
    conv_dx_node_forward, conv_dx_node_backward,
    list(gy = gy, w = w, x_last = x_last, is_weight = is_weight, g = g)
  )
}

# The adjoint of `conv` in its input. `x_last` says whether that input was channels-last.
conv_dx <- function(gy, w, x_last, is_weight, g) {
  if (is_watched(gy, w)) {
    return(conv_dx_on_portable(gy, w, x_last, g))
  }
  conv_dx_node(gy, w, x_last, is_weight, g)
}

# What the rules of `conv_dx` know of tensors that they do not save.
conv_dx_facts <- function(w) {
  list(is_channels_last(w))
}

# The wanted gradients of `conv_dx`.
conv_dx_grads <- function(grad, gy, w, is_weight, g, w_last, want_gy, want_w) {
  list(if (want_gy) conv(grad, w, NULL, is_weight, g), if (want_w) conv_dw(grad, gy, w_last, g))
}

# `conv_dw` on any device, in ops that stock autograd can batch and differentiate.
conv_dw_on_portable <- function(x, gy, w_last, g) {
  run_script("conv_dw_on_portable", x, gy, torch::jit_scalar(w_last), geometry_to_script(g))
}

# One channel per group, with samples and tiles filling the vector lanes.
conv_dw_on_depthwise <- function(x, gy, w_last, g) {
  run_script("conv_dw_on_depthwise", x, gy, torch::jit_scalar(w_last), geometry_to_script(g))
}

# The value of `conv_dw`, from the first row of the table that applies.
conv_dw_kernel <- function(x, gy, w_last, g, in_graph) {
  choice <- kernel_choice(x, gy)
  if (
    (if (choice == "auto") tiles_pay(g) else choice == "depthwise") && is_plain(x, gy) &&
      is_depthwise(x, g)
  ) {
    return(conv_dw_on_depthwise(x, gy, w_last, g))
  }
  conv_dw_on_portable(x, gy, w_last, g)
}

conv_dw_node_forward <- function(ctx, x, gy, w_last, g) {
  result <- detached(run_kernel(conv_dw_kernel(x, gy, w_last, g, TRUE), "conv_dw_kernel"))
  sources <- sources_of(x = x, gy = gy)
  facts <- conv_dw_facts(x)
  ctx$save_for_backward(
    x = if (!is.null(sources$gy)) x,
    gy = if (!is.null(sources$x)) gy,
    kept = list(g = g, x_last = facts[[1]], sources = sources)
  )
  release_inputs(ctx)
  result
}

conv_dw_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- conv_dw_grads(
    grad, saved[["x"]], saved[["gy"]], saved[["g"]], saved[["x_last"]], needs$x, needs$gy
  )
  stats::setNames(grads, c("x", "gy"))
}

# Run `conv_dw`, with a graph node if one is needed.
conv_dw_node <- function(x, gy, w_last, g) {
  if (!is_tracked(x, gy)) {
    return(run_kernel(conv_dw_kernel(x, gy, w_last, g, FALSE), "conv_dw_kernel"))
  }
  apply_node(
    conv_dw_node_forward, conv_dw_node_backward, list(x = x, gy = gy, w_last = w_last, g = g)
  )
}

# The adjoint of `conv` in its filter. `w_last` says whether that filter was channels-last.
conv_dw <- function(x, gy, w_last, g) {
  if (is_watched(x, gy)) {
    return(conv_dw_on_portable(x, gy, w_last, g))
  }
  conv_dw_node(x, gy, w_last, g)
}

# What the rules of `conv_dw` know of tensors that they do not save.
conv_dw_facts <- function(x) {
  list(is_channels_last(x))
}

# The wanted gradients of `conv_dw`.
conv_dw_grads <- function(grad, x, gy, g, x_last, want_x, want_gy) {
  list(if (want_x) conv_dx(gy, grad, x_last, FALSE, g), if (want_gy) conv(x, grad, NULL, FALSE, g))
}
