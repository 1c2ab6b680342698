# Generated from spec/sampler_primitives.yaml by `python -m opgen`. Do not edit.
#
# The three sampler primitives.
#
# Take the derivative of order k of the sampled image with respect to each grid
# point, and add up its terms in proportions `mix`. Paired with `gy`, that is
# linear in each of the image, `gy` and `mix`. Its three partial gradients are
# `scatter`, `gather` and `dot`, so they differentiate into each other. A
# derivative in the grid raises k by one. Order 0 has no mix.

# Sum the leading terms of a derivative in the proportions `mix`.
contract <- function(terms, mix) {
  split <- terms$reshape(
    c(
      shape_of(terms)[[1]], shape_of(mix)[[2]], shape_of(terms)[[2]] %/% shape_of(mix)[[2]],
      drop_first(shape_of(terms), 2)
    )
  )
  (split * mix$unsqueeze(3))$sum(2)
}

# The gradient of the grid, from the terms of the next order.
grid_gradient <- function(terms, mix) {
  per_coordinate <- if (is.null(mix)) terms else contract(terms, mix)
  torch::torch_movedim(per_coordinate, 2, -1)$contiguous()
}

# The value of `gather`, on the route that its arguments choose.
gather_kernel <- function(x, grid, mix, order, g) {
  run_script(
    "gather_kernel", x, grid, mix, torch::jit_scalar(as.integer(order)), sampling_to_script(g)
  )
}

# The gradients of `gather` together, where no graph is being built.
gather_joint <- function(grad, x, grid, g) {
  run_script("gather_joint", grad, x, grid, sampling_to_script(g))
}

gather_forward <- function(ctx, x, grid, mix, order, g) {
  needs <- ctx$needs_input_grad
  ctx$save_for_backward(
    x = if (needs$grid || needs$mix) x,
    grid = grid,
    mix = if (needs$x || needs$grid) mix,
    order = order,
    g = g,
    leaf_shapes = leaf_shapes(x = x, grid = grid, mix = mix)
  )
  release_inputs(ctx)
  detached(gather_kernel(x, grid, mix, order, g))
}

gather_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  x <- saved$x
  grid <- saved$grid
  mix <- saved$mix
  order <- saved$order
  g <- saved$g
  needs <- wanted(ctx, saved$leaf_shapes, pass)
  want_x <- needs$x
  want_grid <- needs$grid
  want_mix <- needs$mix
  if (
    want_x &&
      want_grid &&
      order == 0 &&
      (g$route != "direct" || !is_deterministic()) &&
      !is_grad_enabled()
  ) {
    grads <- gather_joint(grad, x, grid, g)
    return(stats::setNames(grads, c("x", "grid", "mix")))
  }
  list(
    x = if (want_x) scatter(grad, grid, mix, order, g),
    grid = if (want_grid) grid_gradient(dot(x, grad, grid, order + 1, g), mix),
    mix = if (want_mix) dot(x, grad, grid, order, g)
  )
}

# A mix of the terms of one derivative of the sampled image.
gather <- function(x, grid, mix, order, g) {
  if (!is_recorded(x, grid, mix)) {
    return(gather_kernel(x, grid, mix, order, g))
  }
  node <- torch::autograd_function(gather_forward, gather_backward)
  node(x, grid, mix, order, g)
}

# The value of `scatter`, on the route that its arguments choose.
scatter_kernel <- function(gy, grid, mix, order, g) {
  run_script(
    "scatter_kernel", gy, grid, mix, torch::jit_scalar(as.integer(order)), sampling_to_script(g)
  )
}

scatter_forward <- function(ctx, gy, grid, mix, order, g) {
  needs <- ctx$needs_input_grad
  ctx$save_for_backward(
    gy = if (needs$grid || needs$mix) gy,
    grid = grid,
    mix = if (needs$gy || needs$grid) mix,
    order = order,
    g = g,
    leaf_shapes = leaf_shapes(gy = gy, grid = grid, mix = mix)
  )
  release_inputs(ctx)
  detached(scatter_kernel(gy, grid, mix, order, g))
}

scatter_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  gy <- saved$gy
  grid <- saved$grid
  mix <- saved$mix
  order <- saved$order
  g <- saved$g
  needs <- wanted(ctx, saved$leaf_shapes, pass)
  want_gy <- needs$gy
  want_grid <- needs$grid
  want_mix <- needs$mix
  list(
    gy = if (want_gy) gather(grad, grid, mix, order, g),
    grid = if (want_grid) grid_gradient(dot(grad, gy, grid, order + 1, g), mix),
    mix = if (want_mix) dot(grad, gy, grid, order, g)
  )
}

# The adjoint of `gather` in the image.
scatter <- function(gy, grid, mix, order, g) {
  if (!is_recorded(gy, grid, mix)) {
    return(scatter_kernel(gy, grid, mix, order, g))
  }
  node <- torch::autograd_function(scatter_forward, scatter_backward)
  node(gy, grid, mix, order, g)
}

# The value of `dot`, on the route that its arguments choose.
dot_kernel <- function(x, gy, grid, order, g) {
  run_script("dot_kernel", x, gy, grid, torch::jit_scalar(as.integer(order)), sampling_to_script(g))
}

# The gradients of `dot` together, where no graph is being built.
dot_joint <- function(grad, x, gy, grid, order, g, want_x, want_gy, want_grid) {
  run_script(
    "dot_joint", grad, x, gy, grid, torch::jit_scalar(as.integer(order)), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_gy), torch::jit_scalar(want_grid)
  )
}

dot_forward <- function(ctx, x, gy, grid, order, g) {
  needs <- ctx$needs_input_grad
  ctx$save_for_backward(
    x = if (needs$gy || needs$grid) x,
    gy = if (needs$x || needs$grid) gy,
    grid = grid,
    order = order,
    g = g,
    leaf_shapes = leaf_shapes(x = x, gy = gy, grid = grid)
  )
  release_inputs(ctx)
  detached(dot_kernel(x, gy, grid, order, g))
}

dot_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  x <- saved$x
  gy <- saved$gy
  grid <- saved$grid
  order <- saved$order
  g <- saved$g
  needs <- wanted(ctx, saved$leaf_shapes, pass)
  want_x <- needs$x && !(g$mode == "nearest")
  want_gy <- needs$gy && !(g$mode == "nearest")
  want_grid <- needs$grid && !(g$mode == "nearest")
  if (want_x + want_gy + want_grid >= 2 && g$route != "direct" && !is_grad_enabled()) {
    grads <- dot_joint(grad, x, gy, grid, order, g, want_x, want_gy, want_grid)
    return(stats::setNames(grads, c("x", "gy", "grid")))
  }
  list(
    x = if (want_x) scatter(gy, grid, grad, order, g),
    gy = if (want_gy) gather(x, grid, grad, order, g),
    grid = if (want_grid) grid_gradient(dot(x, gy, grid, order + 1, g), grad)
  )
}

# The adjoint of `gather` in the mix. It has one channel for each term.
dot <- function(x, gy, grid, order, g) {
  if (!is_recorded(x, gy, grid)) {
    return(dot_kernel(x, gy, grid, order, g))
  }
  node <- torch::autograd_function(dot_forward, dot_backward)
  node(x, gy, grid, order, g)
}
