# Generated from spec/conv/stock_node.py by `python -m opgen`. Do not edit.
#
# The "stock_node" row.
#
# Where the stride leaves padded pixels over, stock's mixed derivatives in input and filter raise an
# error: at order 3 if the layer is transposed, and at order 5 if not.

# Whether the stride is even, or no derivative can be a mixed one.
stock_has_every_order <- function(x, w, g) {
  max(g$remainder) == 0 || !(is_tracked(x) && is_tracked(w))
}

# Stock's convolution. Unless ours can take over, an uneven stride is first made even.
even_conv <- function(x, w, b, g) {
  padding <- g$padding
  if (!stock_has_every_order(x, w, g) && !can_hand_over()) {
    after <- g$padding - g$remainder
    x <- torch::nnf_pad(x, edge_list(g$padding, after))
    padding <- rep(0, length(g$stride))
  }
  stock_conv(x, w, b, g$stride, padding, g$dilation, g$transposed, g$remainder, g$groups)
}
