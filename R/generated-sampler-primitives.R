# Generated from spec/sampler/op.yaml by `python -m opgen`. Do not edit.
#
# Sampling an image at grid points.
#
# Take the derivative of order k of the sampled image with respect to each grid point,
# and add up its terms in proportions `mix`. Paired with `gy`, that is linear in each of
# the image, `gy` and `mix`. Its three partial gradients are `scatter`, `gather` and `dot`,
# so they differentiate into each other. A derivative in the grid raises k by one. Order 0
# has no mix.

# `gather` on any device, in ops that stock autograd can batch and differentiate.
gather_on_portable <- function(x, grid, mix, order, g) {
  run_script("gather_on_portable", x, grid, mix, script_int(order), sampling_to_script(g))
}

# Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
gather_on_rows <- function(x, grid, mix, order, g) {
  run_script("gather_on_rows", x, grid, mix, script_int(order), sampling_to_script(g))
}

# Stock's kernels give each thread whole samples, so a lone sample's channels are split.
gather_on_shares <- function(x, grid, g) {
  run_script("gather_on_shares", x, grid, sampling_to_script(g))
}

# Stock's kernels, for the value and the first gradients.
gather_on_stock <- function(x, grid, g) {
  stock_grid_sample(x, grid, g$mode, g$padding_mode, g$align_corners)
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
gather_on_planes <- function(x, grid, mix, order, g) {
  run_script("gather_on_planes", x, grid, mix, script_int(order), sampling_to_script(g))
}

# The value of `gather`, from the first row of the table that applies.
gather_kernel <- function(x, grid, mix, order, g, in_graph) {
  choice <- kernel_choice(x, grid, mix)
  if (
    (if (choice == "auto") rows_pay(x, order == 0, g) else choice == "rows") &&
      is_plain(x, grid, mix) && can_pass(x, grid, order == 0)
  ) {
    return(gather_on_rows(x, grid, mix, order, g))
  }
  if (
    (if (choice == "auto") shares_pay(x, g) else choice == "shares") && is_plain(x, grid, mix) &&
      is_on_cpu(grid) && shape_of(grid)[[1]] == 1 && order == 0 && stock_has_mode(g)
  ) {
    return(gather_on_shares(x, grid, g))
  }
  if (choice %in% c("auto", "stock") && order == 0 && stock_has_mode(g)) {
    return(gather_on_stock(x, grid, g))
  }
  if (choice %in% c("auto", "planes") && is_plain(x, grid, mix) && all_finite(x, grid, NULL, mix)) {
    return(gather_on_planes(x, grid, mix, order, g))
  }
  gather_on_portable(x, grid, mix, order, g)
}

gather_node_forward <- function(ctx, x, grid, mix, order, g) {
  result <- detached(run_kernel(gather_kernel(x, grid, mix, order, g, TRUE), "gather_kernel"))
  sources <- sources_of(x = x, grid = grid, mix = mix)
  ctx$save_for_backward(
    x = if (!is.null(sources$grid) || !is.null(sources$mix)) x,
    grid = grid,
    mix = if (!is.null(sources$x) || !is.null(sources$grid)) mix,
    kept = list(order = order, g = g, passes = new.env(parent = emptyenv()), sources = sources)
  )
  release_inputs(ctx)
  result
}

gather_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  after_graph <- follows_graph(saved$passes, pass)
  grads <- gather_grads(
    grad, saved[["x"]], saved[["grid"]], saved[["mix"]], saved[["order"]], saved[["g"]], needs$x,
    needs$grid, needs$mix, after_graph
  )
  stats::setNames(grads, c("x", "grid", "mix"))
}

# Run `gather`, with a graph node if one is needed.
gather_node <- function(x, grid, mix, order, g) {
  if (!is_tracked(x, grid, mix)) {
    return(run_kernel(gather_kernel(x, grid, mix, order, g, FALSE), "gather_kernel"))
  }
  apply_node(
    gather_node_forward, gather_node_backward,
    list(x = x, grid = grid, mix = mix, order = order, g = g)
  )
}

