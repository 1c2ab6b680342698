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
gather_on_shares <- function(x, grid, mix, order, g) {
  run_script("gather_on_shares", x, grid, mix, script_int(order), sampling_to_script(g))
}

# Stock's kernels, for the value and the first gradients.
gather_on_stock <- function(x, grid, mix, order, g) {
  stock_grid_sample(x, grid, g$mode, g$padding_mode, g$align_corners)
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
gather_on_planes <- function(x, grid, mix, order, g) {
  run_script("gather_on_planes", x, grid, mix, script_int(order), sampling_to_script(g))
}

# The first kernel of `gather` that applies.
choose_gather <- function(x, grid, mix, order, g) {
  choice <- kernel_choice(x, grid, mix)
  if (
    (if (choice == "auto") rows_pay(x, order == 0, g) else choice == "rows") &&
      is_plain(x, grid, mix) && can_pass(x, grid)
  ) {
    return(gather_on_rows)
  }
  if (
    (if (choice == "auto") shares_pay(x, g) else choice == "shares") && is_plain(x, grid, mix) &&
      is_on_cpu(grid) && shape_of(grid)[[1]] == 1 && order == 0 && stock_has_mode(g)
  ) {
    return(gather_on_shares)
  }
  if (order == 0 && stock_has_mode(g) && choice %in% c("auto", "stock")) {
    return(gather_on_stock)
  }
  if (choice %in% c("auto", "planes") && is_plain(x, grid, mix) && can_pass(x, grid)) {
    return(gather_on_planes)
  }
  gather_on_portable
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
  gather_node(x, grid, mix, order, g)
}

# The wanted gradients of `gather`.
gather_grads <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix) {
  list(
    if (want_x) scatter(grad, grid, mix, order, g),
    if (want_grid) grid_gradient(dot(x, grad, grid, order + 1, g), mix),
    if (want_mix) dot(x, grad, grid, order, g)
  )
}

# Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
gather_grads_on_rows <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix) {
  run_script(
    "gather_grads_on_rows", grad, x, grid, mix, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_grid), torch::jit_scalar(want_mix)
  )
}

# Stock's kernels give each thread whole samples, so a lone sample's channels are split.
gather_grads_on_shares <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix) {
  run_script(
    "gather_grads_on_shares", grad, x, grid, mix, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_grid), torch::jit_scalar(want_mix)
  )
}

# Stock's kernels, for the value and the first gradients.
gather_grads_on_stock <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix) {
  run_script(
    "gather_grads_on_stock", grad, x, grid, mix, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_grid), torch::jit_scalar(want_mix)
  )
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
gather_grads_on_planes <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix) {
  run_script(
    "gather_grads_on_planes", grad, x, grid, mix, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_grid), torch::jit_scalar(want_mix)
  )
}

# The portable kernels, summing in place. A joint pass finds its taps once.
gather_grads_on_in_place <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix) {
  run_script(
    "gather_grads_on_in_place", grad, x, grid, mix, script_int(order), sampling_to_script(g),
    torch::jit_scalar(want_x), torch::jit_scalar(want_grid), torch::jit_scalar(want_mix)
  )
}

# The first kernel of all gradients of `gather` that applies, if any does.
choose_gather_grads <- function(grad, x, grid, mix, order, g, want_x, want_grid, want_mix) {
  choice <- joint_choice(grad, x, grid, mix)
  if (
    want_x && want_grid &&
      (if (choice == "auto") rows_pay(x, TRUE, g) || rows_beat_stock(x, g) else choice == "rows") &&
      is_plain(grad, x, grid, mix) && order == 0 && can_pass(x, grid)
  ) {
    return(gather_grads_on_rows)
  }
  if (
    want_x && want_grid && (if (choice == "auto") shares_pay(x, g) else choice == "shares") &&
      is_plain(grad, x, grid, mix) && is_on_cpu(grid) && shape_of(grid)[[1]] == 1 && order == 0 &&
      stock_can_differentiate(grid, g)
  ) {
    return(gather_grads_on_shares)
  }
  if (
    want_x && want_grid && choice %in% c("auto", "stock") && order == 0 &&
      stock_can_differentiate(grid, g)
  ) {
    return(gather_grads_on_stock)
  }
  if (
    want_x && want_grid && choice %in% c("auto", "planes") && is_plain(grad, x, grid, mix) &&
      order == 0 && can_pass(x, grid)
  ) {
    return(gather_grads_on_planes)
  }
  if (
    want_x && want_grid && choice %in% c("auto", "in_place") && is_plain(grad, x, grid, mix) &&
      order == 0
  ) {
    return(gather_grads_on_in_place)
  }
  NULL
}

