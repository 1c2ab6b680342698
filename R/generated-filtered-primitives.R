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

# On any device, a few planes at a time, so that only their upsampled images are stored.
leak_on_planes <- function(x, fu, fd, b, coded, p) {
  run_script("leak_on_planes", x, fu, fd, b, torch::jit_scalar(coded), filtering_to_script(p))
}

# The first kernel of `leak` that applies.
choose_leak <- function(x, fu, fd, b, coded, p) {
  choice <- kernel_choice(x, fu, fd, b)
  if (
    (if (choice == "auto") has_depthwise_kernel(x) else choice == "pieces") &&
      is_plain(x, fu, fd, b) && can_cut(x)
  ) {
    return(leak_on_pieces)
  }
  if (
    (if (choice == "auto") has_many_parts(x, p) else choice == "planes") &&
      is_plain(x, fu, fd, b) && count_of(x) > 0
  ) {
    return(leak_on_planes)
  }
  leak_on_portable
}

# Add a bias, resample, apply a leaky ReLU and a clamp, and resample again.
#
# `codes` is int8, and empty unless `coded`. Its last two axes hold four codes to a byte. Its
# first two, flattened, start with the planes of `x`, grouped and laid out as a kernel likes.
leak <- function(x, fu, fd, b, coded, p) {
  if (is_watched(x, fu, fd, b)) {
    return(leak_on_portable(x, fu, fd, b, coded, p)[[1]])
  }
  leak_node(x, fu, fd, b, coded, p)
}

# What the rules of `leak` need besides the settings and the saved tensors.
leak_facts <- function(x, fu, fd, b, coded, p) {
  list(backwards(p), halfway(backwards(p)), activation_of(p))
}

# The wanted gradients of `leak`.
leak_grads <- function(grad, x, fu, fd, b, codes, coded, p, back, half_back, a, want_x, want_fu,
                       want_fd, want_b) {
  dx <- if (want_x || want_b) leak_gate(grad, fd, fu, codes, back)
  v <- if (want_fu || want_fd) biased(common_widened(x), b, common_channels)
  h <- if (want_fd) activate(fir(identity(v), fu, p$first), NULL, a)
  dz <- if (want_fu) leak_gate(common_widened(grad), fd, NULL, codes, half_back)
  list(
    if (want_x) identity(dx),
    if (want_fu) filter_gradient(fir_df(identity(v), identity(dz), p$first), identity(fu)),
    if (want_fd) filter_gradient(fir_df(identity(h), common_widened(grad), p$second), identity(fd)),
    if (want_b) bias_gradient(identity(dx), common_channels)
  )
}

leak_node_forward <- function(ctx, x, fu, fd, b, plan) {
  node_forward(ctx, list(x = x, fu = fu, fd = fd, b = b), plan)
}

# What the runtime knows of `leak`.
leak_node_about <- list(
  name = "filtered.primitives.leak",
  forward = leak_node_forward,
  choose = choose_leak,
  facts = leak_facts,
  grads = leak_grads,
  saved = list(
    x = c("fu", "fd"),
    fu = c("x", "fu", "fd", "b"),
    fd = c("x", "fu", "fd", "b"),
    b = c("fu", "fd"),
    codes = c("x", "fu", "b")
  ),
  keeps = "codes"
)

# Runs `leak` by its plan, with a graph node if one is needed.
leak_node <- function(x, fu, fd, b, coded, p) {
  run_primitive(leak_node_about, list(x = x, fu = fu, fd = fd, b = b), list(coded = coded, p = p))
}

# `leak_gate` on any device, in ops that stock autograd can batch and differentiate.
leak_gate_on_portable <- function(v, fu, fd, codes, p) {
  run_script("leak_gate_on_portable", v, fu, fd, codes, filtering_to_script(p))
}

# On a CPU, every step on one piece while it is in cache. No whole upsampled image is made.
leak_gate_on_pieces <- function(v, fu, fd, codes, p) {
  run_script("leak_gate_on_pieces", v, fu, fd, codes, filtering_to_script(p))
}

# On any device, a few planes at a time, so that only their upsampled images are stored.
leak_gate_on_planes <- function(v, fu, fd, codes, p) {
  run_script("leak_gate_on_planes", v, fu, fd, codes, filtering_to_script(p))
}

# The first kernel of `leak_gate` that applies.
choose_leak_gate <- function(v, fu, fd, codes, p) {
  choice <- kernel_choice(v, fu, fd, codes)
  if (
    (if (choice == "auto") has_depthwise_kernel(v) else choice == "pieces") &&
      is_plain(v, fu, fd, codes) && can_cut(v)
  ) {
    return(leak_gate_on_pieces)
  }
  if (
    (if (choice == "auto") has_many_parts(v, p) else choice == "planes") &&
      is_plain(v, fu, fd, codes) && count_of(v) > 0
  ) {
    return(leak_gate_on_planes)
  }
  leak_gate_on_portable
}

# Resample, multiply by the slopes that `codes` hold, and resample again.
leak_gate <- function(v, fu, fd, codes, p) {
  codes <- codes$detach()
  if (is_watched(v, fu, fd, codes)) {
    return(leak_gate_on_portable(v, fu, fd, codes, p))
  }
  leak_gate_node(v, fu, fd, codes, p)
}

# What the rules of `leak_gate` need besides the settings and the saved tensors.
leak_gate_facts <- function(v, fu, fd, codes, p) {
  list(backwards(p), halfway(p), halfway(backwards(p)))
}

# The wanted gradients of `leak_gate`.
leak_gate_grads <- function(grad, v, fu, fd, codes, p, back, half, half_back, want_v, want_fu,
                            want_fd, want_codes) {
  h <- if (want_fd) leak_gate(common_widened(v), fu, NULL, codes, half)
  dz <- if (want_fu) leak_gate(common_widened(grad), fd, NULL, codes, half_back)
  list(
    if (want_v) leak_gate(grad, fd, fu, codes, back),
    if (want_fu) filter_gradient(fir_df(common_widened(v), identity(dz), p$first), identity(fu)),
    if (want_fd) filter_gradient(fir_df(identity(h), common_widened(grad), p$second), identity(fd)),
    NULL
  )
}

leak_gate_node_forward <- function(ctx, v, fu, fd, codes, plan) {
  node_forward(ctx, list(v = v, fu = fu, fd = fd, codes = codes), plan)
}

# What the runtime knows of `leak_gate`.
leak_gate_node_about <- list(
  name = "filtered.primitives.leak_gate",
  forward = leak_gate_node_forward,
  choose = choose_leak_gate,
  facts = leak_gate_facts,
  grads = leak_gate_grads,
  saved = list(
    v = c("fu", "fd"),
    fu = c("v", "fu", "fd"),
    fd = c("v", "fu", "fd"),
    codes = c("v", "fu", "fd")
  )
)

# Runs `leak_gate` by its plan, with a graph node if one is needed.
leak_gate_node <- function(v, fu, fd, codes, p) {
  run_primitive(leak_gate_node_about, list(v = v, fu = fu, fd = fd, codes = codes), list(p = p))
}
