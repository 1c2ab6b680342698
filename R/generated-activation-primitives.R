# Generated from spec/activation/op.yaml by `python -m opgen`. Do not edit.
#
# A bias, an activation, a gain and a clamp, in one step.
#
# The derivative multiplies by a slope, which is `gate`. That is linear in what it multiplies,
# so it is its own adjoint. Most slopes can be read from the result, and then nothing else is
# saved. A piecewise linear activation has a constant slope, so every order is one more `gate`.
# For a smooth one the slope's own change is a short formula in stock's ops.

# `activate` on any device, in ops that stock autograd can batch and differentiate.
activate_on_portable <- function(x, b, a) {
  run_script("activate_on_portable", x, b, activation_to_script(a))
}

# Stock's kernel for each step, all writing to the one new tensor.
activate_on_stepwise <- function(x, b, a) {
  run_script("activate_on_stepwise", x, b, activation_to_script(a))
}

# The value of `activate`, from the first row of the table that applies.
activate_kernel <- function(x, b, a, in_graph) {
  choice <- kernel_choice(x, b)
  if (choice %in% c("auto", "stepwise") && is_plain(x, b)) {
    return(activate_on_stepwise(x, b, a))
  }
  activate_on_portable(x, b, a)
}

activate_node_forward <- function(ctx, x, b, a) {
  result <- detached(run_kernel(activate_kernel(x, b, a, TRUE), "activate_kernel"))
  sources <- sources_of(x = x, b = b)
  ctx$save_for_backward(result = result, kept = list(a = a, sources = sources))
  release_inputs(ctx)
  result
}

activate_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- activate_grads(grad, saved[["a"]], saved[["result"]], needs$x, needs$b)
  stats::setNames(grads, c("x", "b"))
}

# Run `activate`, with a graph node if one is needed.
activate_node <- function(x, b, a) {
  if (!is_tracked(x, b)) {
    return(run_kernel(activate_kernel(x, b, a, FALSE), "activate_kernel"))
  }
  apply_node(activate_node_forward, activate_node_backward, list(x = x, b = b, a = a))
}

# Stock's own graph nodes, where one of ours costs more than the passes that it saves.
activate_on_stock_node <- function(x, b, a) {
  stock_steps(x, b, a)
}

# An activation of `x` plus a bias, whose slope can be read from its result.
activate <- function(x, b, a) {
  if (is_watched(x, b)) {
    return(activate_on_portable(x, b, a))
  }
  choice <- node_choice()
  if (if (choice == "auto") stock_steps_pay(x, b, a) else choice == "stock_node") {
    return(activate_on_stock_node(x, b, a))
  }
  activate_node(x, b, a)
}

# The wanted gradients of `activate`.
activate_grads <- function(grad, a, result, want_x, want_b) {
  dx <- if (want_x || want_b) gate(grad, result, a)
  list(if (want_x) identity(dx), if (want_b) bias_gradient(identity(dx), a$axis))
}

# `activate_folded` on any device, in ops that stock autograd can batch and differentiate.
activate_folded_on_portable <- function(x, b, a) {
  run_script("activate_folded_on_portable", x, b, activation_to_script(a))
}

# Stock's kernel for each step, all writing to the one new tensor.
activate_folded_on_stepwise <- function(x, b, a) {
  run_script("activate_folded_on_stepwise", x, b, activation_to_script(a))
}

# The value of `activate_folded`, from the first row of the table that applies.
activate_folded_kernel <- function(x, b, a, in_graph) {
  choice <- kernel_choice(x, b)
  if (choice %in% c("auto", "stepwise") && is_plain(x, b)) {
    return(activate_folded_on_stepwise(x, b, a))
  }
  activate_folded_on_portable(x, b, a)
}

activate_folded_node_forward <- function(ctx, x, b, a) {
  result <- detached(run_kernel(activate_folded_kernel(x, b, a, TRUE), "activate_folded_kernel"))
  sources <- sources_of(x = x, b = b)
  ctx$save_for_backward(x = x, b = b, kept = list(a = a, sources = sources))
  release_inputs(ctx)
  result
}

