doc: |
  The sampler's CPU routes: one pass over cache-sized pieces of the grid.

  A pass finds each piece's taps once, for up to three results. It reads from a
  copy of the image with a border of zeros, so no tap needs a mask. The "planes"
  route keeps that copy channels-first, and the "rows" route channels-last. The
  "sparse" route has too few points to pay for a copy, and masks its taps.

tensors:
  Picked: batch channels tap point

helpers:
  some_samples:
    doc: A view of some samples of a tensor that may be absent.
    args: {x: tensor | None, first: int, count: int}
    returns: tensor | None
    body: return None if x is None else x.narrow(Image.batch, first, count)

  some_points:
    doc: A view of some points of a tensor that may be absent.
    args: {x: Image | None, first: int, count: int}
    returns: Flat | None
    body: return None if x is None else flat_pixels(x).narrow(Flat.pixel, first, count)

  image_table:
    doc: What a route reads. For most, a copy of the image with a border of zeros.
    args: {x: Image, g: Sampling}
    returns: Flat
    body: |
      start = repeat(-1, len(g.input_size))
      if g.route == "sparse":
          return flat_pixels(x)
      if g.route == "rows":
          return flat_pixels(interleaved_window(x, start, g.input_size + 2))
      return flat_pixels(window(x, start, g.input_size + 2))

  table_index:
    doc: The pixel of every tap in the table, and which are outside if no border catches them.
    args: {taps: Taps, g: Sampling}
    returns: tuple[PerTap, PerTap | None]
    body: |
      if g.route == "sparse":
          index, inside = clamped_index(taps, g)
          return index, inside.logical_not()
      size = g.input_size + 2
      offsets: list[tensor] = []
      for i in range(len(size)):
          offset = taps.positions[i].clamp(-1, g.input_size[i]).long().add_(1)
          offsets.append(offset if i == len(size) - 1 else offset.mul_(prod(size[i + 1:])))
      return across_axes(offsets, False), None

  read_planes:
    doc: Fill `y` with the weighted taps, and `dots` with the terms of their product with `gy`.
    args:
      table: Flat
      taps: Taps
      index: PerTap
      outside: tensor | None
      weights: tensor | None
      y: Flat | None
      gy: Flat | None
      dots: Flat | None
      order: int
      g: Sampling
    body: |
      everywhere = index.reshape([index.batch, 1, -1]).expand([index.batch, table.channels, -1])
      values = table.gather(Flat.pixel, everywhere).reshape([index.batch, table.channels, index.tap, -1])
      if outside is not None:
          values.masked_fill_(outside.unsqueeze(Picked.channels), 0.0)
      if y is not None and weights is not None:
          shares = weights.split(1, PerTap.tap)
          torch.mul(values.select(Picked.tap, 0), shares[0], out=y)
          for i in range(1, index.tap):
              y.addcmul_(values.select(Picked.tap, i), shares[i])
      if gy is not None and dots is not None:
          products = values.mul_(gy.unsqueeze(Picked.tap)).sum(Picked.channels)
          dots.copy_(weighted_terms(taps, products, order, g))

  scatter_planes:
    doc: Add each point's share to the pixels of its taps. A small piece takes all taps at once.
    args: {sums: Flat, values: Flat, index: PerTap, outside: PerTap | None, weights: PerTap, g: Sampling}
    body: |
      step = index.tap if values.numel() * index.tap <= g.piece else 1
      for i in range(0, index.tap, step):
          shares = values.unsqueeze(Picked.tap) * weights.narrow(PerTap.tap, i, step).unsqueeze(Picked.channels)
          if outside is not None:
              shares.masked_fill_(outside.narrow(PerTap.tap, i, step).unsqueeze(Picked.channels), 0.0)
          places = index.narrow(PerTap.tap, i, step).reshape([index.batch, 1, -1])
          shape = [values.batch, values.channels, step * values.pixel]
          sums.scatter_add_(Flat.pixel, places.expand(shape), shares.reshape(shape))

  pass_over_points:
    doc: "`sample_pass` for samples whose bordered images fit in memory together."
    args: &pass_args
      x: Image | None
      gy: Image | None
      grid: Grid
      mix: Image | None
      order: int
      dot_order: int
      y: Image | None
      dx: Image | None
      dots: Image | None
      g: Sampling
    body: |
      points = flat_points(grid)
      pixels = prod(g.input_size + 2)
      table = None if x is None else image_table(x, g)
      sums: tensor | None = None
      if dx is not None and not g.sorts:
          sums = flat_pixels(dx.zero_()) if g.route == "sparse" else dx.new_zeros([dx.batch, dx.channels, pixels])
      unit = min(MOST_RUNS, g.piece)
      step = unit * even_share((points.point - 1) // unit + 1, g.piece // unit)
      for first in range(0, points.point, step):
          count = min(step, points.point - first)
          taps = find_taps(points.narrow(Points.point, first, count), max(order, dot_order), g)
          index, outside = table_index(taps, g)
          weights = None if y is None and dx is None else mixed_weights(taps, some_points(mix, first, count), order)
          values = some_points(gy, first, count)
          y_part = some_points(y, first, count)
          dots_part = some_points(dots, first, count)
          if g.route == "rows" and (table is not None or g.sorts):
              sorts = g.sorts and dx is not None
              part = pass_over_rows(table, taps, index, weights, y_part, values, dots_part, dot_order, sorts, pixels)
              if part is not None:
                  sums = part if sums is None else sums.add_(part)
          elif table is not None:
              read_planes(table, taps, index, outside, weights, y_part, values, dots_part, dot_order, g)
          if not g.sorts and sums is not None and values is not None and weights is not None:
              scatter_planes(sums, values, index, outside, weights, g)
      if dx is not None and sums is not None and g.route != "sparse":
          size = g.input_size + 2
          if g.sorts:
              image = sums.reshape([dx.batch, *size, dx.channels]).movedim(Ends.last, Image.channels)
          else:
              image = sums.reshape([dx.batch, dx.channels, *size])
          write_window(dx, image, repeat(-1, len(size)), 0)

  sample_pass:
    doc: |
      Fill those of `y`, `dx` and `dots` that are given.

      They get `gather` and `scatter` of `order`, and `dot` of `dot_order`.
    args: *pass_args
    body: |
      copied = 0 if g.route == "sparse" else prod(g.input_size)
      step = even_share(grid.batch, g.piece // max(prod(g.output_size), copied))
      for first in range(0, grid.batch, step):
          count = min(step, grid.batch - first)
          pass_over_points(
              some_samples(x, first, count), some_samples(gy, first, count),
              grid.narrow(Grid.batch, first, count), some_samples(mix, first, count), order, dot_order,
              some_samples(y, first, count), some_samples(dx, first, count), some_samples(dots, first, count), g,
          )

  pieces_gather:
    doc: "`gather` in one pass."
    args: {x: Image, grid: Grid, mix: Image | None, order: int, g: Sampling}
    returns: Image
    body: |
      y = x.new_empty([x.batch, x.channels, *g.output_size])
      sample_pass(x, None, grid, mix, order, 0, y, None, None, g)
      return y

  pieces_scatter:
    doc: "`scatter` in one pass."
    args: {gy: Image, grid: Grid, mix: Image | None, order: int, g: Sampling}
    returns: Image
    body: |
      dx = gy.new_empty([gy.batch, gy.channels, *g.input_size])
      sample_pass(None, gy, grid, mix, order, 0, None, dx, None, g)
      return dx

  pieces_dot:
    doc: "`dot` in one pass."
    args: {x: Image, gy: Image, grid: Grid, order: int, g: Sampling}
    returns: Image
    body: |
      dots = x.new_empty([x.batch, term_count(order, g), *g.output_size])
      sample_pass(x, gy, grid, None, 0, order, None, None, dots, g)
      return dots
