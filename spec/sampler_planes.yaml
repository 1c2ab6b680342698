doc: The sampler's "planes" and "sparse" routes, which read and add one channel at a time.

tensors:
  Picked: batch channels tap point

helpers:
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
