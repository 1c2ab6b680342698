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
  if (is_parameter(w)) w else node_function(weight_gate, weight_gate$backward)(w)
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
  if (is.null(known) || is.null(rlang::wref_key(known$ref))) {
    if (length(weights$leaves) >= weights$sweep_at) {
      weights$sweep_at <- 2 * length(live_weights()) + 1024
    }
    known <- weights$leaves[[key]] <- list2env(list(ref = rlang::new_weakref(w)), NULL, emptyenv())
  }
  set_hook(known, w, weight_gradients_disabled())
}

# The weights that are still there, by their keys.
live_weights <- function() {
  leaves <- eapply(weights$leaves, function(known) rlang::wref_key(known$ref))
  is_gone <- vapply(leaves, is.null, logical(1))
  rm(list = names(leaves)[is_gone], envir = weights$leaves)
  leaves[!is_gone]
}

set_hooks <- function(is_on) {
  leaves <- live_weights()
  for (key in names(leaves)) set_hook(weights$leaves[[key]], leaves[[key]], is_on)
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
    bare <- Filter(function(w) torch::is_undefined_tensor(w$grad), live_weights())
    withr::defer(drop_gradients(bare), envir = pass$frame)
  }
  skips
}

drop_gradients <- function(leaves) {
  weights$pass <- NULL
  for (w in leaves) {
    w$grad <- torch::torch_empty(0)$grad
  }
}
