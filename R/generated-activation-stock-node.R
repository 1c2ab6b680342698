# Generated from spec/activation/stock_node.py by `python -m opgen`. Do not edit.
#
# The "stock_node" row: the activation in steps that stock autograd records.

# Whether there is too little to fuse.
#
# Stock has one kernel for a smooth slope's change, where our rule takes several passes.
stock_steps_pay <- function(x, b, a) {
  most <- if (a$clamps && !has_slow_nodes()) small else node_values
  if ((is_on_cpu(x) || has_slow_nodes()) && count_of(x) < most) {
    return(TRUE)
  }
  if (!is_on_cpu(x) || !is_tracked(x, b)) {
    return(FALSE)
  }
  a$act == "swish" || (!a$clamps && (a$gain == 1 || !is_piecewise_linear(a$act)))
}

# The activation alone.
stock_curve <- function(z, a) {
  if (a$act == "relu") {
    return(z$relu())
  }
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
  if (a$act == "swish") torch::nnf_silu(z) else z
}

# The result. Unlike `clamp`, `hardtanh` has no slope on the limit itself.
stock_steps <- function(x, b, a) {
  y <- stock_curve(biased(x, b, a$axis), a)
  y <- if (a$gain == 1) y else y * a$gain
  if (a$clamps) torch::nnf_hardtanh(y, -a$clamp, a$clamp) else y
}