# Stock's gradient of one argument of `gather`, as a result of our nodes.
gather_take_over <- function(name, found, grad, saved, order, g) {
  local_known(
    c("scatter_kernel", "dot_kernel"),
    gather_known(if (name == "x") found, if (name == "grid") found)
  )
  grads <- gather_grads(
    grad, saved[["x"]], saved[["grid"]], NULL, order, g, name == "x", name == "grid", name == "mix",
    FALSE
  )
  grads[[match(name, c("x", "grid", "mix"))]]
}

# The same, with our nodes taking over when a derivative of this order gets a graph.
gather_hand_over <- function(x, grid, order, g, derivative) {
  run <- function(x, grid) {
    stock_grid_sample(x, grid, g$mode, g$padding_mode, g$align_corners)
  }
  note_step(
    hand_over(run, list(x = x, grid = grid), gather_take_over, list(order, g)), gather_hand_over,
    list(x, grid), list(order, g, derivative)
  )
}

# Stock's own graph node, for as long as no graph of a gradient is built.
gather_on_stock_node <- function(x, grid, order, g) {
  if (((is_tracked(grid) && g$mode != "nearest") || !stock_samples_twice()) && can_hand_over()) {
    return(gather_hand_over(x, grid, order, g, 1))
  }
  stock_grid_sample(x, grid, g$mode, g$padding_mode, g$align_corners)
}

# A mix of the terms of one derivative of the sampled image.
gather <- function(x, grid, mix, order, g) {
  if (is_watched(x, grid, mix)) {
    return(
      if (order == 0 && stock_has_mode(g)) {
        stock_grid_sample(x, grid, g$mode, g$padding_mode, g$align_corners)
      } else {
        gather_on_portable(x, grid, mix, order, g)
      }
    )
  }
  choice <- node_choice()
  if (
    (
      if (choice == "auto") {
        !(shares_pay(x, g) || (is_tracked(grid) && rows_beat_stock(x, g)))
      } else {
        choice == "stock_node"
      }
    ) && is_plain(x, grid, mix) && order == 0 && stock_node_serves(x, grid, g)
  ) {
    return(gather_on_stock_node(x, grid, order, g))
  }
  gather_node(x, grid, mix, order, g)
}

# Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
gather_grads_on_rows <- function(grad, x, grid, g) {
  run_script("gather_grads_on_rows", grad, x, grid, sampling_to_script(g))
}

# Stock's kernels give each thread whole samples, so a lone sample's channels are split.
gather_grads_on_shares <- function(grad, x, grid, g) {
  run_script("gather_grads_on_shares", grad, x, grid, sampling_to_script(g))
}

# Stock's kernels, for the value and the first gradients.
gather_grads_on_stock <- function(grad, x, grid, g) {
  run_script("gather_grads_on_stock", grad, x, grid, sampling_to_script(g))
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
gather_grads_on_planes <- function(grad, x, grid, g) {
  run_script("gather_grads_on_planes", grad, x, grid, sampling_to_script(g))
}

# The portable kernels, summing in place. A joint pass finds its taps once.
gather_grads_on_in_place <- function(grad, x, grid, g) {
  run_script("gather_grads_on_in_place", grad, x, grid, sampling_to_script(g))
}

# The wanted gradients of `gather`.
gather_grads <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix, after_graph) {
  choice <- joint_choice(grad, x, grid, mix)
  if (
    want_x && want_grid &&
      (
        if (choice == "auto") {
          rows_pay(x, TRUE, g) || (after_graph && rows_beat_stock(x, g))
        } else {
          choice == "rows"
        }
      ) && is_plain(grad, x, grid, mix) && order == 0 && can_pass(x, grid, TRUE)
  ) {
    return(gather_grads_on_rows(grad, x, grid, g))
  }
  if (
    want_x && want_grid && (if (choice == "auto") shares_pay(x, g) else choice == "shares") &&
      is_plain(grad, x, grid, mix) && is_on_cpu(grid) && shape_of(grid)[[1]] == 1 && order == 0 &&
      stock_can_differentiate(grid, g)
  ) {
    return(gather_grads_on_shares(grad, x, grid, g))
  }
  if (
    want_x && want_grid && choice %in% c("auto", "stock") && order == 0 &&
      stock_can_differentiate(grid, g)
  ) {
    return(gather_grads_on_stock(grad, x, grid, g))
  }
  if (
    want_x && want_grid && choice %in% c("auto", "planes") && is_plain(grad, x, grid, mix) &&
      order == 0 && all_finite(x, grid, grad, NULL)
  ) {
    return(gather_grads_on_planes(grad, x, grid, g))
  }
  if (
    want_x && want_grid && choice %in% c("auto", "in_place") && is_plain(grad, x, grid, mix) &&
      order == 0
  ) {
    return(gather_grads_on_in_place(grad, x, grid, g))
  }
  list(
    if (want_x) scatter(grad, grid, mix, order, g),
    if (want_grid) grid_gradient(dot(x, grad, grid, order + 1, g), mix),
    if (want_mix) dot(x, grad, grid, order, g)
  )
}

