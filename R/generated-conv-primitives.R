# Generated from spec/conv_primitives.yaml by `python -m opgen`. Do not edit.
#
# The three convolution primitives.
#
# A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and
# gy. Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The
# derivative of any one of them is made of the other two, so every order runs
# on first-order kernels.

# The adjoint of adding a bias.
sum_per_channel <- function(grad) {
  pixels <- grad$reshape(
    c(shape_of(grad)[[1]], shape_of(grad)[[2]], prod(drop_first(shape_of(grad), 2)))
  )
  pixels$sum(c(1, 3))
}

# The value of `conv`, on the route that its arguments choose.
conv_kernel <- function(x, w, b, g) {
  run_script("conv_kernel", x, w, b, geometry_to_script(g))
}

# The gradients of `conv` together, where no graph is being built.
conv_joint <- function(grad, x, w, g, want_b) {
  run_script("conv_joint", grad, x, w, geometry_to_script(g), torch::jit_scalar(want_b))
}

conv_forward <- function(ctx, x, w, b, g) {
  needs <- ctx$needs_input_grad
  ctx$save_for_backward(
    x = if (needs$w) x,
    w = if (needs$x) w,
    g = g,
    leaf_shapes = leaf_shapes(x = x, w = w, b = b)
  )
  release_inputs(ctx)
  detached(conv_kernel(x, w, b, g))
}

conv_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  x <- saved$x
  w <- saved$w
  g <- saved$g
  needs <- wanted(ctx, saved$leaf_shapes, pass)
  want_x <- needs$x
  want_w <- needs$w && !(g$is_weight && weight_gradients_disabled())
  want_b <- needs$b
  if (want_x && want_w && g$route == "direct" && !is_grad_enabled()) {
    grads <- conv_joint(grad, x, w, g, want_b)
    return(stats::setNames(grads, c("x", "w", "b")))
  }
  list(
    x = if (want_x) conv_dx(grad, w, NULL, g),
    w = if (want_w) conv_dw(x, grad, g),
    b = if (want_b) sum_per_channel(grad)
  )
}

# The convolution of `x` with `w`, plus a bias.
conv <- function(x, w, b, g) {
  if (!is_recorded(x, w, b)) {
    return(conv_kernel(x, w, b, g))
  }
  node <- torch::autograd_function(conv_forward, conv_backward)
  node(x, w, b, g)
}

# The value of `conv_dx`, on the route that its arguments choose.
conv_dx_kernel <- function(gy, w, b, g) {
  run_script("conv_dx_kernel", gy, w, b, geometry_to_script(g))
}

# The gradients of `conv_dx` together, where no graph is being built.
conv_dx_joint <- function(grad, gy, w, g, want_b) {
  run_script("conv_dx_joint", grad, gy, w, geometry_to_script(g), torch::jit_scalar(want_b))
}

conv_dx_forward <- function(ctx, gy, w, b, g) {
  needs <- ctx$needs_input_grad
  ctx$save_for_backward(
    gy = if (needs$w) gy,
    w = if (needs$gy) w,
    g = g,
    leaf_shapes = leaf_shapes(gy = gy, w = w, b = b)
  )
  release_inputs(ctx)
  detached(conv_dx_kernel(gy, w, b, g))
}

conv_dx_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  gy <- saved$gy
  w <- saved$w
  g <- saved$g
  needs <- wanted(ctx, saved$leaf_shapes, pass)
  want_gy <- needs$gy
  want_w <- needs$w && !(g$is_weight && weight_gradients_disabled())
  want_b <- needs$b
  if (want_gy && want_w && g$route == "direct" && !is_grad_enabled()) {
    grads <- conv_dx_joint(grad, gy, w, g, want_b)
    return(stats::setNames(grads, c("gy", "w", "b")))
  }
  list(
    gy = if (want_gy) conv(grad, w, NULL, g),
    w = if (want_w) conv_dw(grad, gy, g),
    b = if (want_b) sum_per_channel(grad)
  )
}

# The adjoint of `conv` in its input, plus a bias. It is the transposed convolution.
conv_dx <- function(gy, w, b, g) {
  if (!is_recorded(gy, w, b)) {
    return(conv_dx_kernel(gy, w, b, g))
  }
  node <- torch::autograd_function(conv_dx_forward, conv_dx_backward)
  node(gy, w, b, g)
}

# The value of `conv_dw`, on the route that its arguments choose.
conv_dw_kernel <- function(x, gy, g) {
  run_script("conv_dw_kernel", x, gy, geometry_to_script(g))
}

conv_dw_forward <- function(ctx, x, gy, g) {
  needs <- ctx$needs_input_grad
  ctx$save_for_backward(
    x = if (needs$gy) x,
    gy = if (needs$x) gy,
    g = g,
    leaf_shapes = leaf_shapes(x = x, gy = gy)
  )
  release_inputs(ctx)
  detached(conv_dw_kernel(x, gy, g))
}

conv_dw_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  x <- saved$x
  gy <- saved$gy
  g <- saved$g
  needs <- wanted(ctx, saved$leaf_shapes, pass)
  want_x <- needs$x
  want_gy <- needs$gy
  list(
    x = if (want_x) conv_dx(gy, grad, NULL, update_record(g, is_weight = FALSE)),
    gy = if (want_gy) conv(x, grad, NULL, update_record(g, is_weight = FALSE))
  )
}

# The adjoint of `conv` in its filter.
conv_dw <- function(x, gy, g) {
  if (!is_recorded(x, gy)) {
    return(conv_dw_kernel(x, gy, g))
  }
  node <- torch::autograd_function(conv_dw_forward, conv_dw_backward)
  node(x, gy, g)
}
