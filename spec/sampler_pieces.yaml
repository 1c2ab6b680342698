doc: |
  The sampler's CPU routes: one pass over cache-sized pieces of the grid.

  A pass finds each piece's taps once, for up to three results. It reads from a
  copy of the image with a border of zeros, so no tap needs a mask. The "planes"
  route keeps that copy channels-first, and the "rows" route channels-last. The
  "sparse" route has too few points to pay for a copy, and masks its taps.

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
