doc: The public sampler, with its checks and its plan.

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
      g = Sampling(
          mode=mode, padding_mode=padding_mode,
          mode_code=position(mode, modes), padding_code=position(padding_mode, padding_modes),
          align_corners=read_flag(align_corners, "align_corners"),
          input_size=input.size, output_size=grid.size,
          fused=rank == 2 or device_of(input) != "cpu",
          stock=route != "rows" or suits_stock(input, grid, taps), bounded=False, route=route,
          shares=1 if route == "direct" else channel_shares(input, grid),
          sorts=route == "rows" and gains_from_sorting(input, grid, taps), piece=points_per_piece(input, taps),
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
