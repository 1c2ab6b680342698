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

# The first kernel of `activate` that applies.
choose_activate <- function(x, b, a) {
  choice <- kernel_choice(x, b)
  if (choice %in% c("auto", "stepwise") && is_plain(x, b)) {
    return(activate_on_stepwise)
  }
  activate_on_portable
}

# Stock's own graph nodes, where one of ours costs more than the passes that it saves.
activate_on_stock_node <- function(x, b, a) {
  stock_steps(x, b, a)
}

# What stock autograd records in place of `activate`, if anything.
choose_activate_node <- function(x, b, a) {
  choice <- node_choice()
  if (
    (if (choice == "auto") stock_steps_pay(x, a) else choice == "stock_node") &&
      stock_steps_serve(a)
  ) {
    return(activate_on_stock_node)
  }
  NULL
}

# An activation of `x` plus a bias, whose slope can be read from its result.
activate <- function(x, b, a) {
  if (is_watched(x, b)) {
    return(activate_on_portable(x, b, a))
  }
  activate_node(x, b, a)
}

# The wanted gradients of `activate`.
activate_grads <- function(grad, result, a, want_x, want_b) {
  dx <- if (want_x || want_b) gate(grad, result, a)
  list(if (want_x) identity(dx), if (want_b) bias_gradient(identity(dx), a$axis))
}

# The first kernel of all gradients of `activate` that applies, if any does.
choose_activate_grads <- function(grad, result, a, want_x, want_b) {
  NULL
}

activate_node_forward <- function(ctx, x, b, plan) {
  node_forward(ctx, list(x = x, b = b), plan)
}

# What the runtime knows of `activate`.
activate_node_about <- list(
  name = "activation.primitives.activate",
  forward = activate_node_forward,
  choose = choose_activate,
  choose_node = choose_activate_node,
  grads = activate_grads,
  choose_joint = choose_activate_grads,
  saved = list(result = c("x", "b"))
)

# Runs `activate` by its plan, with a graph node if one is needed.
activate_node <- function(x, b, a) {
  run_primitive(activate_node_about, list(x = x, b = b), list(a = a))
}

# `activate_folded` on any device, in ops that stock autograd can batch and differentiate.
activate_folded_on_portable <- function(x, b, a) {
  run_script("activate_folded_on_portable", x, b, activation_to_script(a))
}

# Stock's kernel for each step, all writing to the one new tensor.
activate_folded_on_stepwise <- function(x, b, a) {
  run_script("activate_folded_on_stepwise", x, b, activation_to_script(a))
}

# The first kernel of `activate_folded` that applies.
choose_activate_folded <- function(x, b, a) {
  choice <- kernel_choice(x, b)
  if (choice %in% c("auto", "stepwise") && is_plain(x, b)) {
    return(activate_folded_on_stepwise)
  }
  activate_folded_on_portable
}

# Stock's own graph nodes, where one of ours costs more than the passes that it saves.
activate_folded_on_stock_node <- function(x, b, a) {
  stock_steps(x, b, a)
}

# What stock autograd records in place of `activate_folded`, if anything.
choose_activate_folded_node <- function(x, b, a) {
  choice <- node_choice()
  if (
    (if (choice == "auto") stock_steps_pay(x, a) else choice == "stock_node") &&
      stock_steps_serve(a)
  ) {
    return(activate_folded_on_stock_node)
  }
  NULL
}

# The same for an activation that saves its input.
activate_folded <- function(x, b, a) {
  if (is_watched(x, b)) {
    return(activate_folded_on_portable(x, b, a))
  }
  activate_folded_node(x, b, a)
}

# The wanted gradients of `activate_folded`.
activate_folded_grads <- function(grad, x, b, a, want_x, want_b) {
  z <- if (want_x || want_b) biased(x, b, a$axis)
  dx <- if (want_x || want_b) gate(grad, identity(z), a)
  list(if (want_x) identity(dx), if (want_b) bias_gradient(identity(dx), a$axis))
}

# The first kernel of all gradients of `activate_folded` that applies, if any does.
choose_activate_folded_grads <- function(grad, x, b, a, want_x, want_b) {
  NULL
}

activate_folded_node_forward <- function(ctx, x, b, plan) {
  node_forward(ctx, list(x = x, b = b), plan)
}

# What the runtime knows of `activate_folded`.
activate_folded_node_about <- list(
  name = "activation.primitives.activate_folded",
  forward = activate_folded_node_forward,
  choose = choose_activate_folded,
  choose_node = choose_activate_folded_node,
  grads = activate_folded_grads,
  choose_joint = choose_activate_folded_grads,
  saved = list(x = c("x", "b"), b = c("x", "b"))
)

# Runs `activate_folded` by its plan, with a graph node if one is needed.
activate_folded_node <- function(x, b, a) {
  run_primitive(activate_folded_node_about, list(x = x, b = b), list(a = a))
}

# `gate` on any device, in ops that stock autograd can batch and differentiate.
gate_on_portable <- function(v, source, a) {
  run_script("gate_on_portable", v, source, activation_to_script(a))
}

# Stock's kernel for each step, all writing to the one new tensor.
gate_on_stepwise <- function(v, source, a) {
  run_script("gate_on_stepwise", v, source, activation_to_script(a))
}

# The first kernel of `gate` that applies.
choose_gate <- function(v, source, a) {
  choice <- kernel_choice(v, source)
  if (choice %in% c("auto", "stepwise") && is_plain(v, source)) {
    return(gate_on_stepwise)
  }
  gate_on_portable
}

# `v` times the slope at `source`, which is the result, or a folded activation's input.
gate <- function(v, source, a) {
  if (is_watched(v, source)) {
    return(gate_on_portable(v, source, a))
  }
  gate_node(v, source, a)
}

# What the rules of `gate` need besides the settings and the saved tensors.
gate_facts <- function(v, source, a) {
  list(clamp_alone(a))
}

# Which tensors of `gate` get no gradient.
gate_skips <- function(v, source, a) {
  list(FALSE, a$act == "linear" || (is_piecewise_linear(a$act) && !a$is_folded))
}

# The wanted gradients of `gate`.
gate_grads <- function(grad, v, source, a, clamping, want_v, want_source) {
  y <- if (want_source) {
    (if (a$is_folded && a$clamps) activate_folded(source$detach(), NULL, a) else source$detach())
  }
  unclamped <- if (want_source) (if (a$clamps) gate(v, identity(y), clamping) else v)
  list(
    if (want_v) gate(grad, source, a),
    if (want_source) {
      (
        if (is_piecewise_linear(a$act)) {
          torch::torch_zeros_like(v)
        } else {
          slope_change(grad * identity(unclamped), source, a$act, a$gain)
        }
      )
    }
  )
}

# The first kernel of all gradients of `gate` that applies, if any does.
choose_gate_grads <- function(grad, v, source, a, clamping, want_v, want_source) {
  NULL
}

gate_node_forward <- function(ctx, v, source, plan) {
  node_forward(ctx, list(v = v, source = source), plan)
}

# What the runtime knows of `gate`.
gate_node_about <- list(
  name = "activation.primitives.gate",
  forward = gate_node_forward,
  choose = choose_gate,
  facts = gate_facts,
  skips = gate_skips,
  grads = gate_grads,
  choose_joint = choose_gate_grads,
  saved = list(v = c("source"), source = c("v", "source"))
)

# Runs `gate` by its plan, with a graph node if one is needed.
gate_node <- function(v, source, a) {
  run_primitive(gate_node_about, list(v = v, source = source), list(a = a))
}
