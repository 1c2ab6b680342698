# Generated from spec/conv_direct.yaml by `python -m opgen`. Do not edit.
#
# The convolution and its adjoints, each as one call of a stock kernel.

# The convolution.
direct_conv <- function(x, w, b, g) {
  stock_convolution(
    x, w, b, g$stride, g$padding, g$dilation, FALSE, rep(0, length(g$stride)), g$groups
  )
}

# The adjoint in the input.
direct_conv_dx <- function(gy, w, b, g) {
  stock_convolution(gy, w, b, g$stride, g$padding, g$dilation, TRUE, g$remainder, g$groups)
}
