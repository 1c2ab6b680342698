doc: |
  Where each grid point reads, and with what weights.

  Along one axis a point reads a few neighbouring pixels, its taps. Their
  weights are polynomials in the point's offset within its pixel. A tap in
  several axes has the product of these weights. Mode, padding and rank live
  here and nowhere else.

  A derivative of order k has rank ** k terms. Term t differentiates along the
  grid coordinates that are the k digits of t in base rank.

tensors:
  Grid: batch size* coordinate
  Points: batch point coordinate
  PerTap: batch tap point
  TapPairs: batch outer inner point
  Weights: batch derivative tap point

constants:
  FARTHEST:
    value: 1048576.0
    doc: Coordinates are clamped to this, so that no pixel position overflows.

records:
  Sampling:
    doc: |
      One call of the sampler. The codes are stock's numbers for the two modes.

      `stock` says whether stock's kernels serve for the value and first gradients,
      which split the channels into this many `shares`.
      `fused` says whether they find a pixel with a fused multiply-add, whose
      rounding decides the side of a point that lies on a pixel edge. `bounded`
      says that the grid is known to need no clamping. `sorts` says that the
      image's gradient is summed from taps sorted by pixel.
    fields:
      mode: str
      padding_mode: str
      mode_code: int
      padding_code: int
      align_corners: bool
      input_size: ints
      output_size: ints
      fused: bool
      stock: bool
      shares: int
      bounded: bool
      route: str
      sorts: bool
      piece: int
  Taps:
    doc: |
      For each image axis, the positions of the taps, and their weights
      differentiated 0, 1, 2... times for as long as they are not zero.
    fields:
      positions: list[tensor]
      weights: list[Weights]

