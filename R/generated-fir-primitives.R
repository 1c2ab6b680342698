# Generated from spec/fir/op.yaml by `python -m opgen`. Do not edit.
#
# Resampling an image with a FIR filter.
#
# Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
# in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
# swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
# `fir` again. A separable filter stands for its outer product with itself.

# `fir` on any device, in ops that stock autograd can batch and differentiate.
fir_on_portable <- function(x, f, r) {
  run_script("fir_on_portable", x, f, fir_resampling_to_script(r))
}

# A small image that is both upsampled and downsampled, in one call and not one per phase.
fir_on_at_once <- function(x, f, r) {
  run_script("fir_on_at_once", x, f, fir_resampling_to_script(r))
}

# On a CPU, pieces that stay in cache, with their planes side by side in the vectors.
fir_on_pieces <- function(x, f, r) {
  run_script("fir_on_pieces", x, f, fir_resampling_to_script(r))
}

# The value of `fir`, from the first row of the table that applies.
fir_kernel <- function(x, f, r, in_graph) {
  choice <- kernel_choice(x, f)
  if (
    (if (choice == "auto") has_small_phases(x, r) else choice == "at_once") && is_plain(x, f) &&
      is_on_cpu(x)
  ) {
    return(fir_on_at_once(x, f, r))
  }
  if (
    (if (choice == "auto") !is.null(f) && fir_turning_pays(x, r) else choice == "pieces") &&
      is_plain(x, f) && can_cut(x)
  ) {
    return(fir_on_pieces(x, f, r))
  }
  fir_on_portable(x, f, r)
}

fir_node_forward <- function(ctx, x, f, r) {
  result <- detached(run_kernel(fir_kernel(x, f, r, TRUE), "fir_kernel"))
  sources <- sources_of(x = x, f = f)
  ctx$save_for_backward(
    x = if (!is.null(sources$f)) x,
    f = f,
    kept = list(r = r, sources = sources)
  )
  release_inputs(ctx)
  result
}

fir_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- fir_grads(grad, saved[["x"]], saved[["f"]], saved[["r"]], needs$x, needs$f)
  stats::setNames(grads, c("x", "f"))
}

# Run `fir`, with a graph node if one is needed.
fir_node <- function(x, f, r) {
  if (!is_tracked(x, f)) {
    return(run_kernel(fir_kernel(x, f, r, FALSE), "fir_kernel"))
  }
  apply_node(fir_node_forward, fir_node_backward, list(x = x, f = f, r = r))
}

# One convolution on stock's own graph node, where ours would cost more than the image.
fir_on_stock_node <- function(x, f, r) {
  if (r$y$up * r$x$up == 1) {
    conv2d_gradfix(
      x, as_weights(f, !r$flip, r), NULL, c(r$y$down, r$x$down), margins(r), 1, r$channels, "zeros"
    )
  } else {
    conv_transpose2d_gradfix(
      x, as_weights(f, r$flip, r), NULL, c(r$y$up, r$x$up), margins(r), 0, r$channels, 1, NULL
    )
  }
}

# The resampled image. `f` is 2-D, separable or absent, and float32 if `x` is narrower.
fir <- function(x, f, r) {
  if (is_watched(x, f)) {
    return(fir_on_portable(x, f, r))
  }
  choice <- node_choice()
  if (
    (if (choice == "auto") convolving_pays(x, r) else choice == "stock_node") &&
      is_one_convolution(x, f, r)
  ) {
    return(fir_on_stock_node(x, f, r))
  }
  fir_node(x, f, r)
}

# The wanted gradients of `fir`.
fir_grads <- function(grad, x, f, r, want_x, want_f) {
  list(
    if (want_x) fir(grad, f, adjoint(r)),
    if (want_f) filter_gradient(fir_df(x, grad, r), identity(f))
  )
}

# `fir_df` on any device, in ops that stock autograd can batch and differentiate.
fir_df_on_portable <- function(x, gy, r) {
  run_script("fir_df_on_portable", x, gy, fir_resampling_to_script(r))
}

# The value of `fir_df`, from the first row of the table that applies.
fir_df_kernel <- function(x, gy, r, in_graph) {
  fir_df_on_portable(x, gy, r)
}

fir_df_node_forward <- function(ctx, x, gy, r) {
  result <- detached(run_kernel(fir_df_kernel(x, gy, r, TRUE), "fir_df_kernel"))
  sources <- sources_of(x = x, gy = gy)
  ctx$save_for_backward(
    x = if (!is.null(sources$gy)) x,
    gy = if (!is.null(sources$x)) gy,
    kept = list(r = r, sources = sources)
  )
  release_inputs(ctx)
  result
}

fir_df_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- fir_df_grads(grad, saved[["x"]], saved[["gy"]], saved[["r"]], needs$x, needs$gy)
  stats::setNames(grads, c("x", "gy"))
}

# Run `fir_df`, with a graph node if one is needed.
fir_df_node <- function(x, gy, r) {
  if (!is_tracked(x, gy)) {
    return(run_kernel(fir_df_kernel(x, gy, r, FALSE), "fir_df_kernel"))
  }
  apply_node(fir_df_node_forward, fir_df_node_backward, list(x = x, gy = gy, r = r))
}

# The adjoint of `fir` in a 2-D filter.
fir_df <- function(x, gy, r) {
  if (is_watched(x, gy)) {
    return(fir_df_on_portable(x, gy, r))
  }
  fir_df_node(x, gy, r)
}

# The wanted gradients of `fir_df`.
fir_df_grads <- function(grad, x, gy, r, want_x, want_gy) {
  list(if (want_x) fir(gy, grad, adjoint(r)), if (want_gy) fir(x, grad, r))
}
