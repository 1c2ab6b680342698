doc: |
  The sampler's "rows" route, on matrices with one row for each pixel or point.

  A pixel's channels lie side by side, so a tap is one contiguous read, and a
  weighted sum of taps is one call of `embedding_bag`.

tensors:
  Runs: batch run channels point

constants:
  MOST_RUNS:
    value: 64
    doc: A piece's points are a multiple of this, and are transposed in up to this many runs.

helpers:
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

  row_picks:
    doc: The row of every tap of every point, where each sample has this many pixels.
    args: {index: PerTap, pixels: int}
    returns: tensor
    body: |
      starts = torch.arange(index.batch, device=index.device).reshape([-1, 1, 1]) * pixels
      return point_major(index if index.batch == 1 else index + starts).reshape([-1])

  dot_rows:
    doc: Fill `dots` with the terms of the product of the sampled rows and `partner`.
    args: {rows: tensor, picks: tensor, taps: Taps, partner: tensor, dots: Flat, order: int}
    body: |
      ones = partner.new_full([partner.shape[-1]], 1.0)
      terms = dots.unbind(Flat.channels)
      rank = len(taps.weights)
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

  scatter_rows:
    doc: The adjoint of `weighted_rows`. With the taps sorted by pixel, it is such a sum too.
    args: {values: tensor, picks: tensor, weights: PerTap, pixels: int}
    returns: tensor
    body: |
      order = picks.int().argsort(stable=True)
      counts = picks.bincount(minlength=pixels)
      return torch.embedding_bag(
          values, order.div(weights.tap, rounding_mode="trunc"), counts.cumsum(Ends.last) - counts,
          False, 0, False, point_major(weights).take(order),
      )[0]

  pass_over_rows:
    doc: Fill `y` and `dots` for one piece. If it `sorts`, give its share of the image's gradient.
    args:
      table: Flat | None
      taps: Taps
      index: PerTap
      weights: tensor | None
      y: Flat | None
      gy: Flat | None
      dots: Flat | None
      order: int
      sorts: bool
      pixels: int
    returns: tensor | None
    body: |
      picks = row_picks(index, pixels)
      partner = point_major(gy) if gy is not None and (sorts or dots is not None) else None
      if table is not None:
          rows = table.transpose(Flat.channels, Flat.pixel).reshape([-1, table.channels])
          if y is not None and weights is not None:
              write_points(y, weighted_rows(rows, picks, weights))
          if dots is not None and partner is not None:
              dot_rows(rows, picks, taps, partner, dots, order)
      if sorts and partner is not None and weights is not None:
          return scatter_rows(partner, picks, weights, index.batch * pixels)
      return None
