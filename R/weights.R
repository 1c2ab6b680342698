# What a no-weight-gradients block does to a backward pass.
#
# Our node leaves a weight's gradient out by itself. Behind stock's node, a parameter has a hook for
# as long as a block is open, and any other weight passes through a node that does nothing else.

needs_our_node <- function(w) {
  FALSE
}

weight_gate <- list(
  name = "weight gate",
  forward = function(ctx, w) {
    release_inputs(ctx)
    w$detach()
  },
  backward = function(ctx, grad) list(w = drop_in_block(grad))
)

# Any other leaf may be a passing handle to a tensor, which could be gone before a block begins.
gated_weight <- function(w) {
  if (is_parameter(w)) w else suspendInterrupts(node_function(weight_gate, weight_gate$backward)(w))
}

is_parameter <- function(x) {
  inherits(x, "nn_parameter") && is_leaf(x)
}

# The leaves that have served as weights, held weakly, and the last pass that looked at them.
weights <- new.env(parent = emptyenv())
weights$leaves <- new.env(parent = emptyenv())
weights$sweep_at <- 1024

note_weight <- function(w) {
  if (!is_leaf(w)) {
    return()
  }
  key <- rlang::obj_address(w)
  known <- weights$leaves[[key]]
  if (is.null(known) || is_freed(known)) {
    if (length(weights$leaves) >= weights$sweep_at) {
      forget_freed_weights()
      weights$sweep_at <- 2 * length(weights$leaves) + 1024
    }
    known <- weights$leaves[[key]] <- list2env(list(ref = rlang::new_weakref(w)), NULL, emptyenv())
  }
  set_hook(known, w, weight_gradients_disabled())
}

is_freed <- function(known) {
  is.null(rlang::wref_key(known$ref))
}

forget_freed_weights <- function() {
  rm(list = names(Filter(is_freed, as.list(weights$leaves))), envir = weights$leaves)
}

# What `f()` gives for a weight, or NULL if it has been freed. A weak reference still gives a tensor
# between a collection and its finalizers. Those free it even if it is in use again, at any moment.
with_weight <- function(known, f) {
  w <- rlang::wref_key(known$ref)
  if (!is.null(w)) tryCatch(f(w), error = function(e) if (!is_freed(known)) stop(e))
}

set_hooks <- function(is_on) {
  forget_freed_weights()
  for (known in as.list(weights$leaves)) with_weight(known, function(w) set_hook(known, w, is_on))
}

set_hook <- function(known, w, is_on) {
  if (is_on && is.null(known$hook) && requires_grad(w)) {
    known$hook <- add_hook(w, drop_in_block)
  } else if (!is_on && !is.null(known$hook)) {
    remove_hook(w, known$hook)
    known$hook <- NULL
  }
}

drop_in_block <- function(grad) {
  hold_interrupts(running_pass()$frame)
  drops <- weight_gradients_disabled() && skips_weights(running_pass())
  if (drops) torch::torch_zeros_like(grad) else grad
}

# Whether a pass skips weights. One that names its inputs does not, so its results are exact.
#
# Torch turns a skipped gradient into zeros, on which an optimiser still acts. So when the pass
# ends, a weight that had no gradient before it goes back to having none.
skips_weights <- function(pass) {
  skips <- length(pass$inputs) == 0 && weight_gradients_disabled()
  if (skips && !is.null(pass$frame) && !identical(weights$pass, pass$frame)) {
    weights$pass <- pass$frame
    bare <- Filter(lacks_gradient, as.list(weights$leaves))
    withr::defer(drop_gradients(bare), envir = pass$frame)
  }
  skips
}

lacks_gradient <- function(known) {
  isTRUE(with_weight(known, function(w) torch::is_undefined_tensor(w$grad)))
}

drop_gradients <- function(leaves) {
  weights$pass <- NULL
  for (known in leaves) {
    with_weight(known, function(w) w$grad <- torch::torch_empty(0)$grad)
  }
}
