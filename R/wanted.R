# Which of a node's gradients a backward pass can use. R's engine does not tell a custom node, and
# nodes cannot be compared, so this goes by shapes, and computes a gradient where it is in doubt.

# Nodes whose result has every axis of their inputs, in some order.
axis_keeping_nodes <- c(
  paste0(c("Add", "Sub", "Mul", "Div"), "Backward", rep(0:1, each = 4)),
  paste0(c("Alias", "Clone", "Flip", "Neg", "Permute", "ToCopy", "Transpose"), "Backward0"),
  "torch::autograd::AccumulateGrad"
)
longest_history <- 12

# Where each tensor came from: its shape, and its node unless it is a leaf.
sources_of <- function(tensors) {
  lapply(tensors, function(x) list(shape = shape_of(x), node = if (!is_leaf(x)) node_of(x)))
}

# For each tensor of a node, whether its gradient is wanted.
wanted <- function(plan, sources, pass) {
  wants <- plan$needs
  if (length(pass$inputs) > 0) {
    wants[wants] <- vapply(sources, may_lead_to, logical(1), lapply(pass$inputs, shape_of))
  } else if (!is.null(plan$weight) && skips_weights(pass)) {
    wants[[plan$weight]] <- FALSE
  }
  wants
}

# Whether a tensor may be, or may have been computed from, one that has one of these shapes.
may_lead_to <- function(source, shapes) {
  if (is.null(source$node)) {
    return(any(vapply(shapes, identical, logical(1), source$shape)))
  }
  any(vapply(shapes, has_axes_among, logical(1), source$shape)) || !keeps_axes(source$node)
}

has_axes_among <- function(shape, whole) {
  all(vapply(shape[shape != 1], function(n) sum(shape == n) <= sum(whole == n), logical(1)))
}

# Whether a node's whole history is short, and never sums, indexes or reshapes.
keeps_axes <- function(node) {
  pending <- list(node)
  for (step in seq_len(longest_history)) {
    if (!node_name(pending[[1]]) %in% axis_keeping_nodes) {
      return(FALSE)
    }
    pending <- c(pending[-1], next_nodes(pending[[1]]))
    if (length(pending) == 0) {
      return(TRUE)
    }
  }
  FALSE
}
