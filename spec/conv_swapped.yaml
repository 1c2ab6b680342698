doc: |
  The "swapped" route: a 3-D filter's gradient as a forward convolution.

  oneDNN's kernel for it may unfold the input once for each tap, 27 times for
  the smallest cube. With batch and channels swapped, the output's gradient is
  a filter for the forward kernel, which unfolds nothing.

constants:
  SWAPPED_BANDS:
    value: 3
    doc: The swap copies each operand twice. In this many bands, that is less than stock copies.

helpers:
  swapped_conv_dw:
    doc: The adjoint in the filter, summed over bands of rows. Stride and dilation trade places.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      inputs: Image = x.transpose(Image.batch, Image.channels)
      w = x.new_zeros([gy.channels, x.channels, *g.kernel_size])
      rows = g.output_size[0]
      for band in make_bands(1, rows, (rows - 1) // SWAPPED_BANDS + 1):
          each = band_geometry(band, g)
          part = direct_conv(
              window(inputs, [band.row * g.stride[0] - g.padding[0]], each.input_size),
              gy.narrow(Image.size, band.row, band.rows).transpose(Image.batch, Image.channels), None,
              replace(each, stride=g.dilation, dilation=g.stride),
          )
          target, source = overlap(w, part.transpose(Image.batch, Image.channels), repeat(0, len(x.size)))
          target.add_(source)
      return w
