# Generated from spec/filtered/op.yaml by `python -m opgen`. Do not edit.
#
# A leaky ReLU between an upsampling and a downsampling.
#
# The activation is piecewise linear, so one code for each upsampled pixel holds its slope: 1
# above zero, -1 at or below it, and 0 where it is clamped. Given the codes, the derivative is
# linear: resample, multiply by the slopes, resample. That is `leak_gate`, and its adjoint is
# itself with the two resamplings turned round. The image is saved only for a filter's gradient.

# `leak` on any device, in ops that stock autograd can batch and differentiate.
leak_on_portable <- function(x, fu, fd, b, coded, p) {
  run_script("leak_on_portable", x, fu, fd, b, torch::jit_scalar(coded), filtering_to_script(p))
}

# On a CPU, every step on one piece while it is in cache. No whole upsampled image is made.
leak_on_pieces <- function(x, fu, fd, b, coded, p) {
  run_script("leak_on_pieces", x, fu, fd, b, torch::jit_scalar(coded), filtering_to_script(p))
}

# The value of `leak`, from the first row of the table that applies.
leak_kernel <- function(x, fu, fd, b, coded, p, in_graph) {
  choice <- kernel_choice(x, fu, fd, b)
  if (
    (if (choice == "auto") has_depthwise_kernel(x) else choice == "pieces") &&
      is_plain(x, fu, fd, b) && can_cut(x)
  ) {
    return(leak_on_pieces(x, fu, fd, b, coded, p))
  }
  leak_on_portable(x, fu, fd, b, coded, p)
}

leak_node_forward <- function(ctx, x, fu, fd, b, coded, p) {
  outputs <- run_kernel(leak_kernel(x, fu, fd, b, coded, p, TRUE), "leak_kernel")
  result <- detached(outputs[[1]])
  codes <- outputs[[2]]
  sources <- sources_of(x = x, fu = fu, fd = fd, b = b)
  ctx$save_for_backward(
    x = if (!is.null(sources$fu) || !is.null(sources$fd)) x,
    fu = fu,
    fd = fd,
    b = if (!is.null(sources$fu) || !is.null(sources$fd)) b,
    codes = if (!is.null(sources$x) || !is.null(sources$fu) || !is.null(sources$b)) codes,
    kept = list(p = p, sources = sources)
  )
  release_inputs(ctx)
  result
}

leak_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- leak_grads(
    grad, saved[["x"]], saved[["fu"]], saved[["fd"]], saved[["b"]], saved[["p"]], saved[["codes"]],
    needs$x, needs$fu, needs$fd, needs$b
  )
  stats::setNames(grads, c("x", "fu", "fd", "b"))
}

# Run `leak`, with a graph node if one is needed.
leak_node <- function(x, fu, fd, b, coded, p) {
  if (!is_tracked(x, fu, fd, b)) {
    return(run_kernel(leak_kernel(x, fu, fd, b, coded, p, FALSE), "leak_kernel")[[1]])
  }
  apply_node(
    leak_node_forward, leak_node_backward,
    list(x = x, fu = fu, fd = fd, b = b, coded = coded, p = p)
  )
}

# Add a bias, resample, apply a leaky ReLU and a clamp, and resample again.
#
# `codes` is int8, and empty unless `coded`. Its last two axes are the upsampled image's. Its
# first two, flattened, start with the planes of `x`, grouped and laid out as a kernel likes.
leak <- function(x, fu, fd, b, coded, p) {
  if (is_watched(x, fu, fd, b)) {
    return(leak_on_portable(x, fu, fd, b, coded, p)[[1]])
  }
  leak_node(x, fu, fd, b, coded, p)
}

# The wanted gradients of `leak`.
leak_grads <- function(grad, x, fu, fd, b, p, codes, want_x, want_fu, want_fd, want_b) {
  dx <- if (want_x || want_b) leak_gate(grad, fd, fu, codes, backwards(p))
  v <- if (want_fu || want_fd) biased(widened(x), b, common_channels)
  h <- if (want_fd) activate(fir(identity(v), fu, p$first), NULL, activation_of(p))
  dz <- if (want_fu) leak_gate(widened(grad), fd, NULL, codes, halfway(backwards(p)))
  list(
    if (want_x) identity(dx),
    if (want_fu) filter_gradient(fir_df(identity(v), identity(dz), p$first), identity(fu)),
    if (want_fd) filter_gradient(fir_df(identity(h), widened(grad), p$second), identity(fd)),
    if (want_b) bias_gradient(identity(dx), common_channels)
  )
}

