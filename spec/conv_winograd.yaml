doc: |
  The "winograd" route: 3x3 layers by the minimal filtering algorithm F(2x2, 3x3).

  Along one axis, two outputs of a three-tap filter w take four products:

      m = [d0 - d2, d1 + d2, d2 - d1, d1 - d3]
          * [w0, (w0 + w1 + w2) / 2, (w0 - w1 + w2) / 2, w2]
      y = [m0 + m1 + m2, m1 - m2 - m3]

  On both axes that is 16 products for each 2x2 tile in place of 36, and the
  sum over channels makes them 16 matrix products. The only constants are ones
  and halves, so no precision is lost. Larger tiles would lose some.

tensors:
  Tiles: tap_row tap_column channels batch row column
  Stack: tap rest*
  Products: product row column

helpers:
  filter_transform:
    doc: The 16 by 9 matrix that takes a filter to its factors of the products.
    args: {like: tensor}
    returns: tensor
    body: |
      entries = [1.0, 0.0, 0.0, 0.5, 0.5, 0.5, 0.5, -0.5, 0.5, 0.0, 0.0, 1.0]
      one_axis = torch.tensor(entries, dtype=like.dtype, device=like.device).reshape([4, 3])
      return torch.kron(one_axis, one_axis)

  spread_input:
    doc: Transform each run of four pixels along an axis into a new leading axis.
    args: {x: tensor, along: axis}
    returns: Stack
    body: |
      d = x.unfold(along, 4, 2).unbind(Ends.last)
      m = x.new_empty([4, *d[0].shape])
      torch.sub(d[0], d[2], out=m[0])
      torch.add(d[1], d[2], out=m[1])
      torch.sub(d[2], d[1], out=m[2])
      torch.sub(d[1], d[3], out=m[3])
      return m

  spread_output:
    doc: The adjoint of `collect`, from pairs of pixels along an axis.
    args: {gy: tensor, along: axis}
    returns: Stack
    body: |
      d = gy.unfold(along, 2, 2).unbind(Ends.last)
      m = gy.new_empty([4, *d[0].shape])
      m[0].copy_(d[0])
      torch.neg(d[1], out=m[3])
      torch.sub(m[0], m[3], out=m[1])
      torch.add(m[0], m[3], out=m[2])
      return m

  collect:
    doc: Sum four products into two outputs along an axis, in place.
    args: {m: tensor, along: axis}
    returns: tensor
    body: |
      parts = m.unbind(along)
      parts[0].add_(parts[1]).add_(parts[2])
      parts[1].sub_(parts[2]).sub_(parts[3])
      return m.narrow(along, 0, 2)

  tile_bands:
    doc: Bands of tile rows, long enough to fill a matrix product.
    args: {x: Image, filters: int, g: Geometry}
    returns: list[Band]
    body: |
      tiles = (g.output_size + 1) // 2
      most = max(2 * g.piece // (16 * max(x.channels, filters)), g.piece // 4096)
      return make_bands(x.batch, tiles[0], most // tiles[1])

  input_tiles:
    doc: A band's factors of the products, as matrices of depth by tiles.
    args: {x: Image, band: Band, g: Geometry}
    returns: Products
    body: |
      samples = x.narrow(Image.batch, band.sample, band.samples).transpose(Image.batch, Image.channels)
      size = [2 * band.rows + 2, (g.output_size[1] + 1) // 2 * 2 + 2]
      pixels = window(samples, [2 * band.row - g.padding[0], -g.padding[1]], size)
      # The first transform's new axis moves the rows up by one.
      tiles = spread_input(spread_input(pixels, Image.size + 1), Image.size + 1)
      return tiles.reshape([16 * g.groups, x.channels // g.groups, -1])

  filter_factors:
    doc: The filter's factors of the products, or those of its mirror image.
    args: {w: Filter, mirror: bool, g: Geometry}
    returns: Products
    body: |
      transform = filter_transform(w).flip([Ends.last]) if mirror else filter_transform(w)
      factors = transform.matmul(w.reshape([-1, 9]).t())
      return factors.reshape([16 * g.groups, w.filters // g.groups, w.depth])

  filter_tiles:
    doc: The convolution with the filter that has these factors.
    args: {x: Image, factors: Products, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      y: Image = x.new_empty([x.batch, factors.row * g.groups, *g.output_size])
      for band in tile_bands(x, y.channels, g):
          m = factors.bmm(input_tiles(x, band, g)).reshape([4, 4, y.channels, band.samples, band.rows, -1])
          tiles = collect(collect(m, Tiles.tap_row), Tiles.tap_column).transpose(Tiles.channels, Tiles.batch)
          samples = y.narrow(Image.batch, band.sample, band.samples)
          for i in range(2):
              for j in range(2):
                  pixels = every_other(every_other(samples, Image.size, i), Image.size + 1, j)
                  target, source = overlap(pixels, tiles[i][j], [band.row, 0])
                  target.copy_(source)
      return add_bias(y, b)

  winograd_conv:
    doc: The convolution.
    args: {x: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: return filter_tiles(x, filter_factors(w, False, g), b, g)

  winograd_conv_dx:
    doc: The adjoint in the input, which is a convolution with the mirrored filter.
    args: {gy: Image, w: Filter, b: tensor | None, g: Geometry}
    returns: Image
    body: |
      factors = filter_factors(w, True, g).transpose(Products.row, Products.column)
      reverse = replace(g, padding=2 - g.padding, input_size=g.output_size, output_size=g.input_size)
      return filter_tiles(gy, factors, b, reverse)

  winograd_conv_dw:
    doc: The adjoint in the filter, through the adjoints of the same three transforms.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      depth = x.channels // g.groups
      factors = x.new_zeros([16 * g.groups, gy.channels // g.groups, depth])
      for band in tile_bands(x, gy.channels, g):
          samples = gy.narrow(Image.batch, band.sample, band.samples).transpose(Image.batch, Image.channels)
          pixels = window(samples, [2 * band.row, 0], [2 * band.rows, (g.output_size[1] + 1) // 2 * 2])
          m = spread_output(spread_output(pixels, Image.size + 1), Image.size + 1)
          factors.baddbmm_(
              m.reshape([16 * g.groups, gy.channels // g.groups, -1]),
              input_tiles(x, band, g).transpose(Products.row, Products.column),
          )
      w = factors.reshape([16, -1]).t().matmul(filter_transform(x))
      return w.reshape([gy.channels, depth, 3, 3])
