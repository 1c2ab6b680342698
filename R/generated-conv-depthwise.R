# Generated from spec/conv/depthwise.py by `python -m opgen`. Do not edit.
#
# The "depthwise" kernel: every channel of every sample as a group of its own.
#
# oneDNN's depthwise kernel is vectorised over groups, so folding the batch into them fills the
# vectors when channels are few. The filter's gradient has no such kernel past three taps. It is a
# forward convolution of each tile of the input with its own tile of the output's gradient.

# The float32 values in the widest vector register.
lanes <- 16

# Whether the adjoint is an ordinary convolution with the mirrored filter.
can_mirror <- function(g) {
  span <- kernel_span(slice_of(g$weight_shape, space), g$dilation)
  all(on_zipped(function(s, p, k) s == 1 & p < k, g$stride, g$padding, span))
}