# `leak_gate` on any device, in ops that stock autograd can batch and differentiate.
leak_gate_on_portable <- function(v, fu, fd, codes, p) {
  run_script("leak_gate_on_portable", v, fu, fd, codes, filtering_to_script(p))
}

# On a CPU, every step on one piece while it is in cache. No whole upsampled image is made.
leak_gate_on_pieces <- function(v, fu, fd, codes, p) {
  run_script("leak_gate_on_pieces", v, fu, fd, codes, filtering_to_script(p))
}

# The value of `leak_gate`, from the first row of the table that applies.
leak_gate_kernel <- function(v, fu, fd, codes, p, in_graph) {
  choice <- kernel_choice(v, fu, fd, codes)
  if (
    (if (choice == "auto") has_depthwise_kernel(v) else choice == "pieces") &&
      is_plain(v, fu, fd, codes) && can_cut(v)
  ) {
    return(leak_gate_on_pieces(v, fu, fd, codes, p))
  }
  leak_gate_on_portable(v, fu, fd, codes, p)
}

leak_gate_node_forward <- function(ctx, v, fu, fd, codes, p) {
  result <- detached(run_kernel(leak_gate_kernel(v, fu, fd, codes, p, TRUE), "leak_gate_kernel"))
  sources <- sources_of(v = v, fu = fu, fd = fd, codes = codes)
  ctx$save_for_backward(
    v = if (!is.null(sources$fu) || !is.null(sources$fd)) v,
    fu = if (!is.null(sources$v) || !is.null(sources$fu) || !is.null(sources$fd)) fu,
    fd = if (!is.null(sources$v) || !is.null(sources$fu) || !is.null(sources$fd)) fd,
    codes = if (!is.null(sources$v) || !is.null(sources$fu) || !is.null(sources$fd)) codes,
    kept = list(p = p, sources = sources)
  )
  release_inputs(ctx)
  result
}

leak_gate_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- leak_gate_grads(
    grad, saved[["v"]], saved[["fu"]], saved[["fd"]], saved[["codes"]], saved[["p"]], needs$v,
    needs$fu, needs$fd
  )
  stats::setNames(grads, c("v", "fu", "fd", "codes"))
}

# Run `leak_gate`, with a graph node if one is needed.
leak_gate_node <- function(v, fu, fd, codes, p) {
  if (!is_tracked(v, fu, fd, codes)) {
    return(run_kernel(leak_gate_kernel(v, fu, fd, codes, p, FALSE), "leak_gate_kernel"))
  }
  apply_node(
    leak_gate_node_forward, leak_gate_node_backward,
    list(v = v, fu = fu, fd = fd, codes = codes, p = p)
  )
}

# Resample, multiply by the slopes that `codes` hold, and resample again.
leak_gate <- function(v, fu, fd, codes, p) {
  codes <- codes$detach()
  if (is_watched(v, fu, fd, codes)) {
    return(leak_gate_on_portable(v, fu, fd, codes, p))
  }
  leak_gate_node(v, fu, fd, codes, p)
}

# The wanted gradients of `leak_gate`.
leak_gate_grads <- function(grad, v, fu, fd, codes, p, want_v, want_fu, want_fd) {
  h <- if (want_fd) leak_gate(widened(v), fu, NULL, codes, halfway(p))
  dz <- if (want_fu) leak_gate(widened(grad), fd, NULL, codes, halfway(backwards(p)))
  list(
    if (want_v) leak_gate(grad, fd, fu, codes, backwards(p)),
    if (want_fu) filter_gradient(fir_df(widened(v), identity(dz), p$first), identity(fu)),
    if (want_fd) filter_gradient(fir_df(identity(h), widened(grad), p$second), identity(fd)), NULL
  )
}
