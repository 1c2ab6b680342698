doc: |
  Sampling an image at grid points.

  Take the derivative of order k of the sampled image with respect to each grid point,
  and add up its terms in proportions `mix`. Paired with `gy`, that is linear in each of
  the image, `gy` and `mix`. Its three partial gradients are `scatter`, `gather` and `dot`,
  so they differentiate into each other. A derivative in the grid raises k by one. Order 0
  has no mix.

primitives:
  gather:
    doc: A mix of the terms of one derivative of the sampled image.
    args: {x: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling}
    forward: portable_gather(x, grid, mix, order, g)
    stock:
      when: order == 0 and stock_has_mode(g)
      run: stock_grid_sample(x, grid, g.mode, g.padding_mode, g.align_corners)
    grads:
      x: scatter(grad, grid, mix, order, g)
      grid: grid_gradient(dot(x, grad, grid, order + 1, g), mix)
      mix: dot(x, grad, grid, order, g)
    linear: [x, mix]
    tangents:
      grid: gather(x, grid, raised_mix(mix, tangent), order + 1, g)

  scatter:
    doc: The adjoint of `gather` in the image.
    args: {gy: Tensor, grid: Tensor, mix: Tensor | None, order: int, g: Sampling}
    forward: portable_scatter(gy, grid, mix, order, False, g)
    grads:
      gy: gather(grad, grid, mix, order, g)
      grid: grid_gradient(dot(grad, gy, grid, order + 1, g), mix)
      mix: dot(grad, gy, grid, order, g)
    linear: [gy, mix]
    tangents:
      grid: scatter(gy, grid, raised_mix(mix, tangent), order + 1, g)

  dot:
    doc: The adjoint of `gather` in the mix. It has one channel for each term.
    args: {x: Tensor, gy: Tensor, grid: Tensor, order: int, g: Sampling}
    forward: portable_dot(x, gy, grid, order, g)
    grads:
      x: scatter(gy, grid, grad, order, g)
      gy: gather(x, grid, grad, order, g)
      grid: grid_gradient(dot(x, gy, grid, order + 1, g), grad)
    # Nearest mode has no slope, so nothing flows back from it.
    skip: {x: &flat g.mode == "nearest", gy: *flat, grid: *flat}
    linear: [x, gy]
    tangents:
      grid: contract(dot(x, gy, grid, order + 1, g), raised_mix(None, tangent))

functions:
  grid_sample:
    title: Sample an image at grid points, with gradients of any order
    cites: [sampling, splines]
    doc: >-
      Gives the result of torch's own `grid_sample`, with derivatives of any order through the
      image, the grid and both. On a pixel edge they are one-sided, as torch's are. A
      coordinate that is not finite gives NaN wherever torch's own does, and harms no
      other point. A half-precision image is sampled in float32 and may have a float32 grid.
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
        type: choice
        choices: [bilinear, nearest, bicubic, bspline]
        doc: >-
          How to interpolate, in 2-D or 3-D. `"bspline"` is the uniform cubic B-spline with the
          image as its coefficients. It has a continuous second derivative, so it suits curvature
          and PDE losses. It smooths the image: `spline_coefficients` makes it pass through the
          pixels. The padding bends it in the outermost pixel, so leave a margin of one control
          point at each edge.
      padding_mode:
        type: choice
        choices: [zeros, border, reflection]
        doc: What lies outside the image.
      align_corners:
        type: flag | None
        default: False
        doc: >-
          If `True`, -1 and 1 are the centres of the corner pixels. Otherwise they are
          their outer edges.
    returns: A tensor of shape (batch, channels, spatial axes of the grid).
    autocast: {input: "autocast_wide(input, grid)", grid: "autocast_wide(grid, input)"}
    checks:
      - check_image_rank(input.shape)
      - check_image_empty(input.shape)
      - check_grid_shape(grid.shape, input.shape)
      - check_grid_batch(grid.shape[BATCH], input.shape[BATCH])
      - check_real(input, "input")
    plan: plan_sampling(input, grid, mode, padding_mode, align_corners)
    body: |
      g, mixed = plan
      if g.mode != "bilinear" and is_jit_tracing() and not stock_has_mode(g):
          input = held_to(input, SPACE, g.input_size)
          grid = held_to(grid, 1, g.output_size)
      if not g.is_half:
          return gather(input, grid, None, 0, g)
      if reads_half(input, grid):
          return gather(input, grid.float(), None, 0, mixed)
      return gather(input.float(), grid.float(), None, 0, g).type_as(input)

checks:
  image_rank:
    args: {shape: Ints}
    require: len(shape) in [4, 5]
    message: "`input` must have 4 or 5 axes, but its shape is {shape}."
  image_empty:
    args: {shape: Ints}
    require: all(size > 0 for size in shape[SPACE:])
    message: "`input` must have no empty spatial axis, but its shape is {shape}."
  grid_shape:
    args: {shape: Ints, image: Ints}
    require: len(shape) == len(image) and shape[LAST] == len(image) - 2
    message: >-
      `grid` must have {len(image)} axes, the last of size {len(image) - 2}, for an
      `input` of shape {image}, but its shape is {shape}.
  grid_batch:
    args: {batch: int, expected: int}
    require: batch == expected
    message: "`grid` has a batch of {batch}, but `input` has a batch of {expected}."

