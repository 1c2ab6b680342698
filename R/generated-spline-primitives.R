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

# On a CPU, bundles of lines that stay in cache. No whole temporary image is made.
prefilter_on_pieces <- function(x, ends, transposed) {
  run_script("prefilter_on_pieces", x, torch::jit_scalar(ends), torch::jit_scalar(transposed))
}

# The first kernel of `prefilter` that applies.
choose_prefilter <- function(x, ends, transposed) {
  choice <- kernel_choice(x)
  if (
    (if (choice == "auto") count_of(x) > 2 * spline_bundle else choice == "pieces") &&
      is_plain(x) && is_on_cpu(x) && count_of(x) > 0
  ) {
    return(prefilter_on_pieces)
  }
  prefilter_on_portable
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

prefilter_node_forward <- function(ctx, x, plan) {
  node_forward(ctx, list(x = x), plan)
}

# What the runtime knows of `prefilter`.
prefilter_node_about <- list(
  name = "spline.primitives.prefilter",
  forward = prefilter_node_forward,
  choose = choose_prefilter,
  grads = prefilter_grads,
  saved = list()
)

# Runs `prefilter` by its plan, with a graph node if one is needed.
prefilter_node <- function(x, ends, transposed) {
  run_primitive(prefilter_node_about, list(x = x), list(ends = ends, transposed = transposed))
}