# The values of scatter, dot that stock's gradients hold.
gather_known <- function(grad_x, grad_grid) {
  list(grad_x, if (is.null(grad_grid)) NULL else as_terms(grad_grid))
}

# `scatter` on any device, in ops that stock autograd can batch and differentiate.
scatter_on_portable <- function(gy, grid, mix, order, g) {
  run_script("scatter_on_portable", gy, grid, mix, script_int(order), sampling_to_script(g))
}

# Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
scatter_on_rows <- function(gy, grid, mix, order, g) {
  run_script("scatter_on_rows", gy, grid, mix, script_int(order), sampling_to_script(g))
}

# Stock's kernels, for the value and the first gradients.
scatter_on_stock <- function(gy, grid, g) {
  run_script("scatter_on_stock", gy, grid, sampling_to_script(g))
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
scatter_on_planes <- function(gy, grid, mix, order, g) {
  run_script("scatter_on_planes", gy, grid, mix, script_int(order), sampling_to_script(g))
}

# The portable kernels, summing in place. A joint pass finds its taps once.
scatter_on_in_place <- function(gy, grid, mix, order, g) {
  run_script("scatter_on_in_place", gy, grid, mix, script_int(order), sampling_to_script(g))
}

# The value of `scatter`, from the first row of the table that applies.
scatter_kernel <- function(gy, grid, mix, order, g, in_graph) {
  choice <- kernel_choice(gy, grid, mix)
  if (
    (if (choice == "auto") rows_pay(gy, order == 0, g) else choice == "rows") &&
      is_plain(gy, grid, mix) && can_pass(gy, grid, order == 0)
  ) {
    return(scatter_on_rows(gy, grid, mix, order, g))
  }
  if (choice %in% c("auto", "stock") && order == 0 && stock_can_differentiate(grid, g)) {
    return(scatter_on_stock(gy, grid, g))
  }
  if (
    choice %in% c("auto", "planes") && is_plain(gy, grid, mix) && all_finite(gy, grid, NULL, mix)
  ) {
    return(scatter_on_planes(gy, grid, mix, order, g))
  }
  if (choice %in% c("auto", "in_place") && is_plain(gy, grid, mix)) {
    return(scatter_on_in_place(gy, grid, mix, order, g))
  }
  scatter_on_portable(gy, grid, mix, order, g)
}

scatter_node_forward <- function(ctx, gy, grid, mix, order, g) {
  result <- detached(run_kernel(scatter_kernel(gy, grid, mix, order, g, TRUE), "scatter_kernel"))
  sources <- sources_of(gy = gy, grid = grid, mix = mix)
  ctx$save_for_backward(
    gy = if (!is.null(sources$grid) || !is.null(sources$mix)) gy,
    grid = grid,
    mix = if (!is.null(sources$gy) || !is.null(sources$grid)) mix,
    kept = list(order = order, g = g, sources = sources)
  )
  release_inputs(ctx)
  result
}

scatter_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- scatter_grads(
    grad, saved[["gy"]], saved[["grid"]], saved[["mix"]], saved[["order"]], saved[["g"]], needs$gy,
    needs$grid, needs$mix
  )
  stats::setNames(grads, c("gy", "grid", "mix"))
}

