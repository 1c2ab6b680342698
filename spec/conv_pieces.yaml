doc: |
  The "pieces" route: stock kernels on cache-sized bands of rows.

  oneDNN copies each operand into a blocked layout. For a whole large tensor
  those copies are fresh memory on every call. For a band they are reused.

records:
  Band:
    doc: Some samples, and some rows along the first spatial axis of their output.
    fields: {sample: int, samples: int, row: int, rows: int}

helpers:
  runs_in_pieces:
    doc: Whether a convolution and its input's gradient run in bands. A large "swapped" one does.
    args: {batch: int, w: Filter, g: Geometry}
    returns: bool
    body: |
      if g.route == "swapped":
          return batch * max(w.depth * prod(g.input_size), w.filters * prod(g.output_size)) >= g.large
      return g.route == "pieces"

  add_bias:
    doc: Add a bias to each channel, in place.
    args: {y: Image, b: tensor | None}
    returns: Image
    body: |
      if b is not None:
          y.add_(b.reshape([y.channels, *repeat(1, len(y.size))]))
      return y

  make_bands:
    doc: Cover a batch with bands of at most `most` rows in all. Bands of one shape are adjacent.
    args: {batch: int, rows: int, most: int}
    returns: list[Band]
    body: |
      samples = even_share(batch, most // rows)
      height = even_share(rows, most)
      bands: list[Band] = []
      for row in range(0, rows, height):
          for sample in range(0, batch, samples):
              bands.append(Band(
                  sample=sample, samples=min(samples, batch - sample),
                  row=row, rows=min(height, rows - row),
              ))
      return bands

  conv_bands:
    doc: Bands of about one piece each.
    args: {x: Image, y: Image, g: Geometry}
    returns: list[Band]
    body: |
      rows = g.output_size[0]
      per_row = max(x.numel(), y.numel()) // (x.batch * rows) + 1
      return make_bands(x.batch, rows, g.piece // per_row)

  band_of:
    doc: A view of a band of the output.
    args: {y: Image, band: Band}
    returns: Image
    body: |
      return y.narrow(Image.batch, band.sample, band.samples).narrow(Image.size, band.row, band.rows)

  band_geometry:
    doc: |
      The geometry of one band, whose input rows come with their padding.

      Its remainder reaches to where the next band starts, or to the end of the input.
    args: {band: Band, g: Geometry}
    returns: Geometry
    body: |
      span = kernel_span(g.kernel_size, g.dilation)[0]
      is_last = band.row + band.rows == g.output_size[0]
      remainder = g.remainder[0] if is_last else max(g.stride[0] - span, 0)
      return replace(
          g, padding=[0, *g.padding[1:]], remainder=[remainder, *g.remainder[1:]],
          input_size=[(band.rows - 1) * g.stride[0] + span + remainder, *g.input_size[1:]],
          output_size=[band.rows, *g.output_size[1:]],
      )

  band_input:
    doc: The input rows that a band reads.
    args: {x: Image, band: Band, g: Geometry}
    returns: Image
    body: |
      start = band.row * g.stride[0] - g.padding[0]
      samples = x.narrow(Image.batch, band.sample, band.samples)
      return window(samples, [start], band_geometry(band, g).input_size)

  pieces_conv:
    doc: The convolution, band by band.
    args: {x: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      y = x.new_empty([x.batch, w.filters, *g.output_size])
      for band in conv_bands(x, y, g):
          if band.rows == g.output_size[0]:
              part = direct_conv(x.narrow(Image.batch, band.sample, band.samples), w, b, g)
          else:
              part = direct_conv(band_input(x, band, g), w, b, band_geometry(band, g))
          band_of(y, band).copy_(part)
      return y

  gains_from_interleaving:
    doc: |
      Whether the input's gradient is faster from channels-last bands.

      With a stride, oneDNN's kernel for its blocked layout is the slower one.
    args: {depth: int, filters: int, g: Geometry}
    returns: bool
    body: |
      wide = min(depth, filters) >= LANES
      return wide and g.groups == 1 and len(g.stride) > 1 and any(g.stride > 1)

  pieces_conv_dx:
    doc: The adjoint in the input. Neighbouring bands add into the rows that they share.
    args: {gy: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      x = gy.new_empty([gy.batch, w.depth * g.groups, *g.input_size])
      shared = max(kernel_span(g.kernel_size, g.dilation)[0] - g.stride[0], 0)
      for band in conv_bands(x, gy, g):
          samples = x.narrow(Image.batch, band.sample, band.samples)
          rows = band_of(gy, band)
          if gains_from_interleaving(w.depth, w.filters, g):
              rows = interleaved_window(rows, [0], rows.size)
          if band.rows == g.output_size[0]:
              write_window(samples, direct_conv_dx(rows, w, None, g), [0], 0)
          else:
              write_window(
                  samples, direct_conv_dx(rows, w, None, band_geometry(band, g)),
                  [band.row * g.stride[0] - g.padding[0]], shared if band.row > 0 else 0,
              )
      return add_bias(x, b)

  pieces_conv_dw:
    doc: The adjoint in the filter, summed over the bands.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      w = x.new_zeros([gy.channels, x.channels // g.groups, *g.kernel_size])
      for band in conv_bands(x, gy, g):
          if band.rows == g.output_size[0]:
              samples = x.narrow(Image.batch, band.sample, band.samples)
              w.add_(direct_conv_dw(samples, band_of(gy, band), g))
          else:
              w.add_(direct_conv_dw(band_input(x, band, g), band_of(gy, band), band_geometry(band, g)))
      return w
