doc: |
  The sampler's CPU routes: one pass over cache-sized pieces of the grid.

  A pass finds each piece's taps once, for up to three results. It reads from a
  copy of the image with a border of zeros, so no tap needs a mask. The "planes"
  route keeps that copy channels-first. The "rows" route stores each pixel's
  channels side by side, so that a tap is one contiguous read.

tensors:
  Picked: batch channels tap point
  Runs: batch run channels point

constants:
  MOST_RUNS:
    value: 64
    doc: A piece's points are a multiple of this, and are transposed in up to this many runs.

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

  interior:
    doc: A view of a bordered image without its border.
    args: {x: tensor, g: Sampling}
    returns: Image
    body: |
      for i in range(len(g.input_size)):
          x = x.narrow(Image.size + i, 1, g.input_size[i])
      return x

  bordered:
    doc: A copy of the image with a border of zeros, in the route's layout.
    args: {x: Image, g: Sampling}
    returns: Flat
    body: |
      start = repeat(-1, len(g.input_size))
      if g.route == "rows":
          return flat_pixels(interleaved_window(x, start, g.input_size + 2))
      return flat_pixels(window(x, start, g.input_size + 2))

  bordered_index:
    doc: The pixel of every tap in a bordered image. Taps outside fall on the border.
    args: {taps: Taps, g: Sampling}
    returns: PerTap
    body: |
      size = g.input_size + 2
      offsets: list[tensor] = []
      for i in range(len(size)):
          offset = taps.positions[i].clamp(-1, g.input_size[i]).long().add_(1)
          offsets.append(offset if i == len(size) - 1 else offset.mul_(prod(size[i + 1:])))
      return across_axes(offsets, False)

  read_planes:
    doc: Fill `y` with the weighted taps, and `dots` with the terms of their product with `gy`.
    args: &read_args
      table: Flat
      taps: Taps
      index: PerTap
      weights: tensor | None
      y: Flat | None
      gy: Flat | None
      dots: Flat | None
      order: int
      g: Sampling
    body: |
      everywhere = index.reshape([index.batch, 1, -1]).expand([index.batch, table.channels, -1])
      values = table.gather(Flat.pixel, everywhere).reshape([index.batch, table.channels, index.tap, -1])
      if y is not None and weights is not None:
          shares = weights.split(1, PerTap.tap)
          torch.mul(values.select(Picked.tap, 0), shares[0], out=y)
          for i in range(1, index.tap):
              y.addcmul_(values.select(Picked.tap, i), shares[i])
      if gy is not None and dots is not None:
          factors = gy.split(1, Flat.channels)
          products = values.select(Picked.channels, 0).mul_(factors[0])
          for i in range(1, table.channels):
              products.addcmul_(values.select(Picked.channels, i), factors[i])
          dots.copy_(weighted_terms(taps, products, order, g))

  in_runs:
    doc: A view that splits each sample's points into equal runs, which threads can share.
    args: {x: Flat}
    returns: Runs
    body: |
      runs = 1
      for count in [2, 4, 8, 16, 32, MOST_RUNS]:
          if x.pixel % count == 0 and x.pixel >= count * MOST_RUNS:
              runs = count
      return x.view([x.batch, x.channels, runs, -1]).transpose(Runs.run, Runs.channels)

  point_major:
    doc: A matrix with one row for each point of each sample.
    args: {x: Flat}
    returns: tensor
    body: |
      runs = in_runs(x)
      return transposed(runs.reshape([-1, runs.channels, runs.point])).reshape([-1, x.channels])

  write_points:
    doc: The inverse of `point_major`, into `y`.
    args: {y: Flat, rows: tensor}
    body: |
      runs = in_runs(y)
      runs.copy_(transposed(rows.reshape([-1, runs.point, runs.channels])).reshape(runs.shape))

  weighted_rows:
    doc: For each point, the weighted sum of the rows that its taps pick.
    args: {rows: tensor, picks: tensor, weights: PerTap}
    returns: tensor
    body: |
      bags = torch.arange(0, picks.numel(), weights.tap, device=picks.device)
      return torch.embedding_bag(rows, picks, bags, False, 0, False, point_major(weights).reshape([-1]))[0]

  read_rows:
    doc: As `read_planes`, from a table that has each pixel's channels side by side.
    args: *read_args
    body: |
      rows = table.transpose(Flat.channels, Flat.pixel).reshape([-1, table.channels])
      starts = torch.arange(index.batch, device=index.device).reshape([-1, 1, 1]) * table.pixel
      picks = point_major(index if index.batch == 1 else index + starts).reshape([-1])
      if y is not None and weights is not None:
          write_points(y, weighted_rows(rows, picks, weights))
      if gy is not None and dots is not None:
          partner = point_major(gy)
          ones = partner.new_full([table.channels], 1.0)
          terms = dots.unbind(Flat.channels)
          rank = len(g.input_size)
          for term in range(len(terms)):
              # Mixed derivatives repeat, and high ones vanish.
              twin = 0
              for other in range(term, -1, -1):
                  if all(term_orders(other, order, rank) == term_orders(term, order, rank)):
                      twin = other
              factors = term_factors(taps, term, order)
              if len(factors) == 0:
                  terms[term].zero_()
              elif twin < term:
                  terms[term].copy_(terms[twin])
              else:
                  products = weighted_rows(rows, picks, across_axes(factors, True)).mul_(partner)
                  terms[term].copy_(products.matmul(ones).reshape([dots.batch, dots.pixel]))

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
      table = None if x is None else bordered(x, g)
      sums = None if dx is None else dx.new_zeros([dx.batch, dx.channels, prod(g.input_size + 2)])
      unit = min(MOST_RUNS, g.piece)
      step = unit * even_share((points.point - 1) // unit + 1, g.piece // unit)
      for first in range(0, points.point, step):
          count = min(step, points.point - first)
          taps = find_taps(points.narrow(Points.point, first, count), max(order, dot_order), g)
          index = bordered_index(taps, g)
          weights = None if y is None and dx is None else mixed_weights(taps, some_points(mix, first, count), order)
          values = some_points(gy, first, count)
          if table is not None:
              y_part = some_points(y, first, count)
              dots_part = some_points(dots, first, count)
              if g.route == "rows":
                  read_rows(table, taps, index, weights, y_part, values, dots_part, dot_order, g)
              else:
                  read_planes(table, taps, index, weights, y_part, values, dots_part, dot_order, g)
          if sums is not None and values is not None and weights is not None:
              for i in range(index.tap):
                  share = values * weights.narrow(PerTap.tap, i, 1)
                  sums.scatter_add_(Flat.pixel, index.narrow(PerTap.tap, i, 1).expand(values.shape), share)
      if dx is not None and sums is not None:
          dx.copy_(interior(sums.reshape([dx.batch, dx.channels, *(g.input_size + 2)]), g))

  sample_pass:
    doc: |
      Fill those of `y`, `dx` and `dots` that are given.

      They get `gather` and `scatter` of `order`, and `dot` of `dot_order`.
    args: *pass_args
    body: |
      step = even_share(grid.batch, g.piece // max(prod(g.output_size), prod(g.input_size)))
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
