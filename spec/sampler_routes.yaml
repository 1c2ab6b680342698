doc: The rules that choose the sampler's route.

constants:
  SAMPLER_PIECE:
    value: 1048576
    doc: Taps, or pairs of output values, per piece. Its temporaries then stay in cache.
  SAMPLER_LEAST:
    value: 1
    doc: A call with fewer values than this has nothing to split into pieces.
  SAMPLER_SPARSE:
    value: 1
    doc: With more pixels than this for each tap, copying the image costs more than masks.
  SAMPLER_CACHED:
    value: 524288
    doc: An image of more values than this does not fit in one core's own cache.
  ROW_CHANNELS:
    value: 12
    doc: From this many channels, a pixel's row is worth one read of its own.
  ROW_READS:
    value: 1048576
    doc: Below this many values read, changing the layout costs more calls than it saves.
  SHARED_CHANNELS:
    value: 8
    doc: Stock finds a point's taps anew for each share of the channels, so none has fewer.
  SORTED_CHANNELS:
    value: 32
    doc: From this many channels, sorting a tap costs less than adding it plane by plane.

helpers:
  values_read:
    doc: How many values of the image one pass reads.
    args: {input: Image, grid: Grid, taps: int}
    returns: int
    body: return input.batch * input.channels * taps * prod(grid.size)

  choose_sampler_route:
    doc: Name the fastest way to run the orders that stock's kernels do not serve.
    args: {input: Image, grid: Grid, taps: int}
    returns: str
    body: |
      if is_tracing() or device_of(input) != "cpu" or prod([*grid.shape, input.channels]) < SAMPLER_LEAST:
          return "direct"
      if prod(input.size) > SAMPLER_SPARSE * taps * prod(grid.size):
          return "sparse"
      return "rows" if input.channels >= ROW_CHANNELS and values_read(input, grid, taps) >= ROW_READS else "planes"

  suits_stock:
    doc: |
      Whether stock's CPU kernels beat the "rows" route at first order.

      They do unless a large call has many taps to a point, or misses the cache: they
      read one plane at a time, and a list of points has no spatial order.
    args: {input: Image, grid: Grid, taps: int}
    returns: bool
    body: |
      if values_read(input, grid, taps) < 4 * ROW_READS or taps == 1:
          return True
      scattered = any(grid.size == 1) and input.channels * prod(input.size) > SAMPLER_CACHED
      return taps == 4 and not (scattered and input.channels >= SORTED_CHANNELS)

  channel_shares:
    doc: |
      Into how many samples to split a lone sample's channels.

      Stock's CPU kernels give each thread whole samples.
    args: {input: Image, grid: Grid}
    returns: int
    body: |
      shares = 1
      if input.batch == 1 and 16 * input.channels * prod(grid.size) >= ROW_READS:
          for count in [2, 4, 8]:
              if input.channels % count == 0 and input.channels >= count * SHARED_CHANNELS:
                  shares = count
      return shares

  points_per_piece:
    doc: How many points a pass takes at a time.
    args: {input: Image, taps: int}
    returns: int
    body: return max(SAMPLER_PIECE // max(taps, input.channels // 2), 1)

  gains_from_sorting:
    doc: Whether to sort taps by pixel. Each piece then gives a whole image, and must fill it.
    args: {input: Image, grid: Grid, taps: int}
    returns: bool
    body: |
      fills = taps * min(points_per_piece(input, taps), prod(grid.size)) >= prod(input.size)
      return fills and input.channels >= SORTED_CHANNELS
