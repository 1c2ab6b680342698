# Generated from spec/conv_depthwise.yaml by `python -m opgen`. Do not edit.
#
# The "depthwise" route: every channel of every sample as a group of its own.
#
# oneDNN's depthwise kernel is vectorised over groups. Folding the batch into
# them fills the vectors when channels are few. It also turns the filter's
# gradient, which has no good kernel, into a forward convolution of each input
# plane with its own output gradient.

# Whether oneDNN has a good kernel for the filter's gradient, in whole vectors of channels.
suits_stock_depthwise <- function(g) {
  plain <- all(g$dilation == 1) && all(g$padding <= g$kernel_size %/% 2)
  plain && length(g$stride) < 3 && rev(g$kernel_size)[[1]] <= 3 && g$groups %% (lanes %/% 2) == 0
}
