# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.
#
# The coefficients of the cubic B-spline through some samples.
#
# Along one axis, the spline's value at sample i is (c[i - 1] + 4 c[i] + c[i + 1]) / 6, where the
# padding says what c is beyond each end. `prefilter` solves that for c along every axis. It is
# linear, and its adjoint solves the transposed system, so it differentiates into itself.

# `prefilter` on any device, in ops that stock autograd can batch and differentiate.
prefilter_on_portable <- function(x, ends, transposed) {
  run_script("prefilter_on_portable", x, torch::jit_scalar(ends), torch::jit_scalar(transposed))
}

# The value of `prefilter`, from the first row of the table that applies.
prefilter_kernel <- function(x, ends, transposed, in_graph) {
  prefilter_on_portable(x, ends, transposed)
}

prefilter_node_forward <- function(ctx, x, ends, transposed) {
  result <- detached(run_kernel(prefilter_kernel(x, ends, transposed, TRUE), "prefilter_kernel"))
  sources <- sources_of(x = x)
  ctx$save_for_backward(kept = list(ends = ends, transposed = transposed, sources = sources))
  release_inputs(ctx)
  result
}

prefilter_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- prefilter_grads(grad, saved[["ends"]], saved[["transposed"]], needs$x)
  stats::setNames(grads, c("x"))
}

# Run `prefilter`, with a graph node if one is needed.
prefilter_node <- function(x, ends, transposed) {
  if (!is_tracked(x)) {
    return(run_kernel(prefilter_kernel(x, ends, transposed, FALSE), "prefilter_kernel"))
  }
  apply_node(
    prefilter_node_forward, prefilter_node_backward,
    list(x = x, ends = ends, transposed = transposed)
  )
}

# Solves the spline's equations, or their transpose, along each spatial axis.
prefilter <- function(x, ends, transposed) {
  if (is_watched(x)) {
    return(prefilter_on_portable(x, ends, transposed))
  }
  prefilter_node(x, ends, transposed)
}

# The wanted gradients of `prefilter`.
prefilter_grads <- function(grad, ends, transposed, want_x) {
  list(if (want_x) prefilter(grad, ends, !transposed))
}
