doc: The sampler's value and first gradients on stock's kernels.

helpers:
  stock_sample:
    doc: The sampled image.
    args: {x: Image, grid: Grid, g: Sampling}
    returns: Image
    body: |
      return torch.grid_sampler(x, finite_grid(grid, g), g.mode_code, g.padding_code, g.align_corners)

  stock_may_scatter:
    doc: Whether stock's backward may run. Off the CPU it adds in no fixed order.
    args: {gy: tensor, g: Sampling}
    returns: bool
    body: return g.stock and (gy.is_cpu or not is_deterministic())

  stock_sample_grads:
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
