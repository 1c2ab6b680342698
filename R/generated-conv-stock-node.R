# Generated from spec/conv/stock_node.py by `python -m opgen`. Do not edit.
#
# The "stock_node" row.
#
# Stock's node has every derivative only where the stride divides the padded input evenly. Otherwise
# it raises at order 3 if it is transposed, and at order 5 if not.

# Whether the stride reaches the last padded pixel.
is_even <- function(g) {
  max(g$remainder) == 0
}

# Stock's convolution. Unless ours can take over, it is given only the pixels that it reads.
even_conv <- function(x, w, b, g) {
  padding <- g$padding
  if (!is_even(g) && !can_hand_over()) {
    after <- g$padding - g$remainder
    x <- torch::nnf_pad(x, edge_list(g$padding, after))
    padding <- rep(0, length(g$stride))
  }
  stock_conv(x, w, b, g$stride, padding, g$dilation, g$transposed, g$remainder, g$groups)
}
