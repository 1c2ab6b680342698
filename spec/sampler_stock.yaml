doc: The sampler's value and first gradients on stock's kernels.

helpers:
  stock_sample:
    doc: The sampled image.
    args: {x: Image, grid: Grid, g: Sampling}
    returns: Image
    body: |
      return torch.grid_sampler(x, finite_grid(grid, g), g.mode_code, g.padding_code, g.align_corners)

  as_shares:
    doc: A lone sample's channels as several samples.
    args: {x: Image, g: Sampling}
    returns: Image
    body: return x.reshape([g.shares, -1, *x.size])

  shared_sample:
    doc: As `stock_sample`, in shares that threads can take.
    args: {x: Image, grid: Grid, g: Sampling}
    returns: Image
    body: |
      if g.shares == 1:
          return stock_sample(x, grid, g)
      y = stock_sample(as_shares(x, g), grid.expand([g.shares, *grid.shape[1:]]), g)
      return y.reshape([1, x.channels, *g.output_size])

  stock_may_scatter:
    doc: Whether stock's backward may run. Off the CPU it adds in no fixed order.
    args: {gy: tensor, g: Sampling}
    returns: bool
    body: return g.stock and (gy.is_cpu or not is_deterministic())

  stock_backward:
    doc: The gradients of the image, if it is wanted, and of the grid.
    args: {gy: Image, x: Image, grid: Grid, want_x: bool, g: Sampling}
    returns: tuple[tensor, tensor]
    body: |
      finite = finite_grid(grid, g)
      if len(g.input_size) == 2:
          return torch.grid_sampler_2d_backward(
              gy, x, finite, g.mode_code, g.padding_code, g.align_corners, [want_x, True]
          )
      return torch.grid_sampler_3d_backward(
          gy, x, finite, g.mode_code, g.padding_code, g.align_corners, [want_x, True]
      )

  stock_sample_grads:
    doc: As `stock_backward`, in shares that threads can take.
    args: {gy: Image, x: Image, grid: Grid, want_x: bool, g: Sampling}
    returns: tuple[tensor, tensor]
    body: |
      if g.shares == 1:
          return stock_backward(gy, x, grid, want_x, g)
      dx, dgrid = stock_backward(as_shares(gy, g), as_shares(x, g), grid.expand([g.shares, *grid.shape[1:]]), want_x, g)
      return dx.reshape(x.shape) if want_x else dx, dgrid.sum(Grid.batch).unsqueeze(Grid.batch)

  stock_scatter:
    doc: The gradient of the image.
    args: {gy: Image, grid: Grid, g: Sampling}
    returns: Image
    body: |
      # The image's values feed only the grid's gradient, which is dropped.
      x = gy.new_zeros([1]).expand([gy.batch, gy.channels, *g.input_size])
      return stock_sample_grads(gy, x, grid, True, g)[0]

  stock_dot:
    doc: The gradient of the grid, with its coordinates as channels.
    args: {x: Image, gy: Image, grid: Grid, g: Sampling}
    returns: Image
    body: return stock_sample_grads(gy, x, grid, False, g)[1].movedim(Grid.coordinate, Image.channels)
