doc: |
  The sampler's primitives on any device, one tap at a time.

  Taps outside the image are selected away, never multiplied by zero, so a
  pixel that no point reads cannot harm a result.

tensors:
  Flat: batch channels pixel

helpers:
  flat_pixels:
    doc: An image with its spatial axes merged.
    args: {x: Image}
    returns: Flat
    body: return x.reshape([x.batch, x.channels, prod(x.size)])

  flat_or_none:
    doc: As `flat_pixels`, for a tensor that may be absent.
    args: {x: Image | None}
    returns: Flat | None
    body: return None if x is None else flat_pixels(x)

  flat_points:
    doc: A grid with its spatial axes merged.
    args: {grid: Grid}
    returns: Points
    body: return grid.reshape([grid.batch, prod(grid.size), grid.coordinate])

  clamped_index:
    doc: The nearest pixel of every tap, and whether the tap lies on it.
    args: {taps: Taps, g: Sampling}
    returns: tuple[PerTap, PerTap]
    body: |
      offsets: list[tensor] = []
      inside: list[tensor] = []
      for i in range(len(g.input_size)):
          clamped = taps.positions[i].clamp(0, g.input_size[i] - 1)
          offsets.append(clamped.long().clamp(0, g.input_size[i] - 1) * prod(g.input_size[i + 1:]))
          inside.append(clamped.eq(taps.positions[i]))
      return across_axes(offsets, False), across_axes(inside, True)

  each_tap:
    doc: As `clamped_index`, for one tap at a time.
    args: {taps: Taps, g: Sampling}
    returns: tuple[list[tensor], list[tensor]]
    body: |
      index, inside = clamped_index(taps, g)
      return index.split(1, PerTap.tap), inside.split(1, PerTap.tap)

  read_tap:
    doc: One tap's pixels in every channel, or zeros where it is outside.
    args: {pixels: Flat, index: PerTap, inside: tensor}
    returns: Flat
    body: |
      values = pixels.gather(Flat.pixel, index.expand([pixels.batch, pixels.channels, index.point]))
      return torch.where(inside, values, 0.0)

  direct_gather:
    doc: A mix of the terms of one derivative of the sampled image.
    args: {x: Image, grid: Grid, mix: Image | None, order: int, g: Sampling}
    returns: Image
    body: |
      taps = find_taps(flat_points(grid), order, g)
      index, inside = each_tap(taps, g)
      weights = mixed_weights(taps, flat_or_none(mix), order).split(1, PerTap.tap)
      pixels = flat_pixels(x)
      y: Flat = read_tap(pixels, index[0], inside[0]) * weights[0]
      for i in range(1, len(index)):
          y = y.addcmul(read_tap(pixels, index[i], inside[i]), weights[i])
      return y.reshape([x.batch, x.channels, *g.output_size])

  direct_scatter:
    doc: The adjoint of `direct_gather` in the image. Unless `in_place`, each tap copies the image.
    args: {gy: Image, grid: Grid, mix: Image | None, order: int, in_place: bool, g: Sampling}
    returns: Image
    body: |
      taps = find_taps(flat_points(grid), order, g)
      index, inside = each_tap(taps, g)
      weights = mixed_weights(taps, flat_or_none(mix), order).split(1, PerTap.tap)
      values = flat_pixels(gy)
      x = gy.new_zeros([gy.batch, gy.channels, prod(g.input_size)])
      for i in range(len(index)):
          share = torch.where(inside[i], values * weights[i], 0.0)
          places = index[i].expand(values.shape)
          x = x.scatter_add_(Flat.pixel, places, share) if in_place else x.scatter_add(Flat.pixel, places, share)
      return x.reshape([gy.batch, gy.channels, *g.input_size])

  direct_dot:
    doc: The adjoint of `direct_gather` in the mix.
    args: {x: Image, gy: Image, grid: Grid, order: int, g: Sampling}
    returns: Image
    body: |
      taps = find_taps(flat_points(grid), order, g)
      index, inside = each_tap(taps, g)
      pixels = flat_pixels(x)
      values = flat_pixels(gy)
      products: list[tensor] = []
      for i in range(len(index)):
          products.append((read_tap(pixels, index[i], inside[i]) * values).sum(Flat.channels))
      terms = weighted_terms(taps, torch.stack(products, PerTap.tap), order, g)
      return terms.reshape([x.batch, term_count(order, g), *g.output_size])
