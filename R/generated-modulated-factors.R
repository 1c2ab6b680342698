# Generated from spec/modulated/factors.py by `python -m opgen`. Do not edit.
#
# The factors before and after the shared convolution, in ops that stock autograd records.

# What demodulation adds to a sum of squares, and its square root.
epsilon <- 1e-08

least_norm <- 0.0001

# A weight that starts at zero must not shrink the image until its own gradient underflows.
least_peak <- 0.03125

# A tensor in the precision that an image is summed in.
as_wide <- function(value, x) {
  if (is_half(x)) to_float32(value) else tensor_type_as(value, x)
}

# One over the norm of each sample's weights for each output channel.
demodulation <- function(squares, s) {
  if (is_autocasting(s)) {
    # Autocast would take a matrix product in half precision, where squares overflow.
    return(((s$square()$unsqueeze(2) * squares)$sum(r_axis(2)) + epsilon)$rsqrt())
  }
  (torch::nnf_linear(s$square(), squares) + epsilon)$rsqrt()
}

# The largest magnitude in each row, as a constant column.
row_limits <- function(rows, least) {
  rows$detach()$abs()$amax(r_axis(1), keepdim = TRUE)$clamp(min = least)
}

# The shared weight, the factors on the image, and any on the result.
#
# For float16, constants move from the first two to the third. Then no factor on the image is
# above 1 and none on the result is below it, so no step is larger than both of its ends. The
# constants cancel, and need no derivative.
factors_for <- function(x, weight, styles, gain, demodulate) {
  w <- as_wide(weight, x)
  plain <- as_wide(styles, x)
  s <- if (is.null(gain)) plain else plain * as_wide(gain, x)
  is_narrow <- dtype_of(x) == "float16"
  if (!demodulate) {
    if (!is_narrow) {
      return(list(tensor_type_as(w, x), s, NULL))
    }
    # The factor on the result scales its gradient too, so it is the least that will do.
    peak <- row_limits(w$reshape(c(1, -1)), least_peak)
    s <- s * peak
    limits <- row_limits(s, 1.0)
    return(list(tensor_type_as(w / peak, x), s / limits, limits$expand(c(-1, shape_of(w)[[1]]))))
  }
  squares <- w$square()$sum(r_axis(c(2, 3)))
  d <- demodulation(squares, plain)
  if (!is_narrow) {
    return(list(tensor_type_as(w, x), s, d))
  }
  of_w <- squares$detach()$sum(r_axis(1))$sqrt()$clamp(min = least_norm)
  of_s <- row_limits(plain, least_norm)
  if (!is.null(gain)) {
    of_s <- of_s * row_limits(s / of_s, 1.0)
  }
  list(tensor_type_as(w / of_w$reshape(c(-1, 1, 1, 1)), x), s / of_s, d * (of_s * of_w))
}

# The convolution's result, with its factors and its noise.
finished <- function(y, d, noise, shares_noise) {
  if (!is.null(d) && !is.null(noise) && shares_noise) {
    return(channel_scale(y, d, as_wide(noise, y)))
  }
  y <- if (is.null(d)) y else channel_scale(y, d, NULL)
  if (is.null(noise)) y else y + tensor_type_as(noise, y)
}
