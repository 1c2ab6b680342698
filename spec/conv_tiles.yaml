doc: |
  The tile transforms of the "winograd" route, and their adjoints.

  With the channels last, a transform is a weighted sum of a few rows of numbers.
  `embedding_bag` does that in one pass, from a table that serves many bands.

records:
  Side:
    doc: |
      How tiles cover a convolution's input or its output. For each axis, a
      matrix takes a tile's pixels to its factors of the products. `at_once` rows
      of products are taken together.
    fields: {matrices: "list[tensor]", step: ints, padding: ints, tiles: ints, at_once: int}
  Table:
    doc: A sparse matrix, as `embedding_bag` takes it.
    fields: {picks: tensor, bags: tensor, weights: tensor}

helpers:
  apply_table:
    doc: The product of a table and a matrix.
    args: {table: Table, rows: tensor}
    returns: tensor
    body: return torch.embedding_bag(rows, table.picks, table.bags, False, 0, False, table.weights)[0]

  make_table:
    doc: |
      The table whose entries lie at `targets` and `sources`, for each of some lines.

      A line has `length` targets, and its sources begin `stride` after the last line's.
    args: {targets: tensor, sources: tensor, weights: tensor, length: int, lines: int, stride: int}
    returns: Table
    body: |
      order = targets.reshape([-1]).argsort(stable=True)
      bags = torch.searchsorted(targets.take(order), torch.arange(length, device=order.device))
      line = torch.arange(lines, device=order.device).reshape([-1, 1])
      return Table(
          picks=(sources.take(order) + line * stride).reshape([-1]),
          bags=(bags + line * order.numel()).reshape([-1]),
          weights=weights.expand(targets.shape).take(order).repeat([lines]),
      )

  covered:
    doc: The pixels that a band's tiles cover along each axis.
    args: {side: Side, band: Band}
    returns: ints
    body: |
      spans = [side.matrices[0].shape[-1], side.matrices[1].shape[-1]]
      return ([band.rows, side.tiles[1]] - 1) * side.step + spans

  tile_entries:
    doc: The product, the tile, the pixel and the weight of each entry of one axis's transform.
    args: {side: Side, i: int, tiles: int}
    returns: tuple[tensor, tensor, tensor, tensor]
    body: |
      matrix = side.matrices[i]
      entries = matrix.nonzero().unbind(Ends.last)
      tile = torch.arange(tiles, device=matrix.device).reshape([-1, 1])
      return entries[0], tile, tile * side.step[i] + entries[1], matrix.masked_select(matrix != 0)

  row_table:
    doc: A band's transform along its first axis, or the adjoint. A tile's products are adjacent.
    args: {side: Side, band: Band, adjoint: bool}
    returns: Table
    body: |
      product, tile, pixels, weights = tile_entries(side, 0, band.rows)
      products = tile * len(side.matrices[0]) + product
      count = band.rows * len(side.matrices[0])
      size = covered(side, band)[0]
      if adjoint:
          return make_table(pixels, products, weights, size, band.samples, count)
      return make_table(products, pixels, weights, count, band.samples, size)

  column_table:
    doc: |
      The same along the second axis, for the rows of products that are taken at once.

      The adjoint reads all tiles of one product after another, as `bmm` gives them.
    args: {side: Side, band: Band, adjoint: bool}
    returns: Table
    body: |
      column, tile, along, weights = tile_entries(side, 1, side.tiles[1])
      size = covered(side, band)[1]
      lines = band.samples * band.rows
      row = torch.arange(side.at_once, device=tile.device).reshape([-1, 1, 1])
      product = row * len(side.matrices[1]) + column
      pixels = row * size + along
      if adjoint:
          products = product * (lines * side.tiles[1]) + tile
          return make_table(pixels, products, weights, side.at_once * size, lines, side.tiles[1])
      count = side.at_once * len(side.matrices[1])
      stride = len(side.matrices[0]) * size
      return make_table(tile * count + product, pixels, weights, side.tiles[1] * count, lines, stride)

  band_tables:
    doc: The tables of both axes.
    args: {side: Side, band: Band, adjoint: bool}
    returns: list[Table]
    body: return [row_table(side, band, adjoint), column_table(side, band, adjoint)]

  spread_rows:
    doc: A band transformed along its first axis, as a matrix of pixels by channels.
    args: {x: Image, side: Side, band: Band, tables: "list[Table]"}
    returns: tensor
    body: |
      samples = x.narrow(Image.batch, band.sample, band.samples)
      pixels = interleaved_window(samples, [band.row * side.step[0], 0] - side.padding, covered(side, band))
      rows = pixels.movedim(Image.channels, Ends.last).reshape([pixels.batch * pixels.size[0], -1])
      return apply_table(tables[0], rows).reshape([-1, x.channels])

  spread_columns:
    doc: For each product of one step, a matrix of tiles by channels.
    args: {rows: tensor, step: int, side: Side, band: Band, tables: "list[Table]"}
    returns: Sheets
    body: |
      skipped = step * side.at_once * covered(side, band)[1]
      factors = apply_table(tables[1], rows.narrow(Ends.first, skipped, rows.shape[0] - skipped))
      shape = [band.samples * band.rows * side.tiles[1], -1, rows.shape[-1]]
      return factors.reshape(shape).transpose(Sheets.sheet, Sheets.row)

  write_band:
    doc: Collect a band along its first axis into `y`, adding into rows that the last one wrote.
    args: {y: Image, rows: tensor, side: Side, band: Band, tables: "list[Table]"}
    body: |
      size = covered(side, band)
      pixels = apply_table(tables[0], rows.reshape([-1, size[1] * y.channels]))
      part = pixels.reshape([band.samples, *size, y.channels]).movedim(Ends.last, Image.channels)
      write_window(
          y.narrow(Image.batch, band.sample, band.samples), part, [band.row * side.step[0], 0] - side.padding,
          size[0] - band.rows * side.step[0] if band.row > 0 else 0,
      )
