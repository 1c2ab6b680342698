# Generated from spec/activation/rules.py by `python -m opgen`. Do not edit.
#
# How an activation's slope changes, in ops that stock autograd differentiates further.

# What `gate` reads the slope from. Nothing flows back through one that is constant.
slope_source <- function(source, a) {
  if (a$act %in% c("linear", "relu", "lrelu")) source$detach() else source
}

# `v` times the derivative of a smooth activation's slope in its source.
slope_change <- function(v, source, a) {
  y <- source
  if (a$act == "tanh") {
    change <- (v * y)$mul_(-2 / a$gain)
  } else if (a$act == "sigmoid") {
    change <- v$addcmul(v, y * (-2 / a$gain))
  } else if (a$act == "softplus") {
    change <- v * (y / -a$gain)$exp()
  } else if (a$act == "swish") {
    s <- source$sigmoid()
    y <- source * s
    change <- v * (s * number_first(1, "-", s)) * (source + 2 - y * 2)$mul_(a$gain)
    y <- if (a$clamps) y * a$gain else y
  } else {
    change <- v$masked_fill(y$gt(0.0), 0.0)
  }
  if (a$clamps) change$masked_fill(y$abs()$ge(a$clamp), 0.0) else change
}