# Run `scatter`, with a graph node if one is needed.
scatter_node <- function(gy, grid, mix, order, g) {
  if (!is_tracked(gy, grid, mix)) {
    return(run_kernel(scatter_kernel(gy, grid, mix, order, g, FALSE), "scatter_kernel"))
  }
  apply_node(
    scatter_node_forward, scatter_node_backward,
    list(gy = gy, grid = grid, mix = mix, order = order, g = g)
  )
}

# The adjoint of `gather` in the image.
scatter <- function(gy, grid, mix, order, g) {
  if (is_watched(gy, grid, mix)) {
    return(scatter_on_portable(gy, grid, mix, order, g))
  }
  scatter_node(gy, grid, mix, order, g)
}

# The wanted gradients of `scatter`.
scatter_grads <- function(grad, gy, grid, mix, order, g, want_gy, want_grid, want_mix) {
  list(
    if (want_gy) gather(grad, grid, mix, order, g),
    if (want_grid) grid_gradient(dot(grad, gy, grid, order + 1, g), mix),
    if (want_mix) dot(grad, gy, grid, order, g)
  )
}

# `dot` on any device, in ops that stock autograd can batch and differentiate.
dot_on_portable <- function(x, gy, grid, order, g) {
  run_script("dot_on_portable", x, gy, grid, script_int(order), sampling_to_script(g))
}

# Nearest mode has no slope.
dot_on_flat <- function(x, order, g) {
  run_script("dot_on_flat", x, script_int(order), sampling_to_script(g))
}

# Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
dot_on_rows <- function(x, gy, grid, order, g) {
  run_script("dot_on_rows", x, gy, grid, script_int(order), sampling_to_script(g))
}

# Stock's kernels give each thread whole samples, so a lone sample's channels are split.
dot_on_shares <- function(x, gy, grid, g) {
  run_script("dot_on_shares", x, gy, grid, sampling_to_script(g))
}

# Stock's kernels, for the value and the first gradients.
dot_on_stock <- function(x, gy, grid, g) {
  run_script("dot_on_stock", x, gy, grid, sampling_to_script(g))
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
dot_on_planes <- function(x, gy, grid, order, g) {
  run_script("dot_on_planes", x, gy, grid, script_int(order), sampling_to_script(g))
}

# The value of `dot`, from the first row of the table that applies.
dot_kernel <- function(x, gy, grid, order, g, in_graph) {
  choice <- kernel_choice(x, gy, grid)
  if (choice %in% c("auto", "flat") && g$mode == "nearest") {
    return(dot_on_flat(x, order, g))
  }
  if (
    (
      if (choice == "auto") {
        rows_pay(x, order == 1, g) || (in_graph && rows_beat_stock(x, g))
      } else {
        choice == "rows"
      }
    ) && is_plain(x, gy, grid) && can_pass(x, grid, order == 1)
  ) {
    return(dot_on_rows(x, gy, grid, order, g))
  }
  if (
    (if (choice == "auto") shares_pay(x, g) else choice == "shares") && is_plain(x, gy, grid) &&
      is_on_cpu(grid) && shape_of(grid)[[1]] == 1 && order == 1 && stock_can_differentiate(grid, g)
  ) {
    return(dot_on_shares(x, gy, grid, g))
  }
  if (choice %in% c("auto", "stock") && order == 1 && stock_can_differentiate(grid, g)) {
    return(dot_on_stock(x, gy, grid, g))
  }
  if (choice %in% c("auto", "planes") && is_plain(x, gy, grid) && all_finite(x, grid, gy, NULL)) {
    return(dot_on_planes(x, gy, grid, order, g))
  }
  dot_on_portable(x, gy, grid, order, g)
}

dot_node_forward <- function(ctx, x, gy, grid, order, g) {
  result <- detached(run_kernel(dot_kernel(x, gy, grid, order, g, TRUE), "dot_kernel"))
  sources <- sources_of(x = x, gy = gy, grid = grid)
  ctx$save_for_backward(
    x = if (!is.null(sources$gy) || !is.null(sources$grid)) x,
    gy = if (!is.null(sources$x) || !is.null(sources$grid)) gy,
    grid = grid,
    kept = list(order = order, g = g, sources = sources)
  )
  release_inputs(ctx)
  result
}

dot_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- dot_grads(
    grad, saved[["x"]], saved[["gy"]], saved[["grid"]], saved[["order"]], saved[["g"]], needs$x,
    needs$gy, needs$grid
  )
  stats::setNames(grads, c("x", "gy", "grid"))
}

