# Generated from spec/activation/curves.py by `python -m opgen`. Do not edit.
#
# Each activation's value and slope at one point.

# With these, SELU keeps a mean of 0 and a variance of 1.
selu_scale <- 1.0507009873554805

selu_depth <- 1.6732632423543772

# An activation. No branch overflows, even where it is not taken.
curve <- function(z, act, alpha) {
  if (act == "linear") {
    return(z)
  }
  if (act == "relu") {
    return(tensor_where(z$le(0.0), 0.0, z))
  }
  if (act == "lrelu") {
    return(tensor_where(z$gt(0.0), z, z * alpha))
  }
  if (act == "tanh") {
    return(z$tanh())
  }
  if (act == "sigmoid") {
    return(z$sigmoid())
  }
  if (act == "swish") {
    return(z * z$sigmoid())
  }
  low <- tensor_where(z$gt(0.0), z$neg(), z)
  if (act == "softplus") {
    return(tensor_where(z$gt(0.0), z, 0.0) + low$exp()$log1p())
  }
  if (act == "elu") {
    return(tensor_where(z$gt(0.0), z, low$expm1()))
  }
  tensor_where(z$gt(0.0), z, low$expm1() * selu_depth) * selu_scale
}

# An activation with its gain and clamp.
response <- function(z, act, alpha, gain, clamps, clamp) {
  y <- curve(z, act, alpha) * gain
  if (clamps) y$clamp(-clamp, clamp) else y
}
