# A primitive's plan, and the graph node that carries it out. Python's autograd.py is its twin.

# Whether autograd records an op on these tensors. A custom function would do so even inside
# `with_no_grad()`.
is_tracked <- function(...) {
  if (is_grad_enabled()) {
    for (x in list(...)) {
      if (!is.null(x) && requires_grad(x)) {
        return(TRUE)
      }
    }
  }
  FALSE
}

# Whether stock's node serves is quicker to ask than to look up, so only other calls have a plan.
run_primitive <- function(primitive, tensors, settings) {
  weight <- weight_name(primitive, tensors, settings)
  if (!is.null(weight)) note_weight(tensors[[weight]])
  choose_node <- primitive$choose_node
  stock_node <- if (!is.null(choose_node)) do.call(choose_node, c(tensors, settings))
  if (!is.null(stock_node)) {
    if (!is.null(weight)) tensors[[weight]] <- gated_weight(tensors[[weight]])
    return(with_modes(is_grad_enabled(), do.call(stock_node, c(tensors, settings))))
  }
  plan <- planned(primitive$name, tensors, settings, function() {
    make_plan(primitive, tensors, settings)
  })
  if (is.null(plan$node)) {
    return(run_kernel(plan, tensors)[[1]])
  }
  suspendInterrupts(do.call(plan$node, c(tensors, list(plan = plan))))
}

# Which tensor of a call a no-weight-gradients block applies to, if any.
weight_name <- function(primitive, tensors, settings) {
  name <- primitive$weight[1]
  if (!is.null(name) && settings[[primitive$weight[[2]]]] && is_tracked(tensors[[name]])) name
}

# All that is decided for the calls that have one signature. It holds no tensor.
make_plan <- function(primitive, tensors, settings) {
  ask <- function(part) {
    if (!is.null(primitive[[part]])) do.call(primitive[[part]], c(tensors, settings))
  }
  plan <- list2env(list(primitive = primitive, settings = settings), parent = emptyenv())
  plan$kernel <- ask("choose")
  if (do.call(is_tracked, tensors)) {
    plan$weight <- weight_name(primitive, tensors, settings)
    plan$known <- c(unname(settings), ask("facts"))
    plan$needs <- replace(vapply(tensors, is_tracked, logical(1)), as.logical(ask("skips")), FALSE)
    plan$saved <- names(Filter(function(users) any(plan$needs[users]), primitive$saved))
    plan$node <- node_function(primitive)
  }
  plan
}

nodes <- new.env(parent = emptyenv())

node_function <- function(primitive, backward = node_backward) {
  if (is.null(nodes[[primitive$name]])) {
    nodes[[primitive$name]] <- torch::autograd_function(primitive$forward, backward)
  }
  nodes[[primitive$name]]
}

# The named outputs of a plan's kernel, run outside autograd and in the dtypes that it is given.
run_kernel <- function(plan, tensors) {
  outputs <- with_modes(FALSE, do.call(plan$kernel, c(tensors, plan$settings)))
  keeps <- plan$primitive$keeps
  if (is.null(keeps)) list(result = outputs) else stats::setNames(outputs, c("result", keeps))
}

node_forward <- function(ctx, tensors, plan) {
  outputs <- run_kernel(plan, tensors)
  outputs$result <- outputs$result$detach()
  # Torch's cost grows with each item that is saved, so all but the tensors go as one.
  kept <- list(plan = plan, sources = sources_of(tensors[plan$needs]))
  do.call(ctx$save_for_backward, c(c(tensors, outputs)[plan$saved], list(kept = kept)))
  release_inputs(ctx)
  outputs$result
}

node_backward <- function(ctx, grad) {
  pass <- running_pass()
  hold_interrupts(pass$frame)
  collect_gradients(grad)
  with_modes(pass$create_graph, node_gradients(ctx$saved_variables, grad, pass))
}

node_gradients <- function(saved, grad, pass) {
  plan <- saved$kept$plan
  primitive <- plan$primitive
  wants <- wanted(plan, saved$kept$sources, pass)
  tensors <- c(list(grad), unname(saved[names(primitive$saved)]))
  others <- c(plan$known, unname(wants))
  rules <- if (!pass$create_graph && !is.null(primitive$choose_joint)) {
    planned(c(primitive$name, "joint"), tensors, others, function() {
      do.call(primitive$choose_joint, c(tensors, others))
    })
  }
  grads <- do.call(if (is.null(rules)) primitive$grads else rules, c(tensors, others))
  stats::setNames(grads, names(wants))
}

# Run code in a grad mode and without autocast. Ctrl-C waits for the end, since it would otherwise
# stop the modes from being put back.
with_modes <- function(has_grad, code) {
  suspendInterrupts(switch_modes(has_grad, code))
}

switch_modes <- function(has_grad, code) {
  if (has_grad != is_grad_enabled()) {
    on.exit(torch::autograd_set_grad_mode(!has_grad))
    torch::autograd_set_grad_mode(has_grad)
  }
  for (type in if (is_autocasting()) c("cpu", "cuda")) {
    torch::local_autocast(type, enabled = FALSE)
  }
  code
}

garbage <- new.env(parent = emptyenv())
garbage$values <- 0
most_garbage <- 2^23

# A gradient that passes through R stays allocated until a garbage collection, where stock's is
# freed at once. A minor collection costs less than mapping this much fresh memory. On a GPU it
# would not, and there torch's own allocator asks for one when it runs short.
collect_gradients <- function(grad) {
  if (garbage$values > most_garbage) {
    garbage$values <- 0
    if (device_of(grad) == "cpu") gc(full = FALSE)
  }
  garbage$values <- garbage$values + prod(shape_of(grad))
}
