doc: |
  The "pointwise" route: a 1x1 layer as matrix products.

  A channels-first sample is already a matrix of channels by pixels, so nothing
  has to change layout.

tensors:
  Matrices: batch group row column

helpers:
  as_matrices:
    doc: One matrix of channels by pixels for each sample and group.
    args: {x: Image, g: Geometry}
    returns: Matrices
    body: |
      return x.reshape([x.batch, g.groups, x.channels // g.groups, prod(x.size)]).contiguous()

  filter_matrices:
    doc: One matrix of filters by depth for each group.
    args: {w: Filter, g: Geometry}
    returns: Matrices
    body: return w.reshape([1, g.groups, w.filters // g.groups, w.depth])

  pointwise_conv:
    doc: The convolution.
    args: {x: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      y = filter_matrices(w, g).matmul(as_matrices(x, g))
      return add_bias(y.reshape([x.batch, w.filters, *x.size]), b)

  pointwise_conv_dx:
    doc: The adjoint in the input.
    args: {gy: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      x = filter_matrices(w, g).transpose(Matrices.row, Matrices.column).matmul(as_matrices(gy, g))
      return add_bias(x.reshape([gy.batch, w.depth * g.groups, *gy.size]), b)

  pointwise_conv_dw:
    doc: The adjoint in the filter.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      pixels = as_matrices(x, g).transpose(Matrices.row, Matrices.column)
      w = as_matrices(gy, g).matmul(pixels).sum(Matrices.batch)
      return w.reshape([gy.channels, x.channels // g.groups, *g.kernel_size])
