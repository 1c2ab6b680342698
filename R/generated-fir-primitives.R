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

# The first kernel of `fir` that applies.
choose_fir <- function(x, f, r) {
  choice <- kernel_choice(x, f)
  if (
    (if (choice == "auto") has_small_phases(x, r) else choice == "at_once") && is_plain(x, f) &&
      is_on_cpu(x)
  ) {
    return(fir_on_at_once)
  }
  if (
    (if (choice == "auto") !is.null(f) && fir_turning_pays(x, r) else choice == "pieces") &&
      is_plain(x, f) && can_cut(x)
  ) {
    return(fir_on_pieces)
  }
  fir_on_portable
}

# The resampled image. `f` is 2-D, separable or absent, and float32 if `x` is narrower.
fir <- function(x, f, r) {
  if (is_watched(x, f)) {
    return(fir_on_portable(x, f, r))
  }
  fir_node(x, f, r)
}

# What the rules of `fir` need besides the settings and the saved tensors.
fir_facts <- function(x, f, r) {
  list(adjoint(r))
}

# The wanted gradients of `fir`.
fir_grads <- function(grad, x, f, r, back, want_x, want_f) {
  list(if (want_x) fir(grad, f, back), if (want_f) filter_gradient(fir_df(x, grad, r), identity(f)))
}

fir_node_forward <- function(ctx, x, f, plan) {
  node_forward(ctx, list(x = x, f = f), plan)
}

# What the runtime knows of `fir`.
fir_node_about <- list(
  name = "fir.primitives.fir",
  forward = fir_node_forward,
  choose = choose_fir,
  facts = fir_facts,
  grads = fir_grads,
  saved = list(x = c("f"), f = c("x", "f"))
)

# Runs `fir` by its plan, with a graph node if one is needed.
fir_node <- function(x, f, r) {
  run_primitive(fir_node_about, list(x = x, f = f), list(r = r))
}

# `fir_df` on any device, in ops that stock autograd can batch and differentiate.
fir_df_on_portable <- function(x, gy, r) {
  run_script("fir_df_on_portable", x, gy, fir_resampling_to_script(r))
}

# The first kernel of `fir_df` that applies.
choose_fir_df <- function(x, gy, r) {
  fir_df_on_portable
}

# The adjoint of `fir` in a 2-D filter.
fir_df <- function(x, gy, r) {
  if (is_watched(x, gy)) {
    return(fir_df_on_portable(x, gy, r))
  }
  fir_df_node(x, gy, r)
}

# What the rules of `fir_df` need besides the settings and the saved tensors.
fir_df_facts <- function(x, gy, r) {
  list(adjoint(r))
}

# The wanted gradients of `fir_df`.
fir_df_grads <- function(grad, x, gy, r, back, want_x, want_gy) {
  list(if (want_x) fir(gy, grad, back), if (want_gy) fir(x, grad, r))
}

fir_df_node_forward <- function(ctx, x, gy, plan) {
  node_forward(ctx, list(x = x, gy = gy), plan)
}

# What the runtime knows of `fir_df`.
fir_df_node_about <- list(
  name = "fir.primitives.fir_df",
  forward = fir_df_node_forward,
  choose = choose_fir_df,
  facts = fir_df_facts,
  grads = fir_df_grads,
  saved = list(x = c("gy"), gy = c("x"))
)

# Runs `fir_df` by its plan, with a graph node if one is needed.
fir_df_node <- function(x, gy, r) {
  run_primitive(fir_df_node_about, list(x = x, gy = gy), list(r = r))
}
