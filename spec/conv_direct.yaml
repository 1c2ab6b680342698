doc: The convolution and its adjoints, each as one call of a stock kernel.

helpers:
  direct_conv:
    doc: The convolution.
    args: {x: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      return torch.convolution(
          x, w, b, g.stride, g.padding, g.dilation, False, repeat(0, len(g.stride)), g.groups
      )

  direct_conv_dx:
    doc: The adjoint in the input.
    args: {gy: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      return torch.convolution(
          gy, w, b, g.stride, g.padding, g.dilation, True, g.remainder, g.groups
      )

  direct_conv_dw:
    doc: The adjoint in the filter.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      # The kernel reads only the shape of this filter.
      w = x.new_empty([gy.channels, x.channels // g.groups, *g.kernel_size])
      return stock_conv_grads(gy, x, w, False, [False, True, False], g)[1]

  stock_conv_grads:
    doc: The wanted gradients of input, filter and bias, from one kernel call.
    args: {grad: Image, x: Image, w: Filter, transposed: bool, wanted: bools, g: Geometry}
    returns: tuple[tensor, tensor, tensor]
    body: |
      extra = g.remainder if transposed else repeat(0, len(g.stride))
      return torch.convolution_backward(
          grad, x, w, [grad.channels], g.stride, g.padding, g.dilation,
          transposed, extra, g.groups, wanted,
      )

  joint_conv_grads:
    doc: The gradients of input and filter, and of the bias if it is wanted.
    args: {grad: Image, x: Image, w: Filter, transposed: bool, want_b: bool, g: Geometry}
    returns: tuple[tensor, tensor, tensor | None]
    body: |
      dx, dw, db = stock_conv_grads(grad, x, w, transposed, [True, True, want_b], g)
      return dx, dw, db if want_b else None
