# Generated from spec/activation/rules.py by `python -m opgen`. Do not edit.
#
# How an activation's slope changes, in ops that stock autograd differentiates further.

# Whether an activation's slope is constant between its kinks.
is_piecewise_linear <- function(act) {
  act %in% c("linear", "relu", "lrelu")
}

# The activation whose slope is 1 inside the clamp, and 0 on it.
clamp_alone <- function(a) {
  update_record(a, act = "linear", gain = 1.0, is_folded = FALSE)
}

# `v` times the derivative of a smooth activation's slope in its source.
slope_change <- function(v, source, act, gain) {
  if (act == "tanh") {
    return((v * source)$mul_(-2 / nonzero(gain)))
  }
  if (act == "sigmoid") {
    return(v * (source * (-2 / nonzero(gain)))$add_(1.0))
  }
  if (act == "softplus") {
    return(v * (source * (-1 / nonzero(gain)))$exp())
  }
  if (act == "swish") {
    s <- source$sigmoid()
    rest <- s$neg()$add_(1.0)
    return(v * (rest - s)$mul_(source)$add_(2.0)$mul_(s)$mul_(rest)$mul_(gain))
  }
  v * source$lt(0.0)
}
