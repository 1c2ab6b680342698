doc: |
  The tile transforms of the "winograd" route, and their adjoints.

  With the channels last, a transform is a weighted sum of a few rows of numbers.
  `embedding_bag` does that in one pass, from a table that serves many bands.

tensors:
  Lines: batch row channels column

records:
  Side:
    doc: |
      How tiles cover a convolution's input or its output. For each axis, a
      matrix takes a tile's pixels to its factors of the products.
    fields: {matrices: "list[tensor]", step: ints, padding: ints, tiles: ints}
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

  band_tables:
    doc: |
      For each axis, a band's transform or its adjoint.

      The transform puts a tile's products side by side. The adjoint takes all
      tiles of one product after another, as a batch of matrix products gives them.
    args: {side: Side, band: Band, adjoint: bool}
    returns: list[Table]
    body: |
      size = covered(side, band)
      tiles = [band.rows, side.tiles[1]]
      lines = [band.samples, band.samples * band.rows]
      strides = [size[0], len(side.matrices[0]) * size[1]]
      tables: list[Table] = []
      for i in range(2):
          matrix = side.matrices[i]
          entries = matrix.nonzero().unbind(Ends.last)
          weights = matrix.masked_select(matrix != 0)
          tile = torch.arange(tiles[i], device=matrix.device).reshape([-1, 1])
          pixels = tile * side.step[i] + entries[1]
          if adjoint:
              products = entries[0] * (lines[i] * tiles[i]) + tile
              tables.append(make_table(pixels, products, weights, size[i], lines[i], tiles[i]))
          else:
              products = tile * len(matrix) + entries[0]
              tables.append(make_table(products, pixels, weights, tiles[i] * len(matrix), lines[i], strides[i]))
      return tables

  band_pixels:
    doc: The pixels that a band's tiles cover, as one row of numbers for each row of pixels.
    args: {x: Image, side: Side, band: Band}
    returns: tensor
    body: |
      size = covered(side, band)
      samples = x.narrow(Image.batch, band.sample, band.samples)
      start = [band.row * side.step[0], 0] - side.padding
      if is_planar(x):
          lines = x.new_zeros([band.samples, size[0], x.channels, size[1]])
          fill_window(lines.transpose(Lines.row, Lines.channels), samples, start)
          pixels = transposed(lines.reshape([-1, x.channels, size[1]]))
      else:
          zeros = new_interleaved(x, [band.samples, x.channels, *size]).zero_()
          pixels = fill_window(zeros, samples, start).movedim(Image.channels, Ends.last)
      return pixels.reshape([band.samples * size[0], -1])

  spread_rows:
    doc: A band transformed along its first axis, as a matrix of pixels by channels.
    args: {x: Image, side: Side, band: Band, tables: "list[Table]"}
    returns: tensor
    body: return apply_table(tables[0], band_pixels(x, side, band)).reshape([-1, x.channels])

  spread_columns:
    doc: For one product of the first axis, a matrix of tiles by channels for each of the second.
    args: {rows: tensor, product: int, side: Side, band: Band, tables: "list[Table]"}
    returns: Sheets
    body: |
      skipped = product * covered(side, band)[1]
      factors = apply_table(tables[1], rows.narrow(Ends.first, skipped, len(rows) - skipped))
      return factors.reshape([-1, len(side.matrices[1]), rows.shape[-1]]).transpose(Sheets.sheet, Sheets.row)

  write_band:
    doc: The adjoint of `band_pixels`. Rows that the band before has written are added to.
    args: {y: Image, pixels: tensor, side: Side, band: Band}
    body: |
      size = covered(side, band)
      if is_planar(y):
          lines = transposed(pixels.reshape([-1, size[1], y.channels]))
          part = lines.reshape([band.samples, size[0], y.channels, size[1]]).transpose(Lines.row, Lines.channels)
      else:
          part = pixels.reshape([band.samples, *size, y.channels]).movedim(Ends.last, Image.channels)
      write_window(
          y.narrow(Image.batch, band.sample, band.samples), part, [band.row * side.step[0], 0] - side.padding,
          size[0] - band.rows * side.step[0] if band.row > 0 else 0,
      )
