doc: The public sampler, with its checks and the rule that chooses its route.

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

records:
  SamplerPlan:
    doc: |
      How to run one call, on any grid and on a `bounded` one. Half-precision
      tensors are `widened` to float32 for it.
    fields: {g: Sampling, bounded: Sampling, widened: bool}

helpers:
  is_half:
    doc: Whether a tensor holds 16-bit floats.
    args: {x: tensor}
    returns: bool
    body: return dtype_of(x) in ["float16", "bfloat16"]

  check_sampler_tensors:
    doc: Reject an image and a grid that do not go together.
    args: {input: Image, grid: Grid}
    checks:
      image_rank:
        require: input.ndim in [4, 5]
        message: "`input` must have 4 or 5 axes, but its shape is {input.shape}."
      image_empty:
        require: all(input.size > 0)
        message: "`input` must have no empty spatial axis, but its shape is {input.shape}."
      grid_shape:
        require: grid.ndim == input.ndim and grid.coordinate == len(input.size)
        message: >-
          `grid` must have {input.ndim} axes, the last of size {len(input.size)}, for an
          `input` of shape {input.shape}, but its shape is {grid.shape}.
      grid_batch:
        require: grid.batch == input.batch
        message: "`grid` has a batch of {grid.batch}, but `input` has a batch of {input.batch}."
      image_dtype:
        require: is_half(input) or dtype_of(input) in ["float32", "float64"]
        message: "`input` must hold real floating-point numbers, but its dtype is {dtype_of(input)}."
    body: |
      check_tensor(input, "input")
      check_tensor(grid, "grid")
      check(image_rank)
      check(image_empty)
      check(grid_shape)
      check(grid_batch)
      check(image_dtype)
      if is_half(input) and dtype_of(grid) == "float32":
          check_device(grid, "grid", input, "input")
      else:
          check_alike(grid, "grid", input, "input")

  choose_sampler_route:
    doc: Name the fastest way to run the orders that stock's kernels do not serve.
    args: {input: Image, grid: Grid, taps: int}
    returns: str
    body: |
      if is_tracing() or device_of(input) != "cpu" or prod([*grid.shape, input.channels]) < SAMPLER_LEAST:
          return "direct"
      if prod(input.size) > SAMPLER_SPARSE * taps * prod(grid.size):
          return "sparse"
      reads = input.batch * input.channels * taps * prod(grid.size)
      return "rows" if input.channels >= ROW_CHANNELS and reads >= ROW_READS else "planes"

  suits_stock:
    doc: |
      Whether stock's CPU kernels beat the "rows" route at first order.

      They do unless a large call has many taps to a point, or misses the cache: they
      read one plane at a time, and a list of points has no spatial order.
    args: {input: Image, grid: Grid, taps: int}
    returns: bool
    body: |
      if input.batch * input.channels * taps * prod(grid.size) < 4 * ROW_READS or taps == 1:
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

  plan_sampler:
    doc: Check and plan a call of the sampler.
    memoize: true
    args: {input: Image, grid: Grid, mode: any, padding_mode: any, align_corners: any}
    returns: SamplerPlan
    checks:
      bicubic_rank:
        require: mode != "bicubic" or rank == 2
        message: '`mode` = "bicubic" needs an `input` of 4 axes, but its shape is {input.shape}.'
    body: |
      check_sampler_tensors(input, grid)
      modes = ["bilinear", "nearest", "bicubic"]
      padding_modes = ["zeros", "border", "reflection"]
      check_choice(mode, "mode", modes)
      check_choice(padding_mode, "padding_mode", padding_modes)
      rank = len(input.size)
      check(bicubic_rank)
      taps = prod(repeat([2, 1, 4][position(mode, modes)], rank))
      route = choose_sampler_route(input, grid, taps)
      piece = max(SAMPLER_PIECE // max(taps, input.channels // 2), 1)
      # Each piece's sorted taps give a whole image, so they must be as many as its pixels.
      fills = taps * min(piece, prod(grid.size)) >= prod(input.size)
      g = Sampling(
          mode=mode, padding_mode=padding_mode,
          mode_code=position(mode, modes), padding_code=position(padding_mode, padding_modes),
          align_corners=read_flag(align_corners, "align_corners"),
          input_size=input.size, output_size=grid.size,
          fused=rank == 2 or device_of(input) != "cpu",
          stock=route != "rows" or suits_stock(input, grid, taps), bounded=False, route=route,
          shares=1 if route == "direct" else channel_shares(input, grid),
          sorts=route == "rows" and input.channels >= SORTED_CHANNELS and fills, piece=piece,
      )
      return SamplerPlan(g=g, bounded=replace(g, bounded=True), widened=is_half(input))

  run_sampler:
    doc: Sample a float32 or float64 image.
    args: {x: Image, grid: Grid, plan: SamplerPlan}
    returns: Image
    body: |
      g = plan.bounded if is_within(grid, FARTHEST) else plan.g
      return gather(x, grid, None, 0, g) if is_tracked(x, grid) else stock_sample(x, grid, g)

functions:
  grid_sample:
    title: Sample an image at grid points, with gradients of any order
    doc: >-
      Gives the result of torch's own sampler, with derivatives of any order through
      the image, the grid and both. On a pixel edge they are one-sided, as torch's
      are. A NaN coordinate is read as -1, and one beyond 2^20 in size as 2^20 with
      its sign. The derivatives there are those at the coordinate so read. A
      half-precision image is sampled in float32 and may have a float32 grid.
    args:
      input:
        type: tensor
        doc: Shape (batch, channels, height, width) or (batch, channels, depth, height, width).
      grid:
        type: tensor
        doc: >-
          Shape (batch, height, width, 2) or (batch, depth, height, width, 3), in the
          sizes of the output. Each point is (x, y) or (x, y, z), with -1 and 1 at the
          edges of the image and x along its width.
      mode:
        type: str
        choices: [bilinear, nearest, bicubic]
        doc: How to interpolate. `"bicubic"` is for 2-D images only.
      padding_mode:
        type: str
        choices: [zeros, border, reflection]
        doc: What lies outside the image.
      align_corners:
        type: bool | None
        default: False
        doc: >-
          If `True`, -1 and 1 are the centres of the corner pixels. Otherwise they are
          their outer edges.
    returns: A tensor of shape (batch, channels, spatial axes of the grid).
    body: |
      if is_autocasting():
          input = autocast_wide(input, grid)
          grid = autocast_wide(grid, input)
      plan = plan_sampler(input, grid, mode, padding_mode, align_corners)
      if plan.widened:
          return run_sampler(to_float32(input), to_float32(grid), plan).type_as(input)
      return run_sampler(input, grid, plan)