# Run `dot`, with a graph node if one is needed.
dot_node <- function(x, gy, grid, order, g) {
  if (!is_tracked(x, gy, grid)) {
    return(run_kernel(dot_kernel(x, gy, grid, order, g, FALSE), "dot_kernel"))
  }
  apply_node(
    dot_node_forward, dot_node_backward, list(x = x, gy = gy, grid = grid, order = order, g = g)
  )
}

# The adjoint of `gather` in the mix. It has one channel for each term.
dot <- function(x, gy, grid, order, g) {
  if (is_watched(x, gy, grid)) {
    return(dot_on_portable(x, gy, grid, order, g))
  }
  dot_node(x, gy, grid, order, g)
}

# Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
dot_grads_on_rows <- function(grad, x, gy, grid, order, g, want_x, want_gy, want_grid) {
  run_script(
    "dot_grads_on_rows", grad, x, gy, grid, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_gy), torch::jit_scalar(want_grid)
  )
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
dot_grads_on_planes <- function(grad, x, gy, grid, order, g, want_x, want_gy, want_grid) {
  run_script(
    "dot_grads_on_planes", grad, x, gy, grid, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_gy), torch::jit_scalar(want_grid)
  )
}

# The portable kernels, summing in place. A joint pass finds its taps once.
dot_grads_on_in_place <- function(grad, x, gy, grid, order, g, want_x, want_gy, want_grid) {
  run_script(
    "dot_grads_on_in_place", grad, x, gy, grid, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_gy), torch::jit_scalar(want_grid)
  )
}

# The wanted gradients of `dot`.
dot_grads <- function(grad, x, gy, grid, order, g, want_x, want_gy, want_grid) {
  want_x <- want_x && !(g$mode == "nearest")
  want_gy <- want_gy && !(g$mode == "nearest")
  want_grid <- want_grid && !(g$mode == "nearest")
  choice <- joint_choice(grad, x, gy, grid)
  if (
    ((want_x && want_gy) || (want_x && want_grid) || (want_gy && want_grid)) &&
      (if (choice == "auto") rows_pay(x, FALSE, g) else choice == "rows") &&
      is_plain(grad, x, gy, grid) && can_pass(x, grid, FALSE)
  ) {
    return(dot_grads_on_rows(grad, x, gy, grid, order, g, want_x, want_gy, want_grid))
  }
  if (
    ((want_x && want_gy) || (want_x && want_grid) || (want_gy && want_grid)) &&
      choice %in% c("auto", "planes") && is_plain(grad, x, gy, grid) &&
      all_finite(x, grid, gy, grad)
  ) {
    return(dot_grads_on_planes(grad, x, gy, grid, order, g, want_x, want_gy, want_grid))
  }
  if (
    ((want_x && want_gy) || (want_x && want_grid) || (want_gy && want_grid)) &&
      choice %in% c("auto", "in_place") && is_plain(grad, x, gy, grid)
  ) {
    return(dot_grads_on_in_place(grad, x, gy, grid, order, g, want_x, want_gy, want_grid))
  }
  list(
    if (want_x) scatter(gy, grid, grad, order, g), if (want_gy) gather(x, grid, grad, order, g),
    if (want_grid) grid_gradient(dot(x, gy, grid, order + 1, g), grad)
  )
}