kernels:
  triton:
    doc: One launch on a GPU, which keeps the taps in registers. Atomic sums have no fixed order.
    gather:
      needs: order <= 2
      pays: order > 0 or fusing_beats_stock(x, g)
      run: fused_gather(x, grid, mix, order, g)
    scatter:
      needs: order <= 2 and not is_deterministic()
      run: fused_scatter(gy, grid, mix, order, g)
    dot:
      needs: order <= 2
      pays: order > 1 or fusing_beats_stock(x, g) or is_deterministic()
      run: fused_dot(x, gy, grid, order, g)
    gather.grads:
      among: [x, grid]
      needs: order == 0 and not is_deterministic()
      pays: fusing_beats_stock(x, g)
      run: fused_gather_grads(x, grad, grid, g)
    dot.grads:
      among: [x, gy, grid]
      needs: order <= highest_joint_order(grid) and not (want_x and is_deterministic())
      run: fused_pass(x, gy, grid, grad, (order, order + 1), [want_x, want_gy, want_grid], g)
  flat:
    doc: Nearest mode has no slope.
    pure: true
    dot: {needs: g.mode == "nearest", run: "no_terms(x, order, g)"}
  rows:
    doc: Many channels on a CPU. A tap is one contiguous read, and taps are sorted by pixel.
    gather:
      needs: can_pass(x, grid)
      pays: rows_pay(x, order == 0, g)
      run: gathered(on_rows(gather_job(x, grid, mix, order, g), g), g)
    scatter:
      needs: can_pass(gy, grid)
      pays: rows_pay(gy, order == 0, g)
      run: scattered(on_rows(scatter_job(gy, grid, mix, order, g), g), g)
    dot:
      needs: can_pass(x, grid)
      pays: rows_pay(x, order == 1, g) or rows_beat_stock(x, g)
      run: dotted(on_rows(dot_job(x, gy, grid, order, g), g), g)
    gather.grads:
      among: [x, grid]
      needs: order == 0 and can_pass(x, grid)
      pays: rows_pay(x, True, g) or rows_beat_stock(x, g)
      run: gather_grads_of(on_rows(gather_grads_job(x, grad, grid, g), g), g)
    dot.grads:
      among: [x, gy, grid]
      needs: can_pass(x, grid)
      pays: rows_pay(x, False, g)
      run: >-
        dot_grads_of(on_rows(dot_grads_job(x, gy, grid, grad, order, [want_x, want_gy, want_grid],
        g), g), grad, g)
  shares:
    doc: Stock's kernels give each thread whole samples, so a lone sample's channels are split.
    needs: grid.is_cpu and grid.shape[BATCH] == 1
    gather:
      needs: order == 0 and stock_has_mode(g)
      pays: shares_pay(x, g)
      run: shared_sample(x, grid, g)
    dot:
      needs: order == 1 and stock_can_differentiate(grid, g)
      pays: shares_pay(x, g)
      run: as_terms(shared_grads(gy, x, grid, False, g)[1])
    gather.grads:
      among: [x, grid]
      needs: order == 0 and stock_can_differentiate(grid, g)
      pays: shares_pay(x, g)
      run: with_no_mix(shared_grads(grad, x, grid, True, g))
  stock:
    doc: Stock's kernels, for the value and the first gradients.
    pure: true
    gather: {run: stock}
    scatter:
      needs: order == 0 and stock_can_differentiate(grid, g)
      run: stock_scatter(gy, grid, g)
    dot:
      needs: order == 1 and stock_can_differentiate(grid, g)
      run: as_terms(stock_sample_grads(gy, x, grid, False, g)[1])
    gather.grads:
      among: [x, grid]
      needs: order == 0 and stock_can_differentiate(grid, g)
      run: with_no_mix(stock_sample_grads(grad, x, grid, True, g))
  planes:
    doc: One pass on a CPU over cache-sized pieces, which finds their taps once for all results.
    gather:
      needs: can_pass(x, grid)
      run: gathered(on_planes(gather_job(x, grid, mix, order, g), g), g)
    scatter:
      needs: can_pass(gy, grid)
      run: scattered(on_planes(scatter_job(gy, grid, mix, order, g), g), g)
    dot:
      needs: can_pass(x, grid)
      run: dotted(on_planes(dot_job(x, gy, grid, order, g), g), g)
    gather.grads:
      among: [x, grid]
      needs: order == 0 and can_pass(x, grid)
      run: gather_grads_of(on_planes(gather_grads_job(x, grad, grid, g), g), g)
    dot.grads:
      among: [x, gy, grid]
      needs: can_pass(x, grid)
      run: >-
        dot_grads_of(on_planes(dot_grads_job(x, gy, grid, grad, order, [want_x, want_gy,
        want_grid], g), g), grad, g)
  in_place:
    doc: The portable kernels, summing in place. A joint pass finds its taps once.
    scatter: {run: "portable_scatter(gy, grid, mix, order, True, g)"}
    gather.grads:
      among: [x, grid]
      needs: order == 0
      run: joint_gather_grads(x, grad, grid, g)
    dot.grads:
      among: [x, gy, grid]
      run: joint_pass(x, gy, grid, grad, order, [want_x, want_gy, want_grid], g)
