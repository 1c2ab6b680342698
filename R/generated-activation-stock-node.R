# Generated from spec/activation/stock_node.py by `python -m opgen`. Do not edit.
#
# The "stock_node" kernel: the activation in steps that stock autograd records.

# Whether the clamp, if any, follows a slope that keeps a NaN. Stock's own may drop it.
stock_steps_serve <- function(a) {
  !a$clamps || a$act %in% c("tanh", "sigmoid", "softplus", "swish")
}

# Whether there is too little to fuse. No size decides this, since the nodes save differently.
#
# Stock has one kernel for a smooth slope's change, where our rule takes several passes.
stock_steps_pay <- function(x, a) {
  is_smooth <- !is_piecewise_linear(a$act)
  has_slow_nodes() || (is_on_cpu(x) && is_smooth && (a$act == "swish" || !a$clamps))
}

# The activation alone.
stock_curve <- function(z, a) {
  if (a$act == "lrelu") {
    return(torch::nnf_leaky_relu(z, a$alpha))
  }
  if (a$act == "tanh") {
    return(z$tanh())
  }
  if (a$act == "sigmoid") {
    return(z$sigmoid())
  }
  if (a$act == "elu") {
    return(torch::nnf_elu(z))
  }
  if (a$act == "selu") {
    return(torch::nnf_selu(z))
  }
  if (a$act == "softplus") {
    return(torch::nnf_softplus(z, 1.0, softplus_is_linear))
  }
  torch::nnf_silu(z)
}

# The result. Unlike `clamp`, `hardtanh` has no slope on the limit itself.
stock_steps <- function(x, b, a) {
  if (is_piecewise_linear(a$act) && !a$is_folded) {
    # The gain can go first, and then all steps write to one tensor, which is all that is saved.
    z <- if (is.null(b)) x * a$gain else biased(x, b, a$axis)
    z <- if (is.null(b) || a$gain == 1) z else z$mul_(a$gain)
    if (a$act == "relu") {
      return(torch::nnf_relu(z, TRUE))
    }
    return(torch::nnf_leaky_relu(z, a$alpha, TRUE))
  }
  y <- stock_curve(biased(x, b, a$axis), a)
  y <- if (a$gain == 1) y else y * a$gain
  if (a$clamps) torch::nnf_hardtanh(y, -a$clamp, a$clamp) else y
}