helpers:
  finite_grid:
    doc: Read NaN as -1, and clamp what is huge or infinite.
    args: {grid: tensor, g: Sampling}
    returns: tensor
    body: return grid if g.bounded else grid.nan_to_num(-1.0).clamp(-FARTHEST, FARTHEST)

  tap_polynomials:
    doc: Each tap's weight as coefficients of the offset, lowest power first.
    args: {mode: str}
    returns: list[floats]
    body: |
      if mode == "nearest":
          return [[1.0]]
      if mode == "bilinear":
          return [[1.0, -1.0], [0.0, 1.0]]
      # Keys' cubic convolution with a = -3/4.
      return [
          [0.0, -0.75, 1.5, -0.75], [1.0, 0.0, -2.25, 1.25],
          [0.0, 0.75, 1.5, -1.25], [0.0, 0.0, -0.75, 0.75],
      ]

  polynomial:
    doc: The derivative of this order of a polynomial, by Horner's rule.
    args: {coefficients: floats, t: tensor, order: int}
    returns: tensor
    body: |
      derived: floats = []
      for power in range(order, len(coefficients)):
          factor = coefficients[power]
          for i in range(order):
              factor = factor * (power - i)
          derived = [factor, *derived]
      if len(derived) == 1:
          return torch.full_like(t, derived[0]) if order == 0 else t.new_full([1], derived[0])
      value = t if derived[0] == 1.0 else t * derived[0]
      for i in range(1, len(derived)):
          if derived[i] != 0.0:
              value = value + derived[i]
          if i < len(derived) - 1:
              value = value * t
      return value

  pixel_scale:
    doc: Pixels per unit of a grid coordinate.
    args: {size: int, g: Sampling}
    returns: float
    body: return (size - 1) / 2 if g.align_corners else size / 2

  to_pixels:
    doc: A grid coordinate in pixels, rounded as stock rounds it.
    args: {coordinate: tensor, size: int, g: Sampling}
    returns: tensor
    body: |
      shifted = coordinate + 1
      if g.align_corners:
          return shifted * pixel_scale(size, g)
      if g.fused:
          return torch.add(shifted.new_full([1], -0.5), shifted, alpha=pixel_scale(size, g))
      return shifted * pixel_scale(size, g) - 0.5

  fold_inside:
    doc: |
      Bring positions inside the image, and give the slope of that map.

      As in stock, the slope is zero on the first and last pixel centres.
    args: {position: tensor, size: int, g: Sampling}
    returns: tuple[tensor, tensor]
    body: |
      low = 0.0 if g.align_corners else -0.5
      span = 2 * pixel_scale(size, g)
      if g.padding_mode == "border" or span == 0.0:
          inside = position.clamp(0, size - 1)
          return inside, (inside * (size - 1 - inside)).sign()
      shifted = position - low
      phase = shifted.abs().fmod(2 * span)
      inside = (torch.minimum(phase, 2 * span - phase) + low).clamp(0, size - 1)
      return inside, (inside * (size - 1 - inside)).sign() * (shifted * (span - phase)).sign()

  axis_taps:
    doc: The positions and weights along one axis, with derivatives up to `order`.
    args: {coordinate: PerTap, size: int, order: int, g: Sampling}
    returns: tuple[PerTap, Weights]
    body: |
      position = to_pixels(coordinate, size, g)
      slope = position.new_full([1], pixel_scale(size, g))
      # Padding moves the point itself, except in bicubic mode, where it moves each tap.
      if g.padding_mode != "zeros" and g.mode != "bicubic":
          position, direction = fold_inside(position, size, g)
          slope = slope * direction
      pixel = position.round() if g.mode == "nearest" else position.floor()
      offset = position - pixel
      polynomials = tap_polynomials(g.mode)
      count = len(polynomials)
      first = -1 if g.mode == "bicubic" else 0
      steps = torch.arange(first, first + count, dtype=pixel.dtype, device=pixel.device)
      positions = pixel + steps.reshape([count, 1])
      if g.padding_mode != "zeros" and g.mode == "bicubic":
          positions = fold_inside(positions, size, g)[0]
      parts: list[tensor] = []
      for k in range(min(order + 1, count)):
          factor = slope if k <= 1 else slope.pow(k)
          for coefficients in polynomials:
              part = polynomial(coefficients, offset, k)
              parts.append(part if k == 0 else (part * factor).expand(offset.shape))
      shape = [coordinate.batch, len(parts) // count, count, coordinate.point]
      return positions, torch.cat(parts, PerTap.tap).reshape(shape)

  find_taps:
    doc: The taps of some points, with derivatives up to `order`.
    args: {points: Points, order: int, g: Sampling}
    returns: Taps
    body: |
      rank = len(g.input_size)
      coordinates = finite_grid(points, g).transpose(Points.point, Points.coordinate)
      positions: list[tensor] = []
      weights: list[Weights] = []
      for i in range(rank):
          # The grid lists the last image axis first.
          coordinate = coordinates.narrow(PerTap.tap, rank - 1 - i, 1)
          position, weight = axis_taps(coordinate, g.input_size[i], order, g)
          positions.append(position)
          weights.append(weight)
      return Taps(positions=positions, weights=weights)

  across_axes:
    doc: Multiply, or add, one value from each axis for every tap.
    args: {per_axis: "list[tensor]", multiply: bool}
    returns: PerTap
    body: |
      result = per_axis[0]
      for i in range(1, len(per_axis)):
          outer = result.unsqueeze(TapPairs.inner)
          inner = per_axis[i].unsqueeze(TapPairs.outer)
          pairs: TapPairs = outer * inner if multiply else outer + inner
          result = pairs.reshape([pairs.batch, pairs.outer * pairs.inner, pairs.point])
      return result

  term_orders:
    doc: How often one term of a derivative differentiates along each image axis.
    args: {term: int, order: int, rank: int}
    returns: ints
    body: |
      counts = repeat(0, rank)
      for _ in range(order):
          i = rank - 1 - term % rank
          counts[i] = counts[i] + 1
          term = term // rank
      return counts

  term_factors:
    doc: Each axis's factor of one term of a derivative. None of them if it is zero.
    args: {taps: Taps, term: int, order: int}
    returns: list[tensor]
    body: |
      counts = term_orders(term, order, len(taps.weights))
      factors: list[tensor] = []
      if all(counts < taps.weights[0].derivative):
          for i in range(len(counts)):
              factors.append(taps.weights[i].select(Weights.derivative, counts[i]))
      return factors

  term_count:
    doc: The number of terms in a derivative of this order.
    args: {order: int, g: Sampling}
    returns: int
    body: return prod(repeat(len(g.input_size), order))

  mixed_weights:
    doc: The weight of every tap in a mix of the terms of one order.
    args: {taps: Taps, mix: tensor | None, order: int}
    returns: PerTap
    body: |
      plain = term_factors(taps, 0, 0)
      if mix is None:
          return across_axes(plain, True)
      total: tensor | None = None
      shares = mix.unbind(PerTap.tap)
      for term in range(len(shares)):
          factors = term_factors(taps, term, order)
          if len(factors) > 0:
              factors[0] = factors[0] * shares[term].unsqueeze(PerTap.tap)
              weights = across_axes(factors, True)
              total = weights if total is None else total + weights
      return torch.zeros_like(across_axes(plain, True)) if total is None else total

  weighted_terms:
    doc: The adjoint of `mixed_weights` in the mix, from one value for each tap.
    args: {taps: Taps, values: PerTap, order: int, g: Sampling}
    returns: PerTap
    body: |
      # Each pass sums one axis's taps away, and appends an axis of its derivatives.
      for weights in taps.weights:
          rest = values.tap // weights.tap
          split = values.reshape([values.batch, weights.tap, rest, 1, values.point]).unbind(PerTap.tap)
          factors = weights.unsqueeze(PerTap.tap).unbind(Weights.tap + 1)
          total = split[0] * factors[0]
          for i in range(1, weights.tap):
              total = total.addcmul(split[i], factors[i])
          values = total.reshape([values.batch, rest * weights.derivative, values.point])
      derivatives = taps.weights[0].derivative
      terms: list[tensor] = []
      for term in range(term_count(order, g)):
          counts = term_orders(term, order, len(taps.weights))
          place = 0
          for count in counts:
              place = place * derivatives + count
          if all(counts < derivatives):
              terms.append(values.select(PerTap.tap, place))
          else:
              terms.append(values.new_zeros([values.batch, values.point]))
      return torch.stack(terms, PerTap.tap)
