doc: |
  The "depthwise" route: every channel of every sample as a group of its own.

  oneDNN's depthwise kernel is vectorised over groups. Folding the batch into
  them fills the vectors when channels are few. It also turns the filter's
  gradient, which has no good kernel, into a forward convolution of each input
  plane with its own output gradient.

constants:
  WIDEST_FILTER:
    value: 1024
    doc: oneDNN writes code for each tap of a filter's row, which for longer rows takes too long.

helpers:
  add_bias:
    doc: Add a bias to each channel, in place.
    args: {y: Image, b: tensor | None}
    returns: Image
    body: |
      if b is not None:
          y.add_(b.reshape([y.channels, *repeat(1, len(y.size))]))
      return y

  as_planes:
    doc: The batch as one sample of many channels.
    args: {x: Image}
    returns: Image
    body: return x.reshape([1, x.batch * x.channels, *x.size])

  planes_per_piece:
    doc: How many planes to run at a time, in whole vectors.
    args: {planes: int, g: Geometry}
    returns: int
    body: |
      if planes * prod(g.input_size) <= 2 * g.piece:
          return planes
      return LANES * even_share((planes - 1) // LANES + 1, g.piece // (LANES * prod(g.input_size)))

  suits_stock_depthwise:
    doc: Whether oneDNN has a good kernel for the filter's gradient, in whole vectors of channels.
    args: {g: Geometry}
    returns: bool
    body: |
      plain = all(g.dilation == 1) and all(g.padding <= g.kernel_size // 2)
      return plain and len(g.stride) < 3 and g.kernel_size[-1] <= 3 and g.groups % (LANES // 2) == 0

  gains_from_mirror:
    doc: |
      Whether the input's gradient is faster as a convolution with the mirrored filter.

      In 3-D, oneDNN has a depthwise kernel for the forward direction alone.
    args: {g: Geometry}
    returns: bool
    body: |
      fits = all(g.padding < kernel_span(g.kernel_size, g.dilation))
      return len(g.stride) == 3 and all(g.stride == 1) and fits

  gains_from_planes:
    doc: Whether the channels leave vectors part empty, or the tensors outgrow the cache.
    args: {x: Image, g: Geometry}
    returns: bool
    body: |
      part_empty = x.channels < LANES // 2 and x.batch > 1
      return part_empty or x.batch * x.channels * prod(g.input_size) >= g.large

  gains_from_plane_filters:
    doc: |
      Whether the filter's gradient is faster as a forward convolution.

      In channels-last, oneDNN has a good kernel for it up to 3 taps wide.
      In 3-D, a stride would make the swapped filter's taps too sparse.
    args: {x: Image, g: Geometry}
    returns: bool
    body: |
      if g.output_size[-1] > WIDEST_FILTER or (len(g.stride) == 3 and any(g.stride > 1)):
          return False
      return is_planar(x) or g.kernel_size[-1] > 3

  depthwise_piece:
    doc: The convolution of some planes, or its adjoint in the input.
    args: {x: Image, w: Filter, adjoint: bool, g: Geometry}
    returns: Image
    body: |
      each = replace(g, groups=x.channels)
      if adjoint and gains_from_mirror(g):
          mirrored = w.reshape([x.channels, -1]).flip([Ends.last]).reshape(w.shape)
          reach = kernel_span(g.kernel_size, g.dilation) - 1
          return direct_conv(x, mirrored, None, replace(each, padding=reach - g.padding))
      return direct_conv_dx(x, w, None, each) if adjoint else direct_conv(x, w, None, each)

  depthwise_conv:
    doc: The convolution, or its adjoint in the input.
    args: {x: Image, w: Filter, b: tensor | None, adjoint: bool, g: Geometry}
    returns: Image
    body: |
      size = g.input_size if adjoint else g.output_size
      planes = as_planes(x)
      filters = w.repeat([x.batch, *repeat(1, w.ndim - 1)])
      step = planes_per_piece(planes.channels, g)
      if step >= planes.channels:
          y = depthwise_piece(planes, filters, adjoint, g)
      else:
          y = x.new_empty([1, planes.channels, *size])
          for first in range(0, planes.channels, step):
              count = min(step, planes.channels - first)
              y.narrow(Image.channels, first, count).copy_(depthwise_piece(
                  planes.narrow(Image.channels, first, count),
                  filters.narrow(Filter.filters, first, count), adjoint, g,
              ))
      return add_bias(y.reshape([x.batch, x.channels, *size]).contiguous(), b)

  depthwise_conv_dw:
    doc: The adjoint in the filter. Stride and dilation trade places.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      planes = as_planes(x)
      filters = gy.reshape([planes.channels, 1, *gy.size])
      step = planes_per_piece(planes.channels, g)
      swapped = replace(g, stride=g.dilation, dilation=g.stride)
      parts: list[tensor] = []
      for first in range(0, planes.channels, step):
          count = min(step, planes.channels - first)
          part = depthwise_piece(
              planes.narrow(Image.channels, first, count),
              filters.narrow(Filter.filters, first, count), False, swapped,
          )
          parts.append(window(part, repeat(0, len(x.size)), g.kernel_size))
      per_sample = torch.cat(parts, Image.channels).reshape([x.batch, x.channels, 1, *g.kernel_size])
      return per_sample.sum(Image.batch)