activate_folded_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- activate_folded_grads(grad, saved[["x"]], saved[["b"]], saved[["a"]], needs$x, needs$b)
  stats::setNames(grads, c("x", "b"))
}

# Run `activate_folded`, with a graph node if one is needed.
activate_folded_node <- function(x, b, a) {
  if (!is_tracked(x, b)) {
    return(run_kernel(activate_folded_kernel(x, b, a, FALSE), "activate_folded_kernel"))
  }
  apply_node(activate_folded_node_forward, activate_folded_node_backward, list(x = x, b = b, a = a))
}

# Stock's own graph nodes, where one of ours costs more than the passes that it saves.
activate_folded_on_stock_node <- function(x, b, a) {
  stock_steps(x, b, a)
}

# The same for an activation that gives one result at two inputs, and so saves its input.
activate_folded <- function(x, b, a) {
  if (is_watched(x, b)) {
    return(activate_folded_on_portable(x, b, a))
  }
  choice <- node_choice()
  if (if (choice == "auto") stock_steps_pay(x, b, a) else choice == "stock_node") {
    return(activate_folded_on_stock_node(x, b, a))
  }
  activate_folded_node(x, b, a)
}

# The wanted gradients of `activate_folded`.
activate_folded_grads <- function(grad, x, b, a, want_x, want_b) {
  z <- if (want_x || want_b) biased(x, b, a$axis)
  dx <- if (want_x || want_b) gate(grad, identity(z), a)
  list(if (want_x) identity(dx), if (want_b) bias_gradient(identity(dx), a$axis))
}

# `gate` on any device, in ops that stock autograd can batch and differentiate.
gate_on_portable <- function(v, source, a) {
  run_script("gate_on_portable", v, source, activation_to_script(a))
}

# Stock's kernel for each step, all writing to the one new tensor.
gate_on_stepwise <- function(v, source, a) {
  run_script("gate_on_stepwise", v, source, activation_to_script(a))
}

# The value of `gate`, from the first row of the table that applies.
gate_kernel <- function(v, source, a, in_graph) {
  choice <- kernel_choice(v, source)
  if (choice %in% c("auto", "stepwise") && is_plain(v, source)) {
    return(gate_on_stepwise(v, source, a))
  }
  gate_on_portable(v, source, a)
}

gate_node_forward <- function(ctx, v, source, a) {
  result <- detached(run_kernel(gate_kernel(v, source, a, TRUE), "gate_kernel"))
  sources <- sources_of(v = v, source = source)
  ctx$save_for_backward(
    v = if (!is.null(sources$source)) v,
    source = source,
    kept = list(a = a, sources = sources)
  )
  release_inputs(ctx)
  result
}

gate_node_backward <- function(ctx, grad) {
  pass <- local_backward(grad)
  saved <- ctx$saved_variables
  saved <- c(saved, saved$kept)
  needs <- wanted(saved$sources, pass)
  grads <- gate_grads(grad, saved[["v"]], saved[["source"]], saved[["a"]], needs$v, needs$source)
  stats::setNames(grads, c("v", "source"))
}

# Run `gate`, with a graph node if one is needed.
gate_node <- function(v, source, a) {
  if (!is_tracked(v, source)) {
    return(run_kernel(gate_kernel(v, source, a, FALSE), "gate_kernel"))
  }
  apply_node(gate_node_forward, gate_node_backward, list(v = v, source = source, a = a))
}

# `v` times the slope at `source`, which is the result, or a folded activation's input.
gate <- function(v, source, a) {
  if (is_watched(v, source)) {
    return(gate_on_portable(v, source, a))
  }
  gate_node(v, source, a)
}

# The wanted gradients of `gate`.
gate_grads <- function(grad, v, source, a, want_v, want_source) {
  want_source <- want_source && !is_piecewise_linear(a$act)
  y <- if (want_source) {
    (if (a$is_folded && a$clamps) activate_folded(source$detach(), NULL, a) else source$detach())
  }
  unclamped <- if (want_source) (if (a$clamps) gate(v, identity(y), clamp_alone(a)) else v)
  list(
    if (want_v) gate(grad, source, a),
    if (want_source) slope_change(grad * identity(unclamped), source, a$act, a$gain)
  )
}