gather_node_forward <- function(ctx, x, grid, mix, plan) {
  node_forward(ctx, list(x = x, grid = grid, mix = mix), plan)
}

# What the runtime knows of `gather`.
gather_node_about <- list(
  name = "sampler.primitives.gather",
  forward = gather_node_forward,
  choose = choose_gather,
  grads = gather_grads,
  choose_joint = choose_gather_grads,
  saved = list(x = c("grid", "mix"), grid = c("x", "grid", "mix"), mix = c("x", "grid"))
)

# Runs `gather` by its plan, with a graph node if one is needed.
gather_node <- function(x, grid, mix, order, g) {
  run_primitive(gather_node_about, list(x = x, grid = grid, mix = mix), list(order = order, g = g))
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
scatter_on_stock <- function(gy, grid, mix, order, g) {
  run_script("scatter_on_stock", gy, grid, mix, script_int(order), sampling_to_script(g))
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
scatter_on_planes <- function(gy, grid, mix, order, g) {
  run_script("scatter_on_planes", gy, grid, mix, script_int(order), sampling_to_script(g))
}

# The portable kernels, summing in place. A joint pass finds its taps once.
scatter_on_in_place <- function(gy, grid, mix, order, g) {
  run_script("scatter_on_in_place", gy, grid, mix, script_int(order), sampling_to_script(g))
}

# The first kernel of `scatter` that applies.
choose_scatter <- function(gy, grid, mix, order, g) {
  choice <- kernel_choice(gy, grid, mix)
  if (
    (if (choice == "auto") rows_pay(gy, order == 0, g) else choice == "rows") &&
      is_plain(gy, grid, mix) && can_pass(gy, grid)
  ) {
    return(scatter_on_rows)
  }
  if (choice %in% c("auto", "stock") && order == 0 && stock_can_differentiate(grid, g)) {
    return(scatter_on_stock)
  }
  if (choice %in% c("auto", "planes") && is_plain(gy, grid, mix) && can_pass(gy, grid)) {
    return(scatter_on_planes)
  }
  if (choice %in% c("auto", "in_place") && is_plain(gy, grid, mix)) {
    return(scatter_on_in_place)
  }
  scatter_on_portable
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

scatter_node_forward <- function(ctx, gy, grid, mix, plan) {
  node_forward(ctx, list(gy = gy, grid = grid, mix = mix), plan)
}

# What the runtime knows of `scatter`.
scatter_node_about <- list(
  name = "sampler.primitives.scatter",
  forward = scatter_node_forward,
  choose = choose_scatter,
  grads = scatter_grads,
  saved = list(gy = c("grid", "mix"), grid = c("gy", "grid", "mix"), mix = c("gy", "grid"))
)

# Runs `scatter` by its plan, with a graph node if one is needed.
scatter_node <- function(gy, grid, mix, order, g) {
  run_primitive(
    scatter_node_about, list(gy = gy, grid = grid, mix = mix), list(order = order, g = g)
  )
}

# `dot` on any device, in ops that stock autograd can batch and differentiate.
dot_on_portable <- function(x, gy, grid, order, g) {
  run_script("dot_on_portable", x, gy, grid, script_int(order), sampling_to_script(g))
}

# Nearest mode has no slope.
dot_on_flat <- function(x, gy, grid, order, g) {
  run_script("dot_on_flat", x, gy, grid, script_int(order), sampling_to_script(g))
}

# Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
dot_on_rows <- function(x, gy, grid, order, g) {
  run_script("dot_on_rows", x, gy, grid, script_int(order), sampling_to_script(g))
}

# Stock's kernels give each thread whole samples, so a lone sample's channels are split.
dot_on_shares <- function(x, gy, grid, order, g) {
  run_script("dot_on_shares", x, gy, grid, script_int(order), sampling_to_script(g))
}

# Stock's kernels, for the value and the first gradients.
dot_on_stock <- function(x, gy, grid, order, g) {
  run_script("dot_on_stock", x, gy, grid, script_int(order), sampling_to_script(g))
}

# One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
dot_on_planes <- function(x, gy, grid, order, g) {
  run_script("dot_on_planes", x, gy, grid, script_int(order), sampling_to_script(g))
}

# The first kernel of `dot` that applies.
choose_dot <- function(x, gy, grid, order, g) {
  choice <- kernel_choice(x, gy, grid)
  if (choice %in% c("auto", "flat") && g$mode == "nearest") {
    return(dot_on_flat)
  }
  if (
    (
      if (choice == "auto") {
        rows_pay(x, order == 1, g) || rows_beat_stock(x, g)
      } else {
        choice == "rows"
      }
    ) && is_plain(x, gy, grid) && can_pass(x, grid)
  ) {
    return(dot_on_rows)
  }
  if (
    (if (choice == "auto") shares_pay(x, g) else choice == "shares") && is_plain(x, gy, grid) &&
      is_on_cpu(grid) && shape_of(grid)[[1]] == 1 && order == 1 && stock_can_differentiate(grid, g)
  ) {
    return(dot_on_shares)
  }
  if (choice %in% c("auto", "stock") && order == 1 && stock_can_differentiate(grid, g)) {
    return(dot_on_stock)
  }
  if (choice %in% c("auto", "planes") && is_plain(x, gy, grid) && can_pass(x, grid)) {
    return(dot_on_planes)
  }
  dot_on_portable
}

# The adjoint of `gather` in the mix. It has one channel for each term.
dot <- function(x, gy, grid, order, g) {
  if (is_watched(x, gy, grid)) {
    return(dot_on_portable(x, gy, grid, order, g))
  }
  dot_node(x, gy, grid, order, g)
}

# Which tensors of `dot` get no gradient.
dot_skips <- function(x, gy, grid, order, g) {
  list(g$mode == "nearest", g$mode == "nearest", g$mode == "nearest")
}

# The wanted gradients of `dot`.
dot_grads <- function(grad, x, gy, grid, order, g, want_x, want_gy, want_grid) {
  list(
    if (want_x) scatter(gy, grid, grad, order, g), if (want_gy) gather(x, grid, grad, order, g),
    if (want_grid) grid_gradient(dot(x, gy, grid, order + 1, g), grad)
  )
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

# The first kernel of all gradients of `dot` that applies, if any does.
choose_dot_grads <- function(grad, x, gy, grid, order, g, want_x, want_gy, want_grid) {
  choice <- joint_choice(grad, x, gy, grid)
  if (
    ((want_x && want_gy) || (want_x && want_grid) || (want_gy && want_grid)) &&
      (if (choice == "auto") rows_pay(x, FALSE, g) else choice == "rows") &&
      is_plain(grad, x, gy, grid) && can_pass(x, grid)
  ) {
    return(dot_grads_on_rows)
  }
  if (
    ((want_x && want_gy) || (want_x && want_grid) || (want_gy && want_grid)) &&
      choice %in% c("auto", "planes") && is_plain(grad, x, gy, grid) && can_pass(x, grid)
  ) {
    return(dot_grads_on_planes)
  }
  if (
    ((want_x && want_gy) || (want_x && want_grid) || (want_gy && want_grid)) &&
      choice %in% c("auto", "in_place") && is_plain(grad, x, gy, grid)
  ) {
    return(dot_grads_on_in_place)
  }
  NULL
}

dot_node_forward <- function(ctx, x, gy, grid, plan) {
  node_forward(ctx, list(x = x, gy = gy, grid = grid), plan)
}

# What the runtime knows of `dot`.
dot_node_about <- list(
  name = "sampler.primitives.dot",
  forward = dot_node_forward,
  choose = choose_dot,
  skips = dot_skips,
  grads = dot_grads,
  choose_joint = choose_dot_grads,
  saved = list(x = c("gy", "grid"), gy = c("x", "grid"), grid = c("x", "gy", "grid"))
)

# Runs `dot` by its plan, with a graph node if one is needed.
dot_node <- function(x, gy, grid, order, g) {
  run_primitive(dot_node_about, list(x = x, gy = gy, grid = grid), list(order = order, g = g))
}
