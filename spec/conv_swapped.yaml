doc: |
  The "swapped" route: a filter's gradient as a forward convolution.

  In 3-D, and for a single input channel, oneDNN's kernel for it may unfold the
  input once for each tap. With batch and channels swapped, the output's gradient
  is a filter for the forward kernel, which unfolds nothing.

constants:
  SWAPPED_BANDS:
    value: 3
    doc: The swap copies each operand twice. In this many bands or more, that is less than stock.
  SWAPPED_UNFOLDED:
    value: 524288
    doc: Below this many unfolded values, the bands' calls cost more than the unfolding.

helpers:
  gains_from_swapping:
    doc: Whether oneDNN would unfold enough to make the swap pay.
    args: {batch: int, depth: int, filters: int, g: Geometry}
    returns: bool
    body: |
      unfolds = len(g.stride) == 3 or (depth == 1 and filters >= LANES and len(g.stride) == 2 and g.output_size[-1] <= WIDEST_FILTER)
      taps = prod(g.kernel_size)
      return unfolds and g.groups == 1 and taps > 1 and batch * depth * taps * prod(g.output_size) >= SWAPPED_UNFOLDED

  swapped_conv_dw:
    doc: The adjoint in the filter, summed over bands of rows. Stride and dilation trade places.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      inputs = x.transpose(Image.batch, Image.channels)
      swapped = replace(g, stride=g.dilation, dilation=g.stride, padding=repeat(0, len(x.size)))
      w = x.new_zeros([gy.channels, x.channels, *g.kernel_size])
      rows = g.output_size[0]
      count = max(SWAPPED_BANDS, max(x.numel(), gy.numel()) // g.piece)
      for band in make_bands(1, rows, (rows - 1) // count + 1):
          filters: Image = gy.narrow(Image.size, band.row, band.rows).transpose(Image.batch, Image.channels)
          start = [band.row * g.stride[0], *repeat(0, len(x.size) - 1)] - g.padding
          reached = window(inputs, start, (filters.size - 1) * g.stride + kernel_span(g.kernel_size, g.dilation))
          w.add_(direct_conv(reached, filters, None, swapped).transpose(Image.batch, Image.channels))
      return w
