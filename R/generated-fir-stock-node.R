# Generated from spec/fir/stock_node.py by `python -m opgen`. Do not edit.
#
# The "stock_node" row: a fixed 2-D filter as one depthwise convolution, with that op's node.

# The axes of the resampling or, if that upsamples, of its adjoint.
strided_axes <- function(r) {
  if (r$y$up * r$x$up == 1) list(r$y, r$x) else list(turned(r$y), turned(r$x))
}

# The padding of that strided convolution.
margins <- function(r) {
  map_each("list", function(a) c(a$before, reach(a) - a$size - a$before), strided_axes(r))
}

# Whether a convolution on a CPU gives the result in its dtype, and crops nothing.
is_one_convolution <- function(x, f, r) {
  if (is.null(f) || rank_of(f) == 1 || is_tracked(f) || is_autocasting()) {
    return(FALSE)
  }
  if (!is_on_cpu(x) || count_of(x) == 0 || dtype_of(x) != "float32") {
    return(FALSE)
  }
  all(map_each("logical", function(a) a$up == 1, strided_axes(r))) &&
    all(map_each("logical", function(ends) min(nonempty(ends)) >= 0, margins(r)))
}

# The filter for each channel.
as_weights <- function(f, flips, r) {
  taps <- if (flips) identity(f)$flip(r_axis(c(0, 1))) else identity(f)
  (taps * r$gain)$expand(c(r$channels, 1, r$y$taps, r$x$taps))$contiguous()
}
