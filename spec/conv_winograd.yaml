doc: |
  The "winograd" route: wide 2-D layers by minimal filtering on both axes.

  A 2x2 tile of a 3x3 layer takes 16 products in place of 36, and the sum over
  channels makes each a matrix product. A large filter is transformed one row of
  products at a time, so that its factors stay in cache.

constants:
  TRANSFORM_COST:
    value: 62
    doc: Transforming a value waits on memory for as long as this many multiply-adds take.
  SETUP_COST:
    value: 120000000
    doc: Making the tables for a call takes as long as this many multiply-adds.
  TILE_VALUES:
    value: 4096
    doc: Wider tiles count as this wide, so that a band has enough to fill a matrix product.

helpers:
  gains_from_tiles:
    doc: Whether the products that are saved outweigh the transforms.
    args: {batch: int, depth: int, filters: int, g: Geometry}
    returns: bool
    body: |
      if len(g.stride) != 2 or any(g.dilation > 1) or any(g.kernel_size < g.stride):
          return False
      tiles = batch * prod((g.output_size - 1) // TILE + 1)
      transformed = tiles * (depth + filters) + depth * filters
      work = product_count(g) * (tiles * depth * filters + TRANSFORM_COST * transformed)
      direct = batch * prod(g.output_size) * prod(g.kernel_size) * depth * filters
      return SETUP_COST < (direct - work) * g.groups

  tile_sides:
    doc: The tilings of the input and the output, and the filter's transform for each step.
    args: {like: tensor, pairs: int, g: Geometry}
    returns: tuple[Side, Side, list[tensor]]
    body: |
      rows = axis_scheme(like, 0, g)
      columns = axis_scheme(like, 1, g)
      inputs = Side(
          matrices=[rows.spread, columns.spread], step=TILE * g.stride, padding=g.padding,
          tiles=(g.output_size - 1) // TILE + 1,
          at_once=len(rows.blend) if pairs * product_count(g) <= g.piece else 1,
      )
      outputs = replace(inputs, matrices=[rows.collect, columns.collect], step=[TILE, TILE], padding=[0, 0])
      blend = torch.kron(rows.blend.contiguous(), columns.blend.contiguous())
      return inputs, outputs, blend.split(inputs.at_once * len(columns.blend))

  tile_bands:
    doc: Bands of tile rows, whose pixels, or factors for one step, fill about one piece.
    args: {x: Image, y: Image, side: Side, g: Geometry}
    returns: list[Band]
    body: |
      pixels = max(x.numel(), y.numel()) // (x.batch * prod(side.tiles))
      factors = side.at_once * len(side.matrices[1]) * max(x.channels, y.channels)
      most = g.piece // min(max(pixels, factors) // g.groups, TILE_VALUES)
      return make_bands(x.batch, side.tiles[0], most // side.tiles[1])

  is_new_shape:
    doc: Whether a band cannot use the tables of the one before.
    args: {bands: "list[Band]", i: int}
    returns: bool
    body: return i == 0 or bands[i].rows != bands[i - 1].rows or bands[i].samples != bands[i - 1].samples

  filter_band:
    doc: Each step's products, collected along the second axis. `w` is taps by filters by depth.
    args:
      x: Image
      w: Sheets
      adjoint: bool
      blends: list[tensor]
      source: Side
      band: Band
      spreading: list[Table]
      collecting: list[Table]
    returns: list[tensor]
    body: |
      rows = spread_rows(x, source, band, spreading)
      channels = w.column if adjoint else w.row
      parts: list[tensor] = []
      for i in range(len(blends)):
          part = apply_table(
              collecting[1],
              spread_columns(rows, i, source, band, spreading).bmm(filter_factors(w, blends[i], adjoint)).reshape([-1, channels]),
          )
          parts.append(part.reshape([band.samples * band.rows, -1]))
      return parts

  joined:
    doc: The steps' results side by side.
    args: {parts: "list[tensor]"}
    returns: tensor
    body: return parts[0] if len(parts) == 1 else torch.cat(parts, Ends.last)

  filter_factors:
    doc: The filter's factors for one step, as matrices of source by target channels.
    args: {w: Sheets, blend: tensor, adjoint: bool}
    returns: Sheets
    body: |
      factors = blend.matmul(w.reshape([w.sheet, -1])).reshape([-1, w.row, w.column])
      return factors if adjoint else factors.transpose(Sheets.row, Sheets.column)

  winograd_conv:
    doc: The convolution, or its adjoint in the input.
    args: {x: Image, w: Filter, b: tensor | None, adjoint: bool, g: Geometry}
    returns: Image
    body: |
      inputs, outputs, blends = tile_sides(x, w.filters * w.depth // g.groups, g)
      source = outputs if adjoint else inputs
      target = inputs if adjoint else outputs
      shape = [x.batch, w.depth * g.groups, *g.input_size] if adjoint else [x.batch, w.filters, *g.output_size]
      y: Image = x.new_empty(shape) if is_planar(x) else new_interleaved(x, shape)
      taps = transposed(w.reshape([g.groups, -1, prod(w.size)])).reshape([g.groups, -1, w.filters // g.groups, w.depth])
      sources = x.chunk(g.groups, Image.channels)
      targets = y.chunk(g.groups, Image.channels)
      bands = tile_bands(x, y, source, g)
      spreading: list[Table] = []
      collecting: list[Table] = []
      for i in range(len(bands)):
          if is_new_shape(bands, i):
              spreading = band_tables(source, bands[i], False)
              collecting = band_tables(target, bands[i], True)
          for group in range(g.groups):
              write_band(
                  targets[group],
                  joined(filter_band(sources[group], taps[group], adjoint, blends, source, bands[i], spreading, collecting)),
                  target, bands[i], collecting,
              )
      return add_bias(y, b)

  add_band_gradient:
    doc: Add a band's share to a filter's gradient, which is taps by filters and depth.
    args:
      dw: tensor
      x: Image
      gy: Image
      blends: list[tensor]
      inputs: Side
      outputs: Side
      band: Band
      x_tables: list[Table]
      gy_tables: list[Table]
    body: |
      x_rows = spread_rows(x, inputs, band, x_tables)
      gy_rows = spread_rows(gy, outputs, band, gy_tables)
      for i in range(len(blends)):
          factors = spread_columns(gy_rows, i, outputs, band, gy_tables).transpose(Sheets.row, Sheets.column)
          dw.addmm_(
              blends[i].t(),
              factors.bmm(spread_columns(x_rows, i, inputs, band, x_tables)).reshape([len(factors), -1]),
          )

  winograd_conv_dw:
    doc: The adjoint in the filter.
    args: {x: Image, gy: Image, g: Geometry}
    returns: Filter
    body: |
      inputs, outputs, blends = tile_sides(x, x.channels * gy.channels // (g.groups * g.groups), g)
      shape = [gy.channels, x.channels // g.groups, *g.kernel_size]
      dw = x.new_zeros([g.groups, prod(g.kernel_size), shape[0] * shape[1] // g.groups])
      x_groups = x.chunk(g.groups, Image.channels)
      gy_groups = gy.chunk(g.groups, Image.channels)
      bands = tile_bands(x, gy, inputs, g)
      x_tables: list[Table] = []
      gy_tables: list[Table] = []
      for i in range(len(bands)):
          if is_new_shape(bands, i):
              x_tables = band_tables(inputs, bands[i], False)
              gy_tables = band_tables(outputs, bands[i], False)
          for group in range(g.groups):
              add_band_gradient(
                  dw[group], x_groups[group], gy_groups[group], blends, inputs, outputs, bands[i], x_tables, gy_tables
              )
      return transposed(dw).reshape(shape)
