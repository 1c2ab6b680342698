# Generated from spec/fir/filters.py by `python -m opgen`. Do not edit.
#
# A filter's preparation and its derivatives, in ops that stock autograd differentiates.

# From this many taps, two passes are the usual choice.
separable_taps <- 8

# The outer product of two vectors.
outer <- function(column, row) {
  column$unsqueeze(2) * row
}

# Check a call of `setup_filter`, and say whether its result is a vector.
stays_separable <- function(f, separable, gain) {
  check_real(f, "f")
  if (rank_of(f) > 0) {
    check_filter_shape(shape_of(f), "f")
  }
  stays <- if (is.null(separable)) rank_of(f) == 1 && count_of(f) >= separable_taps else separable
  if (stays) {
    check_separable_shape(shape_of(f))
    check_separable_gain(gain)
  }
  stays
}

# The result of `setup_filter`.
prepared <- function(f, separable, normalize, flip, gain) {
  if (rank_of(f) < 2) {
    f <- f$reshape(c(-1))
    f <- if (separable) f else outer(f, f)
  }
  axes <- c(count_range(rank_of(f)))
  f <- if (normalize) f / f$sum(r_axis(axes)) else f
  f <- if (flip) f$flip(r_axis(axes)) else f
  f * (if (separable) in_domain(sqrt(gain)) else gain)
}

# A filter in the precision that an image is summed in.
filter_for <- function(f, x) {
  if (is.null(f)) {
    return(f)
  }
  if (is_half(x)) to_float32(f) else tensor_type_as(f, x)
}

# A filter's gradient, from that of the 2-D filter that it stands for.
filter_gradient <- function(df, f) {
  if (rank_of(f) == 2) df else ((df + torch::torch_movedim(df, 1, 2)) * f)$sum(r_axis(1))
}
