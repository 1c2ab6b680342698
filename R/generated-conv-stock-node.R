# Generated from spec/conv/stock_node.py by `python -m opgen`. Do not edit.
#
# The "stock_node" kernel.

# Stock's convolution. An uneven stride is first made even.
even_conv <- function(x, w, b, g) {
  padding <- g$padding
  if (!stock_has_every_order(x, w, g)) {
    after <- on_zipped(function(p, r) p - r, g$padding, g$remainder)
    # This identity saves `x`, so that editing that in place raises, as it does on our node.
    x <- torch::nnf_leaky_relu(x, 1.0)
    x <- torch::nnf_pad(x, edge_list(g$padding, after))
    padding <- repeated(0, length(g$stride))
  }
  stock_conv(x, w, b, g$stride, padding, g$dilation, g$transposed, g$remainder, g$groups)
}
