doc: |
  The "swapped" route: a 3-D filter's gradient as a forward convolution.

  oneDNN's kernel for it may unfold the input once for each tap, 27 times for
  the smallest cube. With batch and channels swapped, the output's gradient is
  a filter for the forward kernel, which unfolds nothing.

helpers:
  swapped_conv_dw:
    doc: The adjoint in the filter, for stride and dilation 1.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      w = direct_conv(
          x.transpose(Image.batch, Image.channels), gy.transpose(Image.batch, Image.channels), None, g
      )
      return w.transpose(Image.batch, Image.channels).contiguous()
