# What a no-weight-gradients block does to a backward pass.

# A view of a weight, through which a block lets no gradient from stock's nodes pass.
as_weight <- function(w) {
  if (!is_tracked(w)) {
    return(w)
  }
  note_step(weight_view(w), weight_view, list(w))
}

weight_view <- function(w) {
  note_weight(w)
  views$values <- views$values + prod(shape_of(w))
  if (views$values > most_waiting_values || length(views$waiting) >= most_waiting_views) {
    hook_views()
  }
  view <- view_of(w)
  views$waiting <- c(views$waiting, list(view))
  if (weight_gradients_disabled()) hook_views()
  view
}

# A hook interrupts the engine for as long as a small layer takes, so a view gets one only when a
# block begins, or when it has waited so long that its graph is probably gone. Views that wait
# through many steps would fragment the heap.
views <- new.env(parent = emptyenv())
views$values <- 0
most_waiting_values <- 2^22
most_waiting_views <- 32

hook_views <- function() {
  lapply(views$waiting, add_hook, drop_in_block)
  views$waiting <- NULL
  views$values <- 0
}

drop_in_block <- function(grad) {
  if (weight_gradients_disabled() && skips_weights(running_pass())) {
    return(torch::torch_zeros_like(grad))
  }
  grad
}

# The leaves that have served as weights, held weakly, and the last pass that looked at them.
weights <- new.env(parent = emptyenv())
weights$leaves <- new.env(parent = emptyenv())
weights$sweep_at <- 1024

note_weight <- function(w) {
  key <- rlang::obj_address(w)
  known <- weights$leaves[[key]]
  if ((is.null(known) || is.null(rlang::wref_key(known))) && is_leaf(w) && requires_grad(w)) {
    if (length(weights$leaves) >= weights$sweep_at) {
      weights$sweep_at <- 2 * length(live_weights()) + 1024
    }
    weights$leaves[[key]] <- rlang::new_weakref(w)
  }
}

live_weights <- function() {
  leaves <- eapply(weights$leaves, rlang::wref_key)
  is_gone <- vapply(leaves, is.null, logical(1))
  rm(list = names(leaves)[is_gone], envir = weights$leaves)
  leaves[!is_gone]
}

# Whether a pass skips weights. One that names its inputs does not, so its results are exact.
#
# Torch turns a skipped gradient into zeros, on which an optimiser still acts. So when the pass
# ends, a weight that had no gradient before it, and has only zeros, goes back to having none.
skips_weights <- function(pass) {
  skips <- length(pass$inputs) == 0 && weight_gradients_disabled()
  if (skips && !is.null(pass$frame) && !identical(weights$pass, pass$frame)) {
    weights$pass <- pass$frame
    bare <- Filter(function(w) torch::is_undefined_tensor(w$grad), live_weights())
    withr::defer(drop_zero_gradients(bare), envir = pass$frame)
  }
  skips
}

drop_zero_gradients <- function(leaves) {
  weights$pass <- NULL
  for (w in leaves) {
    if (!torch::is_undefined_tensor(w$grad) && !(w$grad != 0)$any()$item()) {
      w$grad <- torch::torch_empty(0)$grad
    }
  }
}
